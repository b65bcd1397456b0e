"""An edition: squares, prices, cards and currency."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import median_low
from typing import Annotated, Literal, get_args

from domain.fields import Cash, SquareNumber, Sum
from domain.limits import MAX_RENT_FACTOR, MAX_SQUARES
from domain.shapes import Whole

DeckName = Literal["chance", "chest"]
DECKS: tuple[DeckName, ...] = get_args(DeckName)
OTHER_DECK: dict[DeckName, DeckName] = {"chance": "chest", "chest": "chance"}

SquareKind = Literal[
    "go",
    "street",
    "station",
    "utility",
    "tax",
    "chance",
    "chest",
    "jail",
    "go_to_jail",
    "free_parking",
]
DEED_KINDS = ("street", "station", "utility")

EffectKind = Literal[
    "advance",
    "back",
    "back_to",
    "nearest_station",
    "nearest_utility",
    "jail",
    "release",
    "collect",
    "pay",
    "pay_or_draw",
    "collect_each",
    "pay_each",
    "repairs",
]
EFFECT_FIELDS: dict[EffectKind, tuple[str, ...]] = {
    "advance": ("square",),
    "back": ("steps",),
    "back_to": ("square",),
    "nearest_station": ("factor",),
    "nearest_utility": ("multiplier",),
    "jail": (),
    "release": (),
    "collect": ("amount",),
    "pay": ("amount",),
    "pay_or_draw": ("amount",),
    "collect_each": ("amount",),
    "pay_each": ("amount",),
    "repairs": ("house", "hotel"),
}

NEAREST: dict[str, SquareKind] = {"nearest_station": "station", "nearest_utility": "utility"}


@dataclass(frozen=True, slots=True)
class Square:
    square: int
    name: str
    kind: SquareKind
    group: str | None = None
    price: int = 0
    mortgage: int = 0
    house_cost: int = 0
    rents: tuple[int, ...] = ()
    multipliers: tuple[int, ...] = ()
    amount: int = 0

    @property
    def takes_buildings(self) -> bool:
        return self.house_cost > 0

    @property
    def rates(self) -> tuple[int, ...]:
        return self.multipliers if self.kind == "utility" else self.rents

    def with_rates(self, rates: tuple[int, ...]) -> "Square":
        if self.kind == "utility":
            return replace(self, multipliers=rates)
        return replace(self, rents=rates)


@dataclass(frozen=True, slots=True)
class Effect:
    """What a card does. `EFFECT_FIELDS` says which fields each kind uses."""

    kind: EffectKind
    square: SquareNumber = 0
    steps: Annotated[int, Whole(1, MAX_SQUARES)] = 0
    factor: Annotated[int, Whole(1, MAX_RENT_FACTOR)] = 0
    multiplier: Sum = 0
    amount: Sum = 0
    house: Cash = 0
    hotel: Cash = 0


@dataclass(frozen=True, slots=True)
class Card:
    id: str
    effect: Effect
    copies: int = 1


@dataclass(frozen=True, slots=True)
class Deck:
    name: str
    cards: tuple[Card, ...]

    def card(self, card_id: str) -> Card | None:
        return next((card for card in self.cards if card.id == card_id), None)


@dataclass(frozen=True, slots=True)
class Note:
    """A banknote: how many each player is dealt, and how many the box holds, if that is known."""

    value: int
    dealt: int
    in_box: int | None = None


@dataclass(frozen=True)
class Edition:
    """With `short_sums`, the box prints 600K and 1.5M, and so do we."""

    id: str
    name: str
    currency: str
    rules: str
    starting_cash: int
    salary: int
    jail_fine: int
    houses: int
    hotels: int
    notes: tuple[Note, ...]
    colours: dict[str, str] = field(hash=False)
    squares: tuple[Square, ...]
    chance: Deck
    chest: Deck
    derived: bool = False
    short_sums: bool = False

    def deck(self, name: DeckName) -> Deck:
        return self.chance if name == "chance" else self.chest

    def with_deck(self, name: DeckName, deck: Deck) -> "Edition":
        return replace(self, chance=deck) if name == "chance" else replace(self, chest=deck)

    def with_deck_name(self, deck: DeckName, name: str) -> "Edition":
        return self.with_deck(deck, replace(self.deck(deck), name=name))

    def is_named_after_squares(self, deck: DeckName) -> bool:
        return {square.name for square in self.of_kind(deck)} == {self.deck(deck).name}

    @cached_property
    def middle_price(self) -> int:
        """What a deed usually costs, which tells the scale of the board's money."""
        return median_low([square.price for square in self.squares if square.price] or [0])

    def of_kind(self, kind: SquareKind) -> list[Square]:
        return [square for square in self.squares if square.kind == kind]

    def steps_by(self, effect: Effect, start: int) -> int:
        """How far a card moves a token: backwards below zero, and 0 if it makes no such move."""
        lap = len(self.squares)
        if effect.kind == "back":
            return -effect.steps
        if effect.kind == "back_to":
            return -((start - effect.square) % lap)
        targets = [effect.square] if effect.kind == "advance" else []
        if effect.kind in NEAREST:
            targets = [square.square for square in self.of_kind(NEAREST[effect.kind])]
        return min(((target - start) % lap or lap for target in targets), default=0)

    def has_target(self, effect: Effect) -> bool:
        if effect.kind in NEAREST:
            return bool(self.of_kind(NEAREST[effect.kind]))
        return 0 <= effect.square < len(self.squares)

    @cached_property
    def jail(self) -> int:
        return self.of_kind("jail")[0].square

    @cached_property
    def largest_group(self) -> int:
        return max(
            (len(self.groups[street.square]) for street in self.of_kind("street")), default=0
        )

    @cached_property
    def income_tax(self) -> int | None:
        """The first tax square after GO, as on every classic board."""
        return next((square.square for square in self.of_kind("tax")), None)

    @cached_property
    def takes_buildings(self) -> bool:
        return any(square.takes_buildings for square in self.squares)

    @cached_property
    def groups(self) -> dict[int, tuple[int, ...]]:
        """For each deed, its colour group, or all the stations, or all the utilities."""
        deeds = [square for square in self.squares if square.kind in DEED_KINDS]
        return {
            deed.square: tuple(
                other.square
                for other in deeds
                if (other.kind, other.group) == (deed.kind, deed.group)
            )
            for deed in deeds
        }
