"""Mending the ledger now, since the board on the table cannot be rewound."""

from domain.bank.claims import let_lapse
from domain.bank.jail import pass_release_cards
from domain.bank.payments import pay_as_told
from domain.bank.rent import rent_term
from domain.commands import ClaimFix, Correct, DeedFix, Payment, PlayerFix
from domain.editions.edition import DECKS
from domain.events import (
    AuctionCancelled,
    Corrected,
    DebtForgiven,
    DeedPlaced,
    Events,
    PlayerPlaced,
    ReleaseCardMoved,
    RentClaimable,
    StepCancelled,
    TurnPassed,
)
from domain.money import BANK, POT, Reason, Term
from domain.refusals import Forbidden, Invalid
from domain.rulings.rebooking import checked, rebook
from domain.rulings.resuming import resume
from domain.state.game import Game
from domain.state.soundness import need_sound_deeds, need_sound_place

MAX_PAYMENTS = 200


def correct(game: Game, command: Correct) -> Events:
    if not command.reason.strip():
        raise Invalid.REASON_NEEDED()
    if command.action in game.corrected:
        raise Forbidden.ALREADY_CORRECTED(number=command.action)
    itemised = [checked(game, payment) for payment in command.payments if payment.kind]
    in_kind = tuple(payment for payment in itemised if payment.in_kind)
    yield Corrected(command.action, command.reason, command.settles, in_kind)
    changed = bool(in_kind)
    for event in _changes(game, command, [each for each in itemised if not each.in_kind]):
        changed = True
        yield event
    if not changed:
        raise Invalid.EMPTY_CORRECTION()


def _changes(game: Game, command: Correct, itemised: list[Payment]) -> Events:
    for owed in command.forgive:
        named = (game.account(owed.payer), game.account(owed.payee), owed.amount)
        debt = next((d for d in game.debts if (d.debtor, d.creditor, d.amount) == named), None)
        if debt is None:
            raise Forbidden.NO_SUCH_DEBT(player=named[0], amount=owed.amount)
        yield DebtForgiven(debt.id, debt.debtor, debt.creditor, debt.amount)
    yield from rebook(game, itemised, command.action)
    for payment in command.payments:
        if not payment.kind:
            yield from pay_as_told(game, payment, Reason("correction", mends=command.action))
    for deed in command.deeds:
        yield from _place_deed(game, deed)
    need_sound_deeds(game)
    for player in command.players:
        yield from _place_player(game, player)
    yield from _deal_release_cards(game, command.players)
    if game.mode == "bank" and (command.turn is not None or command.mid_turn or command.claims):
        raise Forbidden.NEEDS_FULL_MODE()
    if command.turn is not None:
        yield from _cancel_step(game)
        yield TurnPassed(game.active_player(command.turn).name)
    elif command.mid_turn:
        yield from _cancel_step(game)
        yield from resume(game, command.mid_turn)
    for claim in command.claims:
        yield from _set_claim(game, claim)


def _set_claim(game: Game, fix: ClaimFix) -> Events:
    visitor, owner = game.active_player(fix.player).name, game.active_player(fix.owner).name
    deed = game.deed(fix.square)
    if not game.rules.rent_must_be_claimed:
        raise Forbidden.NO_CLAIM(player=owner)
    if visitor == owner:
        raise Invalid.PAYING_ONESELF()
    same = [claim for claim in game.claims if (claim.square, claim.owner) == (deed.square, owner)]
    if [(claim.player, claim.reason.total) for claim in same] == [(visitor, fix.amount)]:
        return
    yield from let_lapse(same)
    if fix.amount:
        usual = rent_term(game, deed, game.last_total)
        term = usual if usual.each * usual.times == fix.amount else Term("stated", fix.amount)
        yield RentClaimable(visitor, deed.square, owner, Reason("rent", deed.square, (term,)))


def _cancel_step(game: Game) -> Events:
    if game.step:
        yield StepCancelled(game.step.player)


def _place_deed(game: Game, fix: DeedFix) -> Events:
    deed = game.deed(fix.square)
    now = (deed.owner, deed.buildings, deed.mortgaged)
    owner, buildings, mortgaged = now
    if fix.owner is not None and game.account(fix.owner) in (BANK, POT):
        owner, buildings, mortgaged = None, 0, False
    elif fix.owner is not None:
        owner = game.active_player(fix.owner).name
    buildings = buildings if fix.buildings is None else fix.buildings
    mortgaged = mortgaged if fix.mortgaged is None else fix.mortgaged
    if (owner, buildings, mortgaged) == now:
        return
    yield DeedPlaced(deed.square, owner, buildings, mortgaged)
    yield from let_lapse([claim for claim in game.claims if claim.square == deed.square])
    if owner and now[0] is None:
        if getattr(game.step, "square", None) == deed.square:
            yield from _cancel_step(game)
        if any(auction.square == deed.square for auction in game.auctions):
            yield AuctionCancelled(deed.square)


def _place_player(game: Game, fix: PlayerFix) -> Events:
    player = game.active_player(fix.name)
    if fix.position is not None and game.mode == "bank":
        raise Forbidden.NEEDS_FULL_MODE()
    in_jail = player.in_jail if fix.in_jail is None else fix.in_jail
    usual_square = game.edition.jail if in_jail else player.position
    usual_throws = player.jail_throws if in_jail else 0
    place = PlayerPlaced(
        player.name,
        usual_square if fix.position is None else fix.position,
        in_jail,
        usual_throws if fix.jail_throws is None else fix.jail_throws,
        None if fix.passed_go == player.passed_go else fix.passed_go,
    )
    need_sound_place(game, place)
    if place != PlayerPlaced(player.name, player.position, player.in_jail, player.jail_throws):
        if game.step and game.step.player == player.name:
            yield from _cancel_step(game)
        yield place
        yield from let_lapse([claim for claim in game.claims if claim.player == player.name])


def _deal_release_cards(game: Game, fixes: tuple[PlayerFix, ...]) -> Events:
    """Cards go back to their decks first, so that one can pass from player to player."""
    wanted = [(game.player(f.name), f.release_cards) for f in fixes if f.release_cards is not None]
    for player, count in wanted:
        yield from pass_release_cards(player, BANK, max(len(player.release_cards) - count, 0))
    for player, count in wanted:
        while len(player.release_cards) < count:
            free = [
                (deck, card.id)
                for deck in DECKS
                for card in game.edition.deck(deck).cards
                if card.effect.kind == "release" and card.id in game.piles[deck]
            ]
            if not free:
                raise Forbidden.CARD_IS_HELD()
            yield ReleaseCardMoved(BANK, player.name, *free[0])
