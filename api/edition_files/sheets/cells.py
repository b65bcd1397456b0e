"""What a column's cells look like, whatever its heading says."""

from collections import Counter
from collections.abc import Callable

from api.edition_files.numbers import NOTHING, figure_in
from api.edition_files.rows import NOT_CALCULATED
from api.edition_files.sheets.tidying import listed_in
from api.edition_files.vocabulary import OWNED, RENTS, kind_called
from api.presentation.drawing.colours import colour_called
from domain.limits import MAX_NAME, MAX_SQUARES


class Cells:
    """What one column holds."""

    def __init__(self, cells: list[str]) -> None:
        self.all = cells
        self.filled = [cell for cell in cells if cell not in NOTHING]

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(cell)) for cell in self.filled) / max(len(self.filled), 1)

    @property
    def is_text(self) -> bool:
        return (
            self.share(lambda cell: figure_in(cell) is None and any(map(str.isalpha, cell))) > 0.5
        )

    @property
    def repeated(self) -> float:
        uses = Counter(self.filled)
        return self.share(lambda cell: uses[cell] > 1)

    @property
    def are_places(self) -> bool:
        small = self.share(lambda cell: figure_in(cell) in range(2 * MAX_SQUARES))
        return not self.filled or (small > 0.5 and self.repeated < 0.5)

    @property
    def count_the_rows(self) -> bool:
        figures = sorted(int(cell) for cell in self.filled if cell.isascii() and cell.isdigit())
        is_unbroken = figures in (list(range(first, first + len(figures))) for first in (0, 1))
        return is_unbroken and len(figures) > max(0.8 * len(self.all), 2)

    @property
    def are_kinds(self) -> bool:
        return self.share(kind_called) > 0.5 > self.share(colour_called)

    @property
    def are_names(self) -> bool:
        is_short = self.share(lambda cell: len(cell) <= MAX_NAME) > 0.9
        return is_short and self.repeated < 0.5 and len(self.filled) > 0.6 * len(self.all)

    @property
    def are_colours(self) -> bool:
        return self.share(colour_called) >= 0.5

    @property
    def first_rent_listed(self) -> str | None:
        """A cell may list a street's six rents, or the five that buildings bring."""
        counts = Counter(sum(map(bool, map(figure_in, listed_in(cell)))) for cell in self.filled)
        firsts = (first for first in (0, 1) if 2 * counts[len(RENTS) - first] > len(self.filled))
        return next((RENTS[first] for first in firsts), None)

    def are_multiples_of(self, other: "Cells") -> bool:
        """As a hotel costs one house or five."""
        pairs = zip(map(figure_in, self.all), map(figure_in, other.all), strict=True)
        return {ours / theirs for ours, theirs in pairs if ours and theirs} in ({1}, {5})

    def fit(self, wanted: str) -> bool:
        if NOT_CALCULATED in self.filled:
            return True
        match wanted:
            case "square":
                return self.are_places
            case "kind":
                return self.are_kinds or (
                    self.is_text and self.repeated > 0.6 > self.share(colour_called) + 0.1
                )
            case "name":
                return self.is_text and self.repeated < 0.9
            case "group":
                return self.is_text or self.repeated > 0.7
            case "colour":
                return self.is_text or self.are_colours
            case _ if wanted in ("amount", *OWNED):
                return sum(map(bool, map(figure_in, self.filled))) <= max(len(self.all) / 2, 6)
        return True
