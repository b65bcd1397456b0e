"""The main path of a game, and of a tournament, in Firefox and in WebKit."""

import pytest

from tests.support.browser import LAPTOP, PHONE
from tests.support.other_browsers import retried
from tests.support.tournament import Cup

pytestmark = pytest.mark.sweep

# Ann's and Bob's cash: on the shared screen, and on Bob's phone.
TILES = ((".player.red", ".player.blue"), (".player.red", "#purse"))


def set_the_table(device, *names):
    device.go("/")
    device.tap("New game")
    for number, name in enumerate(names, 1):
        device.fill(f"Player {number}", name)
    device.tap("Enter every throw")
    device.tap("Set the table")
    return device.text(".invitation .code")


def draw(device, card):
    device.press(f"""button[value*='"{card}"']""")


def test_a_laptop_and_a_phone_play_to_a_winner(other_device):
    ann, bob = other_device(LAPTOP), other_device(PHONE)

    def both_show(*cash):
        for each in ann, bob:
            assert tuple(each.text(f"{tile} .cash b") for tile in TILES[each is bob]) == cash

    code = set_the_table(ann, "Ann", "Bob")
    assert ann.run("return isSecureContext") is False
    bob.go("/")
    bob.fill("Join with a code", code.lower())
    bob.tap("Join")
    bob.tap("Bob")
    ann.tap("Ann", "#step")
    both_show("$1,500", "$1,500")

    ann.throw(1, 2)
    ann.tap("Buy", "#step")
    bob.throw(1, 2)
    both_show("$1,444", "$1,496")

    ann.throw(1, 3)
    draw(ann, "advance-39")
    ann.tap("Auction it")
    bob.fill("Your bid", "1290")
    bob.tap("Bid")
    ann.tap("Sell to Bob for $1,290")
    both_show("$1,444", "$206")

    bob.throw(1, 1)
    bob.tap("Buy", "#step")
    both_show("$1,444", "$6")
    bob.tap("Undo")
    both_show("$1,444", "$206")
    bob.tap("Buy", "#step")
    bob.throw(1, 4)

    ann.throw(1, 1)
    ann.tap("Buy", "#step")
    ann.throw(4, 5)
    both_show("$1,584", "$6")

    bob.tap("Trade")
    bob.tap("Boardwalk")
    bob.fill("Cash, up to $1,584", "20")
    bob.tap("Offer it to Ann")
    ann.tap("Accept")
    both_show("$1,564", "$26")

    ann.tap("Deeds")
    ann.tap("Brown", "main")
    for _ in range(4):
        ann.tap("Build a round")
    ann.tap("Play", "#dock")
    both_show("$1,164", "$26")

    bob.throw(6, 6)
    draw(bob, "advance-39")
    assert "Missing: $24" in bob.text()
    bob.tap("Do this and pay")
    both_show("$1,214", "$76")

    bob.throw(1, 3)
    assert "Bob owes Ann $320" in ann.text()
    bob.tap("Go bankrupt")
    bob.tap("Yes, Bob leaves the game")
    for each in ann, bob:
        assert "Ann won the game" in each.text("#step")
        each.tap("The story of the game")
        assert "Which deeds did it" in each.text()
        # Which sections are unfolded depends on whether the analysis is ready yet.
        assert "Baltic Avenue" in each.run("return document.querySelector('main').textContent")
        assert each.run("return location.pathname").endswith("/report")


def test_a_phone_sets_the_table(other_device):
    phone = other_device(PHONE)
    set_the_table(phone, "Ann", "Bob")
    phone.tap("Bob", "#step")
    assert phone.texts("#players .cash b") == ["$1,500", "$1,500"]


def test_a_phone_and_the_projector_follow_a_tournament(other_device, client):
    cup = Cup(client, players=["Ann", "Bob"], rounds=1, final_size=0)
    phone, projector = other_device(PHONE), other_device(LAPTOP)
    for each in phone, projector:
        each.go(f"/t/{cup.code}")
    projector.go(f"{cup.page}/projector")
    phone.tap("Ann")
    assert "It has not begun yet" in phone.text("#now")

    cup.do("start_round", round=1)
    phone.tap("Go to your table")
    assert phone.text("#purse .cash b") == "$1,500"
    cup.finish(1, 1, {"Ann": 1600, "Bob": 1500})
    retried(lambda: "Ann" in projector.text(".champion"), "see the champion")
