"""Sentences that remember their blanks, so that a page can draw a token or a deed in each."""

from collections.abc import Iterator, Mapping, Sequence
from string import Formatter
from typing import Any, Literal, NamedTuple, Self

from api.i18n.voice import SQUARE_BLANKS, Voice
from domain.text import Plural

PLAYER_BLANKS = frozenset(
    {"player", "to", "owner", "payer", "payee", "debtor", "creditor", "giver", "receiver"}
)


class Part(NamedTuple):
    kind: Literal["words", "player", "squares", "dice", "icon"]
    value: Any


class Illustrated(str):
    """It reads as the plain sentence, and becomes one when it is joined to other text."""

    parts: tuple[Part, ...]

    @classmethod
    def of(cls, text: str, *parts: Part) -> Self:
        illustrated = cls(text)
        illustrated.parts = parts
        return illustrated


def parts_of(text: str) -> tuple[Part, ...]:
    return text.parts if isinstance(text, Illustrated) else (Part("words", text),)


class Illustrator(Voice):
    @classmethod
    def like(cls, voice: Voice) -> Self:
        return cls(voice.language, voice.edition, voice.moment_of, voice.reworded)

    def say(self, sentence: str | Plural, /, **blanks: Any) -> str:
        parts = self._parts(self.wording(sentence, blanks), blanks)
        return Illustrated.of(super().say(sentence, **blanks), *parts)

    def _parts(self, wording: str, blanks: Mapping[str, Any]) -> Iterator[Part]:
        for words, name, _, _ in Formatter().parse(wording):
            if words:
                yield Part("words", words)
            if name is None:
                continue
            value = blanks[name]
            if isinstance(value, Illustrated):
                yield from value.parts
            elif name in PLAYER_BLANKS:
                yield Part("player", value)
            elif name in SQUARE_BLANKS and isinstance(value, int):
                yield Part("squares", (value,))
            else:
                yield Part("words", self.fill(name, value, opens=wording.startswith(f"{{{name}}}")))

    def squares(self, numbers: Sequence[int]) -> str:
        return Illustrated.of(super().squares(numbers), Part("squares", tuple(numbers)))

    def players(self, names: Sequence[str]) -> str:
        parts = []
        frame = self.listing([f"{{{place}}}" for place in range(len(names))])
        for words, place, _, _ in Formatter().parse(frame):
            parts += [Part("words", words)] if words else []
            parts += [Part("player", names[int(place)])] if place else []
        return Illustrated.of(self.listing(names), *parts)


def in_parts(voice: Voice, sentence: str, **blanks: Any) -> tuple[Part, ...]:
    return parts_of(Illustrator.like(voice).say(sentence, **blanks))
