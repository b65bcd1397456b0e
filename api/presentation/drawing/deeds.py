"""A deed as it is printed, with the rent now in force."""

from typing import NamedTuple

from api.i18n.voice import Voice
from api.presentation.wording.sentences import built_text
from domain.bank.rent import rent_term
from domain.state.game import Game
from domain.state.pieces import Deed


class RentLine(NamedTuple):
    label: str
    rent: str
    in_force: bool


def earns_rent(game: Game, deed: Deed) -> bool:
    if deed.owner is None or deed.mortgaged:
        return False
    return game.rules.jailed_collects_rent or not game.players[deed.owner].in_jail


def rent_lines(voice: Voice, game: Game, deed: Deed) -> list[RentLine]:
    face = deed.face
    if face.kind == "street":
        labels = [voice.say("Rent"), voice.say("Whole group")]
        labels += [built_text(voice, count).capitalize() for count in range(1, len(face.rents))]
        rents = [voice.money(rent) for rent in (face.rents[0], 2 * face.rents[0], *face.rents[1:])]
        step = deed.buildings + game.has_whole_group(deed)
    else:
        rents = [voice.money(rent) for rent in face.rents]
        rents += [voice.say("Throw × {number}", number=rate) for rate in face.multipliers]
        labels = [voice.say("With {count}", count=held) for held in range(1, len(rents) + 1)]
        step = min(rent_term(game, deed, throw=1).count or 1, len(rents)) - 1
    earning = earns_rent(game, deed)
    lines = [
        RentLine(label, rent, earning and index == step)
        for index, (label, rent) in enumerate(zip(labels, rents, strict=True))
    ]
    if face.takes_buildings and game.rules.short_game:
        del lines[-2]
    return lines


def by_group(game: Game, deeds: list[Deed]) -> list[list[Deed]]:
    """Colour groups in board order, then stations and utilities."""
    groups: dict[tuple[int, ...], list[Deed]] = {}
    for deed in deeds:
        groups.setdefault(game.edition.groups[deed.square], []).append(deed)
    return sorted(groups.values(), key=lambda group: group[0].face.kind != "street")
