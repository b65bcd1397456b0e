"""Moving a row's sums from where people put them to where our own template has them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import pairwise

from api.edition_files.numbers import figure_in
from api.edition_files.remarks import Misread
from api.edition_files.rows import SUMS, Row
from api.edition_files.vocabulary import OWNED, RENTS

LIST_MARK = re.compile(r" ?[/;|] ?|, | (?:-|or|o|ou|или) ")


def listed_in(cell: str) -> list[str]:
    text = cell.strip("[]() ")
    parts = LIST_MARK.split(text)
    is_packed = len(parts) == 1 and text.count(",") > 1 and figure_in(text) is None
    return text.split(",") if is_packed else parts


def spread_listed_rents(row: Row) -> Iterator[str]:
    """“25/50/100/200” in one cell. Yields the fields that it fills."""
    for first in (0, 1):
        parts = listed_in(row.text(RENTS[first]))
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


def fill_groups_down(rows: Collection[Row]) -> bool:
    """Merged cells name each group only once. Says whether that was so."""
    streets = [row for row in rows if row.text("kind") == "street"]
    named = [row.text("group") for row in streets if row.is_filled("group")]
    is_each_named_once = 0 < len(set(named)) == len(named) <= len(streets) / 2
    if not is_each_named_once or not streets[0].is_filled("group"):
        return False
    for above, row in pairwise(streets):
        row.cells["group"] = (row if row.is_filled("group") else above).text("group")
    return True


def sum_passed_over(row: Row) -> tuple[str, str] | None:
    """The field and text of a start's salary, a jail's fine or a tax's “10% or”. It is cleared."""
    parts = listed_in(row.text("price"))
    if row.text("kind") == "tax" and len(parts) == 2 and sum("%" in part for part in parts) == 1:
        row.cells["price"], share = sorted(parts, key=lambda part: "%" in part)
        return "price", share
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
    owned = zip(OWNED, RENTS, strict=False)
    row.cells |= {rent: row.text(name) for name, rent in owned if row.is_filled(name)}
    # A word such as “dice” gives no figure.
    texts = [text if re.search("[0-9=#]", text) else "" for text in map(row.text, RENTS[:1])]
    texts += map(row.text, RENTS[1:])
    is_one_too_many = count < len(RENTS) and row.is_filled(RENTS[count])
    if is_one_too_many and figure_in(texts[0]) in (0, figure_in(texts[1])):
        texts = [*texts[1:], ""]
    row.cells |= dict(zip(RENTS, texts, strict=True))
