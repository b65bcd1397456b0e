"""A table packs up, and carries on when the laptop has another address."""

import pytest
from playwright.sync_api import expect

from api.services.hosting.passes import new_pass
from tests.support.browser import HOST, LAPTOP, OTHER_HOST
from tests.support.client import HOST_KEY, RemoteGame
from tests.support.server import Server

PLAYERS = ["Ann", "Bob", "Cat"]
MOST_TAPS = 3


def held_by(phone, server, game_id):
    [token] = (c["value"] for c in phone.context.cookies(phone.root) if c["name"] == "boardbank")
    return RemoteGame(server.client, game_id, token)


def play_and_pause(server, phones):
    """Ann has the bank, has founded the group and has saved their own box."""
    ann, *others = phones
    ann.page.goto("/editions/classic-uk/edit?copy")
    ann.page.locator('[name="name"]').fill("Our box")
    ann.tap("Save")
    ann.page.goto("/groups")
    ann.fill("Name of a new group", "Sundays")
    ann.tap("Create")
    group_link = ann.page.get_by_label("The group's link").input_value()
    ann.tap("New game")
    ann.page.locator('[name="edition:text"]').select_option(label="Our box")
    for number, name in enumerate(PLAYERS):
        ann.page.locator('[name="name"]').nth(number).fill(name)
    ann.tap("Set the table")
    ann.tap("This is me")
    game = held_by(ann, server, ann.page.url.rpartition("/")[2])
    game.join_code = game.get("/seats").json["join_code"]
    for phone, name in zip(others, PLAYERS[1:], strict=True):
        phone.page.goto(group_link)
        phone.page.goto(f"/j/{game.join_code}")
        phone.tap(name)
    game.do("start", first="Ann")
    game.do("pause")
    for phone in phones:
        assert phone.sees("Paused.")
        phone.page.goto("about:blank")
    return game


@pytest.mark.sweep
def test_three_phones_play_again_under_another_host_name(device, tmp_path):
    with Server(tmp_path / "games.db", "--allow-host", HOST) as server:
        phones = [device(at=server) for _ in PLAYERS]
        game = play_and_pause(server, phones)
    with Server(tmp_path / "games.db", "--allow-host", OTHER_HOST) as server:
        laptop = device(LAPTOP, at=server)
        for each in (laptop, *phones):
            each.root, each.taps = f"http://{OTHER_HOST}:{server.port}", 0
        laptop.page.goto(f"{laptop.root}/host?pass={new_pass(HOST_KEY)}")
        assert laptop.sees("Paused")
        laptop.tap("Open as banker")
        assert laptop.sees(game.join_code)
        for phone, name in zip(phones, PLAYERS, strict=True):
            phone.page.goto(f"{phone.root}/j/{game.join_code}")
            phone.tap(name)
            assert laptop.sees(f"asks for {name}'s seat")
        laptop.tap("Everybody is back")
        for phone in phones:
            phone.page.wait_for_url(f"**/g/{game.id}")
        phones[0].tap("Resume")
        for phone, dice in zip(phones, [(4, 6), (6, 4), (4, 6)], strict=True):
            phone.throw(*dice)
        assert max(each.taps for each in (laptop, *phones)) <= MOST_TAPS
        state = held_by(laptop, server, game.id).state
        assert [each["position"] for each in state["players"]] == [10, 10, 10]
        assert not state["paused"]
        for phone in phones:
            assert phone.sees("Our box")
            phone.tap("More")
            phone.tap("Standings: Sundays")
            assert phone.sees("Ann, Bob, and Cat")
        ann = phones[0]
        assert ann.sees("Running tables")
        held_by(ann, server, game.id).get("/seats").expect(200)
        ann.page.goto(f"{ann.root}/editions")
        ann.tap("Our box")
        assert ann.sees("Change it")


@pytest.mark.sweep
def test_a_request_outlives_a_restart_and_reaches_another_worker(device, db):
    with Server(db, "--allow-host", HOST, "--workers", "2") as server:
        game = server.client.new_game()
        game.join("Bob")
        banker, phone = device(at=server).hold(game).open("/deeds"), device(at=server)
        phone.page.goto(f"/g/{game.id}/replay/1")
        phone.fill("Join with a code", game.join_code)
        phone.tap("Join")
        phone.tap("Bob")
        assert banker.sees("asks for Bob's seat")
        server.kill()
        assert phone.sees("This screen is behind")
        server.start()
        expect(banker.page.locator("#behind")).to_be_hidden(timeout=20_000)
        banker.tap("Agree")
        phone.page.wait_for_url(f"**/g/{game.id}/replay/1")
        expect(banker.page.locator("#requests")).to_be_hidden()


def test_a_rematch_is_one_tap_and_takes_the_other_phones_along(device, client):
    game = client.new_game()
    banker, ann = device().hold(game).open(), device().hold(game.join("Ann")).open()
    game.do("end")
    banker.tap("Rematch")
    assert ann.sees("Waiting for the banker to start the game.")
    assert banker.sees("Take your seats")
    assert (banker.taps, ann.taps, ann.page.url) == (1, 0, banker.page.url)
    ann.page.go_back()
    assert ann.sees("Go to the rematch")
    assert game.id in ann.page.url


@pytest.mark.sweep
def test_a_known_name_is_one_tap_and_its_handicap_is_cleared_with_the_board(device, client):
    phone = device().hold(client.new_game(players=PLAYERS))
    phone.page.goto("/new")
    for name in ("Cat", "Bob", "Ann", "Bob"):
        phone.tap(name)
    names = phone.page.locator('[name="name"]')
    assert [names.nth(row).input_value() for row in range(3)] == ["Cat", "", "Ann"]
    phone.tap("Handicaps")
    cash = phone.page.get_by_role("group", name="Ann", exact=True).get_by_label("Starting cash")
    cash.fill("2000")
    phone.page.locator('[name="edition:text"]').select_option("superpoly")
    assert phone.sees("The handicaps were for the other board")
    expect(cash).to_have_value("")
    cash.fill("500000")
    phone.tap("Set the table")
    assert phone.sees("starting cash €500,000", "#seating li:has-text('Ann')")


@pytest.mark.sweep
def test_a_phone_with_no_script_goes_on_by_itself_too(device, client):
    game = client.new_game()
    game.join("Bob")
    phone, banker = device(java_script_enabled=False), device(java_script_enabled=False)
    phone.page.goto(f"/j/{game.join_code}")
    phone.tap("Bob")
    assert phone.sees("Waiting for the banker")
    banker.hold(game).open().tap("Agree")
    phone.page.wait_for_url(f"**/g/{game.id}")
