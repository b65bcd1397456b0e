"""The page on which the banker changes the rules in the middle of a game."""

import json

import pytest

from tests.support.phone import Phone


@pytest.mark.parametrize("pot", [0, 300])
def test_closing_the_pot_asks_first_if_it_holds_money(client, pot):
    game = client.new_game(options={"free_parking_pot": True}, setup={"pot": pot})
    banker = Phone(client, game.token)
    closing = {"type": "change_rules", "options": {"free_parking_pot": False}}
    fields = {"do": json.dumps(closing), "version": game.state["version"]}
    onward = banker.post(f"/g/{game.id}/act", fields).expect(303).headers["Location"]
    if pot:
        assert "The bank took $300 from the pot" in banker.read(onward)
        assert game.state["bank"]["pot"] == pot
        onward = banker.tap(onward, "Yes, enter this")
    assert (onward, game.state["bank"]["pot"], game.state["version"]) == (f"/g/{game.id}", 0, 3)


def test_the_salary_says_who_keeps_their_own(client):
    game = client.new_game(start=False)
    game.do("set_handicap", name="Bob", salary=300)
    game.do("start", first="Ann")
    page = Phone(client, game.token).read(f"/g/{game.id}/rules?change=yes")
    assert "Bob keeps their own: $300" in page.split('id="salary"')[1].split("</li>")[0]
    assert "Ann keeps" not in page
