"""The terms that a trade may carry, and the deals that they become."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Annotated, Literal

from domain.bank.cash import pay
from domain.bank.deals.loans import LoanMade
from domain.bank.deals.rights import ImmunityGranted, ShareGranted, shares_of
from domain.events import Events
from domain.fields import DeedNumber, Percent, PlayerName, Sum, Times
from domain.limits import MAX_DEALS, MAX_SQUARES, MAX_TERMS
from domain.money import Reason
from domain.refusals import Forbidden, Invalid
from domain.shapes import Length, Mark
from domain.state.game import Game

TERM_FIELDS = {
    "loan": ("lender", "borrower", "amount", "repay", "laps"),
    "immunity": ("visitor", "squares", "landings"),
    "share": ("partner", "squares", "percent"),
}


@dataclass(frozen=True, slots=True)
class DealTerm:
    """`TERM_FIELDS` says which fields each kind uses."""

    kind: Literal["loan", "immunity", "share"]
    lender: PlayerName = ""
    borrower: PlayerName = ""
    amount: Sum = 0
    repay: Sum = 0
    laps: Annotated[Times | None, Mark.NULL_ALLOWED] = None
    visitor: PlayerName = ""
    squares: Annotated[tuple[DeedNumber, ...], Length(1, MAX_SQUARES)] = ()
    landings: Annotated[Times | None, Mark.NULL_ALLOWED] = None
    partner: PlayerName = ""
    percent: Percent = 0

    @property
    def holder(self) -> str:
        return self.lender or self.visitor or self.partner

    @property
    def is_whole(self) -> bool:
        """Whether it has the fields of its kind, and no others."""
        given = {field.name for field in fields(self) if getattr(self, field.name)} - {"kind"}
        own = set(TERM_FIELDS[self.kind])
        return own - {"laps", "landings"} <= given <= own


Terms = Annotated[tuple[DealTerm, ...], Length(0, MAX_TERMS)]


def spelled(game: Game, term: DealTerm) -> DealTerm:
    """With its names as the game spells them, and its deeds in board order."""

    def name(typed: str) -> str:
        return game.active_player(typed).name

    if term.kind == "loan":
        return replace(term, lender=name(term.lender), borrower=name(term.borrower))
    term = replace(term, squares=tuple(sorted(term.squares)))
    if term.kind == "immunity":
        return replace(term, visitor=name(term.visitor))
    return replace(term, partner=name(term.partner))


def need_sound_terms(
    game: Game, terms: Sequence[DealTerm], parties: Sequence[str], new_owners: Mapping[int, str]
) -> None:
    if not terms:
        return
    if not game.rules.side_deals:
        raise Forbidden.NO_SIDE_DEALS()
    if len(game.deals) + len(terms) > MAX_DEALS:
        raise Forbidden.TOO_MANY_DEALS(limit=MAX_DEALS)
    for term in terms:
        game.active_player(term.holder)
        if term.kind == "loan":
            _need_sound_loan(term, parties)
        for square, count in Counter(term.squares).items():
            owner = new_owners.get(square, game.deed(square).owner)
            if count > 1:
                raise Invalid.REPEATED_SQUARE(square=square)
            if owner not in parties:
                raise Forbidden.OWNER_NOT_A_PARTY(square=square)
            if owner == term.holder:
                raise Forbidden.RIGHT_OVER_OWN_DEED(player=owner, square=square)
    _need_rent_to_share(game, terms, new_owners)


def _need_sound_loan(loan: DealTerm, parties: Sequence[str]) -> None:
    if loan.lender == loan.borrower:
        raise Invalid.LENDING_TO_ONESELF()
    for name in (loan.lender, loan.borrower):
        if name not in parties:
            raise Invalid.NOT_A_PARTY(player=name)


def _need_rent_to_share(
    game: Game, terms: Sequence[DealTerm], new_owners: Mapping[int, str]
) -> None:
    """The earlier shares of a deed end if it changes hands in this trade."""
    promised: Counter[int] = Counter()
    for term in terms:
        promised.update(dict.fromkeys(term.squares, term.percent))
    for square, percent in promised.items():
        kept = () if square in new_owners else shares_of(game, square)
        if (total := percent + sum(share.percent for share in kept)) > 100:
            raise Forbidden.SHARES_OVER_THE_WHOLE(square=square, number=total)


def strike(game: Game, term: DealTerm) -> Events:
    deal = game.deals_struck + 1
    if term.kind == "loan":
        yield LoanMade(deal, term.lender, term.borrower, term.amount, term.repay, term.laps)
        yield from pay(term.lender, term.borrower, term.amount, Reason("loan", deal=deal))
    elif term.kind == "immunity":
        yield ImmunityGranted(deal, term.visitor, term.squares, term.landings)
    else:
        yield ShareGranted(deal, term.partner, term.squares, term.percent)
