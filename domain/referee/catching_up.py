"""Throws that the table played and nobody entered, as the squares on which they stopped."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, ClassVar

from domain.bank.auctions import call_closing_auction
from domain.bank.cash import pay
from domain.bank.claims import let_lapse
from domain.bank.debts import settle_debts
from domain.bank.deeds import DeedBought
from domain.bank.ending import end_game
from domain.bank.jail import Released, charge_fine
from domain.bank.mortgages import resume_interest
from domain.bank.payments import pay_out_pot, pay_salary
from domain.bank.rent import charge_rent, why_no_rent
from domain.bank.taxes import TaxChoice, charge_tax, leaves_a_choice, taxable_worth
from domain.bank.waiting import out_of_order
from domain.commands import BankerCommand, decides, declare_command
from domain.events import Event, Events, declare_event
from domain.fields import PlayerName, SquareNumber
from domain.limits import MAX_STOPS
from domain.money import BANK, Reason
from domain.randomness import HIGHEST_THROW, HIGHEST_WITH_SPEED_DIE
from domain.referee.flow import TurnPassed, ends_last_round
from domain.referee.movement import send_to_jail
from domain.refusals import Forbidden, Invalid
from domain.shapes import Length, Whole
from domain.state.game import Game
from domain.state.pieces import Deed, Player, Throw


@dataclass(frozen=True, slots=True)
class Stop:
    """Unless `passed_go` says otherwise, only a stop on GO itself pays the salary.

    `total` is the throw's, for a utility. `choice` is for an income tax that leaves one.
    """

    player: PlayerName
    square: SquareNumber
    passed_go: bool | None = None
    buy: bool = False
    total: Annotated[int, Whole(2, HIGHEST_WITH_SPEED_DIE)] | None = None
    fine: bool = False
    choice: TaxChoice | None = None


@declare_command("catch_up")
class CatchUp(BankerCommand):
    is_play: ClassVar[bool] = True

    stops: Annotated[tuple[Stop, ...], Length(1, MAX_STOPS)]
    turn: PlayerName


@declare_event("caught_up")
class CaughtUp(Event):
    """The rest of its action is what the table had played."""

    stops: Annotated[int, Whole(1, MAX_STOPS)]

    def apply(self, game: Game) -> None:
        """It is only for the record."""


@declare_event("token_stopped")
class TokenStopped(Event):
    player: PlayerName
    square: SquareNumber
    passed_go: bool

    def apply(self, game: Game) -> None:
        player = game.players[self.player]
        player.position = self.square
        player.passed_go |= self.passed_go
        game.last_thrower = self.player


@decides(CatchUp, "full")
def catch_up(game: Game, command: CatchUp) -> Events:
    """Rent that must be claimed can be until the next throw, since nobody has had the chance."""
    awaited = game.awaited
    if not isinstance(awaited, Throw):
        raise out_of_order(game)
    players = [game.active_player(stop.player) for stop in command.stops]
    following = game.active_player(command.turn).name
    movers = [awaited.player, *(player.name for player in players)]
    for earlier, later in pairwise(movers):
        if ends_last_round(game, earlier, later):
            raise Forbidden.STOP_AFTER_THE_END(player=later)
    yield CaughtUp(len(command.stops))
    yield from let_lapse(game.claims)
    yield from resume_interest(game)
    for player, stop in zip(players, command.stops, strict=True):
        yield from _arrive(game, player, stop)
        yield from _take_effect(game, player, stop)
    if ends_last_round(game, movers[-1], following):
        yield from settle_debts(game)
        yield from end_game(game, "time")
        return
    if any(stop.buy for stop in command.stops):
        yield from call_closing_auction(game)
    yield TurnPassed(following)


def _arrive(game: Game, player: Player, stop: Stop) -> Events:
    square = game.square(stop.square).square
    if stop.total and stop.total > HIGHEST_THROW and not game.rules.speed_die:
        raise Invalid.IMPOSSIBLE_TOTAL(number=stop.total)
    if stop.fine and not player.in_jail:
        raise Forbidden.NOT_IN_JAIL(player=player.name)
    if player.in_jail:
        yield Released(player.name, "fine" if stop.fine else "reported")
    if stop.fine:
        yield from charge_fine(game, player)
    passed_go = square == 0 if stop.passed_go is None else stop.passed_go
    yield TokenStopped(player.name, square, passed_go)
    if passed_go:
        yield from pay_salary(game, player, on_go=square == 0)


def _take_effect(game: Game, player: Player, stop: Stop) -> Events:
    square = game.square(stop.square)
    if stop.choice and not leaves_a_choice(game, square):
        raise Invalid.NO_TAX_CHOICE(square=square.square)
    if stop.buy:
        yield from _buy(game, player, game.deed(square.square))
    elif (deed := game.deeds.get(square.square)) and deed.owner:
        if square.kind == "utility" and not (stop.total or why_no_rent(game, player, deed)):
            raise Invalid.TOTAL_NEEDED(player=player.name, square=square.square)
        yield from charge_rent(game, player, deed, stop.total or 0)
    elif square.kind == "tax":
        yield from charge_tax(game, player, square, stop.choice, taxable_worth(game, player))
    elif square.kind == "go_to_jail":
        yield from send_to_jail(game, player, "square")
    elif square.kind == "free_parking" and game.rules.free_parking_pot:
        yield from pay_out_pot(game, player)


def _buy(game: Game, player: Player, deed: Deed) -> Events:
    """It takes the cash, and makes no debt. One that an earlier stop opened does not hold it up."""
    if deed.owner:
        raise Forbidden.ALREADY_OWNED(square=deed.square, player=deed.owner)
    if game.rules.no_buying_first_lap and not player.passed_go:
        raise Forbidden.FIRST_LAP(player=player.name, square=deed.square)
    if player.cash < deed.face.price:
        raise Forbidden.STOP_NOT_AFFORDED(player=player.name, square=deed.square)
    yield DeedBought(player.name, deed.square, deed.face.price, at_auction=False)
    yield from pay(player.name, BANK, deed.face.price, Reason("purchase", deed.square))
