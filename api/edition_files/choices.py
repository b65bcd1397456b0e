"""What a person can say about a sheet, and what they are shown in order to say it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from domain.editions.edition import Edition

# In place of a column's field, or of a row's kind.
IGNORE = "ignore"


@dataclass(frozen=True)
class Choices:
    """`columns` go by heading, letter or number, or as an `int` by place.

    `kinds` go by the text of a kind's cell, or by the name of a square whose kind is unknown.
    One of `other_bases` is taken in place of the base if the sheet is more like it.
    """

    columns: Mapping[str | int, str] = field(default_factory=dict)
    kinds: Mapping[str, str] = field(default_factory=dict)
    accept_guesses: bool = False
    scale: Fraction = Fraction(1)
    currency: str = ""
    other_bases: Sequence[Edition] = ()


class Column(NamedTuple):
    place: int
    letter: str
    heading: str
    first_cells: Sequence[str]
    field: str
    is_sure: bool


class UnknownKind(NamedTuple):
    text: str
    row: int
    kind: str
    is_sure: bool


@dataclass
class Survey:
    """How a sheet was understood, as far as the reading got. `board` may not be playable."""

    columns: Sequence[Column]
    kinds: Sequence[UnknownKind] = ()
    base: Edition | None = None
    board: Edition | None = None

    @property
    def has_guesses(self) -> bool:
        return bool(self.kinds) or not all(column.is_sure for column in self.columns)
