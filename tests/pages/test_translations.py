import pytest

from api.i18n import catalogue
from api.i18n.languages import language
from api.web.context import choose_language

SENTENCES = {text for text, _ in catalogue.sentences()}


def test_sentences_are_found_in_templates_code_and_refusals():
    assert {"New game", "{player} resigned", "A name cannot be blank."} <= SENTENCES


@pytest.mark.parametrize("code", catalogue.TRANSLATED)
def test_every_sentence_is_translated_with_the_same_blanks(code):
    known = catalogue.translations(code)
    assert sorted(text for text in SENTENCES if not known.get(text)) == []
    assert sorted(known.keys() - SENTENCES) == [], "run: make translations"
    for text, translated in known.items():
        assert catalogue.blanks(translated) == catalogue.blanks(text), text


@pytest.mark.parametrize(
    ("code", "written"),
    [("en", "€300,000"), ("ca", "300.000 €"), ("es", "300.000 €"), ("bg", "300 000 €")],
)
def test_sums_are_written_the_local_way(code, written):
    assert language(code).money(300_000, "€").replace("\N{NO-BREAK SPACE}", " ") == written


@pytest.mark.parametrize(
    ("chosen", "header", "spoken"),
    [
        (None, "ca-ES,es;q=0.9", "ca"),
        (None, "de,bg;q=0.5,en;q=0.4", "bg"),
        (None, "de", "en"),
        ("es", "bg", "es"),
        ("nonsense", None, "en"),
    ],
)
def test_a_devices_choice_wins_over_its_browsers_language(chosen, header, spoken):
    assert choose_language(chosen, header) == spoken
