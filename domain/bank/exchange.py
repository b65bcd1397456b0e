"""What a trade holds, whether it can be made, and the handing over. It is whole or not at all."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Annotated

from domain.bank.cash import pay
from domain.bank.checks import (
    claimable_from,
    need_free_cash,
    need_rent_covered,
    need_right_to_deal,
    need_unbuilt_group,
)
from domain.bank.deals.terms import Terms, need_sound_terms, strike
from domain.bank.debts import raisable
from domain.bank.deeds import charge_mortgage_fees, hand_over
from domain.bank.jail import pass_release_cards
from domain.events import Event, Events
from domain.fields import ActionNumber, Cash, Deeds, PlayerName, ReleaseCards
from domain.limits import MAX_PLAYERS
from domain.money import Reason
from domain.refusals import Forbidden, Invalid
from domain.shapes import Length
from domain.state.game import Game
from domain.state.pieces import Player


@dataclass(frozen=True, slots=True)
class Side:
    """What one player gives another in a trade."""

    cash: Cash = 0
    deeds: Deeds = ()
    release_cards: ReleaseCards = 0


NOTHING = Side()


@dataclass(frozen=True, slots=True)
class Leg:
    """A side of a trade, between any two of its parties."""

    giver: PlayerName
    receiver: PlayerName
    cash: Cash = 0
    deeds: Deeds = ()
    release_cards: ReleaseCards = 0

    @classmethod
    def of(cls, giver: str, receiver: str, side: Side) -> "Leg":
        return cls(giver, receiver, side.cash, side.deeds, side.release_cards)

    @property
    def side(self) -> Side:
        return Side(self.cash, self.deeds, self.release_cards)


Others = Annotated[tuple[PlayerName, ...], Length(0, MAX_PLAYERS - 2)]
Legs = Annotated[tuple[Leg, ...], Length(0, MAX_PLAYERS * (MAX_PLAYERS - 1))]


@dataclass(frozen=True, slots=True)
class Bargain(Event):
    """`give` and `take` pass between `player` and `to`. `others` are any further parties."""

    offer: ActionNumber | None
    player: PlayerName
    to: PlayerName
    give: Side
    take: Side
    others: Others = ()
    legs: Legs = ()
    terms: Terms = ()

    @property
    def parties(self) -> tuple[str, ...]:
        return (self.player, self.to, *self.others)

    @property
    def handovers(self) -> list[Leg]:
        sides = (Leg.of(self.player, self.to, self.give), Leg.of(self.to, self.player, self.take))
        return [leg for leg in (*sides, *self.legs) if leg.side != NOTHING]

    @property
    def new_owners(self) -> dict[int, str]:
        return {square: leg.receiver for leg in self.handovers for square in leg.deeds}

    @property
    def substance(self) -> Hashable:
        """It is equal for the same trade, whichever party proposed it."""
        legs = (replace(leg, deeds=tuple(sorted(leg.deeds))) for leg in self.handovers)
        return frozenset(self.parties), frozenset(legs), frozenset(Counter(self.terms).items())

    def passing(self, giver: str, receiver: str) -> Side:
        return _together([x for x in self.handovers if (x.giver, x.receiver) == (giver, receiver)])

    def given_by(self, name: str) -> Side:
        """Its cash includes what they lend."""
        lent = sum(term.amount for term in self.terms if term.lender == name)
        return _together([leg for leg in self.handovers if leg.giver == name], lent)

    def received_by(self, name: str) -> Side:
        """Its cash includes what they borrow."""
        borrowed = sum(term.amount for term in self.terms if term.borrower == name)
        return _together([leg for leg in self.handovers if leg.receiver == name], borrowed)


def _together(legs: list[Leg], loans: int = 0) -> Side:
    return Side(
        loans + sum(leg.cash for leg in legs),
        tuple(square for leg in legs for square in leg.deeds),
        sum(leg.release_cards for leg in legs),
    )


def fees_on(game: Game, side: Side) -> int:
    deeds = (game.deeds[square] for square in side.deeds)
    return sum(deed.interest for deed in deeds if deed.mortgaged)


def need_possible(game: Game, trade: Bargain) -> None:
    _need_well_formed(game, trade)
    parties = [game.players[name] for name in trade.parties]
    need_sound_terms(game, trade.terms, trade.parties, trade.new_owners)
    for player in parties:
        _need_able_to_give(game, player, trade.given_by(player.name))
    for player in parties:
        _need_fair_to_creditors(game, player, trade)


def _need_well_formed(game: Game, trade: Bargain) -> None:
    legs = trade.handovers
    if trade.player == trade.to or any(leg.giver == leg.receiver for leg in legs):
        raise Invalid.TRADING_WITH_ONESELF()
    for name, count in Counter(trade.parties).items():
        if count > 1:
            raise Invalid.REPEATED_PARTY(player=name)
    if not legs and not trade.terms:
        raise Invalid.EMPTY_TRADE()
    for square, count in Counter(square for leg in legs for square in leg.deeds).items():
        if count > 1:
            raise Invalid.REPEATED_SQUARE(square=game.deed(square).square)
    for (giver, receiver), count in Counter((leg.giver, leg.receiver) for leg in legs).items():
        for name in (giver, receiver):
            if name not in trade.parties:
                raise Invalid.NOT_A_PARTY(player=name)
        if count > 1:
            raise Invalid.REPEATED_LEG(player=giver, to=receiver)
    if trade.others:
        _need_a_part_for_each(game, trade)


def _need_a_part_for_each(game: Game, trade: Bargain) -> None:
    involved: set[str | None] = {n for leg in trade.handovers for n in (leg.giver, leg.receiver)}
    for term in trade.terms:
        involved |= {term.holder, term.borrower, *(game.deed(s).owner for s in term.squares)}
    for name in trade.parties:
        if name not in involved:
            raise Invalid.IDLE_PARTY(player=name)


def _need_able_to_give(game: Game, player: Player, side: Side) -> None:
    need_right_to_deal(game, player)
    for square in side.deeds:
        deed = game.deed_of(player, square)
        need_unbuilt_group(game, deed)
        if deed.mortgaged and not game.rules.trade_mortgaged:
            raise Forbidden.MORTGAGED_NOT_TRADED(square=square)
    if side.release_cards > len(player.release_cards):
        raise Forbidden.NOT_ENOUGH_RELEASE_CARDS(player=player.name)
    if side.cash:
        need_free_cash(game, player, side.cash)


def _need_fair_to_creditors(game: Game, player: Player, trade: Bargain) -> None:
    given, received = trade.given_by(player.name), trade.received_by(player.name)
    loss = _raises(game, given) - _raises(game, received) + fees_on(game, received)
    need_rent_covered(game, player, loss)
    oldest = game.oldest_debt(player)
    if oldest and oldest.creditor not in trade.parties:
        owed = sum(debt.amount for debt in game.debts if debt.debtor == player.name)
        owed += claimable_from(game, player)
        if raisable(game, player) - loss < owed:
            raise Forbidden.CHEATS_CREDITOR(player=player.name, amount=owed)


def _raises(game: Game, side: Side) -> int:
    deeds = [game.deeds[square] for square in side.deeds]
    return side.cash + sum(deed.face.mortgage for deed in deeds if not deed.mortgaged)


def carry_out(game: Game, trade: Bargain) -> Events:
    for leg in trade.handovers:
        giver = game.players[leg.giver]
        yield from pay(leg.giver, leg.receiver, leg.cash, Reason("trade"))
        for square in sorted(leg.deeds):
            yield from hand_over(game, game.deeds[square], giver, leg.receiver, "trade")
        yield from pass_release_cards(giver, leg.receiver, leg.release_cards)
    for term in trade.terms:
        yield from strike(game, term)
    yield from charge_mortgage_fees(game, [game.deeds[square] for square in trade.new_owners])
