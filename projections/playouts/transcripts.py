"""A play-out told as the ledger's commands, with its dice and cards named."""

from collections.abc import Iterator

from domain.bank.auctions import Bid, CloseAuction
from domain.bank.buildings import Build, SellBuildings
from domain.bank.cards import DrawCard, PayInstead
from domain.bank.claims import ClaimRent
from domain.bank.deals.loans import Repay
from domain.bank.deeds import Buy
from domain.bank.ending import CallTime
from domain.bank.exchange import Side
from domain.bank.insolvency import GoBankrupt, PayWithDeed
from domain.bank.jail import PayFine, UseReleaseCard
from domain.bank.mortgages import Mortgage, Unmortgage
from domain.bank.taxes import PayTax
from domain.bank.trades import Trade
from domain.commands import Command, PlayerCommand
from domain.editions.edition import DECKS
from domain.money import BANK
from domain.randomness import SPEED_FACES
from domain.referee.sales import Decline
from domain.referee.speed_die import MoveTo
from domain.referee.throws import Roll
from domain.state.game import Game
from projections.playouts import table as t
from projections.playouts.bots.turns import choose_next
from projections.playouts.effort import MOST_ACTIONS
from projections.playouts.playing import begin, goes_on
from projections.playouts.records import with_all_rows
from projections.playouts.rules.acting import act

OF_A_PLAYER: dict[int, type[PlayerCommand]] = {
    t.BUY: Buy,
    t.DECLINE: Decline,
    t.PAY_INSTEAD: PayInstead,
    t.PAY_FINE: PayFine,
    t.USE_CARD: UseReleaseCard,
    t.CLAIM: ClaimRent,
    t.GO_BANKRUPT: GoBankrupt,
}
OF_A_SQUARE: dict[int, type[MoveTo | Mortgage | Unmortgage | PayWithDeed]] = {
    t.MOVE: MoveTo,
    t.MORTGAGE: Mortgage,
    t.LIFT: Unmortgage,
    t.PAY_WITH_DEED: PayWithDeed,
}


def transcript(game: Game, start: t.Table, seed: int, number: int = 0) -> Iterator[Command]:
    """It runs in plain Python. `start` is the table of `game`."""
    table = with_all_rows(start)
    begin(table, seed, number)
    for _ in range(MOST_ACTIONS):
        if not goes_on(table):
            return
        choose_next(table)
        command, place = _chosen(game, table), table.step_place
        act(table)
        if command := command or _cast(game, table.choice, place):
            yield command


def _cast(game: Game, choice: t.Choice, deck: int) -> Command | None:
    name = list(game.players)[choice.seat]
    if choice.kind == t.THROW:
        speed = SPEED_FACES[choice.speed_die - 1] if choice.speed_die else None
        return Roll(name, (choice.first_die, choice.second_die), speed)
    if choice.kind == t.DRAW:
        return DrawCard(name, card=game.edition.deck(DECKS[deck]).cards[choice.card].id)
    return None


def _chosen(game: Game, table: t.Table) -> Command | None:
    """None for what chance has yet to decide."""
    choice, names = table.choice, list(game.players)
    name, square = names[choice.seat], choice.square
    if choice.kind in OF_A_PLAYER:
        return OF_A_PLAYER[choice.kind](name)
    if choice.kind in OF_A_SQUARE:
        return OF_A_SQUARE[choice.kind](name, square)
    match choice.kind:
        case t.BID:
            return Bid(name, choice.amount)
        case t.CLOSE_AUCTION:
            return CloseAuction()
        case t.FLAT_TAX | t.TAX_OF_WORTH:
            return PayTax(name, square, "flat" if choice.kind == t.FLAT_TAX else "percent")
        case t.BUILD:
            return Build(name, (square,))
        case t.SELL:
            return SellBuildings(name, (square,))
        case t.SELL_DOWN:
            levels = {each: table.squares[each].level for each in game.edition.groups[square]}
            sold = (each for each, level in levels.items() for _ in range(choice.amount, level))
            return SellBuildings(name, tuple(sold))
        case t.TRADE:
            give = Side(max(choice.amount, 0), _held(game, table, choice.seat, choice.given))
            take = Side(max(-choice.amount, 0), _held(game, table, choice.other, square))
            return Trade(name, names[choice.other], give, take)
        case t.REPAY:
            lender = table.deals[choice.amount].holder
            return Repay(name, BANK if lender == t.BANK else names[lender])
        case t.CALL_TIME:
            return CallTime()
    return None


def _held(game: Game, table: t.Table, seat: int, in_group_of: int) -> tuple[int, ...]:
    group = game.edition.groups.get(in_group_of, ())
    return tuple(square for square in group if table.squares[square].owner == seat)
