"""Every way back from a question finds the form as it was filled in, with no script."""

import re
from html import unescape
from urllib.parse import urlencode

import pytest

from tests.support.phone import Phone

PAYMENT = {"to:text": ["Bob"], "amount:number": ["70"], "note:text": ["Чай"]}


@pytest.fixture
def game(client):
    return client.new_game(setup={"deeds": [{"square": 39, "owner": "Bob"}]})


@pytest.fixture
def banker(game):
    return Phone(game.client, game.token)


def ask_about_a_payment(game, banker):
    """Another phone enters the same payment first."""
    form = banker.form(f"/g/{game.id}/pay", "Pay")
    game.do("transfer", **{"from": "Ann", "to": "Bob", "amount": 70})
    return banker.send(form, PAYMENT)


def ways_back(phone, question):
    page = phone.get(question).expect(200).text
    links = (r'href="([^"]+)">No, go back', r'class="way-back" href="([^"]+)"')
    return [unescape(re.search(link, page)[1]) for link in links]


def holds(form, typed):
    return {name: form.fields.get(name) for name in typed} == typed


def test_the_button_the_arrow_and_back_all_find_the_payment(game, banker):
    question = ask_about_a_payment(game, banker)
    for address in (*ways_back(banker, question), f"/g/{game.id}/pay"):
        assert holds(banker.form(address, "Pay"), PAYMENT)


def test_sending_it_again_asks_again(game, banker):
    address, _ = ways_back(banker, ask_about_a_payment(game, banker))
    assert "/confirm?" in banker.tap(address, "Pay")
    assert game.cash["Ann"] == 1430


def test_a_lopsided_trade_is_found_as_it_was(game, banker):
    typed = {"give.cash:number": ["1"], "take.deeds:numbers": ["39"]}
    question = banker.tap(f"/g/{game.id}/trade", "Both agree: trade now", typed)
    assert holds(banker.form(ways_back(banker, question)[0], "Both agree: trade now"), typed)


def test_a_form_that_went_through_opens_blank(game, banker):
    banker.tap(ask_about_a_payment(game, banker), "Yes, once more")
    assert banker.form(f"/g/{game.id}/pay", "Pay").fields["amount:number"] == [""]


def test_a_form_that_was_given_up_opens_blank(game, banker):
    ask_about_a_payment(game, banker)
    banker.read(f"/g/{game.id}")
    assert banker.form(f"/g/{game.id}/pay", "Pay").fields["amount:number"] == [""]


def test_back_from_the_position_finds_the_names(client):
    phone = Phone(client)
    phone.read(phone.tap("/new", "Take over a game that began on paper", {"name": ["Ann", "Bob"]}))
    assert phone.form("/new", "Set the table").fields["name"][:3] == ["Ann", "Bob", ""]


def test_a_refusal_after_going_back_keeps_the_newer_text(game, banker):
    path = f"/g/{game.id}/disagree"
    form = banker.form(f"{path}?cash=Ann", "Preview")
    sending = f"{path}?{urlencode(form.fields | {'should_be': '1400'}, doseq=True)}"
    banker.read(banker.get(sending).expect(303).headers["Location"])
    assert banker.form(f"{path}?cash=Ann", "Preview").fields["should_be"] == ["1400"]
    mistyped = sending.replace("should_be=1400", "should_be=14oo")
    assert banker.form(mistyped, "Preview").fields["should_be"] == ["14oo"]


@pytest.mark.parametrize("cookie", ["nonsense", "eJwDAAAAAAE=", "é"])
def test_a_spoilt_draft_is_dropped(game, banker, cookie):
    banker.cookies["boardbank_draft"] = cookie
    assert banker.form(f"/g/{game.id}/pay", "Pay").fields["amount:number"] == [""]
    assert banker.cookies["boardbank_draft"] != cookie
