"""One intention counts once, or leads to a question that names what just happened."""

import html
import json
import re
import time
from urllib.parse import urlencode

import pytest

from api.schemas.actions import ACTIONS
from api.services.safeguards.echoes import SECOND_TAP_SECONDS
from tests.support.phone import Phone

FORM = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "application/json"}
BROWNS = {"deeds": [{"square": 1, "owner": "Ann"}, {"square": 3, "owner": "Ann"}]}
GIFT = {"type": "transfer", "from": "Ann", "to": "Bob", "amount": 50}
SALE = {"player": "Ann", "to": "Bob", "give": {"cash": 100}, "take": {"cash": 1}}
REFUND = {"payments": [{"payer": "bank", "payee": "Ann", "amount": 70}], "reason": "Miscounted"}


def tap(game, action, **fields):
    """From a screen that is up to date, unless `version` says otherwise."""
    fields = {"do": json.dumps(action), "version": game.state["version"], **fields}
    headers = FORM | {"Cookie": f"boardbank={game.token}"}
    return game.client.post(f"/g/{game.id}/act", urlencode(fields).encode(), None, headers).json


def page(game, address):
    reply = game.client.get(address, None, {"Cookie": f"boardbank={game.token}"})
    return html.unescape(reply.expect(200).text)


def question(game, action, **fields):
    version = game.state["version"]
    reply = tap(game, action, **fields)
    assert (reply.get("asks"), game.state["version"]) == (True, version), reply
    return re.search(r'<div id="question".*</main>', page(game, reply["location"]), re.S)[0]


def goes_through(game, action, **fields):
    version = game.state["version"]
    return "location" in tap(game, action, **fields) and game.state["version"] == version + 1


def roll(player, *dice):
    return {"type": "roll", "player": player} | ({"dice": dice} if dice else {})


@pytest.fixture
def game(client):
    return client.new_game(setup=BROWNS)


def test_a_round_that_another_device_has_just_built_asks_and_ones_own_does_not(game):
    ann, build = game.join("Ann"), {"type": "build", "player": "Ann", "squares": [1, 3]}
    assert goes_through(ann, build)
    assert "Ann built a house on Baltic Avenue" in question(game, build)
    assert goes_through(ann, build)
    assert goes_through(game, build, confirmed="yes")


def test_a_button_that_another_device_has_just_turned_into_its_opposite_asks(game):
    tap(game.join("Ann"), {"type": "mortgage", "square": 1})
    assert "Ann mortgaged" in question(game, {"type": "unmortgage", "player": "Ann", "square": 1})


def test_an_undo_after_another_devices_undo_names_both(game):
    ann = game.join("Ann")
    tap(game, GIFT | {"amount": 7})
    tap(ann, GIFT)
    tap(ann, {"type": "undo", "action": 4})
    asked = question(game, {"type": "undo", "action": 3})
    assert re.search(
        r"The action at .{4,8} in round 1 was taken back.*<s>.*Ann paid Bob \$50.*</s>", asked, re.S
    )
    assert "Ann paid Bob $7" in asked


def test_a_device_that_has_played_on_since_an_undo_takes_its_own_slip_back_unasked(game):
    ann = game.join("Ann")
    tap(ann, GIFT)
    tap(ann, {"type": "undo", "action": 3})
    tap(game, GIFT | {"amount": 7})
    assert goes_through(game, {"type": "undo", "action": 5})


def test_a_throw_entered_twice_does_not_become_the_next_players(game):
    tap(game.join("Ann"), roll("Ann", 4, 6))
    assert "Ann threw 4 and 6" in question(game, roll("Bob", 6, 4))
    assert goes_through(game, roll("Bob", 5, 5))


def test_a_slow_second_tap_on_the_same_device_asks_and_a_later_one_does_not(client, game):
    tap(game, roll("Ann", 4, 6))
    assert "You have just entered this" in question(game, roll("Bob", 4, 6))
    bank, salary = client.new_game(mode="bank"), {"type": "salary", "player": "Ann"}
    tap(bank, salary)
    assert "You have just entered this" in question(bank, salary)
    assert goes_through(bank, salary | {"player": "Bob"})
    time.sleep(SECOND_TAP_SECONDS)
    assert goes_through(bank, salary | {"player": "Bob"})


def test_the_next_players_own_phone_enters_the_same_dice_unasked(game):
    tap(game, roll("Ann", 4, 6))
    assert goes_through(game.join("Bob"), roll("Bob", 4, 6))


def test_a_question_about_the_apps_own_draw_shows_no_card_in_advance(client):
    game = client.new_game(mode="bank", dice="server", setup={"players": [{"name": "Ann"}]})
    draw = {"type": "card", "player": "Ann", "deck": "chest"}
    game.act(draw).expect(201)
    assert question(game, draw).count("Ann drew from") == 1


def test_a_trade_that_the_phones_have_just_made_asks_the_banker(game):
    offer = game.do("offer_trade", **SALE)["version"]
    tap(game.join("Bob"), {"type": "accept_trade", "offer": offer})
    turned_round = {"player": "Bob", "to": "Ann", "give": SALE["take"], "take": SALE["give"]}
    assert "Ann and Bob traded" in question(game, {"type": "trade", **turned_round})


def test_accepting_an_offer_that_the_banker_has_entered_on_other_terms_asks(game):
    offer = game.do("offer_trade", **SALE)["version"]
    game.do("trade", **SALE | {"give": {"cash": 90}})
    accept = {"type": "accept_trade", "offer": offer}
    assert "traded $90" in question(game.join("Bob"), accept)


def test_accepting_an_offer_whose_cash_has_been_paid_by_hand_asks(game):
    offer = game.do("offer_trade", **SALE)["version"]
    bob = game.join("Bob")
    tap(bob, {"type": "transfer", "from": "Bob", "to": "Ann", "amount": 1})
    assert "Bob paid Ann $1" in question(bob, {"type": "accept_trade", "offer": offer})


def test_accepting_an_offer_whose_terms_have_just_changed_asks(game):
    bob = game.join("Bob")
    game.do("offer_trade", **SALE)
    offer = game.do("offer_trade", **SALE | {"take": {"cash": 900}})["version"]
    assert "$900" in question(bob, {"type": "accept_trade", "offer": offer})


def test_a_form_that_back_leads_to_asks_and_a_newly_opened_one_does_not(game):
    assert goes_through(game, GIFT, opened=2)
    assert "You have just entered this" in question(game, GIFT, opened=2)
    assert goes_through(game, GIFT, opened=3)


def test_a_confirmed_correction_cannot_be_confirmed_again_after_back(game):
    correction = {"type": "correct", **REFUND}
    asking = tap(game, correction)["location"]
    assert goes_through(game, correction, confirmed="yes")
    after_back = page(game, asking)
    assert "This has already been entered" in after_back
    assert 'name="confirmed"' not in after_back
    assert "You have just entered this" in question(game, correction | {"reason": "Again"})


def test_a_page_can_ask_what_became_of_a_form(game):
    query = urlencode({"do": json.dumps(GIFT), "version": 2})

    def outcome(asker):
        return json.loads(page(asker, f"/g/{game.id}/outcome?{query}"))

    assert (outcome(game)["entered"], game.state["version"]) == (False, 2)
    tap(game, GIFT)
    assert outcome(game)["detail"] == "That went through, once. Ann paid Bob $50: free payment"
    assert not outcome(game.join("Ann"))["entered"]
    game.do("undo")
    assert "taken back" in outcome(game)["detail"]


def test_a_tap_that_never_arrived_is_told_that_another_device_has_done_its_work(game):
    game.do("roll", "Ann", dice=[2, 3])
    buy = json.dumps({"type": "buy", "player": "Ann"})
    address = f"/g/{game.id}/outcome?{urlencode({'do': buy, 'version': 3})}"
    game.do("buy", "Ann")
    told = json.loads(page(game.join("Ann"), address))
    assert not told["entered"]
    assert "this has since been entered: Ann bought Reading Railroad" in told["detail"]


def test_a_corrections_preview_names_the_play_that_its_form_knew_nothing_of(game):
    game.do("roll", "Ann", dice=[1, 2])
    moving = {"type": "correct", "reason": "Slip", "players": [{"name": "Bob", "position": 4}]}
    assert "Play has gone on" not in question(game, moving)
    game.do("roll", "Bob", dice=[4, 6])
    assert re.search("Play has gone on.*Bob threw 4 and 6", question(game, moving, version=3), re.S)


def test_going_back_from_a_corrections_preview_finds_its_form_as_it_was(client, game):
    banker = Phone(client, game.token)
    typed = {"reason:text": "Miscounted", "players[1].position:number": "5"}
    typed |= {"payments[0].payer:text": "bank", "payments[0].payee:text": "Ann"}
    typed |= {"payments[0].amount:number": "70"}
    preview = banker.tap(f"/g/{game.id}/correct", "Preview", typed)
    way_back = re.search(r'href="([^"]+)">No, go back', banker.read(preview))[1]
    assert banker.tap(way_back, "Preview") == preview


def test_a_rewinds_preview_lists_what_it_takes_back_and_brings_back(game):
    game.act(GIFT).expect(201)
    game.do("mortgage", "Ann", square=3)
    game.do("challenge", "Bob", action=3, note="No")
    asked = question(game, {"type": "rewind", "dispute": 5})
    assert re.search("would be taken back.*Ann mortgaged Baltic.*Ann paid Bob", asked, re.S)
    game.do("rewind", dispute=5)
    game.do("challenge", "Ann", action=6, note="Yes")
    asked = question(game, {"type": "rewind", "dispute": 7})
    assert re.search("would count again.*Ann mortgaged Baltic", asked, re.S)


def test_removing_a_player_asks_if_they_were_taken_over_or_have_a_phone(client):
    remove = {"type": "remove_player", "name": "Ann"}
    assert "Baltic Avenue went back" in question(client.new_game(start=False, setup=BROWNS), remove)
    joined = client.new_game(start=False)
    joined.join("Ann")
    assert "Yes, Ann leaves the game" in question(joined, remove)
    assert goes_through(client.new_game(start=False), remove)


def test_every_action_that_is_open_can_be_put_as_a_question(game):
    game.act(GIFT).expect(201)
    tableless = [{"type": kind} for kind in ACTIONS]
    others = [GIFT, {"type": "set_clock", "minutes": 5}, {"type": "set_mode", "mode": "bank"}]
    statuses = {}
    for action in (*tableless, *others, {"type": "add_player", "name": "Cy"}):
        address = f"/g/{game.id}/confirm?{urlencode({'do': json.dumps(action)})}"
        reply = game.client.get(address, None, {"Cookie": f"boardbank={game.token}"})
        statuses[action["type"]] = reply.status
    assert max(statuses.values()) < 500
    assert {statuses[kind] for kind in ("undo", "transfer", "set_mode", "add_player")} == {200}


REMINDERS = {
    "closing auction": ({"rules": "bulgarian", "options": {"closing_auction": 26}}, "", "auction:"),
    "own turn": ({"rules": "bulgarian"}, "/groups/1", "only in their own turn"),
    "fine": ({"rules": "superpoly"}, "?player=Bob", "only after the last throw"),
    "first lap": ({"options": {"no_buying_first_lap": True}}, "", "buys nothing before"),
}


@pytest.mark.parametrize(("creation", "tail", "words"), REMINDERS.values(), ids=REMINDERS)
def test_just_the_bank_reminds_the_table_of_a_rule_that_it_cannot_keep(
    client, creation, tail, words
):
    setup = BROWNS | {"players": [{"name": "Bob", "in_jail": True}]}
    game = client.new_game(mode="bank", setup=setup, **creation)
    plain = client.new_game(mode="bank", setup=setup)
    assert words in page(game, f"/g/{game.id}{tail}")
    assert words not in page(plain, f"/g/{plain.id}{tail}")


def test_just_the_bank_asks_for_the_salary_of_a_card_until_it_is_paid(client):
    game = client.new_game(mode="bank")
    game.do("card", "Ann", deck="chance", card="advance-39")
    assert "tap Salary" in page(game, f"/g/{game.id}")
    game.do("salary", "Ann")
    assert "tap Salary" not in page(game, f"/g/{game.id}")
