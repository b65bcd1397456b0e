"""A colour for every group of a board."""

from collections.abc import Iterable, Mapping
from itertools import cycle

from api.i18n.folding import folded
from api.i18n.languages import LANGUAGES, language
from api.presentation.wording.names import GROUPS
from domain.editions.builtin import built_in
from domain.editions.edition import Square

SPARE = ("#6d4c9f", "#1b9a9a", "#7d8b1f", "#7a2e3b", "#707b86", "#f2a7a0")


def colour_called(text: str) -> str | None:
    classic, wanted = built_in("classic-us").colours, folded(text)
    for group, name in GROUPS.items():
        if wanted in (folded(language(code).translate(name)) for code in LANGUAGES):
            return classic[group]
    return None


def colours_for(squares: Iterable[Square], known: Mapping[str, str]) -> dict[str, str]:
    """Its known colour, the one that its name says, or else the next that is free."""
    groups = dict.fromkeys(square.group for square in squares if square.group)
    found = {group: known.get(group) or colour_called(group) for group in groups}
    palette = [*built_in("classic-us").colours.values(), *SPARE]
    free = cycle([colour for colour in palette if colour not in found.values()] or palette)
    return {group: colour or next(free) for group, colour in found.items()}
