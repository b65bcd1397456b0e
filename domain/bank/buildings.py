"""Building houses and hotels, and selling them back."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, ClassVar

from domain.bank.cash import pay
from domain.bank.checks import need_right_to_deal, need_spendable
from domain.commands import BankerCommand, PlayerCommand, decides, declare_command
from domain.events import Event, Events, declare_event
from domain.fields import Buildings, DeedNumber, PlayerName, Reckoned, Sum
from domain.limits import HOTEL, MAX_SQUARES
from domain.money import BANK, Reason, Term
from domain.refusals import Forbidden, Refusal
from domain.shapes import Length
from domain.state.game import Game
from domain.state.pieces import Deed, Player
from domain.state.soundness import need_building_site

# One building for each entry.
Streets = Annotated[tuple[DeedNumber, ...], Length(1, HOTEL * MAX_SQUARES)]


@declare_command("build")
class Build(PlayerCommand):
    squares: Streets


@declare_command("auction_building")
class AuctionBuilding(BankerCommand):
    is_play: ClassVar[bool] = True

    winner: PlayerName
    square: DeedNumber
    amount: Sum


@declare_command("sell_buildings")
class SellBuildings(PlayerCommand):
    squares: Streets


@declare_event("built")
class Built(Event):
    """`buildings` is what stands on the street afterwards, 5 being a hotel."""

    player: PlayerName
    square: DeedNumber
    buildings: Buildings
    bid: Reckoned | None = None

    def apply(self, game: Game) -> None:
        game.deeds[self.square].buildings = self.buildings


@declare_event("buildings_sold")
class BuildingsSold(Event):
    player: PlayerName
    square: DeedNumber
    sold: Buildings
    buildings: Buildings

    def apply(self, game: Game) -> None:
        game.deeds[self.square].buildings = self.buildings


@decides(Build)
def build(game: Game, player: Player, squares: Sequence[int]) -> Events:
    streets = [_street_of(game, player, square) for square in squares]
    need_right_to_deal(game, player)
    _need_own_turn(game, player)
    _need_room(game, player, streets)
    cost = sum(street.face.house_cost for street in streets)
    need_spendable(game, player, cost, sum(street.building_refund for street in streets))
    for street in streets:
        yield Built(player.name, street.square, street.buildings_at(street.level + 1))
        yield from pay(player.name, BANK, street.face.house_cost, Reason("building", street.square))


@decides(AuctionBuilding)
def auction_building(game: Game, command: AuctionBuilding) -> Events:
    """It is shouted, and open to all, whoever's turn it is."""
    winner = game.active_player(command.winner)
    street = _street_of(game, winner, command.square)
    need_right_to_deal(game, winner)
    _need_room(game, winner, [street])
    if street not in contested_streets(game):
        raise Forbidden.NOT_SCARCE()
    need_spendable(game, winner, command.amount, street.building_refund)
    yield Built(winner.name, street.square, street.buildings_at(street.level + 1), command.amount)
    reason = Reason("building", street.square, (Term("winning_bid", command.amount),))
    yield from pay(winner.name, BANK, command.amount, reason)


def contested_streets(game: Game) -> list[Deed]:
    """Where a building could go, of a kind that several players have more room for than exist."""
    ready = [deed for deed in game.deeds.values() if _can_take_one(game, deed)]
    hotel_sites = [deed for deed in ready if deed.level + 1 == deed.hotel_level]
    house_sites = [deed for deed in ready if deed.level + 1 < deed.hotel_level]
    groups = {other.square: other for deed in house_sites for other in game.group(deed)}
    room = sum(max(deed.hotel_level - 1 - deed.level, 0) for deed in groups.values())
    return [
        deed
        for sites, scarce in (
            (house_sites, game.lacks_houses(room)),
            (hotel_sites, game.lacks_hotels(len(hotel_sites))),
        )
        if scarce and len({site.owner for site in sites}) > 1
        for deed in sites
    ]


def _can_take_one(game: Game, deed: Deed) -> bool:
    if deed.owner is None or not deed.face.takes_buildings:
        return False
    try:
        need_right_to_deal(game, game.players[deed.owner])
        _need_room(game, game.players[deed.owner], [deed])
    except Refusal:
        return False
    return True


def _street_of(game: Game, player: Player, square: int) -> Deed:
    need_building_site(game.square(square))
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
        levels = {d.square: d.level + added.get(d.square, 0) for d in game.group(street)}
        level = levels[street.square]
        if level == street.hotel_level:
            raise Forbidden.HOTEL_IS_THE_TOP(square=street.square)
        behind = min(levels, key=levels.__getitem__)
        if levels[behind] < level and not game.rules.uneven_building:
            kind = Forbidden.BUILD_EVENLY if levels[behind] else Forbidden.FIRST_HOUSE_FIRST
            raise kind(square=street.square, other_square=behind)
        houses_taken += street.houses_at(level + 1) - level
        hotels_taken += level + 1 == street.hotel_level
        if game.lacks_houses(houses_taken):
            raise Forbidden.NO_HOUSES_LEFT(square=street.square)
        if game.lacks_hotels(hotels_taken):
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


@decides(SellBuildings)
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
        return deed.level - sold.get(deed.square, 0)

    for street in streets:
        if left(street) < 0:
            raise Forbidden.TOO_FEW_BUILDINGS(square=street.square)
    for street in streets:
        ahead = max(game.group(street), key=left)
        if left(ahead) > left(street) + 1 and not game.rules.uneven_building:
            raise Forbidden.SELL_EVENLY(square=street.square, other_square=ahead.square)
    houses_taken = sum(street.houses_at(left(street)) - street.houses for street in streets)
    if game.lacks_houses(houses_taken):
        raise Forbidden.HOUSE_SHORTAGE()


def sell_back(player: Player, street: Deed, count: int) -> Events:
    term = Term("half_building_cost", street.building_refund, count)
    reason = Reason("building_sale", street.square, (term,))
    yield BuildingsSold(player.name, street.square, count, street.level - count)
    yield from pay(BANK, player.name, reason.total, reason)
