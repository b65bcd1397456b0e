"""How each event changes the state. Nothing here works out a sum or refuses anything."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from domain import events as e
from domain.money import BANK, POT, Term
from domain.state.game import Game
from domain.state.pieces import Auction, Clock, Debt, HeldCard, Player

E = TypeVar("E", bound=e.Event)
Change = Callable[[Game, E], None]

_CHANGES: dict[type[e.Event], Change[Any]] = {}


def evolve(game: Game, event: e.Event) -> None:
    _CHANGES[type(event)](game, event)


def enact(draft: Game, rule: e.Events) -> tuple[e.Event, ...]:
    """Run a rule. Each event takes effect before the rule goes on, so it reads the present."""
    events = []
    for event in rule:
        evolve(draft, event)
        events.append(event)
    return tuple(events)


def _on(*kinds: type[E]) -> Callable[[Change[E]], Change[E]]:
    def register(change: Change[E]) -> Change[E]:
        _CHANGES.update(dict.fromkeys(kinds, change))
        return change

    return register


@_on(e.GameCreated, e.LandingReported, e.PurchaseWithheld)
def _no_change(game: Game, event: e.Event) -> None:
    pass


@_on(e.PlayerSeated)
def _seated(game: Game, event: e.PlayerSeated) -> None:
    game.players[event.player] = Player(event.player, event.colour, seated_at=game.version)


@_on(e.PlayerUnseated)
def _unseated(game: Game, event: e.PlayerUnseated) -> None:
    del game.players[event.player]


@_on(e.SeatsReordered)
def _reordered(game: Game, event: e.SeatsReordered) -> None:
    game.players = {name: game.players[name] for name in event.order}


@_on(e.PlayerPlaced)
def _player_placed(game: Game, event: e.PlayerPlaced) -> None:
    player = game.players[event.player]
    player.position = event.square
    player.in_jail = event.in_jail
    player.jail_throws = event.jail_throws
    if event.passed_go is not None:
        player.passed_go = event.passed_go
    if player.name == game.turn:
        game.tycoon_due = False


@_on(e.DeedPlaced)
def _deed_placed(game: Game, event: e.DeedPlaced) -> None:
    deed = game.deeds[event.square]
    deed.owner = event.owner
    deed.buildings = event.buildings
    deed.mortgaged = event.mortgaged
    deed.interest_paid = False


@_on(e.DeedDealt)
def _dealt(game: Game, event: e.DeedDealt) -> None:
    game.deeds[event.square].owner = event.player


@_on(e.DeedAmended)
def _amended(game: Game, event: e.DeedAmended) -> None:
    game.deeds[event.square].face = event.now


@_on(e.GameStarted)
def _started(game: Game, event: e.GameStarted) -> None:
    game.status = "playing"
    game.first = event.first


@_on(e.ModeChanged)
def _mode_changed(game: Game, event: e.ModeChanged) -> None:
    game.mode = event.mode
    game.turn = None
    game.last_thrower = None


@_on(e.TurnPassed)
def _turn_passed(game: Game, event: e.TurnPassed) -> None:
    game.turn = event.player
    game.throw_due = True
    game.tycoon_due = False
    game.doubles = 0


@_on(e.TurnResumed)
def _turn_resumed(game: Game, event: e.TurnResumed) -> None:
    game.throw_due = event.throw_due
    game.doubles = event.doubles
    game.last_total = event.total
    game.tycoon_due = event.tycoon
    if event.doubles or not event.throw_due:
        game.last_thrower = event.player


@_on(e.DiceThrown)
def _thrown(game: Game, event: e.DiceThrown) -> None:
    game.step = None
    if event.purpose != "rent":
        game.last_thrower = event.player
        game.last_total = event.total
        game.tycoon_due = event.speed == "tycoon"
        game.throw_due = event.again
        game.doubles += event.again


@_on(e.TokenMoved)
def _moved(game: Game, event: e.TokenMoved) -> None:
    player = game.players[event.player]
    player.passed_go |= player.position + event.steps > event.square
    player.position = event.square
    game.step = None


@_on(e.ExtraMove)
def _extra_move(game: Game, event: e.ExtraMove) -> None:
    game.tycoon_due = False


@_on(e.RentClaimable)
def _claimable(game: Game, event: e.RentClaimable) -> None:
    game.claims += (event,)


@_on(e.ClaimClosed)
def _claim_closed(game: Game, event: e.ClaimClosed) -> None:
    places = [(claim.square, claim.owner) for claim in game.claims]
    place = places.index((event.square, event.owner))
    game.claims = game.claims[:place] + game.claims[place + 1 :]


@_on(e.PurchaseOffered, e.CardAwaited, e.RentThrowAwaited, e.MoveHeld, e.MoveAwaited, e.TaxAwaited)
def _step_awaited(game: Game, event: Any) -> None:
    game.step = event


@_on(e.PurchaseDeclined, e.RentWaived, e.StepCancelled, e.TaxChosen, e.DrawDeclined)
def _step_done(game: Game, event: e.Event) -> None:
    game.step = None


@_on(e.DeedBought)
def _bought(game: Game, event: e.DeedBought) -> None:
    game.deeds[event.square].owner = event.player
    game.step = None
    _drop_auctions(game, event.square)


@_on(e.AuctionsCalled)
def _auctions_called(game: Game, event: e.AuctionsCalled) -> None:
    _drop_auctions(game, *event.squares)
    called = tuple(Auction(square) for square in event.squares)
    game.auctions = called + game.auctions if event.cause == "declined" else game.auctions + called
    game.closing_auction_held |= event.cause == "closing"


@_on(e.BidPlaced)
def _bid_placed(game: Game, event: e.BidPlaced) -> None:
    game.auctions = (Auction(event.square, event.player, event.bid), *game.auctions[1:])


@_on(e.BiddingRestarted)
def _bidding_restarted(game: Game, event: e.BiddingRestarted) -> None:
    game.auctions = (Auction(event.square), *game.auctions[1:])


@_on(e.AuctionPassed, e.AuctionCancelled)
def _auction_dropped(game: Game, event: Any) -> None:
    _drop_auctions(game, event.square)


def _drop_auctions(game: Game, *squares: int) -> None:
    game.auctions = tuple(auction for auction in game.auctions if auction.square not in squares)


@_on(e.CardDrawn)
def _card_drawn(game: Game, event: e.CardDrawn) -> None:
    game.step = None
    if event.card is not None:
        pile = game.piles[event.deck]
        game.piles[event.deck] = pile.without(event.card).with_at_bottom(event.card)


@_on(e.ReleaseCardMoved)
def _release_card_moved(game: Game, event: e.ReleaseCardMoved) -> None:
    held = HeldCard(event.deck, event.card)
    if event.giver != BANK:
        cards = list(game.players[event.giver].release_cards)
        cards.remove(held)
        game.players[event.giver].release_cards = tuple(cards)
    elif event.card is not None:
        game.piles[event.deck] = game.piles[event.deck].without(event.card)
    if event.receiver != BANK:
        game.players[event.receiver].release_cards += (held,)
    elif event.card is not None:
        game.piles[event.deck] = game.piles[event.deck].with_at_bottom(event.card)


@_on(e.Jailed)
def _jailed(game: Game, event: e.Jailed) -> None:
    player = game.players[event.player]
    player.position = event.square
    player.in_jail = True
    game.throw_due = False


@_on(e.StayedInJail)
def _stayed(game: Game, event: e.StayedInJail) -> None:
    game.players[event.player].jail_throws = event.throws


@_on(e.Released)
def _released(game: Game, event: e.Released) -> None:
    _free(game, game.players[event.player])


def _free(game: Game, player: Player) -> None:
    player.in_jail = False
    player.jail_throws = 0
    if game.step and game.step.player == player.name:
        game.step = None


@_on(e.Paid)
def _paid(game: Game, event: e.Paid) -> None:
    _credit(game, event.payer, -event.amount)
    _credit(game, event.payee, event.amount)
    if event.debt is not None:
        _drop_debt(game, event.debt)
    if event.reason.kind == "salary":
        game.players[event.payee].passed_go = True


def _credit(game: Game, account: str, amount: int) -> None:
    if account == POT:
        game.pot += amount
    elif account != BANK:
        game.players[account].cash += amount


@_on(e.DebtOpened)
def _debt_opened(game: Game, event: e.DebtOpened) -> None:
    game.debts += (Debt(event.debt, event.debtor, event.creditor, event.owed, event.reason),)
    game.debts_opened = event.debt


@_on(e.DebtPaidWithDeed)
def _paid_with_deed(game: Game, event: e.DebtPaidWithDeed) -> None:
    def reduced(debt: Debt) -> Debt:
        working = debt.reason.working or (Term("stated", debt.amount),)
        reason = replace(debt.reason, working=(*working, Term("deed_handed_over", -event.value)))
        return replace(debt, amount=event.left, reason=reason)

    if event.left:
        game.debts = tuple(reduced(d) if d.id == event.debt else d for d in game.debts)
    else:
        _drop_debt(game, event.debt)


@_on(e.DebtLapsed, e.DebtForgiven)
def _debt_dropped(game: Game, event: Any) -> None:
    _drop_debt(game, event.debt)


def _drop_debt(game: Game, debt_id: int) -> None:
    game.debts = tuple(debt for debt in game.debts if debt.id != debt_id)


@_on(e.Built, e.BuildingsSold)
def _buildings_changed(game: Game, event: Any) -> None:
    game.deeds[event.square].buildings = event.buildings


@_on(e.DeedMortgaged)
def _mortgaged(game: Game, event: e.DeedMortgaged) -> None:
    game.deeds[event.square].mortgaged = True


@_on(e.MortgageLifted)
def _lifted(game: Game, event: e.MortgageLifted) -> None:
    deed = game.deeds[event.square]
    deed.mortgaged = False
    deed.interest_paid = False


@_on(e.InterestResumed)
def _interest_resumed(game: Game, event: e.InterestResumed) -> None:
    for square in event.squares:
        game.deeds[square].interest_paid = False


@_on(e.DeedTransferred)
def _transferred(game: Game, event: e.DeedTransferred) -> None:
    deed = game.deeds[event.square]
    deed.owner = None if event.receiver == BANK else event.receiver
    deed.mortgaged = event.mortgaged
    deed.interest_paid = event.mortgaged


@_on(e.TradeOffered)
def _offered(game: Game, event: e.TradeOffered) -> None:
    game.offers += (event,)
    goods = tuple(game.deeds[square].as_goods for square in event.give.deeds + event.take.deeds)
    game.offered_goods = {**game.offered_goods, event.offer: goods}


@_on(e.TradeAgreed, e.OfferClosed)
def _offer_closed(game: Game, event: Any) -> None:
    game.offers = tuple(offer for offer in game.offers if offer.offer != event.offer)
    game.offered_goods = {offer.offer: game.offered_goods[offer.offer] for offer in game.offers}


@_on(e.WentBankrupt)
def _went_bankrupt(game: Game, event: e.WentBankrupt) -> None:
    player = game.players[event.player]
    player.bankrupt = True
    _free(game, player)
    if game.turn == player.name:
        game.throw_due = False


@_on(e.ClockSet)
def _clock_set(game: Game, event: e.ClockSet) -> None:
    game.clock = Clock(game.version, event.minutes) if event.minutes else None
    game.time_up = False


@_on(e.TimeCalled)
def _time_called(game: Game, event: e.TimeCalled) -> None:
    game.time_up = True


@_on(e.GameEnded)
def _ended(game: Game, event: e.GameEnded) -> None:
    game.status = "ended"
    game.winners = event.winners
    game.ended_by = event.cause
    game.claims = ()
    game.step = None
    game.auctions = ()
    game.offers = ()
    game.offered_goods = {}


@_on(e.Challenged)
def _challenged(game: Game, event: e.Challenged) -> None:
    game.disputes += (event,)


@_on(e.ChallengeDismissed)
def _dismissed(game: Game, event: e.ChallengeDismissed) -> None:
    game.disputes = tuple(each for each in game.disputes if each.dispute != event.dispute)


@_on(e.Corrected)
def _corrected(game: Game, event: e.Corrected) -> None:
    if event.mends is not None:
        game.corrected |= {event.mends}
        game.disputes = tuple(
            each
            for each in game.disputes
            if each.challenged != event.mends and each.dispute not in event.settles
        )


@_on(e.RulingProposed)
def _proposed(game: Game, event: e.RulingProposed) -> None:
    game.proposal = event


@_on(e.RulingApproved, e.RulingVetoed)
def _answered(game: Game, event: e.Event) -> None:
    game.proposal = None
