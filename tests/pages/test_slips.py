"""Setting up a game takes no slip in silence."""

import pytest

from tests.support.client import RemoteGame
from tests.support.phone import Phone

NAMES = {"name": ["Ann", "Bob"], "colour": ["red", "blue"]}
CASH = "options.starting_cash:number"


@pytest.fixture
def phone(client):
    return Phone(client)


def game_at(phone, path):
    return RemoteGame(phone.client, path.split("/")[2], phone.token)


@pytest.mark.parametrize("switch", ["starting_cash", "salary", "jail_fine", "double_one_bonus"])
def test_a_sum_is_kept_only_for_a_board_of_its_scale(phone, switch):
    field = f"options.{switch}:number"
    phone.tap("/new", "Set the table", NAMES | {field: "2000", "options.no_auctions:flag": "yes"})
    for board, kept in (("", "2000"), ("classic-uk", "2000"), ("superpoly", "")):
        fields = phone.form(f"/new?edition={board}", "Set the table").fields
        assert (fields[field], fields["options.no_auctions:flag"]) == ([kept], ["yes"])
    changed = phone.tap("/new", "Set the table", NAMES | {"edition:text": "superpoly"})
    assert "Are these sums meant for Superpoly?" in phone.read(changed)


@pytest.mark.parametrize(
    ("answer", "cash"), [("No, use the board's own sums", 300_000), ("Yes, use these sums", 2000)]
)
def test_without_a_script_sums_that_may_be_another_boards_are_asked_about(phone, answer, cash):
    typed = NAMES | {CASH: "2000", "edition:text": "superpoly"}
    question = phone.tap("/new", "Set the table", typed)
    assert "€2,000" in phone.read(question)
    assert game_at(phone, phone.tap(question, answer)).cash["Ann"] == cash


@pytest.mark.parametrize(
    ("blank", "said"),
    [
        ("placed[1].position:number", "which square Bob stands on"),
        ("placed[0].cash:number", "how much cash Ann has"),
        ("setup.pot:number", "how much is in the pot"),
    ],
)
def test_a_blank_on_the_take_over_form_is_refused(phone, blank, said):
    choices = NAMES | {"options.free_parking_pot:flag": "yes"}
    path = phone.tap("/new", "Take over a game that began on paper", choices)
    form = phone.form(path, "Take over from here")
    typed = {"placed[0].in_jail:flag": "yes", "placed[1].position:number": "0"}
    typed |= dict.fromkeys(
        ("placed[0].cash:number", "placed[1].cash:number", "setup.pot:number"), "0"
    )
    assert said in phone.post(form.action, form.fields | typed | {blank: ""}).expect(422).text
    players = game_at(phone, phone.send(form, typed)).state["players"]
    assert [player["position"] for player in players] == [10, 0]


def test_no_token_is_put_on_a_square_that_nobody_chose(client):
    game = client.new_game(mode="bank")
    phone = Phone(client, game.token)
    form = phone.form(f"/g/{game.id}/tokens", "Enter every throw")
    typed = {"next:text": "Ann", "positions.Ann:number": "5"}
    phone.post(form.action, form.fields | typed).expect(422)
    phone.send(form, typed | {"positions.Bob:number": "0"})
    assert game.state["mode"] == "full"
