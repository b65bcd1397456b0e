"""Moving a token, and what the square then does."""

from domain.bank.payments import charge_tax, pay_out_pot, pay_salary
from domain.bank.rent import charge_rent, why_no_rent
from domain.events import (
    CardAwaited,
    Events,
    JailCause,
    Jailed,
    PurchaseOffered,
    RentThrowAwaited,
    TokenMoved,
)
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


def _land(game: Game, player: Player, raised_by: int | None) -> Events:
    square = game.square(player.position)
    match square.kind:
        case "street" | "station" | "utility":
            yield from _land_on_deed(game, player, game.deeds[square.square], raised_by)
        case "tax":
            yield from charge_tax(game, player, square)
        case "chance" | "chest":
            yield CardAwaited(player.name, square.kind)
        case "go_to_jail":
            yield from send_to_jail(game, player, "square")
        case "free_parking" if game.rules.free_parking_pot:
            yield from pay_out_pot(game, player)


def _land_on_deed(game: Game, player: Player, deed: Deed, raised_by: int | None) -> Events:
    if deed.owner is None:
        yield PurchaseOffered(player.name, deed.square)
    elif raised_by and deed.face.kind == "utility" and not why_no_rent(game, player, deed):
        yield RentThrowAwaited(player.name, deed.square, raised_by)
    else:
        yield from charge_rent(game, player, deed, game.last_total, raised_by)
