"""Filling a sentence's blanks. English sentences are the keys of their translations."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from domain.editions.edition import DeckName, Edition
from domain.money import BANK, POT
from domain.refusals import Refusal
from domain.text import Plural, without_overrides

# A blank's name says how its value is written.
MONEY_BLANKS = frozenset({"amount", "cash", "other_amount"})
SQUARE_BLANKS = frozenset({"square", "other_square"})
HOUSES = Plural("{count} house", "{count} houses")
HOTELS = Plural("{count} hotel", "{count} hotels")
COUNTED_BLANKS = {"houses": HOUSES, "hotels": HOTELS}


@dataclass(frozen=True)
class Language:
    code: str
    translate: Callable[[str], str]
    translate_plural: Callable[[str, str, int], str]
    number: Callable[[int], str]
    decimal: Callable[[float, int], str]
    money: Callable[[int, str], str]
    short_money: Callable[[int, str], str]
    listing: Callable[[Sequence[str]], str]
    alternatives: Callable[[Sequence[str]], str]


class Moment(NamedTuple):
    """With just the bank, and before the start, there is no round."""

    round: int | None
    time: str


def _no_moment(number: int) -> None:
    return None


@dataclass(frozen=True)
class Voice:
    """A program is told an action's number. A person is told its moment, from `moment_of`."""

    language: Language
    edition: Edition | None = None
    moment_of: Callable[[int], Moment | None] = _no_moment
    # Sentences to say in place of others.
    reworded: Mapping[str, str] | None = None

    def say(self, sentence: str | Plural, /, **blanks: Any) -> str:
        wording = self.wording(sentence, blanks)
        opens = wording.startswith("{action}")
        filled = {name: self.fill(name, value, opens=opens) for name, value in blanks.items()}
        return without_overrides(wording.format_map(filled))

    def wording(self, sentence: str | Plural, blanks: Mapping[str, Any]) -> str:
        if isinstance(sentence, Plural):
            return self.language.translate_plural(sentence.one, sentence.many, blanks["count"])
        return self.language.translate((self.reworded or {}).get(sentence, sentence))

    def fill(self, name: str, value: object, *, opens: bool) -> object:
        """`opens` says that an action begins the sentence."""
        if isinstance(value, Refusal):
            return self.refusal(value)
        if isinstance(value, int):
            if name == "action":
                action = self.action(value)
                return action[0].upper() + action[1:] if opens else action
            if name in MONEY_BLANKS:
                return self.money(value)
            if name in COUNTED_BLANKS:
                return self.say(COUNTED_BLANKS[name], count=value)
            return self.square(value) if name in SQUARE_BLANKS else self.language.number(value)
        if name == "choices" and isinstance(value, tuple):
            return self.language.alternatives(value)
        if name == "deck" and value in ("chance", "chest"):
            return self.deck("chance" if value == "chance" else "chest")
        return value

    def refusal(self, refusal: Refusal) -> str:
        return self.say(refusal.kind.value, **refusal.details)

    def action(self, number: int) -> str:
        match self.moment_of(number):
            case Moment(None, time):
                return self.say("the action at {time}", time=time)
            case Moment(round, time):
                return self.say("the action at {time} in round {number}", time=time, number=round)
        return self.say("action {number}", number=number)

    def when(self, number: int) -> str:
        match self.moment_of(number):
            case Moment(None, time):
                return self.say("at {time}", time=time)
            case Moment(round, _):
                return self.say("in round {number}", number=round)
        return self.say("at action {number}", number=number)

    def moment(self, number: int) -> str:
        """For a label."""
        match self.moment_of(number):
            case Moment(None, time):
                return time
            case Moment(round, time):
                return f"{self.say('Round {number}', number=round)} · {time}"
        return self.say("Action {number}", number=number)

    def money(self, amount: int) -> str:
        if self.edition is None:
            return self.language.number(amount)
        return self.money_of(self.edition, amount)

    def money_of(self, edition: Edition, amount: int) -> str:
        written = self.language.short_money if edition.short_sums else self.language.money
        return written(amount, edition.currency)

    def per_cent(self, share: float, places: int = 0) -> str:
        return self.say("{figure}%", figure=self.language.decimal(100 * share, places))

    def square(self, number: int) -> str:
        if self.edition is None or not 0 <= number < len(self.edition.squares):
            return self.say("square {number}", number=number)
        return self.edition.squares[number].name

    def squares(self, numbers: Sequence[int]) -> str:
        return self.listing([self.square(number) for number in numbers])

    def deck(self, deck: DeckName) -> str:
        return self.edition.deck(deck).name if self.edition else deck

    def account(self, name: str) -> str:
        """For a label. In a sentence the bank and the pot need wording of their own."""
        if name == BANK:
            return self.say("Bank")
        return self.say("Pot") if name == POT else name

    def players(self, names: Sequence[str]) -> str:
        return self.listing(names)

    def listing(self, items: Sequence[str]) -> str:
        return self.language.listing(items)
