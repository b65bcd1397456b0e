"""What a trade would do for each of its parties, at the prices on the board."""

from typing import NamedTuple

from domain.bank.deals.rights import Right, open_rights
from domain.bank.deals.terms import DealTerm
from domain.bank.exchange import Bargain, Leg, Side, fees_on
from domain.state.deals import Loan, SideDeal
from domain.state.game import Game
from domain.state.pieces import Deed, Player

# Whoever gives more than this many times what they get is told so.
LOPSIDED = 2


class Appraisal(NamedTuple):
    """`completed` and `broken` have one deed of each group.

    `burdens` are the rights that others get over this player's deeds, which have no price.
    `rights_lost` are this player's, and those of outsiders over the deeds that this player gives.
    """

    player: str
    legs: list[Leg]
    terms: list[DealTerm]
    given: Side
    burdens: list[DealTerm]
    gets: int
    gives: int
    completed: list[Deed]
    broken: list[Deed]
    rights_lost: list[Right]

    @property
    def is_lopsided(self) -> bool:
        return self.gives > LOPSIDED * self.gets


def appraise(game: Game, trade: Bargain, name: str) -> Appraisal:
    given, received = trade.given_by(name), trade.received_by(name)
    owed_to = sum(term.repay for term in trade.terms if term.lender == name)
    owed = sum(term.repay for term in trade.terms if term.borrower == name)
    moved = trade.new_owners
    kept = {at for at, deed in game.deeds.items() if moved.get(at, deed.owner) == name}
    before, after = whole_groups(game, name, {}), whole_groups(game, name, moved)
    return Appraisal(
        name,
        [leg for leg in trade.handovers if leg.receiver == name],
        [term for term in trade.terms if name == (term.borrower or term.holder)],
        given,
        [term for term in trade.terms if kept.intersection(term.squares)],
        _value(game, received) + owed_to,
        _value(game, given) + owed + fees_on(game, received),
        [deed for deed in after if deed not in before],
        [deed for deed in before if deed not in after],
        [right for right in open_rights(game) if _is_told_of_its_end(trade, name, right)],
    )


def _is_told_of_its_end(trade: Bargain, name: str, right: Right) -> bool:
    if right.holder in trade.parties:
        return right.holder == name and bool(trade.new_owners.keys() & right.squares)
    return any(square in right.squares for square in trade.given_by(name).deeds)


def whole_groups(game: Game, name: str, new_owners: dict[int, str]) -> list[Deed]:
    """The first deed of each group that a player would have, were those deeds to change hands."""
    return [
        game.deeds[group[0]]
        for group in dict.fromkeys(game.edition.groups.values())
        if all(new_owners.get(square, game.deeds[square].owner) == name for square in group)
    ]


def _value(game: Game, side: Side) -> int:
    """A release card saves the fine."""
    deeds = sum(game.deeds[square].value for square in side.deeds)
    return side.cash + deeds + side.release_cards * game.rules.jail_fine


def sides_of(game: Game, trade: Bargain) -> dict[str, Appraisal]:
    return {name: appraise(game, trade, name) for name in trade.parties}


def deals_of(game: Game, player: Player) -> list[SideDeal]:
    """Those that the player holds, has to pay back, or has granted on a deed."""
    own = {deed.square for deed in game.deeds_of(player)}

    def binds(deal: SideDeal) -> bool:
        return (
            deal.borrower == player.name if isinstance(deal, Loan) else bool(own & {*deal.squares})
        )

    return [deal for deal in game.deals if deal.holder == player.name or binds(deal)]
