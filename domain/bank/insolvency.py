"""When a debt cannot be raised: paying with deeds, bankruptcy and resigning."""

from dataclasses import replace

from domain.bank.auctions import AuctionsCalled, BiddingRestarted
from domain.bank.buildings import sell_back
from domain.bank.cash import pay
from domain.bank.checks import need_unbuilt_group
from domain.bank.claims import collect_unasked, let_lapse
from domain.bank.deals.loans import leave_loans
from domain.bank.deals.rights import end_rights_of
from domain.bank.debts import payable_with_deeds, raisable
from domain.bank.deeds import charge_mortgage_fees, hand_over
from domain.bank.ending import end_game
from domain.bank.jail import pass_release_cards, set_free
from domain.bank.trades import close_offer
from domain.commands import PlayerCommand, decides, declare_command
from domain.events import Event, Events, declare_event
from domain.fields import AccountName, DeedNumber, PlayerName, Reckoned
from domain.money import BANK, POT, Reason, Term
from domain.refusals import Forbidden
from domain.state.game import Game
from domain.state.pieces import Debt, Player


@declare_command("pay_with_deed")
class PayWithDeed(PlayerCommand):
    square: DeedNumber


@declare_command("bankrupt")
class GoBankrupt(PlayerCommand):
    pass


@declare_command("resign")
class Resign(PlayerCommand):
    pass


@declare_event("debt_paid_with_deed", found_as="debt")
class DebtPaidWithDeed(Event):
    debt: Reckoned
    debtor: PlayerName
    creditor: AccountName
    square: DeedNumber
    value: Reckoned
    left: Reckoned

    def apply(self, game: Game) -> None:
        if self.left:
            game.debts = tuple(self._reduced(d) if d.id == self.debt else d for d in game.debts)
        else:
            game.drop_debt(self.debt)

    def _reduced(self, debt: Debt) -> Debt:
        working = debt.reason.working or (Term("stated", debt.amount),)
        reason = replace(debt.reason, working=(*working, Term("deed_handed_over", -self.value)))
        return replace(debt, amount=self.left, reason=reason)


@declare_event("went_bankrupt", found_as="bankruptcy")
class WentBankrupt(Event):
    player: PlayerName
    creditor: AccountName
    resigned: bool

    def apply(self, game: Game) -> None:
        game.players[self.player].bankrupt = True
        set_free(game, self.player)
        if game.turn == self.player:
            game.throw_due = False


@declare_event("debt_lapsed")
class DebtLapsed(Event):
    debt: Reckoned
    debtor: PlayerName
    creditor: AccountName
    owed: Reckoned

    def apply(self, game: Game) -> None:
        game.drop_debt(self.debt)


@decides(PayWithDeed)
def pay_with_deed(game: Game, player: Player, square: int) -> Events:
    if not game.rules.pay_with_deeds:
        raise Forbidden.NO_PAYING_WITH_DEEDS()
    deed = game.deed_of(player, square)
    debt = _unraisable_debt(game, player)
    need_unbuilt_group(game, deed)
    creditor, value = _heir(debt), deed.value
    left, change = max(debt.amount - value, 0), max(value - debt.amount, 0)
    if creditor != BANK:
        change = min(change, game.players[creditor].cash)
    yield DebtPaidWithDeed(debt.id, player.name, creditor, square, value, left)
    yield from hand_over(game, deed, player, creditor, "debt")
    yield from pay(creditor, player.name, change, Reason("deed_change", square))
    yield from charge_mortgage_fees(game, [deed])


@decides(GoBankrupt)
def go_bankrupt(game: Game, player: Player) -> Events:
    debt = _unraisable_debt(game, player)
    if game.rules.pay_with_deeds and payable_with_deeds(game, player) >= debt.amount:
        raise Forbidden.CAN_PAY_WITH_DEEDS(player=player.name, amount=debt.amount)
    yield from _leave(game, player, _heir(debt), resigned=False)


@decides(Resign)
def resign(game: Game, player: Player) -> Events:
    yield from collect_unasked(game, [c for c in game.claims if c.player == player.name])
    debt = game.oldest_debt(player)
    yield from _leave(game, player, _heir(debt) if debt else BANK, resigned=True)


def _unraisable_debt(game: Game, player: Player) -> Debt:
    debt = game.oldest_debt(player)
    if debt is None:
        raise Forbidden.NO_DEBT(player=player.name)
    if raisable(game, player) >= debt.amount:
        raise Forbidden.CAN_RAISE(player=player.name, amount=debt.amount)
    return debt


def _heir(debt: Debt) -> str:
    return BANK if debt.creditor == POT else debt.creditor


def _leave(game: Game, player: Player, creditor: str, *, resigned: bool) -> Events:
    deeds = game.deeds_of(player)
    yield WentBankrupt(player.name, creditor, resigned)
    over = len(game.active_players) == 1
    yield from _lapse(game, player, over=over)
    yield from leave_loans(game, player, creditor, is_over=over)
    yield from end_rights_of(game, player.name)
    for deed in deeds:
        if deed.buildings:
            yield from sell_back(player, deed, deed.level)
    yield from pay(player.name, creditor, player.cash, Reason("bankruptcy"))
    yield from pass_release_cards(player, creditor, len(player.release_cards))
    for deed in deeds:
        yield from hand_over(game, deed, player, creditor, "bankruptcy")
    if over:
        yield from end_game(game, "last_player")
        return
    yield from charge_mortgage_fees(game, deeds)
    if game.rules.short_game:
        yield from end_game(game, "first_bankruptcy")
    elif creditor == BANK and deeds and game.mode == "full" and not game.rules.no_auctions:
        yield AuctionsCalled(tuple(deed.square for deed in deeds), "bankruptcy")


def _lapse(game: Game, player: Player, *, over: bool) -> Events:
    for debt in game.debts:
        if over or player.name in (debt.debtor, debt.creditor):
            yield DebtLapsed(debt.id, debt.debtor, debt.creditor, debt.amount)
    yield from let_lapse([c for c in game.claims if player.name in (c.player, c.owner)])
    for offer in game.offers:
        if player.name in offer.parties or any(t.holder == player.name for t in offer.terms):
            yield close_offer(offer, "lapsed")
    if game.auctions and game.auctions[0].bidder == player.name and not over:
        yield BiddingRestarted(game.auctions[0].square)
