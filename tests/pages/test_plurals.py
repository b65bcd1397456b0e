"""A sentence agrees with its number, and joins its names, in each language's own way."""

import pytest

from api.i18n.extraction import sentences
from api.i18n.languages import LANGUAGES, language
from api.i18n.voice import Voice
from api.presentation.wording.sentences import winners_text
from api.presentation.wording.variants import variant_sentence
from domain.bank.ending import ClockSet
from domain.refusals import Invalid

PLURALS = [message.id for message in sentences() if message.pluralizable]


def voice(code):
    return Voice(language(code))


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_counted_sentence_has_one_form_for_one_and_another_for_the_rest(code):
    assert len(PLURALS) > 20
    for one, many in PLURALS:
        said = {count: language(code).translate_plural(one, many, count) for count in (0, 1, 2, 21)}
        assert said[0] == said[2] == said[21] != said[1], one


@pytest.mark.parametrize(
    ("code", "one", "many"),
    [
        ("en", "to 1 minute", "to 120 minutes"),
        ("bg", "на 1 минута", "на 120 минути"),
        ("ca", "a 1 minut", "a 120 minuts"),
        ("es", "en 1 minuto", "en 120 minutos"),
    ],
)
def test_the_clock(code, one, many):
    assert variant_sentence(voice(code), ClockSet(1)).endswith(one)
    assert variant_sentence(voice(code), ClockSet(120)).endswith(many)


@pytest.mark.parametrize(
    ("code", "one", "many"),
    [
        ("en", "1 release card.", "2 release cards."),
        ("bg", "1 карта за освобождаване.", "2 карти за освобождаване."),
        ("ca", "1 carta de llibertat.", "2 cartes de llibertat."),
        ("es", "1 carta de libertad.", "2 cartas de libertad."),
    ],
)
def test_a_refusal(code, one, many):
    assert voice(code).refusal(Invalid.TOO_MANY_RELEASE_CARDS(count=1)).endswith(one)
    assert voice(code).refusal(Invalid.TOO_MANY_RELEASE_CARDS(count=2)).endswith(many)


@pytest.mark.parametrize(
    ("code", "one_house", "one_hotel"),
    [
        ("en", "1 house and 12 hotels", "32 houses and 1 hotel "),
        ("bg", "1 къща и 12 хотела", "32 къщи и 1 хотел."),
        ("ca", "1 casa i 12 hotels", "32 cases i 1 hotel."),
        ("es", "1 casa y 12 hoteles", "32 casas y 1 hotel."),
    ],
)
def test_two_numbers_in_one_sentence(code, one_house, one_hotel):
    assert one_house in voice(code).refusal(Invalid.OVER_SUPPLY(houses=1, hotels=12))
    assert one_hotel in voice(code).refusal(Invalid.OVER_SUPPLY(houses=32, hotels=1))


@pytest.mark.parametrize(
    ("code", "one", "many"),
    [
        ("en", "Ann won the game", "Ann, Bob, and Eve share the win"),
        ("bg", "Ann спечели играта", "Ann, Bob и Eve си поделят победата"),
        ("ca", "Ann ha guanyat la partida", "Ann, Bob i Eve comparteixen la victòria"),
        ("es", "Ann ganó la partida", "Ann, Bob y Eve comparten la victoria"),
    ],
)
def test_winners(code, one, many):
    assert winners_text(voice(code), ("Ann",)) == one
    assert winners_text(voice(code), ("Ann", "Bob", "Eve")) == many


@pytest.mark.parametrize(
    ("code", "listed"),
    [("en", "a, b, or c."), ("bg", "a, b или c."), ("ca", "a, b o c."), ("es", "a, b o c.")],
)
def test_choices_are_joined_with_or(code, listed):
    refusal = Invalid.UNKNOWN_EDITION(name="x", choices=("a", "b", "c"))
    assert voice(code).refusal(refusal).endswith(listed)
