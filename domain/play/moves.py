"""The actions open to each player, found by asking the same rules that decide them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from domain.bank.auctions import Bid, CloseAuction
from domain.bank.bank_mode import ClaimSalary, GoToJail, LeaveJail, PayRent, TakePot
from domain.bank.cards import CardAwaited, CardDrawn, DrawCard, PayInstead
from domain.bank.checks import claimable_from, may_deal
from domain.bank.claims import ClaimRent
from domain.bank.deals.loans import Repay, loans_of
from domain.bank.deals.releasing import ReleaseDeal
from domain.bank.debts import raisable
from domain.bank.deeds import Buy
from domain.bank.ending import End
from domain.bank.exchange import fees_on
from domain.bank.insolvency import GoBankrupt, PayWithDeed, Resign
from domain.bank.jail import PayFine, UseReleaseCard
from domain.bank.pausing import Resume
from domain.bank.payments import Transfer
from domain.bank.raising import RaiseCash, plan_to_raise
from domain.bank.rent import rent_term, why_no_rent
from domain.bank.taxes import CHOICES, PayTax, TaxAwaited, leaves_a_choice, tax_due, taxable_worth
from domain.bank.trades import AcceptTrade, OfferTrade, RejectTrade
from domain.commands import Command
from domain.editions.edition import DECKS, NEAREST, Square
from domain.lobby.starting import Start, may_draw_lots
from domain.play.asking import ANY_RANDOMNESS, Move, refusal_of
from domain.play.deed_moves import deed_moves
from domain.referee.sales import Decline, PurchaseOffered
from domain.referee.speed_die import MoveAwaited, MoveTo, destinations
from domain.referee.throws import Roll
from domain.state.game import Game
from domain.state.pieces import Deed, Player


def player_moves(game: Game, player: Player) -> list[Move]:
    affordable = [move for move in deed_moves(game, player) if move.cost <= player.cash]
    return other_moves(game, player) + affordable


def other_moves(game: Game, player: Player) -> list[Move]:
    if game.status != "playing" or player.bankrupt:
        return []
    by_mode = _turn_moves if game.mode == "full" else _report_moves
    candidates = (
        *by_mode(game, player),
        *_jail_moves(game, player),
        *_fine_moves(game, player),
        *_offer_moves(game, player),
        *(_deal_moves(game, player) if game.deals else ()),
        *_debt_moves(game, player),
    )
    moves = [move for move in candidates if refusal_of(game, _completed(move)) is None]
    if plan := plan_to_raise(game, player):
        moves.append(Move(plan, proceeds=_plan_proceeds(game, plan)))
    return [*moves, *_any_time_moves(player.name, _may_offer(game, player), _may_pay(game, player))]


def _completed(move: Move) -> Command:
    if isinstance(move.command, PayRent) and move.needs:
        return replace(move.command, dice=ANY_RANDOMNESS.throw())
    return move.command


def banker_moves(game: Game) -> list[Move]:
    candidates: list[Command] = [CloseAuction()] if game.auctions else []
    if game.status == "lobby":
        candidates = [Start(name) for name in game.players]
        candidates += [Start()] if may_draw_lots(game) else []
    moves = [Move(command) for command in candidates if refusal_of(game, command) is None]
    moves += [Move(Resume())] if game.paused else []
    return [*moves, Move(End())] if game.status == "playing" else moves


def _turn_moves(game: Game, player: Player) -> Iterator[Move]:
    name, step = player.name, game.step
    if game.auctions:
        lowest = game.auctions[0].bid + 1
        yield Move(Bid(name, lowest), cost=lowest)
    claims = [claim for claim in game.claims if claim.owner == name]
    for square in dict.fromkeys(claim.square for claim in claims):
        rent = sum(claim.reason.total for claim in claims if claim.square == square)
        yield Move(ClaimRent(name, square), proceeds=rent)
    if game.turn != name:
        return
    if isinstance(step, PurchaseOffered):
        yield Move(Buy(name), cost=game.deeds[step.square].face.price)
        yield Move(Decline(name))
    elif isinstance(step, CardAwaited):
        yield Move(DrawCard(name))
    elif isinstance(step, MoveAwaited):
        yield from (Move(MoveTo(name, square)) for square in destinations(game, step))
    elif isinstance(step, TaxAwaited):
        yield from _tax_moves(game, player, game.square(step.square), step.worth)
    else:
        yield Move(Roll(name))


def _tax_moves(game: Game, player: Player, square: Square, worth: int) -> Iterator[Move]:
    for choice in CHOICES if leaves_a_choice(game, square) else [None]:
        command = PayTax(player.name, square.square, choice)
        yield Move(command, cost=tax_due(square, choice, worth))


def _fine_moves(game: Game, player: Player) -> Iterator[Move]:
    if isinstance(game.step, CardAwaited) and game.step.or_pay:
        yield Move(PayInstead(player.name), cost=game.step.or_pay)


def _report_moves(game: Game, player: Player) -> Iterator[Move]:
    name, salary = player.name, game.salary_of(player)
    yield Move(ClaimSalary(name), proceeds=salary)
    yield Move(ClaimSalary(name, on_go=True), proceeds=2 * salary)
    for deed in game.deeds.values():
        if deed.owner is None:
            yield Move(Buy(name, deed.square), cost=deed.face.price)
        elif why_no_rent(game, player, deed) in (None, "immunity"):
            yield reported_rent(game, player, deed)
    for deck in DECKS:
        yield Move(DrawCard(name, deck))
    for square in game.edition.of_kind("tax"):
        yield from _tax_moves(game, player, square, taxable_worth(game, player))
    yield Move(TakePot(name), proceeds=game.pot)
    yield Move(LeaveJail(name) if player.in_jail else GoToJail(name))


def reported_rent(game: Game, player: Player, deed: Deed, drawn: CardDrawn | None = None) -> Move:
    """In bank mode. `drawn` is a card that may have sent the player there."""
    card = raised_by = None
    if drawn and drawn.card and NEAREST.get(drawn.effect.kind) == deed.face.kind:
        card, raised_by = drawn.card, drawn.effect.factor
    command = PayRent(player.name, deed.square, card=card)
    if why_no_rent(game, player, deed):
        return Move(command)
    if deed.face.kind == "utility":
        return Move(command, needs=("dice",) if game.dice == "table" else ())
    term = rent_term(game, deed, 0, raised_by)
    return Move(command, cost=term.each * term.times)


def _jail_moves(game: Game, player: Player) -> Iterator[Move]:
    if player.in_jail:
        yield Move(PayFine(player.name), cost=game.rules.jail_fine)
        yield Move(UseReleaseCard(player.name))


def _offer_moves(game: Game, player: Player) -> Iterator[Move]:
    for offer in game.offers:
        if player.name in offer.undecided:
            given, received = offer.given_by(player.name), offer.received_by(player.name)
            cost = given.cash + fees_on(game, received)
            yield Move(AcceptTrade(player.name, offer.offer), cost=cost, proceeds=received.cash)
        yield Move(RejectTrade(player.name, offer.offer))


def _deal_moves(game: Game, player: Player) -> Iterator[Move]:
    oldest = {loan.holder: loan for loan in reversed(loans_of(game, player))}
    for lender, loan in reversed(oldest.items()):
        yield Move(Repay(player.name, lender), cost=loan.repay)
    yield from (Move(ReleaseDeal(deal.id)) for deal in game.deals if deal.holder == player.name)


def _debt_moves(game: Game, player: Player) -> Iterator[Move]:
    if game.oldest_debt(player):
        for deed in game.deeds_of(player):
            yield Move(PayWithDeed(player.name, deed.square))
        yield Move(GoBankrupt(player.name))


def _plan_proceeds(game: Game, plan: RaiseCash) -> int:
    refunds = sum(game.deeds[square].building_refund for square in plan.sell)
    return refunds + sum(game.deeds[square].face.mortgage for square in plan.mortgage)


def _may_offer(game: Game, player: Player) -> bool:
    others = (
        each for each in game.players.values() if each.name != player.name and not each.bankrupt
    )
    return may_deal(game, player) and any(may_deal(game, other) for other in others)


def _may_pay(game: Game, player: Player) -> bool:
    can_spare = not game.claims or raisable(game, player) > claimable_from(game, player)
    return bool(player.cash) and can_spare and game.oldest_debt(player) is None


@lru_cache(maxsize=4096)
def _any_time_moves(name: str, may_offer: bool, may_pay: bool) -> tuple[Move, ...]:
    moves = [Move(Resign(name))]
    if may_offer:
        moves.append(Move(OfferTrade(name, ""), needs=("to", "give", "take")))
    if may_pay:
        moves.append(Move(Transfer(name, "", 0), needs=("to", "amount")))
    return tuple(moves)
