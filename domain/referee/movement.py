"""Moving a token, and what the square then does."""

from domain.bank.payments import pay_out_pot, pay_salary
from domain.bank.rent import charge_rent, why_no_rent
from domain.bank.taxes import charge_tax, leaves_a_choice, need_fitting_choice, taxable_worth
from domain.commands import PayTax
from domain.events import (
    CardAwaited,
    Events,
    JailCause,
    Jailed,
    PurchaseOffered,
    PurchaseWithheld,
    RentThrowAwaited,
    TaxAwaited,
    TokenMoved,
)
from domain.referee.waiting import out_of_order
from domain.state.game import Game
from domain.state.pieces import Deed, Player


def move(game: Game, player: Player, steps: int, raised_by: int | None = None) -> Events:
    laps, square = divmod(player.position + steps, len(game.edition.squares))
    yield TokenMoved(player.name, square, steps)
    for lap in range(1, laps + 1):
        yield from pay_salary(game, player, on_go=square == 0 and lap == laps)
    yield from _land(game, player, raised_by)


def send_to_jail(game: Game, player: Player, cause: JailCause) -> Events:
    yield Jailed(player.name, game.edition.jail, cause)


def choose_tax(game: Game, player: Player, command: PayTax) -> Events:
    due = game.awaited
    if not isinstance(due, TaxAwaited) or (due.player, due.square) != (player.name, command.square):
        raise out_of_order(game)
    square = game.square(due.square)
    need_fitting_choice(game, player, square, command.choice)
    yield from charge_tax(game, player, square, command.choice, due.worth)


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
