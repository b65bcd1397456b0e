"""Whether a game could be in a position that somebody describes."""

from domain.editions.edition import Square
from domain.refusals import Invalid
from domain.state.game import Game
from domain.state.pieces import Deed


def need_sound_deeds(game: Game) -> None:
    for deed in game.deeds.values():
        if deed.owner is None and (deed.buildings or deed.mortgaged):
            raise Invalid.UNOWNED_BUT_USED(square=deed.square)
        if deed.buildings:
            _need_sound_buildings(game, deed)
    if game.exceeds_supply:
        raise Invalid.OVER_SUPPLY(houses=game.edition.houses, hotels=game.edition.hotels)


def need_building_site(square: Square) -> None:
    if square.kind != "street":
        raise Invalid.NOT_A_STREET(square=square.square)
    if not square.takes_buildings:
        raise Invalid.TAKES_NO_BUILDINGS(square=square.square)


def _need_sound_buildings(game: Game, deed: Deed) -> None:
    need_building_site(deed.face)
    if deed.buildings != deed.buildings_at(deed.level):
        raise Invalid.NO_FOURTH_HOUSE(square=deed.square)
    if not game.has_whole_group(deed):
        raise Invalid.BUILT_WITHOUT_GROUP(square=deed.square)
    for other in game.group(deed):
        if other.mortgaged:
            raise Invalid.BUILT_BESIDE_MORTGAGE(square=deed.square)
        if deed.level > other.level + 1 and not game.rules.uneven_building:
            raise Invalid.BUILT_UNEVENLY(square=deed.square, other_square=other.square)
