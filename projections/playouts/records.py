"""A table as one NumPy record, for compiled code, or filled up to its rows, for plain Python."""

import pickle
from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numpy
from numpy.typing import NDArray

from projections.playouts.table import Table

Records = NDArray[Any]


@cache
def _fields(kind: type) -> list[tuple[str, type, int]]:
    """Each with the type of its value or rows, and how many rows it has if it is a list."""
    found = []
    for name, hint in get_type_hints(kind, include_extras=True).items():
        if get_origin(hint) is Annotated:
            rows, count = get_args(hint)
            found.append((name, get_args(rows)[0], count))
        else:
            found.append((name, hint, 0))
    return found


@cache
def layout(kind: type) -> numpy.dtype[Any]:
    if kind in (int, bool):
        return numpy.dtype(numpy.int64 if kind is int else numpy.bool_)
    parts = [(name, layout(each), (rows,) if rows else ()) for name, each, rows in _fields(kind)]
    return numpy.dtype(parts, align=True)


def packed(table: Table) -> Records:
    record = numpy.zeros(1, layout(Table))
    _write(record, Table, [table])
    return record


def _write(records: Records, kind: type, values: list[Any]) -> None:
    if kind in (int, bool):
        records[: len(values)] = values
        return
    for name, each, rows in _fields(kind):
        if not rows:
            _write(records[name], each, [getattr(value, name) for value in values])
            continue
        for part, value in zip(records[name], values, strict=False):
            _write(part, each, getattr(value, name))


def with_all_rows(table: Table) -> Table:
    """A copy. Pickling is the quickest way to one."""
    copy: Table = pickle.loads(pickle.dumps(table))
    _fill(copy)
    return copy


def _fill(value: Any) -> None:
    for name, each, count in _fields(value.__class__):
        if count:
            rows = getattr(value, name)
            for row in rows if each is not int else ():
                _fill(row)
            rows += [each() for _ in range(count - len(rows))]
