"""What the redrawn screens say, read without scripts."""

import re

import pytest

from tests.support.phone import Phone
from tests.support.terms import loan

BROWNS = [{"square": square, "owner": "Ann"} for square in (1, 3)]


def read(holder, tail="", part=None):
    """The page's words, or those from the element with this id on, up to the next live one."""
    page = Phone(holder.client, holder.token).read(f"/g/{holder.id}{tail}")
    if part:
        page = re.search(rf'id="{part}"[^>]*>(.*?)(<[^<]* data-live|$)', page, re.S)[1]
    return " ".join(re.sub(r"<[^>]*>", " ", page).split())


def test_a_waiting_phone_has_its_cash_its_last_change_its_deeds_and_what_lies_ahead(client):
    deeds = [*BROWNS, {"square": 8, "owner": "Bob"}]
    game = client.new_game(setup={"deeds": deeds}, options={"side_deals": True})
    game.do("trade", "Ann", to="Bob", terms=[loan("Bob", "Ann", 100, 150)])
    game.do("roll", "Ann", dice=[1, 3])
    ann = game.join("Ann")
    assert read(ann, part="purse").startswith("Ann $1,400 Net worth $1,370 Income Tax −$200")
    assert read(ann, part="players").startswith("Bob $1,400 In the lead, Net worth $1,650")
    belongings = read(ann, part="belongings")
    assert "Mediterranean Avenue Baltic Avenue Ann has $150 to pay back to Bob" in belongings
    ahead = read(ann, part="within-a-throw")
    assert ahead.startswith(
        "Standing on Income Tax Within a throw: 2 For sale $100 Oriental Avenue 3 Chance"
    )
    assert "4 Bob −$6 Vermont Avenue" in ahead


def test_the_last_change_goes_back_with_an_undo(client):
    game = client.new_game()
    for amount in (5, 7):
        game.do("transfer", **{"from": "Bob", "to": "Ann", "amount": amount})
    game.do("undo")
    assert "+$5" in read(game.join("Ann"), part="purse")


def test_behind_the_curtain_nobody_elses_worth_shows_and_nobody_leads(client):
    game = client.new_game(setup={"deeds": BROWNS}, options={"hide_cash": True})
    for holder, tail in ((game.join("Bob"), ""), (game, ""), (game, "/board")):
        page = Phone(client, holder.token).read(f"/g/{game.id}{tail}")
        assert [shown for shown in ("1,620", "In the lead", "share-of-most") if shown in page] == []


def test_people_are_told_the_round_and_programs_the_number(client):
    game = client.new_game()
    game.do("roll", "Ann", dice=[1, 3])
    game.do("roll", "Bob", dice=[1, 3])
    game.do("roll", "Ann", dice=[2, 4])
    game.do("challenge", "Bob", action=5, note="No")
    game.do("undo")
    for tail in (
        "",
        "/history",
        "/statement?account=Ann",
        "/audit",
        "/report",
        "/replay/6",
        "/paper",
    ):
        assert not re.search(r"[Aa]ction \d", read(game, tail)), tail
    assert re.search(
        r"Round 2 \d.* at [\d:]+ [AP]M in round 2: “No”.* Round 1 \d", read(game, "/history")
    )
    sentences = game.get("/history").text
    assert "Bob challenged action 5" in sentences
    assert "Action 6 was taken back" in sentences


def test_just_the_bank_heads_its_history_by_the_time(client):
    game = client.new_game(mode="bank")
    game.do("salary", "Ann")
    history = read(game, "/history", "found")
    assert re.match(r"[\d:]+ [AP]M", history)
    assert "Round" not in history


def test_the_overview_says_who_has_a_group_and_who_needs_which_street(client):
    oranges = [{"square": square, "owner": "Bob"} for square in (16, 18)]
    overview = read(client.new_game(setup={"deeds": BROWNS + oranges}), "/deeds")
    assert "Brown Ann has them all" in overview
    assert "Orange Bob needs New York Avenue" in overview
    assert "Pink St. Charles Place For sale $140" in overview


@pytest.mark.parametrize("first", [{}, {"buildings": 1}, {"mortgaged": True}])
def test_every_card_has_its_buttons_in_the_same_places(client, first):
    game = client.new_game(setup={"deeds": [BROWNS[0] | first, BROWNS[1]]})
    page = read(game, "/groups/1")
    labels = re.findall(r"\b(Build|Sell|Mortgage|Lift)\b(?! a round| all| value)", page)
    on_the_cards = [label.replace("Lift", "Mortgage") for label in labels[-6:]]
    assert on_the_cards == ["Build", "Sell", "Mortgage"] * 2


def test_a_seat_has_no_buttons_on_anothers_deeds(client):
    game = client.new_game(setup={"deeds": BROWNS})
    assert not re.search(r"Build|Mortgage(?! value)", read(game.join("Bob"), "/groups/1", "deeds"))


def test_a_square_of_the_board_leads_to_its_card_and_back(client):
    game = client.new_game(setup={"deeds": BROWNS})
    phone = Phone(client, game.token)
    card = phone.get(f"/g/{game.id}/board?square=3").expect(303).headers["Location"]
    assert f'href="/g/{game.id}/board" data-closes' in phone.read(card)
    assert "Owner Ann" in read(game, "/squares/3")
    assert phone.get(f"/g/{game.id}/squares/40").status == 422


def test_the_pot_has_a_statement_for_as_long_as_it_has_a_record(client):
    game = client.new_game(options={"free_parking_pot": True})
    game.do("roll", "Ann", dice=[1, 3])
    game.do("change_rules", options={"free_parking_pot": False})
    assert read(game, "/statement?account=Ann", "accounts") == "Ann Bob Bank Pot"
    assert "Ann put $200 into the pot" in read(game, "/statement?account=pot")
    assert read(client.new_game(), "/statement", "accounts") == "Ann Bob Bank"


def test_the_podium_has_the_bankrupt_in_the_order_of_their_leaving_and_labels_its_sums(client):
    game = client.new_game(players=["Ann", "Bob", "Cat", "Dan"])
    for name in ("Cat", "Ann"):
        game.do("resign", name)
    game.do("transfer", **{"from": "Bob", "to": "Dan", "amount": 5})
    game.do("end")
    assert read(game, part="step").startswith(
        "Dan won the game Dan 1 $1,505 Bob 2 $1,495 Ann 3 Out 4 Cat Out The sums are net worth"
    )


def test_a_bid_is_raised_by_one_tap_and_not_by_its_own_bidder_or_beyond_the_cash(client):
    game = client.new_game(setup={"players": [{"name": "Bob", "cash": 40}]})
    game.do("roll", "Ann", dice=[1, 2])
    game.do("decline", "Ann")
    game.do("bid", "Ann", amount=20)
    bob = game.join("Bob")
    assert read(bob, part="raises").startswith("$30 Your bid")
    Phone(client, bob.token).tap(f"/g/{game.id}", "$30")
    assert read(bob, part="standing-bid") == "Bob bids $30"
    assert read(bob, part="raises").startswith("Your bid")


def test_a_raise_counts_once_however_often_and_from_whichever_phone_it_comes(client):
    game = client.new_game(players=["Ann", "Bob", "Cat"])
    game.do("roll", "Ann", dice=[1, 2])
    game.do("decline", "Ann")
    bob, cat = (Phone(client, game.join(name).token) for name in ("Bob", "Cat"))
    first, late = (phone.form(f"/g/{game.id}", "$50") for phone in (bob, cat))
    assert bob.send(first) == bob.send(first)
    assert cat.post(late.action, late.fields).status == 409
    assert read(game, part="standing-bid") == "Bob bids $50"
    game.do("undo")
    bob.post(first.action, first.fields)
    assert read(game, part="standing-bid") == "No bid yet."


def test_a_banker_who_stands_in_is_told_where_the_player_stands(client):
    game = client.new_game(setup={"players": [{"name": "Ann", "position": 24}]})
    game.join("Ann")
    assert "Enter it for Ann Standing on Illinois Avenue" in read(game, part="step")


@pytest.mark.parametrize(
    ("rules", "warning"),
    [("official", "Without a double, pay $50."), ("superpoly", "Any throw costs $50.")],
)
def test_the_last_throw_in_jail_warns_of_the_fine_and_its_line_names_it(client, rules, warning):
    prisoner = {"name": "Ann", "in_jail": True, "jail_throws": 2}
    game = client.new_game(rules=rules, setup={"players": [prisoner]})
    assert warning in read(game, part="step")
    game.do("roll", "Ann", dice=[1, 3])
    assert "Ann Virginia Avenue Jail fine −$50" in read(game, part="feed")


def test_after_two_doubles_the_pad_and_the_line_say_jail(client):
    game = client.new_game(setup={"players": [{"name": "Ann", "position": 38}]})
    game.do("roll", "Ann", dice=[1, 1])
    game.do("roll", "Ann", dice=[5, 5])
    step = read(game, part="step")
    assert "A third double means jail. 2 To jail 3 For sale $140 States Avenue" in step
    assert "12 To jail" in step
    game.do("roll", "Ann", dice=[2, 2])
    assert "Ann To jail" in read(game, part="feed")


def test_a_round_that_is_too_dear_names_its_own_price_and_cards_have_their_small_print(client):
    game = client.new_game(setup={"deeds": BROWNS, "players": [{"name": "Ann", "cash": 60}]})
    group = read(game, "/groups/1")
    assert "That takes $100, and Ann has $60" in group
    for page in (group, read(game, "/squares/1")):
        assert "Price $60 Price of a house $50 Mortgage value $30" in page


def test_another_card_is_no_longer_offered_once_the_card_is_entered(client):
    game = client.new_game()
    game.do("roll", "Ann", dice=[3, 4])
    assert "Enter this card" in read(game, "/card?player=Ann")
    game.do("card", "Ann", card="speeding")
    assert read(game, "/card?player=Ann", "cards").startswith("Ann has no card to draw now. Back")
    assert "Enter this card" not in read(game, "/card?player=Ann")


def test_a_small_payment_is_no_key_moment(client):
    game = client.new_game()
    game.do("transfer", **{"from": "Ann", "to": "bank", "amount": 200})
    game.do("transfer", **{"from": "Bob", "to": "bank", "amount": 201})
    moments = read(game, "/replay/1", "key-moments")
    assert "Next key moment › Bob paid the bank $201: free payment" in moments


def test_the_code_to_join_is_folded_once_everybody_has_a_phone(client):
    game = client.new_game()

    def is_folded():
        return "joining-fold" in Phone(client, game.token).read(f"/g/{game.id}/board")

    game.join("Ann")
    assert not is_folded()
    game.join("Bob")
    assert is_folded()
    game.do("pause")
    assert not is_folded()
