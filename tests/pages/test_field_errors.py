"""Without scripts, a refused form comes back as it was filled in, with the error by its field."""

import json
import re
from html import unescape
from urllib.parse import urlencode

import pytest

from tests.support.phone import Phone

DEEDS = {"deeds": [{"square": 1, "owner": "Ann"}, {"square": 39, "owner": "Bob"}]}
NAMES = {"name": ["Ann", "", "Bob"]}
PAYMENT = {"to:text": "Bob", "amount:number": "70", "note:text": '"><b>Tea & cake'}
SECOND_ROW = {"payments[1].payer:text": "bank", "payments[1].payee:text": "Ann"}


@pytest.fixture
def game(client):
    return client.new_game(setup=DEEDS, options={"side_deals": True})


@pytest.fixture
def banker(game):
    return Phone(game.client, game.token)


def errors_on(page):
    """By the name of the field that each describes."""
    messages = dict(re.findall(r'<p id="(field-error-\d+)"[^>]*>(.*?)</p>', page))
    marked = re.findall(r'<(?:input|select)[^>]* name="([^"]+)"[^>]*describedby="([^"]+)"', page)
    return {name: unescape(messages[message]) for name, message in marked}


def refused(phone, path, button, typed):
    """The page that answers, once it is seen to hold all that was typed."""
    form = phone.form(path, button)
    reply = phone.post(form.action, form.fields | typed)
    assert reply.status in (409, 422)
    again = phone.form(path, button, reply.text).fields
    for name, values in typed.items():
        values = [values] if isinstance(values, str) else values
        assert again[name][: len(values)] == values
    return reply.text


@pytest.mark.parametrize(
    ("tail", "button", "typed", "field", "message"),
    [
        ("/pay", "Pay", PAYMENT | {"amount:number": "ten"}, "amount:number", "Sum: “ten” is not"),
        ("/pay", "Pay", PAYMENT | {"amount:number": "1.5"}, "amount:number", "with no decimals"),
        ("/pay", "Pay", PAYMENT | {"amount:number": "-5"}, "amount:number", "without a minus"),
        ("/pay", "Pay", PAYMENT | {"amount:number": "0"}, "amount:number", "Enter a sum from 1"),
        ("/pay", "Pay", PAYMENT | {"amount:number": " "}, "amount:number", "cannot be left empty"),
        ("/pay", "Pay", PAYMENT | {"to:text": "Ann"}, "to:text", "To: A payment needs two"),
        ("/pay", "Pay", {"amount:number": "5"}, "to:text", "To: This cannot be left empty."),
        ("/more", "Set", {"minutes:number": "99999"}, "minutes:number", "Enter a number from 0"),
        ("/seats", "Add", {"name:text": "bob"}, "name:text", "already called"),
        (
            "/trade",
            "Offer it to Bob",
            {"give.cash:number": "9,000", "take.deeds:numbers": "39"},
            "give.cash:number",
            "That takes $9,000",
        ),
        (
            "/trade",
            "Offer it to Bob",
            {"terms[1].amount:number": "0"},
            "terms[1].amount:number",
            "Sum lent: Enter a sum from 1",
        ),
        (
            "/trade",
            "Offer it to Bob",
            {"terms[2].landings:number": "2"},
            "terms[2].squares:numbers",
            "Tick the deeds",
        ),
        (
            "/correct",
            "Preview",
            SECOND_ROW | {"reason:text": "Slip"},
            "payments[1].amount:number",
            "Sum: This cannot be left empty.",
        ),
        (
            "/deeds/1",
            "Use these from now on",
            {"rents:numbers": ["2", "10", "x", "90", "160", "250"]},
            "rents:numbers",
            "Rent, 2 houses: “x”",
        ),
    ],
)
def test_an_error_stands_by_its_field(game, banker, tail, button, typed, field, message):
    page = refused(banker, f"/g/{game.id}{tail}", button, typed)
    assert message in errors_on(page)[field]
    assert "<b>Tea" not in page
    assert game.state["version"] == 2


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"name": ["Ann", "", "ann"]}, "name", "Player 3: Two players are called ann"),
        ({"name": ["Ann", "Bank"]}, "name", "Player 2: “Bank” is reserved"),
        ({"name": ["Ann", "", "B" * 41]}, "name", "Player 3: A name can have"),
        ({"handicap.2.starting_cash": "0"}, "handicap.2.starting_cash", "Enter a sum from 1"),
        ({"options.salary:number": "lots"}, "options.salary:number", "“lots” is not a number"),
        ({"options.free_parking_seed:number": "5"}, "options.free_parking_seed:number", "pot"),
    ],
)
def test_a_new_games_error_finds_its_row(client, typed, field, message):
    page = refused(Phone(client), "/new", "Set the table", NAMES | typed)
    assert message in errors_on(page)[field]


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"placed[1].cash:number": ""}, "placed[1].cash:number"),
        ({"placed[1].release_cards:number": "3"}, "placed[1].release_cards:number"),
        ({"placed[1].in_jail:flag": "yes"}, "placed[1].position:number"),
        ({"held[3].condition:text": "mortgaged"}, "held[3].owner:text"),
        ({"held[3].owner:text": "Ann", "held[3].condition:text": "2"}, "held[3].condition:text"),
    ],
)
def test_a_position_is_not_typed_twice(client, typed, field):
    phone = Phone(client)
    position = phone.tap("/new", "Take over a game that began on paper", NAMES)
    counted = {f"placed[{x}].{cell}:number": "5" for x in (0, 1) for cell in ("cash", "position")}
    assert list(errors_on(refused(phone, position, "Take over from here", counted | typed))) == [
        field
    ]


def test_every_mistyped_number_is_marked_at_once(game, banker):
    typed = {"give.cash:number": "a", "take.cash:number": "b"}
    assert errors_on(refused(banker, f"/g/{game.id}/trade", "Offer it to Bob", typed)).keys() == {
        *typed
    }


def test_a_low_bid_and_a_blank_one_are_marked_in_their_own_forms(client):
    game = client.new_game()
    game.do("roll", "Ann", dice=[1, 2])
    game.do("decline", "Ann")
    game.do("bid", "Ann", amount=50)
    bob, banker = Phone(client, game.join("Bob").token), Phone(client, game.token)
    page = refused(bob, f"/g/{game.id}", "Bid", {"amount:number": "40"})
    assert errors_on(page)["amount:number"].startswith("Your bid: The bid stands at $50")
    page = refused(banker, f"/g/{game.id}", "Sold", {"winner:text": "Bob", "amount:number": " "})
    assert errors_on(page) == {"amount:number": "Winning bid: This cannot be left empty."}


def test_an_error_about_no_field_heads_the_form(game, banker):
    page = refused(banker, f"/g/{game.id}/trade", "Offer it to Bob", {"give.cash:number": "0"})
    assert errors_on(page) == {}
    assert re.search(r'<form[^>]*><p id="field-error-0"[^>]*>Put some cash', page)


def test_a_form_that_was_put_right_goes_through_once(game, banker):
    path = f"/g/{game.id}/pay"
    page = refused(banker, path, "Pay", PAYMENT | {"amount:number": "7o"})
    mended = banker.form(path, "Pay", page)
    for _ in range(2):
        assert banker.send(mended, {"amount:number": "70"}) == f"/g/{game.id}"
    assert game.cash == {"Ann": 1430, "Bob": 1570}


def test_joining_and_founding_a_group_keep_the_name(client):
    game, phone = client.new_game(start=False), Phone(client)
    page = refused(phone, f"/j/{game.join_code}", "Take a seat", {"name": "Pot", "colour": "teal"})
    assert "reserved" in errors_on(page)["name"]
    page = phone.post("/groups", {"name": "x" * 41}).expect(422).text
    assert "at most 40" in errors_on(page)["name"]


def test_a_form_that_names_no_page_is_found_by_its_referrer(client):
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Accept": "text/html",
        "Referer": f"http://127.0.0.1:{client.port}/",
    }
    page = client.post("/join", b"code=NOSUCH", None, headers).expect(404).text
    assert "No game has that join code" in errors_on(page)["code"]
    again = Phone(client).form("/join", "Join", page).fields
    assert (again["code"], again["sent_from"]) == (["NOSUCH"], ["/"])


def test_a_wrong_host_key_is_not_sent_back(client):
    page = Phone(client).post("/host", {"key": "not-the-key"}).expect(401).text
    assert "not-the-key" not in page


def test_a_form_too_large_to_read_keeps_its_first_refusal(game, banker):
    del banker.cookies["boardbank_host"]
    reply = banker.post(f"/host/{game.id}/recover", {"key": "x" * 70_000})
    assert reply.status == 401


def test_a_schemas_own_words_reach_no_page(game, banker):
    odd = {"type": "transfer", "from": "Ann", "to": "Bob", "amount": 1.5, "surprise": 1, "note": 3}
    page = banker.post(f"/g/{game.id}/act", {"do": json.dumps(odd), "version": 2}).expect(422).text
    assert "That cannot be used here" in page
    assert not re.search("Unknown field|Not a valid|Must be", page)


@pytest.mark.parametrize(
    ("tail", "button", "typed"),
    [
        ("/history", "Show", {"min_amount": "ten", "max_amount": "1.5"}),
        ("/paper", "Count again", {"of_each": "many"}),
    ],
)
def test_a_search_keeps_its_page(game, banker, tail, button, typed):
    path = f"/g/{game.id}{tail}"
    page = banker.get(f"{path}?{urlencode(typed)}").expect(422).text
    assert errors_on(page).keys() == typed.keys()
    assert all(banker.form(path, button, page).fields[x] == [typed[x]] for x in typed)


def test_another_sum_for_a_what_if_keeps_its_page(game, banker):
    game.do("transfer", **{"from": "Ann", "to": "Bob", "amount": 5})
    path = f"/g/{game.id}/actions/3/what-if"
    query = urlencode(banker.form(path, "Show").fields | {"amount:number": "0"}, doseq=True)
    assert "Another sum: " in errors_on(banker.get(f"{path}?{query}").text)["amount:number"]


def test_a_counted_sum_is_marked(game, banker):
    page = banker.get(f"/g/{game.id}/disagree?cash=Ann").text
    form = banker.form(f"/g/{game.id}/disagree", "Preview", page)
    query = urlencode(form.fields | {"should_be": "1500"}, doseq=True)
    assert "already has $1,500" in errors_on(banker.get(f"{form.action}?{query}").text)["should_be"]


def test_at_least_0_finds_every_payment(game, banker):
    game.do("transfer", **{"from": "Ann", "to": "Bob", "amount": 5})
    assert (
        "Ann paid Bob $5" in banker.read(f"/g/{game.id}/history?min_amount=0").split('"found"')[1]
    )
    assert "Nothing in the record matches" in banker.read(f"/g/{game.id}/history?max_amount=0")
