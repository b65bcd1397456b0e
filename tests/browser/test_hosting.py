import pytest
from playwright.sync_api import expect

from tests.support.browser import EVERY_SIZE, HOST, LAPTOP
from tests.support.client import HOST_KEY
from tests.support.laptop import laptop
from tests.support.server import Server

HAS_CAUGHT_UP = """() => performance.getEntriesByType("resource")
  .filter((each) => each.initiatorType === "fetch").length >= 2"""


@pytest.mark.sweep
def test_pages_say_that_the_database_is_away_and_come_back_by_themselves(device, postgres):
    with Server(postgres.new_database(), "--allow-host", HOST) as server:
        game = server.client.new_game()
        phone, latecomer = (device(at=server).hold(game) for _ in range(2))
        phone.open()
        # Its stream is open once it has drawn itself again, and checked the record.
        phone.page.wait_for_function(HAS_CAUGHT_UP)
        postgres.stop("fast")
        try:
            assert phone.sees("The database is not answering")
            assert latecomer.open().sees("The database is not answering")
        finally:
            postgres.start()
        expect(phone.page.locator("#away")).to_be_hidden(timeout=20_000)
        phone.throw(1, 2)
        assert latecomer.sees("Ann may buy")


def test_the_host_deletes_a_game_after_being_asked(device, own_server):
    own_server.client.new_game(players=["Zoe", "Bob"])
    laptop = device(at=own_server)
    laptop.page.goto(f"/host?key={HOST_KEY}")
    laptop.tap("Delete")
    assert laptop.sees("Zoe and Bob")
    laptop.tap("Yes, delete it")
    assert laptop.sees("There are no games yet.")


def test_another_games_receipt_accuses_nobody(device, client):
    game, other = client.new_game(), client.new_game()
    phone = device().hold(game).open("/audit")
    phone.fill("or paste another", other.get("/audit").json["receipt"])
    phone.tap("Check it on this device")
    assert phone.sees("the receipt of another game")
    for accusation in ("#receipt-fails", "#trust-anew"):
        expect(phone.page.locator(accusation)).to_be_hidden()


@pytest.mark.sweep
def test_the_host_puts_another_address_into_the_code_with_one_tap(device, tmp_path):
    with Server(tmp_path / "games.db", "--allow-host", HOST, program=laptop()) as server:
        host = device(LAPTOP, server).hold(server.client.new_game(start=False))
        host.page.goto(f"/host?key={HOST_KEY}")
        code = host.open().page.locator("#invitation .qr")
        before = code.inner_html()
        host.tap("A phone cannot get through?")
        host.tap("http://192.168.1.40")
        assert host.sees("http://192.168.1.40", "#invitation")
        assert host.sees("in the QR code now", "button:disabled")
        assert code.inner_html() != before
        for size in EVERY_SIZE:
            host.page.set_viewport_size(size)
            assert host.layout_faults("sideways", "brokenWords", "smallTargets") == []
