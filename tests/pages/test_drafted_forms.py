"""The correction's form carries all of a draft, and the what-if says what a draft cannot do."""

import json
from urllib.parse import quote

from tests.support.phone import Phone

BALTIC = {"deeds": [{"square": 3, "owner": "Bob"}, {"square": 5, "owner": "Bob"}]}


def instead(*dice):
    return "do=" + quote(json.dumps({"type": "roll", "player": "Ann", "dice": dice}))


def corrected(game, *dice):
    phone = Phone(game.client, game.token)
    form = f"/g/{game.id}/correct?action=3&{instead(*dice)}"
    phone.tap(phone.tap(form, "Preview", {"reason:text": "Misread"}), "Yes, rule so")
    assert game.get("/audit").json["findings"] == []
    return game.state


def what_if_page(game, *dice):
    return Phone(game.client, game.token).read(f"/g/{game.id}/actions/3/what-if?{instead(*dice)}")


def test_the_form_moves_an_open_claim(client):
    game = client.new_game(options={"rent_must_be_claimed": True}, setup=BALTIC)
    game.do("roll", "Ann", dice=[1, 2])
    assert [claim["square"] for claim in corrected(game, 1, 4)["claims"]] == [5]


def test_the_form_offers_the_purchase_and_keeps_the_double(client):
    game = client.new_game(setup=BALTIC)
    game.do("roll", "Ann", dice=[1, 2])
    assert corrected(game, 3, 3)["awaiting"] == {"what": "buy", "player": "Ann", "square": 6}
    game.do("buy", "Ann")
    assert game.state["awaiting"] == {"what": "roll", "player": "Ann"}


def test_the_form_counts_a_throw_in_jail(client):
    game = client.new_game(setup={"players": [{"name": "Ann", "position": 10, "in_jail": True}]})
    game.do("roll", "Ann", dice=[5, 5])
    assert corrected(game, 5, 4)["players"][0]["jail_throws"] == 1


def test_the_what_if_says_what_else_is_taken_back_and_what_needs_a_rewind(client):
    game = client.new_game(options={"rent_must_be_claimed": True}, setup=BALTIC)
    game.do("roll", "Ann", dice=[1, 2])
    game.do("claim_rent", "Bob")
    game.do("roll", "Bob", dice=[4, 6])
    page = what_if_page(game, 2, 4)
    assert "also takes back what only followed from it" in page
    assert "For that, undo or rewind." in page


def test_the_what_if_offers_no_correction_of_a_rent_that_made_a_bankrupt(client):
    setup = BALTIC | {"players": [{"name": "Ann", "cash": 1}]}
    game = client.new_game(players=["Ann", "Bob", "Cat"], setup=setup)
    game.do("roll", "Ann", dice=[1, 2])
    game.do("bankrupt", "Ann")
    page = what_if_page(game, 4, 6)
    assert "Undo or rewind instead." in page
    assert "Correct it like this" not in page
