"""The list of those who play."""

from collections.abc import Sequence

from domain.limits import MAX_ENTRANTS, MIN_PLAYERS
from domain.lobby.seating import new_name
from domain.refusals import Refusal
from domain.text import name_key
from domain.tournaments.refusals import Unfit


def entrants_from(lines: Sequence[tuple[int, str]]) -> list[str]:
    """Each name comes with the number of its line, by which a fault is pointed out."""
    if len(lines) > MAX_ENTRANTS:
        raise Unfit.TOO_MANY_ENTRANTS(limit=MAX_ENTRANTS, field="players")
    names: list[str] = []
    first_lines: dict[str, int] = {}
    for number, typed in lines:
        try:
            name = new_name(typed)
        except Refusal as refusal:
            raise Unfit.BAD_LINE(number=number, cause=refusal, field="players") from refusal
        if other := first_lines.get(name_key(name)):
            raise Unfit.REPEATED_LINE(number=number, name=name, other=other, field="players")
        first_lines[name_key(name)] = number
        names.append(name)
    if len(names) < MIN_PLAYERS:
        raise Unfit.TOO_FEW_ENTRANTS(limit=MIN_PLAYERS, field="players")
    return names
