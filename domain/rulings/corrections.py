"""Mending the ledger now, since the board on the table cannot be rewound."""

from dataclasses import dataclass
from typing import Annotated

from domain.bank.auctions import AuctionCancelled
from domain.bank.claims import RentClaimable, let_lapse
from domain.bank.deals.rights import end_rights_over
from domain.bank.deeds import DeedPlaced
from domain.bank.jail import ReleaseCardMoved, pass_release_cards
from domain.bank.payments import Payment, pay_as_told
from domain.bank.rent import rent_term
from domain.commands import BankerCommand, Flaw, declare_command
from domain.editions.edition import DECKS
from domain.events import Event, Events, declare_event
from domain.fields import (
    AccountName,
    ActionNumber,
    Buildings,
    DeedNumber,
    FreeText,
    JailThrows,
    PlayerName,
    Reckoned,
    ReleaseCards,
    SquareNumber,
)
from domain.limits import MAX_DEBT, MAX_PLAYERS, MAX_SQUARES
from domain.money import BANK, POT, Reason, Term
from domain.referee.flow import TurnPassed
from domain.referee.movement import PlayerPlaced, need_sound_place
from domain.refusals import Forbidden, Invalid
from domain.rulings.rebooking import checked, rebook
from domain.rulings.resuming import MidTurn, resume
from domain.shapes import Length, Mark, Whole
from domain.state.game import Game
from domain.state.soundness import need_sound_deeds

MAX_PAYMENTS = 200


@dataclass(frozen=True, slots=True)
class ForgivenDebt:
    payer: AccountName
    payee: AccountName
    amount: Annotated[int, Whole(1, MAX_DEBT)]


@dataclass(frozen=True, slots=True)
class DeedFix:
    """In a fix, None leaves a thing as it is."""

    square: DeedNumber
    owner: AccountName | None = None
    buildings: Buildings | None = None
    mortgaged: bool | None = None


@dataclass(frozen=True, slots=True)
class PlayerFix:
    name: PlayerName
    position: SquareNumber | None = None
    in_jail: bool | None = None
    jail_throws: JailThrows | None = None
    release_cards: ReleaseCards | None = None
    passed_go: bool | None = None


@dataclass(frozen=True, slots=True)
class ClaimFix:
    """The rent that `owner` may claim from `player`. An `amount` of 0 drops the claim."""

    player: PlayerName
    owner: PlayerName
    square: DeedNumber
    amount: Annotated[int, Whole(0, MAX_DEBT)]


@declare_command("correct")
class Correct(BankerCommand):
    """With no `action`, the ledger and the board simply disagreed.

    `settles` are the disputes that are about `action` without naming it.
    """

    reason: FreeText
    action: ActionNumber | None = None
    payments: Annotated[tuple[Payment, ...], Length(0, MAX_PAYMENTS)] = ()
    forgive: Annotated[tuple[ForgivenDebt, ...], Length(0, MAX_PAYMENTS)] = ()
    deeds: Annotated[tuple[DeedFix, ...], Length(0, MAX_SQUARES)] = ()
    players: Annotated[tuple[PlayerFix, ...], Length(0, MAX_PLAYERS)] = ()
    turn: PlayerName | None = None
    settles: Annotated[tuple[ActionNumber, ...], Mark.NOT_ENTERED] = ()
    claims: Annotated[tuple[ClaimFix, ...], Length(0, MAX_SQUARES)] = ()
    mid_turn: MidTurn | None = None

    def flaw(self) -> Flaw | None:
        for each in self.payments:
            if not each.kind and each != Payment(each.payer, each.payee, each.amount):
                return Flaw("Give a kind with square, action, back or in_kind.", "payments")
        return None


@declare_event("corrected", found_as="dispute")
class Corrected(Event):
    """The events that follow it in its action are the correction.

    It closes the challenges of `mends`, and those in `settles`.
    """

    mends: ActionNumber | None
    reason: FreeText
    settles: tuple[ActionNumber, ...] = ()
    in_kind: Annotated[tuple[Payment, ...], Mark.NOT_SEARCHED] = ()

    def apply(self, game: Game) -> None:
        if self.mends is not None:
            game.corrected |= {self.mends}
            game.disputes = tuple(
                each
                for each in game.disputes
                if each.challenged != self.mends and each.dispute not in self.settles
            )


@declare_event("debt_forgiven", found_as="debt")
class DebtForgiven(Event):
    debt: Reckoned
    debtor: PlayerName
    creditor: AccountName
    owed: Reckoned

    def apply(self, game: Game) -> None:
        game.drop_debt(self.debt)


@declare_event("step_cancelled")
class StepCancelled(Event):
    """What the player was to answer no longer stands."""

    player: PlayerName

    def apply(self, game: Game) -> None:
        game.step = None


def correct(game: Game, command: Correct) -> Events:
    if not command.reason.strip():
        raise Invalid.REASON_NEEDED()
    if command.action in game.corrected:
        raise Forbidden.ALREADY_CORRECTED(action=command.action)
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
    if owner != now[0]:
        yield from end_rights_over(game, deed.square)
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
