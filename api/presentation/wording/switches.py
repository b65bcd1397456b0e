"""Each switch, and each rule set, in a line."""

from typing import Literal, NamedTuple

from api.i18n.voice import Voice
from domain.editions.switches import SWITCHES, Rules
from domain.shapes import Field, OneOf, Whole, fields_of
from domain.state.game import Game
from domain.text import phrase

RULE_SET_NAMES = {
    "official": phrase("Official rules"),
    "superpoly": phrase("Superpoly rules"),
    "bulgarian": phrase("Bulgarian rules"),
}
RULE_SET_LINES = {
    "official": phrase("Classic Monopoly, by the book."),
    "superpoly": phrase("No paying out of jail early. A debt can be paid with deeds."),
    "bulgarian": phrase(
        "A prisoner gets no rent and makes no deals. The last deeds are auctioned."
    ),
}


class SwitchField(NamedTuple):
    """A switch as the set-up form asks for it, and as the rules page lists it."""

    name: str
    label: str
    kind: Literal["flag", "sum", "count", "choice"]
    choices: tuple[tuple[str, str], ...] = ()


def _switch_field(field: Field) -> SwitchField:
    name, switch = field.name, SWITCHES[field.name]
    match field.shape:
        case OneOf(choices=choices):
            labelled = tuple(zip(choices, switch.choice_labels, strict=True))
            return SwitchField(name, switch.label, "choice", labelled)
        case Whole(means=means):
            return SwitchField(name, switch.label, "sum" if means == "sum" else "count")
    return SwitchField(name, switch.label, "flag")


SWITCH_FIELDS = [_switch_field(field) for field in fields_of(Rules)]


def _under(heading: str) -> list[SwitchField]:
    found = [each for each in SWITCH_FIELDS if SWITCHES[each.name].heading == heading]
    return sorted(found, key=lambda each: SWITCHES[each.name].listed_last)


SUMS = _under("sums")
FINE_PRINT = _under("fine_print")
HOUSE_RULES = _under("house_rules")
VARIANTS = _under("variants")
TOURNAMENTS = _under("tournaments")
# The set-up form asks for it in the open, since nobody would look for it among the house rules.
[SHOW_CHANCES] = (each for each in HOUSE_RULES if each.name == "show_chances")


def is_worth_changing(field: SwitchField, game: Game) -> bool:
    """Not if it is fixed, or would be turned on only to do nothing."""
    switch = SWITCHES[field.name]
    rivals = [name for name, other in SWITCHES.items() if other.clashes_with == field.name]
    rivals += [switch.clashes_with] if switch.clashes_with else []
    is_idle = switch.needs_throws and game.mode == "bank"
    is_idle |= any(getattr(game.rules, name) for name in rivals)
    return not switch.fixed and (bool(getattr(game.rules, field.name)) or not is_idle)


def value_text(voice: Voice, switch: SwitchField, value: object) -> str:
    if switch.kind == "choice":
        return voice.say(dict(switch.choices)[str(value)])
    if switch in HOUSE_RULES + VARIANTS and not value:
        return voice.say("No")
    if switch.kind == "sum" and isinstance(value, int):
        return voice.money(value)
    if switch.kind == "flag":
        return voice.say("Yes") if value else voice.say("No")
    return str(value)
