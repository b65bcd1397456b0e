"""Moving a token, and what the square then does."""

from domain.bank.cards import CardAwaited
from domain.bank.jail import JailCause, Jailed
from domain.bank.payments import pay_out_pot, pay_salary
from domain.bank.rent import RentThrowAwaited, charge_rent, why_no_rent
from domain.bank.taxes import (
    TaxAwaited,
    charge_tax,
    leaves_a_choice,
    taxable_worth,
)
from domain.editions.switches import jail_throws_allowed
from domain.events import Event, Events, declare_event
from domain.fields import JailThrows, PlayerName, Signed, SquareNumber
from domain.referee.sales import PurchaseOffered, PurchaseWithheld
from domain.refusals import Invalid
from domain.state.game import Game
from domain.state.pieces import Deed, Player


@declare_event("token_moved")
class TokenMoved(Event):
    """`steps` is negative for a move backwards."""

    player: PlayerName
    square: SquareNumber
    steps: Signed

    def apply(self, game: Game) -> None:
        player = game.players[self.player]
        player.passed_go |= player.position + self.steps > self.square
        player.position = self.square
        game.step = None


@declare_event("player_placed")
class PlayerPlaced(Event):
    """By the set-up or by a ruling, and not by play."""

    player: PlayerName
    square: SquareNumber
    in_jail: bool
    jail_throws: JailThrows
    passed_go: bool | None = None

    def apply(self, game: Game) -> None:
        player = game.players[self.player]
        player.position = self.square
        player.in_jail = self.in_jail
        player.jail_throws = self.jail_throws
        if self.passed_go is not None:
            player.passed_go = self.passed_go
        if self.player == game.turn:
            game.tycoon_due = False


def move(game: Game, player: Player, steps: int, raised_by: int | None = None) -> Events:
    laps, square = divmod(player.position + steps, len(game.edition.squares))
    yield TokenMoved(player.name, square, steps)
    for lap in range(1, laps + 1):
        yield from pay_salary(game, player, on_go=square == 0 and lap == laps)
    yield from _land(game, player, raised_by)


def send_to_jail(game: Game, player: Player, cause: JailCause) -> Events:
    yield Jailed(player.name, game.edition.jail, cause)


def _land(game: Game, player: Player, raised_by: int | None) -> Events:
    square = game.square(player.position)
    match square.kind:
        case "street" | "station" | "utility":
            yield from _land_on_deed(game, player, game.deeds[square.square], raised_by)
        case "tax" if leaves_a_choice(game, square):
            yield TaxAwaited(player.name, square.square, taxable_worth(game, player))
        case "tax":
            yield from charge_tax(game, player, square)
        case "chance" | "chest":
            yield CardAwaited(player.name, square.kind)
        case "go_to_jail":
            yield from send_to_jail(game, player, "square")
        case "free_parking" if game.rules.free_parking_pot:
            yield from pay_out_pot(game, player)


def _land_on_deed(game: Game, player: Player, deed: Deed, raised_by: int | None) -> Events:
    if deed.owner is None and game.rules.no_buying_first_lap and not player.passed_go:
        yield PurchaseWithheld(player.name, deed.square)
    elif deed.owner is None:
        yield PurchaseOffered(player.name, deed.square)
    elif raised_by and deed.face.kind == "utility" and not why_no_rent(game, player, deed):
        yield RentThrowAwaited(player.name, deed.square, raised_by)
    else:
        yield from charge_rent(game, player, deed, game.last_total, raised_by)


def need_sound_place(game: Game, place: PlayerPlaced) -> None:
    if game.square(place.square).kind == "go_to_jail":
        raise Invalid.NOBODY_RESTS_THERE(square=place.square)
    if place.in_jail and place.square != game.edition.jail:
        raise Invalid.PRISONER_ELSEWHERE(player=place.player, square=game.edition.jail)
    if place.jail_throws and not place.in_jail:
        raise Invalid.THROWS_OUT_OF_JAIL(player=place.player)
    if place.jail_throws >= jail_throws_allowed(game.rules):
        raise Invalid.SHORT_STAY_IN_JAIL(player=place.player)
