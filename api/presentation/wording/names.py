"""Names for colours and groups, so that nothing is told by colour alone."""

from api.i18n.folding import folded
from api.i18n.voice import Voice
from domain.editions.edition import Square
from domain.text import phrase

TOKENS = {
    "red": phrase("Red circle"),
    "blue": phrase("Blue square"),
    "green": phrase("Green triangle"),
    "yellow": phrase("Yellow star"),
    "purple": phrase("Purple diamond"),
    "orange": phrase("Orange hexagon"),
    "teal": phrase("Teal cross"),
    "pink": phrase("Pink heart"),
}
GROUPS = {
    "brown": phrase("Brown"),
    "light-blue": phrase("Light blue"),
    "pink": phrase("Pink"),
    "orange": phrase("Orange"),
    "red": phrase("Red"),
    "yellow": phrase("Yellow"),
    "green": phrase("Green"),
    "dark-blue": phrase("Dark blue"),
}
_GROUPS_IN_ANY_SPELLING = {folded(group): name for group, name in GROUPS.items()}


def group_name(voice: Voice, square: Square) -> str:
    if square.kind == "station":
        return voice.say("Stations")
    if square.kind == "utility":
        return voice.say("Utilities")
    return street_group_name(voice, square.group)


def street_group_name(voice: Voice, group: str | None) -> str:
    if name := _GROUPS_IN_ANY_SPELLING.get(folded(group or "")):
        return voice.say(name)
    return voice.say("Group {name}", name=group)
