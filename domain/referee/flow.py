"""What happens by itself after an action, until the game needs somebody again."""

from domain.bank.debts import settle_debts
from domain.bank.rent import why_no_rent
from domain.events import Events, MoveHeld, Released, RentThrowAwaited, RentWaived, TurnPassed
from domain.referee.movement import move
from domain.state.game import Game


def carry_on(game: Game) -> Events:
    if game.status != "playing":
        return
    yield from settle_debts(game)
    if game.debts or game.turn is None:
        return
    player = game.players[game.turn]
    match game.step:
        case MoveHeld(steps=steps):
            yield Released(player.name, "fine")
            yield from move(game, player, steps)
        case RentThrowAwaited(square=square):
            # The deed may have been mortgaged or traded while the throw was awaited.
            deed = game.deeds[square]
            if cause := why_no_rent(game, player, deed):
                yield RentWaived(player.name, square, deed.owner, cause)
    if not (game.debts or game.step or game.auctions or game.throw_due):
        yield TurnPassed(game.players_after(player.name)[0].name)
