"""The names that a device or its groups have played under, to offer for a new game."""

from collections.abc import Iterator, Sequence
from itertools import islice

from api.services.site import Services
from domain.text import name_key
from ledger.access.groups import Group

NAMES_OFFERED = 12
GAMES_LOOKED_AT = 10
GROUPS_LOOKED_AT = 3


def known_names(
    site: Services, token: str, groups: Sequence[Group], asked_for: str | None
) -> list[str]:
    """The most recent first, beginning with the group that the game is asked for."""
    first = [group for group in groups if group.id == asked_for]
    others = [group for group in groups if group.id != asked_for][:GROUPS_LOOKED_AT]
    merged: dict[str, str] = {}
    for group in (*others, *first):
        merged |= site.ledger.groups.merged_names(group)
    spellings: dict[str, str] = {}
    own = site.ledger.seats.games_of(token, GAMES_LOOKED_AT)
    game_ids = dict.fromkeys((*_games_of(site, first), *own, *_games_of(site, others)))
    for game in site.summaries.of_games(list(game_ids)):
        for played_as in game.players:
            name = merged.get(name_key(played_as), played_as)
            spellings.setdefault(name_key(name), name)
    return list(islice(spellings.values(), NAMES_OFFERED))


def _games_of(site: Services, groups: Sequence[Group]) -> Iterator[str]:
    for group in groups:
        yield from site.ledger.groups.newest_games(group, GAMES_LOOKED_AT)
