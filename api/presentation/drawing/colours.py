"""A colour for every group of a board."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import cycle

from api.i18n.folding import folded
from api.i18n.languages import LANGUAGES, language
from api.presentation.wording.names import GROUPS
from domain.editions.builtin import built_in
from domain.editions.edition import Square
from domain.editions.faults import HEX_COLOUR

SPARE = ("#6d4c9f", "#1b9a9a", "#7d8b1f", "#7a2e3b", "#707b86", "#f2a7a0")
MORE_NAMES = {
    "brown": "marron, brun, braun, marrone, bruin",
    "light-blue": "sky blue, cyan, aqua, bleu clair, bleu ciel, hellblau, azzurro, lichtblauw",
    "pink": "magenta, rose, roze",
    "orange": "arancione, oranje",
    "red": "rouge, rot, rosso, rood",
    "yellow": "jaune, gelb, giallo, geel",
    "green": "vert, grün, groen",
    "dark-blue": "blue, navy, bleu, bleu foncé, blau, dunkelblau, blu, blauw, donkerblauw, azul",
}
PURPLES = "purple, dark purple, violet, lila, viola, morado"


@cache
def _colours_by_name() -> dict[str, str]:
    found = dict.fromkeys(PURPLES.split(", "), SPARE[0])
    for group, name in GROUPS.items():
        names = (language(code).translate(name) for code in LANGUAGES)
        colour = built_in("classic-us").colours[group]
        found |= dict.fromkeys((*names, *MORE_NAMES[group].split(", ")), colour)
    return {folded(name): colour for name, colour in found.items()}


def colour_called(text: str) -> str | None:
    return text.lower() if HEX_COLOUR.fullmatch(text) else _colours_by_name().get(folded(text))


def colours_for(squares: Iterable[Square], known: Mapping[str, str]) -> dict[str, str]:
    """Its known colour, the one that its name says, or else the next that is free."""
    groups = dict.fromkeys(square.group for square in squares if square.group)
    found = {group: known.get(group) or colour_called(group) for group in groups}
    palette = [*built_in("classic-us").colours.values(), *SPARE]
    free = cycle([colour for colour in palette if colour not in found.values()] or palette)
    return {group: colour or next(free) for group, colour in found.items()}
