"""Catching up, the small forms and going back, on a phone with no scripts."""

import json
import re
from html import unescape
from urllib.parse import urlencode, urlsplit

import pytest

from domain.limits import MAX_STOPS
from tests.support.phone import Phone

BOBS = {"deeds": [{"square": square, "owner": "Bob"} for square in (1, 3, 5)]}


class Banker(Phone):
    def __init__(self, game):
        super().__init__(game.client, game.token)
        self.home = f"/g/{game.id}"

    def at(self, tail, **arguments):
        return f"{self.home}{tail}?{urlencode(arguments)}"

    def link(self, path, text):
        links = re.findall(r'<a [^>]*href="([^"]+)"[^>]*>(.*?)</a>', self.get(path).text, re.S)
        return unescape(next(href for href, inside in links if text in unescape(inside))).split(
            "#"
        )[0]

    def ask(self, path, button, typed=None):
        """Send a form that only asks, and say where it leads."""
        form = self.form(path, button)
        query = urlencode(form.fields | (typed or {}), doseq=True)
        address = f"{urlsplit(form.action).path}?{query}"
        return self.get(address).headers.get("Location", address)


@pytest.fixture
def game(client):
    return client.new_game(setup=BOBS)


@pytest.fixture
def banker(game):
    return Banker(game)


def test_each_proposal_is_changed_by_one_link(game, banker):
    draft = banker.link(banker.at("/ahead"), "Oriental")
    for text in ("Did not buy", "Add the salary", "Vermont"):
        draft = banker.link(draft, text)
    banker.tap(draft, "Enter 2 stops Ann to throw")
    assert game.cash == {"Ann": 1700, "Bob": 1400}


def test_a_draft_that_was_entered_is_not_offered_again_until_it_is_undone(game, banker):
    draft = banker.link(banker.at("/ahead"), "Baltic")
    form = banker.form(draft, "Enter 1 stop Bob to throw")
    assert banker.send(form) == banker.send(form) == banker.home
    assert game.cash["Ann"] == 1492
    assert "All of these stops are in the ledger now" in banker.read(draft)
    game.do("undo")
    assert "Enter 1 stop" in banker.read(draft)


def test_a_throw_entered_meanwhile_is_not_caught_up_on_as_well(game, banker):
    draft = banker.link(banker.link(banker.at("/ahead"), "Baltic"), "Income Tax")
    stale = banker.form(draft, "Enter 2 stops Ann to throw")
    game.join("Ann").do("roll", dice=[1, 2])
    assert "/confirm" in banker.send(stale)
    banker.tap(banker.link(draft, "Go on with the 1 stop"), "Enter 1 stop Ann to throw")
    assert game.cash == {"Ann": 1492, "Bob": 1308}


def test_other_business_leaves_a_draft_alone(game, banker):
    draft = banker.link(banker.at("/ahead"), "Baltic")
    game.do("mortgage", "Bob", square=3)
    banker.tap(draft, "Enter 1 stop Bob to throw")
    assert game.cash["Ann"] == 1500


def test_what_is_awaited_is_answered_on_the_same_page(game, banker):
    game.do("roll", "Ann", dice=[2, 4])
    assert "Where did Bob stop?" in banker.read(banker.tap(banker.at("/ahead"), "Buy −$100"))


def test_with_just_the_bank_it_says_what_to_do(client):
    banker = Banker(client.new_game(mode="bank"))
    assert "no throws to catch up on" in banker.read(banker.at("/ahead"))
    assert "We got ahead" not in banker.read(banker.home) + banker.read(banker.at("/disagree"))


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ({"stops": "7-3"}, 422, "cannot be read"),
        ({"stops": "0-3-total.99"}, 422, "cannot be read"),
        ({"stops": "~".join(["0-10"] * (MAX_STOPS + 1))}, 422, f"at most {MAX_STOPS} stops"),
        ({"stops": "~".join(["0-10"] * MAX_STOPS)}, 200, f"at most {MAX_STOPS} stops"),
        ({"stops": "0-77"}, 200, "77"),
        ({"turn": "Zed"}, 200, "Zed"),
        ({"stops": "0-3", "opened": "-5"}, 200, "Enter 1 stop"),
    ],
)
def test_a_bad_draft_is_told_why(banker, arguments, status, words):
    assert words in banker.get(banker.at("/ahead", **arguments)).expect(status).text


@pytest.mark.parametrize("tail", ["/ahead", "/disagree"])
def test_only_the_banker_gets_there(game, tail):
    seat = Banker(game.join("Ann"))
    assert "We got ahead" not in seat.read(seat.home)
    seat.get(seat.at(tail)).expect(403)


@pytest.mark.parametrize(
    ("typed", "cash"),
    [
        ({"should_be": "1,400"}, {"Ann": 1400, "Bob": 1500}),
        ({"should_be": "1550", "other": "Bob"}, {"Ann": 1550, "Bob": 1450}),
    ],
)
def test_a_sum_is_typed_as_it_should_be(game, banker, typed, cash):
    form = banker.link(banker.at("/disagree"), "$1,500")
    banker.tap(banker.ask(form, "Preview", typed), "Yes, rule so")
    assert game.cash == cash
    assert "The ledger already has" in banker.read(banker.ask(form, "Preview", typed))


def test_a_debtors_sum_is_put_right_at_once(game, banker):
    game.do("transfer", **{"from": "Ann", "to": "Bob", "amount": 2000})
    preview = banker.ask(banker.at("/disagree", cash="Ann"), "Preview", {"should_be": "1400"})
    banker.tap(preview, "Yes, rule so")
    assert (game.cash["Ann"], len(game.state["debts"])) == (1400, 1)
    preview = banker.ask(banker.at("/disagree", debts=""), "Forgive this debt: Ann owes Bob $2,000")
    banker.tap(preview, "Yes, rule so")
    assert game.state["debts"] == []


def test_a_refusal_and_the_way_back_from_the_preview_keep_what_was_typed(game, banker):
    form = banker.link(banker.at("/disagree"), "Baltic")
    typed = {"deeds[0].buildings:number": "2", "reason:text": "<b>Two</b>"}
    refused = banker.ask(form, "Preview", typed)
    assert "more than one building ahead" in banker.read(refused)
    preview = banker.ask(refused, "Preview", {"deeds[1].buildings:number": "2"})
    assert banker.ask(banker.link(preview, "No, go back"), "Preview").startswith(
        preview.split("&")[0]
    )
    assert "<b>Two" not in banker.get(preview).text
    banker.tap(preview, "Yes, rule so")
    assert [deed["buildings"] for deed in game.state["deeds"][:2]] == [2, 2]


@pytest.mark.parametrize(
    ("button", "told"),
    [
        ("Free Parking", {"position": 20}),
        ("Is in jail", {"in_jail": True}),
        ("Has one more release card", {"release_cards": 1}),
    ],
)
def test_a_token_is_put_right_in_one_tap(game, banker, button, told):
    banker.tap(banker.ask(banker.at("/disagree", token="Ann"), button), "Yes, rule so")
    assert told.items() <= game.state["players"][0].items()


def test_so_is_the_turn(game, banker):
    form = banker.link(banker.at("/disagree"), "It is not Ann's turn")
    banker.tap(banker.ask(form, "Bob"), "Yes, rule so")
    assert game.state["awaiting"] == {"what": "roll", "player": "Bob"}


def what_if(banker, *dice):
    instead = {"type": "roll", "player": "Ann", "dice": dice} if dice else {"type": "nothing"}
    return banker.at("/actions/3/what-if", do=json.dumps(instead))


def test_a_stale_link_to_a_draft_opens_no_empty_form(game, banker):
    game.do("roll", "Ann", dice=[1, 2])
    form = banker.link(what_if(banker, 1, 3), "Correct it like this")
    banker.tap(banker.tap(form, "Preview"), "Yes, rule so")
    page = banker.read(banker.get(form).expect(303).headers["Location"])
    assert "nothing to make up" in page
    assert "Correct it like this" not in page


def test_going_back_counts_once_and_drops_a_throw_that_never_happened(game, banker):
    game.do("roll", "Ann", dice=[1, 2])
    game.do("roll", "Bob", dice=[4, 6])
    asking = banker.tap(what_if(banker), "Go back and enter them again")
    assert game.state["version"] == 4
    form = banker.form(asking, "Yes, take these back")
    question = banker.send(form)
    assert banker.send(form) == question
    banker.tap(question, "Yes, enter this")
    assert banker.get(what_if(banker)).headers["Location"] == f"{banker.home}/actions/3"
    banker.tap(banker.home, "Ann threw 4 and 6, and landed on Jail / Just Visiting.")
    assert (game.cash["Ann"], game.state["version"]) == (1500, 7)


def test_changes_are_listed_beyond_a_purchase_that_nobody_answered(banker, game):
    game.do("roll", "Ann", dice=[2, 4])
    game.do("buy", "Ann")
    game.do("roll", "Bob", dice=[1, 5])
    page = banker.read(what_if(banker, 3, 5))
    changed = page.split('id="changed"')[1].split("</ol>")[0]
    assert "Bob paid Ann $6" in changed
    assert "That is if nobody bought or drew anything else" in page


def test_a_sum_that_was_counted_before_a_payment_does_not_take_it_back(game, banker):
    form = banker.form(banker.at("/disagree", cash="Ann"), "Preview")
    game.do("transfer", **{"from": "Bob", "to": "Ann", "amount": 300})
    sent = banker.at("/disagree") + urlencode(form.fields | {"should_be": "1400"}, doseq=True)
    assert "That sum has changed" in banker.read(sent)
    banker.tap(banker.ask(sent, "Preview", {"should_be": "1700"}), "Yes, rule so")
    assert game.cash["Ann"] == 1700


@pytest.mark.parametrize(
    ("taps", "position"),
    [
        (("Chance", "To jail"), (10, True)),
        (("Chance", "The card moved Ann", "Free Parking"), (20, False)),
        (("Free Parking", "Ann", "Just Visiting", "To jail"), (10, True)),
    ],
)
def test_a_card_moves_whoever_drew_it_and_jail_pays_no_salary(game, banker, taps, position):
    draft = banker.at("/ahead")
    for text in taps:
        draft = banker.link(draft, text) if text != "Ann" else f"{draft}&mover=Ann"
    entering = re.search(r"Enter \d stops", banker.read(draft))[0]
    banker.tap(draft, f"{entering} Bob to throw")
    ann, bob = game.state["players"]
    assert ((ann["position"], ann["in_jail"]), ann["cash"], bob["position"]) == (position, 1500, 0)


def test_no_stop_is_offered_after_the_last_round(game, banker):
    game.do("call_time")
    page = banker.read(banker.at("/ahead", stops="0-10~1-10", opened=3))
    assert "The game ends" in page
    assert 'class="picker' not in page


def test_with_second_approval_going_back_is_a_ruling(client):
    game = client.new_game(setup=BOBS, options={"second_approval": True})
    banker, bob = Banker(game), game.join("Bob")
    game.do("roll", "Ann", dice=[1, 2])
    game.do("roll", "Bob", dice=[4, 6])
    page = banker.tap(what_if(banker, 4, 6), "Challenge", {"player:text": "Ann"})
    assert (
        banker.tap(banker.tap(page, "Go back and enter them again"), "Yes, rule so") == banker.home
    )
    assert game.cash["Ann"] == 1492
    bob.do("approve_ruling")
    game.do("roll", "Ann", dice=[4, 6])
    Banker(bob).tap(banker.home, "Bob threw 4 and 6, and landed on Jail / Just Visiting.")
    assert [player["position"] for player in game.state["players"]] == [10, 10]


def test_hidden_cash_stays_hidden(client):
    game = client.new_game(setup=BOBS, options={"hide_cash": True, "starting_cash": 7777})
    banker = Banker(game)
    game.do("roll", "Ann", dice=[1, 2])
    cash = banker.at("/disagree", cash="Ann")
    pages = [banker.at("/disagree"), cash, banker.ask(cash, "Preview", {"should_be": "7700"})]
    pages += [what_if(banker, 1, 3), banker.at("/ahead", stops="1-6")]
    assert [page for page in pages if re.search(r"\$7,\d{3}", banker.read(page))] == []


def test_a_throw_to_another_square_stands_for_the_stop_until_it_is_undone(game, banker):
    draft = banker.link(banker.link(banker.at("/ahead"), "Baltic"), "Oriental")
    game.join("Ann").do("roll", dice=[1, 3])
    assert "You had Ann stop on Baltic Avenue" in banker.read(draft)
    assert "stops=1-6&" in banker.link(draft, "Go on with the 1 stop")
    back = banker.tap(draft, "Undo: Ann threw 1 and 3, and landed on Income Tax")
    banker.tap(back, "Enter 2 stops Ann to throw")
    assert game.cash == {"Ann": 1492, "Bob": 1408}


@pytest.mark.parametrize("stops", ["0-7~0-0~1-5~0-3", "0-0~1-5~0-3"])
def test_a_throw_and_its_card_stand_for_no_later_stop(game, banker, stops):
    game.do("roll", "Ann", dice=[3, 4])
    game.do("card", "Ann", card="advance-0")
    assert "stops=1-5~0-3&" in banker.link(banker.at("/ahead", stops=stops, opened=2), "Go on with")


def test_a_move_chosen_after_its_throw_stands_for_the_stop(client):
    lapped = {"players": [{"name": "Ann", "passed_go": True}]}
    game = client.new_game(options={"speed_die": True}, setup=lapped)
    game.do("roll", "Ann", dice=[4, 6], speed="bus")
    game.do("move", "Ann", square=10)
    banker = Banker(game)
    draft = banker.at("/ahead", stops="0-3~1-6", opened=2)
    assert "stops=1-6&" in banker.link(draft, "Go on with")


def test_a_move_held_up_by_the_fine_stands_for_the_stop(client):
    jailed = {"name": "Ann", "in_jail": True, "jail_throws": 2, "cash": 0}
    game = client.new_game(setup={"players": [jailed], "deeds": [{"square": 39, "owner": "Ann"}]})
    game.do("roll", "Ann", dice=[4, 6])
    game.do("mortgage", "Ann", square=39)
    assert game.state["players"][0]["position"] == 20
    banker = Banker(game)
    draft = banker.at("/ahead", stops="0-19~1-6", opened=2)
    assert "stops=1-6&" in banker.link(draft, "Go on with")


def test_a_token_put_right_after_a_throw_in_jail_stands_for_no_other_stop(client):
    game = client.new_game(setup={"players": [{"name": "Ann", "in_jail": True}]})
    game.do("roll", "Ann", dice=[4, 6])
    game.do(
        "correct", reason="She paid", players=[{"name": "Ann", "in_jail": False, "position": 20}]
    )
    banker = Banker(game)
    draft = banker.at("/ahead", stops="1-6~0-25", opened=2)
    assert "stops=1-6~0-25&" in banker.link(draft, "Go on with")


@pytest.fixture
def gone_back(client):
    """Bob's throw is next on the record, but for the house that Ann built before it."""
    browns = [{"square": square, "owner": "Ann"} for square in (1, 3)]
    game = client.new_game(setup={"deeds": browns})
    game.do("roll", "Ann", dice=[1, 2])
    game.do("build", "Ann", squares=[3])
    game.do("roll", "Bob", dice=[1, 2])
    game.do("undo", to=2)
    return game


def bobs_throw(rent="$8: Baltic Avenue, whole group"):
    return f"Bob threw 1 and 2, and landed on Baltic Avenue. Bob paid Ann {rent}."


def test_a_throw_does_not_overtake_what_came_before_it_unasked(gone_back):
    game, banker, bob = gone_back, Banker(gone_back), Banker(gone_back.join("Bob"))
    game.do("roll", "Ann", dice=[4, 6])
    assert "First somebody else enters this" in bob.read(bob.home)
    assert "First somebody else" not in banker.read(banker.home)
    question = bob.tap(bob.home, bobs_throw())
    assert "has not been entered again" in bob.read(question)
    assert game.cash["Bob"] == 1500
    game.do("build", "Ann", squares=[3])
    bob.tap(question, "Yes, enter this")
    assert game.cash["Bob"] == 1480


def test_a_table_may_do_without_what_came_before_a_throw(gone_back):
    banker = Banker(gone_back)
    gone_back.do("roll", "Ann", dice=[4, 6])
    banker.tap(banker.tap(banker.home, bobs_throw()), "Enter the throw without waiting")
    assert gone_back.cash == {"Ann": 1508, "Bob": 1492}


def test_a_banker_who_regrets_going_back_gets_the_same_game_again(gone_back):
    game, banker = gone_back, Banker(gone_back)
    question = banker.tap(banker.home, "Undo The game began, and Ann goes first")
    assert "Undo does not cancel going back" in banker.read(question)
    assert game.state["status"] == "playing"
    assert "right after all" not in Banker(game.join("Ann")).read(banker.home)
    landing = "Ann threw 1 and 2, and landed on Baltic Avenue."
    banker.tap(banker.home, f"{landing} No rent: Baltic Avenue is Ann's own.")
    game.do("build", "Ann", squares=[3])
    assert banker.tap(banker.home, bobs_throw("$20: Baltic Avenue, 1 house")) == banker.home
    assert game.cash == {"Ann": 1470, "Bob": 1480}


def test_going_back_warns_of_a_curtain_and_a_late_player(game, banker):
    going_back = banker.at("/confirm", do='{"type":"undo","to":2}')
    warnings = ("show everybody's cash", "Dan joined later")
    game.do("roll", "Ann", dice=[4, 6])
    assert [each for each in warnings if each in banker.read(going_back)] == []
    game.do("change_rules", options={"hide_cash": True})
    game.do("add_player", name="Dan")
    assert [each for each in warnings if each not in banker.read(going_back)] == []
