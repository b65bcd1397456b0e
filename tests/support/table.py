"""A game on a table, so that a test reads like the rule book.

    table = Table(bob=owns(BALTIC, mortgaged=True))
    table.ann.rolls(1, 2)
    assert table.ann.cash == 1500

Every request goes through the API's schemas, so `does` takes any action by its name in the API.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

import pytest
from marshmallow import ValidationError
from msgspec import to_builtins

from api.presentation.state import state_view
from api.schemas.actions import load_command
from api.services.new_games import load_new_game
from domain.commands import BANKER, Actor
from domain.editions.builtin import built_in
from domain.editions.edition import Edition
from domain.lobby.creation import Create, create
from domain.plain import Json
from domain.play.action import Action
from domain.play.timeline import Timeline
from domain.randomness import Dice
from domain.refusals import Refusal
from domain.state.game import Game
from domain.state.pieces import Deed, Player

GO, MEDITERRANEAN, CHEST_1, BALTIC, INCOME_TAX = range(5)
READING, ORIENTAL, CHANCE_1, VERMONT, CONNECTICUT = range(5, 10)
JAIL, ST_CHARLES, ELECTRIC, STATES, VIRGINIA = range(10, 15)
PENNSYLVANIA_RAILROAD, ST_JAMES, CHEST_2, TENNESSEE, NEW_YORK = range(15, 20)
FREE_PARKING, KENTUCKY, CHANCE_2, INDIANA, ILLINOIS = range(20, 25)
B_AND_O, ATLANTIC, VENTNOR, WATER_WORKS, MARVIN_GARDENS = range(25, 30)
GO_TO_JAIL, PACIFIC, NORTH_CAROLINA, CHEST_3, PENNSYLVANIA_AVENUE = range(30, 35)
SHORT_LINE, CHANCE_3, PARK_PLACE, LUXURY_TAX, BOARDWALK = range(35, 40)
LAP = 40

BROWNS = (MEDITERRANEAN, BALTIC)
LIGHT_BLUES = (ORIENTAL, VERMONT, CONNECTICUT)
PINKS = (ST_CHARLES, STATES, VIRGINIA)
ORANGES = (ST_JAMES, TENNESSEE, NEW_YORK)
REDS = (KENTUCKY, INDIANA, ILLINOIS)
YELLOWS = (ATLANTIC, VENTNOR, MARVIN_GARDENS)
GREENS = (PACIFIC, NORTH_CAROLINA, PENNSYLVANIA_AVENUE)
DARK_BLUES = (PARK_PLACE, BOARDWALK)
STATIONS = (READING, PENNSYLVANIA_RAILROAD, B_AND_O, SHORT_LINE)
UTILITIES = (ELECTRIC, WATER_WORKS)
STREETS = BROWNS + LIGHT_BLUES + PINKS + ORANGES + REDS + YELLOWS + GREENS + DARK_BLUES
DEEDS = tuple(sorted(STREETS + STATIONS + UTILITIES))
HOTEL = 5

TWO = ("Ann", "Bob")
THREE = (*TWO, "Cat")
FOUR = (*THREE, "Dan")
WHEN = "2025-01-01T20:00:00.000Z"


@dataclass(frozen=True)
class Opening:
    """What one player begins with. Parts add up: `owns(BALTIC) + has(cash=10)`."""

    player: Json = field(default_factory=dict)
    deeds: tuple[Json, ...] = ()

    def __add__(self, other: "Opening") -> "Opening":
        return Opening(self.player | other.player, self.deeds + other.deeds)


def owns(*squares: int, **condition: Any) -> Opening:
    return Opening(deeds=tuple({"square": square, **condition} for square in squares))


def has(**fields: Any) -> Opening:
    return Opening(fields)


def at(square: int) -> Opening:
    return has(position=square)


def near(square: int) -> Opening:
    """Three squares short of it, or four where that would be Go To Jail."""
    behind = (square - 3) % LAP
    return at(behind - 1 if behind == GO_TO_JAIL else behind)


def jailed(throws: int = 0) -> Opening:
    return has(in_jail=True, position=JAIL, jail_throws=throws)


def reprinted(*numbers: int, **figures: Any) -> Edition:
    """The classic edition, with other figures on some squares."""
    classic = built_in("classic-us")
    squares = (replace(s, **figures) if s.square in numbers else s for s in classic.squares)
    return replace(classic, squares=tuple(squares))


@contextmanager
def refused(code: str) -> Iterator[None]:
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code == code, f"refused as {caught.value.code}, not as {code}"


@contextmanager
def malformed() -> Iterator[None]:
    with pytest.raises(ValidationError):
        yield


class ScriptedRandomness:
    """The server's throws, cards and lots, in order. `choices` is what it last picked from."""

    def __init__(self, script: Sequence[Dice | str]) -> None:
        self.script: list[Any] = list(script)
        self.choices: Sequence[str] = ()

    def throw(self) -> Dice:
        assert self.script, "the server threw, and the test gave it no dice"
        return self.script.pop(0)

    def pick(self, choices: Sequence[str]) -> str:
        assert self.script, "the server drew, and the test gave it nothing to draw"
        assert self.script[0] in choices, f"{self.script[0]} is not among {choices}"
        self.choices = choices
        return self.script.pop(0)


class Person:
    """Somebody who enters actions. Each method returns the number of its action."""

    def __init__(self, table: "Table", actor: Actor) -> None:
        self.table = table
        self.actor = actor

    def does(self, kind: str, /, **fields: Any) -> int:
        command = load_command({"type": kind, **fields}, self.actor)
        timeline = self.table.timeline
        events, after = timeline.decide(command, self.actor, self.table.randomness)
        action = Action(after.version, command, self.actor, WHEN, None, events)
        timeline.append_decided(action, after)
        return action.number

    def transfers(self, payer: str, payee: str, amount: int, **fields: Any) -> int:
        return self.does("transfer", **{"from": payer}, to=payee, amount=amount, **fields)

    def closes_auction(self, **fields: Any) -> int:
        return self.does("close_auction", **fields)

    def undoes(self, **fields: Any) -> int:
        return self.does("undo", **fields)


class Seat(Person):
    """A player, acting with their own token. `cash`, `in_jail` and the like are the player's."""

    @property
    def player(self) -> Player:
        return self.table.game.players[self.actor.player]

    def __getattr__(self, name: str) -> Any:
        return getattr(self.player, name)

    @property
    def deeds(self) -> list[int]:
        return [deed.square for deed in self.table.game.deeds_of(self.player)]

    @property
    def release_cards(self) -> int:
        return len(self.player.release_cards)

    @property
    def net_worth(self) -> int:
        return self.table.game.net_worth(self.player)

    def rolls(self, *dice: int, **speed: Any) -> int:
        return self.does("roll", dice=list(dice), **speed) if dice else self.does("roll")

    def lands_on(self, square: int) -> int:
        """By a throw that is not a double."""
        total = (square - self.position) % LAP
        assert 3 <= total <= 11, f"no such throw leads from {self.position} to {square}"
        low = (total - 1) // 2
        return self.rolls(low, total - low)

    def buys(self, **fields: Any) -> int:
        return self.does("buy", **fields)

    def declines(self) -> int:
        return self.does("decline")

    def bids(self, amount: int) -> int:
        return self.does("bid", amount=amount)

    def draws(self, card: str | None = None, **fields: Any) -> int:
        return self.does("card", card=card, **fields) if card else self.does("card", **fields)

    def builds(self, *squares: int) -> int:
        return self.does("build", squares=list(squares))

    def sells(self, *squares: int) -> int:
        return self.does("sell_buildings", squares=list(squares))

    def mortgages(self, square: int) -> int:
        return self.does("mortgage", square=square)

    def lifts(self, square: int) -> int:
        return self.does("unmortgage", square=square)

    def offers(self, to: str, **sides: Json) -> int:
        return self.does("offer_trade", to=to, **sides)

    def accepts(self, offer: int) -> int:
        return self.does("accept_trade", offer=offer)

    def rejects(self, offer: int) -> int:
        return self.does("reject_trade", offer=offer)

    def trades(self, to: str, **sides: Json) -> int:
        """An offer, and its acceptance."""
        return self.table.seat(to).accepts(self.offers(to, **sides))

    def hands_over(self, square: int) -> int:
        return self.does("pay_with_deed", square=square)

    def goes_bankrupt(self) -> int:
        return self.does("bankrupt")

    def resigns(self) -> int:
        return self.does("resign")


class Table:
    """Ann and Bob, with Ann to throw. `first=None` leaves the game in its lobby.

    A keyword that holds an `Opening` is a player's, and seats them. Any other is a switch.
    """

    def __init__(
        self,
        *,
        players: Sequence[str] = TWO,
        edition: str | Edition = "classic-us",
        rules: str | None = None,
        mode: str = "full",
        dice: str = "table",
        first: str | None = "Ann",
        luck: Sequence[Dice | str] = (),
        setup: Json | None = None,
        **more: Any,
    ) -> None:
        openings = {key.title(): value for key, value in more.items() if isinstance(value, Opening)}
        body = {
            "edition": edition if isinstance(edition, str) else edition.id,
            "mode": mode,
            "dice": dice,
            "players": [*players, *(name for name in openings if name not in players)],
            "options": {key: value for key, value in more.items() if key.title() not in openings},
            "setup": _setup(openings) | (setup or {}),
        }
        new = load_new_game(body | ({"rules": rules} if rules else {}))
        if isinstance(edition, Edition):
            new = replace(new, created=replace(new.created, edition=edition))
        self.timeline = Timeline(Action(1, Create(), BANKER, WHEN, None, create(new)))
        self.randomness = ScriptedRandomness(luck)
        self.banker = Person(self, BANKER)
        self.ann, self.bob, self.cat, self.dan = map(self.seat, FOUR)
        if first:
            self.banker.does("start", first=first)

    def seat(self, name: str) -> Seat:
        return Seat(self, Actor("seat", name))

    @property
    def game(self) -> Game:
        return self.timeline.game

    @property
    def state(self) -> Json:
        """As the API gives it."""
        return to_builtins(state_view("table", self.timeline, self.game))

    @property
    def awaiting(self) -> tuple[Any, ...] | None:
        """Such as `("roll", "Ann")`, `("buy", "Ann", BALTIC)` or `("auction", BALTIC)`."""
        awaiting = self.state["awaiting"]
        return tuple(awaiting.values()) if awaiting else None

    @property
    def cash(self) -> list[int]:
        """Everybody's, in seating order."""
        return [player.cash for player in self.game.players.values()]

    @property
    def debts(self) -> list[tuple[str, str, int]]:
        return [(debt.debtor, debt.creditor, debt.amount) for debt in self.game.debts]

    def deed(self, square: int) -> Deed:
        return self.game.deeds[square]

    def buildings(self, *squares: int) -> list[int]:
        return [self.deed(square).buildings for square in squares]


def _setup(openings: dict[str, Opening]) -> Json:
    return {
        "players": [{"name": name, **opening.player} for name, opening in openings.items()],
        "deeds": [
            {"owner": name, **deed} for name, opening in openings.items() for deed in opening.deeds
        ],
    }
