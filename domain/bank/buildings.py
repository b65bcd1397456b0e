"""Building houses and hotels, and selling them back."""

from collections import Counter
from collections.abc import Sequence

from domain.bank.checks import need_right_to_deal, need_spendable
from domain.bank.debts import pay
from domain.editions.edition import HOTEL
from domain.events import BuildingsSold, Built, Events
from domain.money import BANK, Reason, Term
from domain.refusals import Forbidden, Nonsense
from domain.state.game import Game
from domain.state.pieces import Deed, Player, houses_in


def build(game: Game, player: Player, squares: Sequence[int]) -> Events:
    streets = [_street_of(game, player, square) for square in squares]
    need_right_to_deal(game, player)
    _need_own_turn(game, player)
    _need_room(game, player, streets)
    need_spendable(game, player, sum(street.face.house_cost for street in streets))
    for street in streets:
        yield Built(player.name, street.square, street.buildings + 1)
        yield from pay(player.name, BANK, street.face.house_cost, Reason("building", street.square))


def _street_of(game: Game, player: Player, square: int) -> Deed:
    if game.square(square).kind != "street":
        raise Nonsense.NOT_A_STREET(square=square)
    return game.deed_of(player, square)


def _need_own_turn(game: Game, player: Player) -> None:
    limited = game.rules.build_on_own_turn and game.mode == "full"
    if limited and player.name not in (game.turn, game.last_thrower):
        raise Forbidden.NOT_OWN_TURN(player=player.name)


def _need_room(game: Game, player: Player, streets: Sequence[Deed]) -> None:
    """Try the builds in the order given, since a hotel frees houses for later ones."""
    added: dict[int, int] = {}
    houses_taken = hotels_taken = 0
    for street in streets:
        _need_clear_group(game, player, street)
        counts = {d.square: d.buildings + added.get(d.square, 0) for d in game.group(street)}
        count = counts[street.square]
        if count == HOTEL:
            raise Forbidden.HOTEL_IS_THE_TOP(square=street.square)
        behind = min(counts, key=counts.__getitem__)
        if counts[behind] < count:
            ground = Forbidden.BUILD_EVENLY if counts[behind] else Forbidden.FIRST_HOUSE_FIRST
            raise ground(square=street.square, other_square=behind)
        houses_taken += houses_in(count + 1) - count
        hotels_taken += count + 1 == HOTEL
        if houses_taken > 0 and houses_taken > game.houses_left:
            raise Forbidden.NO_HOUSES_LEFT(square=street.square)
        if hotels_taken and hotels_taken > game.hotels_left:
            raise Forbidden.NO_HOTELS_LEFT(square=street.square)
        added[street.square] = added.get(street.square, 0) + 1


def _need_clear_group(game: Game, player: Player, street: Deed) -> None:
    group = game.group(street)
    for other in group:
        if other.owner != player.name:
            raise Forbidden.GROUP_INCOMPLETE(
                player=player.name, square=street.square, other_square=other.square
            )
    for other in group:
        if other.mortgaged:
            raise Forbidden.GROUP_MORTGAGED(square=street.square, other_square=other.square)


def sell_buildings(game: Game, player: Player, squares: Sequence[int]) -> Events:
    sold = Counter(squares)
    streets = [_street_of(game, player, square) for square in sorted(sold)]
    if game.oldest_debt(player) is None:
        need_right_to_deal(game, player)
    _need_sound_remainder(game, streets, sold)
    for street in streets:
        yield from sell_back(player, street, sold[street.square])


def _need_sound_remainder(game: Game, streets: Sequence[Deed], sold: Counter[int]) -> None:
    def left(deed: Deed) -> int:
        return deed.buildings - sold.get(deed.square, 0)

    for street in streets:
        if left(street) < 0:
            raise Forbidden.TOO_FEW_BUILDINGS(square=street.square)
    for street in streets:
        ahead = max(game.group(street), key=left)
        if left(ahead) > left(street) + 1:
            raise Forbidden.SELL_EVENLY(square=street.square, other_square=ahead.square)
    houses_taken = sum(houses_in(left(street)) - street.houses for street in streets)
    if houses_taken > 0 and houses_taken > game.houses_left:
        raise Forbidden.HOUSE_SHORTAGE()


def sell_back(player: Player, street: Deed, count: int) -> Events:
    term = Term("half_building_cost", street.building_refund, count)
    reason = Reason("building_sale", street.square, (term,))
    yield BuildingsSold(player.name, street.square, count, street.buildings - count)
    yield from pay(BANK, player.name, reason.total, reason)
