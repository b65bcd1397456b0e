import string

import pytest
from babel.messages.catalog import Catalog

import api.serving.flask_app  # noqa: F401 - it brings in every kind of refusal
from api.i18n import catalogue
from api.i18n.extraction import sentences
from api.i18n.languages import TRANSLATED, language
from api.web.context import choose_language
from domain.refusals import RefusalKind
from domain.text import Plural

FOUND = sentences()
SENTENCES = {message.id for message in FOUND if message.id}


def blanks(sentence):
    return {name for _, name, _, _ in string.Formatter().parse(sentence) if name is not None}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_sentences_are_found_in_templates_code_and_refusals():
    assert {"New game", "{player} resigned", "A name cannot be blank."} <= SENTENCES
    assert {("{count} action", "{count} actions"), ("{count} house", "{count} houses")} <= SENTENCES


def test_the_sentence_of_every_refusal_is_found():
    values = [member.value for kind in RefusalKind.__subclasses__() for member in kind]
    keys = {(each.one, each.many) if isinstance(each, Plural) else each for each in values}
    assert keys - SENTENCES == set()


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_sentence_is_translated_with_the_same_blanks(code):
    # A fuzzy translation is not shown.
    messages = [each for each in catalogue.read_catalogue(code) if each.id and not each.fuzzy]
    known = {message.id: forms(message.string) for message in messages}
    assert [text for text in SENTENCES if not all(known.get(text, [""]))] == []
    assert known.keys() - SENTENCES == set(), "run: make translations"
    for text, translated in known.items():
        assert list(map(blanks, translated)) == list(map(blanks, forms(text))), text


def test_an_update_keeps_translations_adds_new_sentences_and_drops_old_ones(tmp_path, monkeypatch):
    (tmp_path / "bg.po").write_bytes((catalogue.FOLDER / "bg.po").read_bytes())
    monkeypatch.setattr(catalogue, "FOLDER", tmp_path)
    wanted = Catalog()
    for text in ("New game", "New games", ("{count} teapot", "{count} teapots")):
        wanted.add(text)
    catalogue.update_catalogue("bg", wanted)
    assert {each.id: each.string for each in catalogue.read_catalogue("bg") if each.id} == {
        "New game": "Нова игра",
        "New games": "",
        ("{count} teapot", "{count} teapots"): ("", ""),
    }


def test_nothing_is_translated_as_nothing():
    assert language("bg").translate("") == ""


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
