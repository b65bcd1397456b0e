"""Headings such as “Price (millions)”, whose unit belongs to each figure below them."""

import re

from api.edition_files.rows import SUMS
from api.edition_files.sheets.grids import Grid
from api.edition_files.sheets.headings import LONGEST_HEADING, fields_headed

# A bare M is also the game's own sign for money, and “mil” is a thousand in Spain.
UNITS = {
    "K": r"k|thousands?|000s?|miles|milers|milliers|хил(?:яди)?",
    "M": r"millions?|millones|milions|млн|милиона|милиони",
}
UNIT = re.compile(
    r"\b(?:(?:in|en|в) )?(?:{})\b".format("|".join(f"(?P<{x}>{y})" for x, y in UNITS.items())),
    re.IGNORECASE,
)
HEADER_WITHIN = 20


def with_units_in_the_cells(grid: Grid) -> Grid:
    """Only if every column of sums has one, since nothing says what the others count in."""
    for at, row in enumerate(grid[:HEADER_WITHIN]):
        bare = [UNIT.sub("", cell) if len(cell) < LONGEST_HEADING else cell for cell in row]
        sums = [place for place, cell in enumerate(bare) if _heads_sums(cell)]
        units = {place: found.lastgroup for place in sums if (found := UNIT.search(row[place]))}
        if units and len(units) == len(sums):
            below = (
                [_with_unit(cell, units.get(place)) for place, cell in enumerate(cells)]
                for cells in grid[at + 1 :]
            )
            return [*grid[:at], [cell.replace("()", "").strip() for cell in bare], *below]
    return grid


def _heads_sums(heading: str) -> bool:
    return any(field in SUMS for field in fields_headed(heading))


def _with_unit(cell: str, unit: str | None) -> str:
    return cell + unit if unit and cell[-1:].isdigit() else cell
