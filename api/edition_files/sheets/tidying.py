"""Moving a row's sums from where people put them to where our own template has them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from api.edition_files.numbers import figure_in
from api.edition_files.remarks import Misread
from api.edition_files.rows import SUMS, Row
from api.edition_files.vocabulary import RENTS

LIST_MARK = re.compile(r" ?[/;|] ?|, | - ")


def spread_listed_rents(row: Row) -> Iterator[str]:
    """“25/50/100/200” in one cell. Yields the fields that it fills."""
    for first in (0, 1):
        text = row.text(RENTS[first]).strip("[]() ")
        parts = LIST_MARK.split(text)
        if len(parts) == 1 and text.count(",") > 1 and figure_in(text) is None:
            parts = text.split(",")
        columns = RENTS[first : first + len(parts)]
        if len(parts) == len(columns) > 1 and not any(map(row.is_filled, columns[1:])):
            row.cells |= dict(zip(columns, parts, strict=True))
            yield from columns


def tidy_sums(rows: Collection[Row]) -> None:
    kinds = Counter(row.text("kind") for row in rows)
    for row in rows:
        kind = row.text("kind")
        if kind == "tax":
            _take_tax(row)
        elif kind in ("station", "utility"):
            _take_rates(row, kinds[kind])


def sum_passed_over(row: Row) -> tuple[str, str] | None:
    """The field and text of the salary on the start, or of the fine on the jail. It is cleared."""
    filled = [column for column in SUMS if row.is_filled(column)]
    if row.text("kind") in ("go", "jail") and len(filled) == 1:
        return filled[0], row.cells.pop(filled[0])
    return None


def _take_tax(row: Row) -> None:
    """Its sum may stand as a price, a rent or both, and with a minus sign."""
    texts = {
        column: row.text(column).lstrip("-−")
        for column in ("price", "amount", "rent")
        if row.is_filled(column)
    }
    if len(set(map(figure_in, texts.values()))) > 1:
        row.faults[list(texts)[-1]] = Misread.TAX_TWICE()
    row.cells |= {"price": next(iter(texts.values()), row.text("price")), "rent": ""}


def _take_rates(row: Row, count: int) -> None:
    """The rents for owning one, two and so on may stand under one house, two houses and so on."""
    # A word such as “dice” gives no figure.
    texts = [text if re.search("[0-9=#]", text) else "" for text in map(row.text, RENTS[:1])]
    texts += map(row.text, RENTS[1:])
    is_one_too_many = count < len(RENTS) and row.is_filled(RENTS[count])
    if is_one_too_many and figure_in(texts[0]) in (0, figure_in(texts[1])):
        texts = [*texts[1:], ""]
    row.cells |= dict(zip(RENTS, texts, strict=True))
