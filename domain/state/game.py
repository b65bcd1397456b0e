"""A game at one moment. One that others can see never changes: whoever needs to takes a copy."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from domain.editions.edition import DECKS, DeckName, Edition, Square
from domain.editions.switches import DiceSource, Mode, Rules, hotel_level, opening_cash
from domain.events import Step
from domain.limits import HOTEL
from domain.money import BANK, POT
from domain.refusals import Forbidden, Invalid
from domain.state.deals import Loan, SideDeal
from domain.state.pieces import Auction, Clock, Debt, Deed, Pile, Player, Throw
from domain.text import name_key, spelling_key

if TYPE_CHECKING:
    # The topics change the state, and it keeps those of their events that are still open.
    from domain.bank.claims import RentClaimable
    from domain.bank.ending import EndCause
    from domain.bank.trades import TradeOffered
    from domain.lobby.creation import GameCreated
    from domain.rulings.disputes import Challenged, RulingProposed

D = TypeVar("D", bound=SideDeal)
Awaited = Debt | Step | Auction | Throw


@dataclass(slots=True)
class Game:
    edition: Edition
    rule_set: str
    rules: Rules
    mode: Mode
    dice: DiceSource
    deeds: dict[int, Deed]
    piles: dict[DeckName, Pile]
    players: dict[str, Player] = field(default_factory=dict)
    version: int = 0
    status: Literal["lobby", "playing", "ended"] = "lobby"
    pot: int = 0
    debts: tuple[Debt, ...] = ()
    debts_opened: int = 0
    offers: tuple[TradeOffered, ...] = ()
    winners: tuple[str, ...] = ()
    first: str | None = None
    turn: str | None = None
    throw_due: bool = False
    doubles: int = 0
    last_thrower: str | None = None
    last_total: int = 0
    step: Step | None = None
    auctions: tuple[Auction, ...] = ()
    closing_auction_held: bool = False
    disputes: tuple[Challenged, ...] = ()
    proposal: RulingProposed | None = None
    corrected: frozenset[int] = frozenset()
    claims: tuple[RentClaimable, ...] = ()
    tycoon_due: bool = False
    clock: Clock | None = None
    time_up: bool = False
    ended_by: EndCause | None = None
    name: str | None = None
    paused: bool = False
    deals: tuple[SideDeal, ...] = ()
    deals_struck: int = 0

    @classmethod
    def empty(cls, created: GameCreated) -> Game:
        edition, level = created.edition, hotel_level(created.rules)
        deeds = {square: Deed(square, edition.squares[square], level) for square in edition.groups}
        piles = {
            deck: Pile(tuple(c.id for c in edition.deck(deck).cards for _ in range(c.copies)))
            for deck in DECKS
        }
        return cls(
            edition, created.rule_set, created.rules, created.mode, created.dice, deeds, piles
        )

    def copy(self) -> Game:
        twin = Game(*_GAME_FIELDS(self))
        twin.players = {name: Player(*_PLAYER_FIELDS(p)) for name, p in self.players.items()}
        twin.deeds = {square: Deed(*_DEED_FIELDS(deed)) for square, deed in self.deeds.items()}
        twin.piles = dict(self.piles)
        return twin

    @property
    def amended_edition(self) -> Edition:
        """`edition` stays as the game began, and each deed has the figures now in force."""
        faces = {square: deed.face for square, deed in self.deeds.items()}
        squares = tuple(faces.get(each.square, each) for each in self.edition.squares)
        return replace(self.edition, squares=squares)

    @property
    def awaited(self) -> Awaited | None:
        """Debts hold up the turn's own next step, and that holds up auctions."""
        if self.status != "playing":
            return None
        if self.debts:
            return self.debts[0]
        if self.step:
            return self.step
        if self.auctions:
            return self.auctions[0]
        return Throw(self.turn) if self.turn else None

    def find_player(self, name: str) -> Player | None:
        if name in self.players:
            return self.players[name]
        key = spelling_key(name)
        return next((p for p in self.players.values() if spelling_key(p.name) == key), None)

    def namesake(self, name: str) -> Player | None:
        """The spelling comes first, since an old game may have two names that look the same."""
        if player := self.find_player(name):
            return player
        key = name_key(name)
        if key in (BANK, POT):
            return None
        return next((p for p in self.players.values() if name_key(p.name) == key), None)

    def player(self, name: str) -> Player:
        player = self.namesake(name)
        if player is None:
            raise Invalid.UNKNOWN_PLAYER(name=name)
        return player

    def account(self, name: str) -> str:
        """A player's name, the bank's or the pot's, as the game spells it."""
        key = spelling_key(name)
        return key if key in (BANK, POT) else self.player(name).name

    def active_player(self, name: str) -> Player:
        player = self.player(name)
        if player.bankrupt:
            raise Forbidden.PLAYER_OUT(player=player.name)
        return player

    @property
    def active_players(self) -> list[Player]:
        return [player for player in self.players.values() if not player.bankrupt]

    def players_after(self, name: str) -> list[Player]:
        """The others still in the game, in seating order from this player's left."""
        seats = list(self.players.values())
        seat = list(self.players).index(name)
        return [player for player in seats[seat + 1 :] + seats[:seat] if not player.bankrupt]

    def square(self, number: int) -> Square:
        squares = self.edition.squares
        if not 0 <= number < len(squares):
            raise Invalid.UNKNOWN_SQUARE(number=number, limit=len(squares) - 1)
        return squares[number]

    def deed(self, square: int) -> Deed:
        if square not in self.deeds:
            raise Invalid.NOT_A_DEED(square=self.square(square).square)
        return self.deeds[square]

    def deed_of(self, player: Player, square: int) -> Deed:
        deed = self.deed(square)
        if deed.owner != player.name:
            raise Forbidden.NOT_OWNER(player=player.name, square=square)
        return deed

    def deeds_of(self, player: Player) -> list[Deed]:
        return [deed for deed in self.deeds.values() if deed.owner == player.name]

    def group(self, deed: Deed) -> list[Deed]:
        return [self.deeds[square] for square in self.edition.groups[deed.square]]

    def has_whole_group(self, deed: Deed) -> bool:
        return all(other.owner == deed.owner for other in self.group(deed))

    def oldest_debt(self, player: Player) -> Debt | None:
        for debt in self.debts:
            if debt.debtor == player.name:
                return debt
        return None

    def drop_debt(self, debt_id: int) -> None:
        self.debts = tuple(debt for debt in self.debts if debt.id != debt_id)

    def drop_auctions(self, *squares: int) -> None:
        self.auctions = tuple(each for each in self.auctions if each.square not in squares)

    def open_deals(self, kind: type[D]) -> list[D]:
        """Oldest first."""
        return [deal for deal in self.deals if isinstance(deal, kind)]

    def add_deal(self, deal: SideDeal) -> None:
        self.deals += (deal,)
        self.deals_struck = deal.id

    def change_deal(self, deal_id: int, **changes: Any) -> None:
        self.deals = tuple(replace(d, **changes) if d.id == deal_id else d for d in self.deals)

    def drop_deal(self, deal_id: int) -> None:
        self.deals = tuple(deal for deal in self.deals if deal.id != deal_id)

    @property
    def houses_left(self) -> int:
        return self.edition.houses - sum([deed.buildings % HOTEL for deed in self.deeds.values()])

    @property
    def hotels_left(self) -> int:
        return self.edition.hotels - [deed.buildings for deed in self.deeds.values()].count(HOTEL)

    def lacks_houses(self, wanted: int) -> bool:
        return wanted > 0 and not self.rules.unlimited_buildings and wanted > self.houses_left

    def lacks_hotels(self, wanted: int) -> bool:
        return wanted > 0 and not self.rules.unlimited_buildings and wanted > self.hotels_left

    @property
    def exceeds_supply(self) -> bool:
        return not self.rules.unlimited_buildings and min(self.houses_left, self.hotels_left) < 0

    @property
    def collector(self) -> str:
        """Who gets taxes, fines and card payments."""
        return POT if self.rules.free_parking_pot else BANK

    def salary_of(self, player: Player) -> int:
        return self.rules.salary if player.salary is None else player.salary

    def opening_cash_of(self, player: Player) -> int:
        return opening_cash(self.edition, self.rules, player.starting_cash)

    @property
    def hides_cash(self) -> bool:
        return self.rules.hide_cash and self.status == "playing"

    def balance_of_loans(self, player: Player) -> int:
        return sum(
            loan.repay * ((loan.holder == player.name) - (loan.borrower == player.name))
            for loan in self.open_deals(Loan)
        )

    def net_worth(self, player: Player) -> int:
        return self.holdings(player) + (self.balance_of_loans(player) if self.deals else 0)

    def holdings(self, player: Player) -> int:
        """Cash, deeds less their mortgages, and buildings at cost."""
        deeds = self.deeds_of(player)
        return player.cash + sum(d.value + d.level * d.face.house_cost for d in deeds)


# Several times quicker than `copy.copy`, and each action copies a game.
_GAME_FIELDS = attrgetter(*Game.__match_args__)
_PLAYER_FIELDS = attrgetter(*Player.__match_args__)
_DEED_FIELDS = attrgetter(*Deed.__match_args__)
