"""The curtain: no page of a game in play shows anybody else's cash."""

import pytest

from tests.support.phone import Phone

CASH = {"Ann": 1111, "Bob": 2345, "Cat": 4567}
TAILS = (
    *("", "/board", "/paper", "/report", "/replay/2", "/trade?to=Bob", "/trade?to=Bob&with=Cat"),
    *("/deeds?player=Bob", "/statement?account=bank", "/pay", "/more", "/seats", "/correct"),
    *("/groups/1?player=Bob", "/squares/0", "/history"),
    '/actions/4/what-if?do={"type":"nothing"}',
    '/confirm?do={"type":"undo"}',
)


@pytest.fixture
def game(client):
    """Each sum has changed since the opening, which the record shows to all."""
    players = [{"name": name, "cash": cash + 7} for name, cash in CASH.items()]
    game = client.new_game(
        players=list(CASH), setup={"players": players}, options={"hide_cash": True}
    )
    for name in CASH:
        game.do("transfer", **{"from": name, "to": "bank", "amount": 7})
    return game


def shown(phone, game, tail):
    page = phone.get(f"/g/{game.id}{tail}").text
    return {name for name, cash in CASH.items() if f"{cash:,}" in page}


def test_a_phone_shows_its_own_cash_and_no_other(client, game):
    ann = Phone(client, game.join("Ann").token)
    assert [tail for tail in TAILS if shown(ann, game, tail) - {"Ann"}] == []
    assert (shown(ann, game, ""), shown(ann, game, "/board")) == ({"Ann"}, set())
    assert shown(ann, game, "/statement?account=Bob&peek=yes") == set()
    assert "a curtain and not a lock" in ann.read(f"/g/{game.id}/report")


def test_the_banker_sees_none_without_asking(client, game):
    banker = Phone(client, game.token)
    assert [tail for tail in (*TAILS, "/statement?account=Bob") if shown(banker, game, tail)] == []
    assert shown(banker, game, "/statement?account=Bob&peek=yes") == {"Bob"}
    assert shown(banker, game, "/paper?peek=yes") == set(CASH)


def test_asking_for_too_much_does_not_tell_how_much_there_is(client, game):
    ann = Phone(client, game.join("Ann").token)
    form = ann.form(f"/g/{game.id}/trade?to=Bob", "Offer it to Bob")
    refusal = ann.post(form.action, form.fields | {"take.cash:number": "9000"}).expect(409).text
    assert "more than Bob has" in refusal
    assert "2,345" not in refusal


def test_the_curtain_rises_at_the_end(client, game):
    ann = Phone(client, game.join("Ann").token)
    game.do("end")
    assert shown(ann, game, "") == shown(ann, game, "/report") == set(CASH)
