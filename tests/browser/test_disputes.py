"""Settling a dispute from a phone, and checking the record on it."""

import hashlib
import re
from contextlib import closing
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from ledger.storage.address import open_store
from tests.support.browser import LAPTOP
from tests.support.tampering import replace_line, rewrite_game


def with_a_wrong_card_twenty_turns_ago(client):
    """Every deed on their way is mortgaged, so only salaries follow."""
    deeds = [{"square": square, "owner": "Bob", "mortgaged": True} for square in (5, 15, 25, 35)]
    game = client.new_game(setup={"deeds": deeds})
    game.do("roll", "Ann", dice=[3, 4])
    game.do("card", "Ann", card="speeding")
    for turn in range(20):
        dice = [3, 5] if turn == 1 else [4, 1] if turn == 0 else [4, 6]
        game.do("roll", ["Bob", "Ann"][turn % 2], dice=dice)
    return game


@pytest.mark.sweep
def test_a_wrong_card_is_found_explained_previewed_and_corrected(device, client):
    game = with_a_wrong_card_twenty_turns_ago(client)
    ann, bob = (device().hold(game.join(name)).open() for name in ("Ann", "Bob"))
    banker = device(LAPTOP).hold(game).open("/board")
    assert game.cash == {"Ann": 1885, "Bob": 1900}

    bob.press(bob.cash_of("Ann"))
    bob.press(bob.page.get_by_role("link", name="Ann paid the bank $15"))
    assert bob.sees("Entered by: The banker")
    assert bob.sees("A card is carried out at once.")
    assert bob.taps == 2
    bob.fill("What is wrong", "The card said to pay everyone")
    bob.tap("Challenge")
    assert ann.sees("Bob challenges: “The card said to pay everyone”")

    banker.tap("Bob challenges")
    banker.tap("Correct it")
    banker.tap("Pay everyone $50")
    assert banker.sees("Every later action replays")
    assert banker.sees("+$50", "table")
    banker.tap("Correct it like this")
    banker.fill("Reason", "Bob is right")
    banker.tap("Preview")
    assert banker.sees("The bank paid Ann $15: correction, taking back a card")
    assert banker.sees("Ann paid Bob $50: correction, for a card")
    assert game.cash == {"Ann": 1885, "Bob": 1900}
    banker.tap("Yes, rule so")
    for phone in (ann, bob):
        expect(phone.cash_of("Ann")).to_have_text("$1,850")
        expect(phone.cash_of("Bob")).to_have_text("$1,950")
        expect(phone.page.locator(".dispute")).to_have_count(0)


def test_a_drafted_form_books_what_it_names_and_its_sums_can_be_changed(device, client):
    game = client.new_game(players=["Bob", "Ann"], setup={"deeds": [{"square": 3, "owner": "Ann"}]})
    game.do("roll", "Bob", dice=[1, 2])
    instead = quote('{"type":"roll","player":"Bob","dice":[1,3]}')
    banker = device().hold(game).open(f"/correct?action=3&do={instead}")
    banker.fill("Reason", "It was a three")
    banker.fill("Ann to Bob: correction, taking back rent for Baltic Avenue", "")
    banker.fill("Bob to Bank: correction, for Income Tax", "150")
    banker.tap("Preview")
    banker.tap("Yes, rule so")
    expect(banker.cash_of("Bob")).to_have_text("$1,346")
    assert game.get("/stats").json["players"][0]["spending"] == {"tax": 150, "rent": 4}

    banker.open(f"/actions/3/what-if?do={instead}")
    assert banker.sees("This was already corrected")
    banker.tap("Correct it like this")
    banker.fill("Reason", "The rest")
    banker.tap("Preview")
    banker.tap("Yes, rule so")
    expect(banker.cash_of("Bob")).to_have_text("$1,300")
    assert game.get("/stats").json["players"][0]["spending"] == {"tax": 200}


@pytest.mark.sweep
def test_a_draft_of_very_many_differences_can_still_be_sent(device, client):
    game = client.new_game(mode="bank", setup={"deeds": [{"square": 3, "owner": "Ann"}]})
    game.do("correct", reason="Hers too", deeds=[{"square": 1, "owner": "Ann"}])
    for _ in range(100):
        game.do("rent", "Bob", square=3)
    dropped = quote('{"type":"nothing"}')
    banker = device().hold(game).open(f"/correct?action=3&do={dropped}")
    banker.fill("Reason", "It never was")
    banker.tap("Preview")
    # nginx refuses a longer address.
    assert len(banker.page.url) < 8000
    banker.tap("Yes, rule so")
    expect(banker.cash_of("Bob")).to_have_text("$1,100")


def test_correcting_by_hand_from_a_challenges_page_settles_that_challenge(device, client):
    game = client.new_game()
    game.do("roll", "Ann", dice=[1, 3])
    game.do("challenge", "Ann", action=3, note="Wrong dice")
    banker = device().hold(game).open("/actions/4")
    banker.tap("Correct by hand")
    banker.tap("Several things at once")
    banker.fill("Reason", "She is right")
    banker.page.locator("[name='payments[0].payer:text']").select_option("bank")
    banker.page.locator("[name='payments[0].payee:text']").select_option("Ann")
    banker.page.locator("[name='payments[0].amount:number']").fill("200")
    banker.tap("Preview")
    banker.tap("Yes, rule so")
    expect(banker.cash_of("Ann")).to_have_text("$1,500")
    assert game.get().json["disputes"] == []
    assert banker.open("/correct?action=4").sees("This was already corrected")


def test_a_second_seat_approves_a_ruling_from_its_phone(device, client):
    game = client.new_game(options={"second_approval": True})
    bob = device().hold(game.join("Bob")).open()
    game.do("correct", reason="Hers", payments=[{"payer": "bank", "payee": "Ann", "amount": 9}])
    assert bob.sees("The bank paid Ann $9")
    bob.tap("Approve")
    expect(bob.cash_of("Ann")).to_have_text("$1,509")


def test_the_replay_steps_by_buttons_keys_slider_and_by_itself(device, client):
    game = client.new_game()
    game.do("roll", "Ann", dice=[1, 3])
    game.do("undo")
    game.do("roll", "Ann", dice=[1, 2])
    game.do("buy", "Ann")
    phone = device().hold(game).open("/replay/6")
    assert phone.sees("−$60", "#holdings")
    assert phone.sees("Baltic Avenue", ".changed")
    phone.press(phone.page.get_by_label("Previous action"))
    phone.page.keyboard.press("ArrowLeft")
    phone.page.keyboard.press("ArrowLeft")
    expect(phone.page).to_have_url(re.compile("/replay/3$"))
    assert phone.sees("Ann paid the bank $200", "#moment s")
    assert phone.sees("Undone by: The banker")
    assert phone.sees("$1,300", "#holdings")
    phone.page.locator("#slider").fill("4")
    phone.press(phone.page.get_by_label("Play by itself"))
    expect(phone.page).to_have_url(re.compile("/replay/6$"), timeout=20_000)


def test_history_is_filtered_and_a_deed_opens_its_title(device, client):
    game = with_a_wrong_card_twenty_turns_ago(client)
    phone = device().hold(game.join("Bob")).open("/history")
    phone.tap("Find")
    phone.page.get_by_label("Kind").select_option("salary")
    phone.page.locator("select[name=player]").select_option("Ann")
    phone.tap("Show")
    expect(phone.page.locator(".entries li")).to_have_count(2)
    phone.tap("Deeds")
    phone.tap("Stations")
    phone.tap("Reading Railroad")
    assert phone.sees("Reading Railroad belongs to Bob, mortgaged")


def test_our_sha256_agrees_with_hashlib(device):
    phone = device()
    phone.page.goto("/")
    texts = [*("x" * length for length in range(130)), "Núria, Боби, 🎲" * 500]
    digests = phone.page.evaluate(
        """async (texts) => {
          const main = document.querySelector("script").src;
          return texts.map((await import(new URL("sha256.js", main))).sha256);
        }""",
        texts,
    )
    assert digests == [hashlib.sha256(text.encode()).hexdigest() for text in texts]


def holds_receipt(phone, game):
    key, receipt = f"boardbank-receipt-{game.id}", game.get("/audit").json["receipt"]
    for _ in range(400):
        if phone.page.evaluate("key => localStorage.getItem(key)", key) == receipt:
            return True
        phone.page.wait_for_timeout(50)
    return False


def test_a_phones_receipt_catches_a_record_that_was_rewritten_and_rehashed(device, server):
    game = server.client.new_game(players=["Ann", 'Bob","hash":"'])
    phone = device().hold(game).open()
    assert holds_receipt(phone, game)
    game.do("transfer", **{"from": "Ann", "to": "bank", "amount": 77})
    assert holds_receipt(phone, game)
    expect(phone.page.locator("#rewritten")).to_be_hidden()

    with closing(open_store(str(server.db))) as store:
        rewrite_game(store, game.id, b'"amount":77', b'"amount":7')
    assert game.get("/audit").json["ok"]
    phone.page.reload()
    phone.tap("The server's record no longer leads")
    assert phone.sees("it was rewritten or cut short")
    phone.tap("Trust the record as it is now")
    phone.tap("Check it on this device")
    assert phone.sees("The record is unchanged up to this receipt")


def test_the_audit_page_finds_a_changed_row_even_if_the_game_cannot_open(device, server):
    game = server.client.new_game()
    with closing(open_store(str(server.db))) as store:
        replace_line(store, game.id, 3, b'"amount":1500', b'"amount":"lots"')
    phone = device().hold(game).open("/audit")
    assert phone.sees("The record was changed")
    assert phone.sees("Event 3 does not match its hash")


def test_a_game_is_downloaded_and_imported_by_page(device, client, own_server):
    game = with_a_wrong_card_twenty_turns_ago(client)
    here, there = device().hold(game).open("/audit"), device(at=own_server)
    with here.page.expect_download() as saving:
        here.tap("Download the game file")
    there.page.goto("/import")
    there.page.get_by_label("Game file").set_input_files(saving.value.path())
    there.tap("Import a game")
    expect(there.cash_of("Ann")).to_have_text("$1,885")
