"""A deed that changes while an offer for it is being written, or waits for its answer."""

from pathlib import Path

import pytest

from tests.support.client import API, HOST_KEY, RemoteGame
from tests.support.phone import Phone
from tests.support.table import BALTIC, BOARDWALK

STORED = Path(__file__).parents[1] / "stored" / "offer-accepted-after-a-mortgage.jsonl"
TYPED = {"give.cash:number": "400", "take.deeds:numbers": str(BOARDWALK)}


@pytest.fixture
def game(client):
    deeds = [{"square": square, "owner": "Bob"} for square in (BALTIC, BOARDWALK)]
    return client.new_game(setup={"deeds": deeds})


@pytest.mark.parametrize(("mortgaged", "status"), [(BOARDWALK, 412), (BALTIC, 303)])
def test_an_offer_goes_out_only_for_the_deeds_that_its_form_showed(client, game, mortgaged, status):
    ann = Phone(client, game.join("Ann").token)
    form = ann.form(f"/g/{game.id}/trade?to=Bob", "Offer it to Bob")
    game.do("mortgage", "Bob", square=mortgaged)
    ann.post(form.action, form.fields | TYPED).expect(status)


def test_both_players_are_told_why_an_offer_no_longer_holds(client, game):
    ann, bob = (Phone(client, game.join(name).token) for name in ("Ann", "Bob"))
    ann.tap(f"/g/{game.id}/trade?to=Bob", "Offer it to Bob", TYPED)
    accepting = bob.form(f"/g/{game.id}", "Accept Gives $400, gets $400")
    game.do("mortgage", "Bob", square=BOARDWALK)
    bob.post(accepting.action, accepting.fields).expect(409)
    for phone in (ann, bob):
        page = phone.read(f"/g/{game.id}")
        assert "Boardwalk have changed since this offer" in page
        assert "pays the bank" not in page


def test_such_a_trade_that_the_first_release_took_stands_and_passes_the_audit(client):
    made = client.post(f"{API}/games/import", STORED.read_bytes(), HOST_KEY).expect(201).json
    game = RemoteGame(client, made["id"], made["banker_token"])
    assert game.cash == {"Ann": 1080, "Bob": 2100}
    audit = game.get("/audit").json
    assert audit["ok"]
    assert audit["findings"] == []
