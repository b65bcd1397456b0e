"""Seats, the bank and the join code, as the pages hand them out."""

import pytest

from tests.api.helpers import GIFT
from tests.support.client import RemoteGame
from tests.support.phone import Phone

SPENDING = {"type": "transfer", "from": "Ann", "to": "Bob", "amount": 1}


@pytest.fixture
def game(client):
    return client.new_game()


@pytest.fixture
def banker(client, game):
    return Phone(client, game.token)


def move(banker, game, player, button="Yes, move the seat"):
    return banker.tap(f"/g/{game.id}/seats/move?player={player}", button)


def scan(game, link):
    phone = Phone(game.client)
    phone.get(link).expect(200)
    phone.post(link, {}).expect(303)
    return RemoteGame(game.client, game.id, phone.token)


def test_a_link_that_nobody_scanned_is_no_phone_and_gets_no_bank(game, banker):
    link, seats = banker.link_on(move(banker, game, "Bob")), f"/g/{game.id}/seats"
    Phone(game.client).get(link).expect(200)
    page = banker.read(seats)
    assert "a link is waiting" in page
    assert "has a phone" not in page
    assert "Hand over the bank" not in page
    banker.post(f"{seats}/banker", {"player": "Bob"}).expect(409)
    game.act(GIFT).expect(201)
    scan(game, link)
    assert "Hand over the bank" in banker.read(seats)


def test_the_bank_goes_with_the_bankers_own_seat_once_the_link_is_used(game, banker):
    banker.tap(f"/g/{game.id}/seats", "This is me", {"player": "Ann"})
    laptop = scan(
        game, banker.link_on(banker.tap(f"/g/{game.id}/seats", "Add a screen for the banker"))
    )
    shown = move(banker, game, "Ann", "Yes, move the seat and the bank")
    assert "keeps the bank until the link is used" in banker.read(shown)
    game.act(GIFT).expect(201)
    new = scan(game, banker.link_on(shown))
    game.act(SPENDING).expect(403)
    new.act(GIFT).expect(201)
    laptop.act(GIFT).expect(201)
    assert "The new phone now has Ann's seat" in banker.read(shown)


def test_a_links_page_says_that_it_worked_only_while_that_is_so(game, banker):
    unused, used = move(banker, game, "Bob"), move(banker, game, "Bob")
    scan(game, banker.link_on(used))
    assert "The new phone now has Bob's seat" in banker.read(used)
    assert "used or replaced" in banker.read(unused)
    move(banker, game, "Bob")
    assert "used or replaced" in banker.read(used)
    shown = banker.tap(f"/g/{game.id}/seats", "Add a screen for the banker")
    scan(game, banker.link_on(shown))
    assert "now a banker's too" in banker.read(shown)


@pytest.mark.parametrize("has_another_game", [False, True])
def test_a_moved_seats_old_phone_is_told_so_and_can_get_it_back(game, banker, has_another_game):
    old, page = Phone(game.client), f"/g/{game.id}"
    old.tap(f"/j/{game.join_code}", "Bob")
    if has_another_game:
        old.tap(f"/j/{game.client.new_game().join_code}", "Bob")
    scan(game, banker.link_on(move(banker, game, "Bob")))
    assert "Your seat was moved" in old.get(page).expect(401).text
    RemoteGame(game.client, game.id, old.token).get().expect(403 if has_another_game else 401)
    old.tap(banker.link_on(move(banker, game, "Bob")), "Play as Bob on this device")
    old.get(page).expect(200)


def test_a_banker_who_moves_only_the_seat_is_told_what_that_means(game, banker):
    banker.tap(f"/g/{game.id}/seats", "This is me", {"player": "Ann"})
    shown = move(banker, game, "Ann", "Move only the seat")
    assert "can still act for everybody, Ann too" in banker.read(shown)
    scan(game, banker.link_on(shown)).act(GIFT).expect(403)
    game.act(GIFT).expect(201)


def test_a_bankers_lost_phone_is_shut_out_at_once_from_another_screen(game, banker):
    banker.tap(f"/g/{game.id}/seats", "This is me", {"player": "Ann"})
    laptop = Phone(game.client)
    laptop.get("/")
    laptop.post(f"/host/{game.id}/recover", {}).expect(303)
    move(laptop, game, "Ann", "Yes, move the seat and the bank")
    game.act(SPENDING).expect(401)


def test_a_phone_gives_back_the_wrong_seat_and_takes_the_right_one(client, game):
    phone, door = Phone(client), f"/j/{game.join_code}"
    assert "Not Ann? Give the seat back" in phone.read(phone.tap(door, "Ann") + "/seats")
    giving_back = phone.form(f"/g/{game.id}/seats/give-back", "Yes, give it back")
    assert phone.send(giving_back) == door
    phone.tap(door, "Bob")
    game.join("Ann")
    assert phone.send(giving_back) == door
    held = RemoteGame(client, game.id, phone.token)
    held.act(SPENDING).expect(403)
    held.act(SPENDING | {"from": "Bob", "to": "Ann"}).expect(201)
    assert all(seat["taken"] for seat in game.get("/seats").json["seats"])


@pytest.mark.parametrize("start", [False, True])
def test_only_a_watcher_who_had_the_code_is_shown_it(client, start):
    organiser, laptop, game = Phone(client), Phone(client), client.new_game(start=start)
    group = organiser.tap("/groups", "Create", {"name": "Sundays"})
    game.post("/group", {"group": organiser.link_on(group).rpartition("/")[2]}).expect(200)
    board = organiser.tap(group, "Open")
    giving_back = organiser.post(f"/g/{game.id}/seats/give-back", {"player": "Ann"})
    assert game.join_code not in giving_back.expect(303).headers["Location"]
    for path in ("/", group, board, f"/g/{game.id}", f"/g/{game.id}/seats"):
        assert game.join_code not in organiser.read(path)
        assert path == group or 'class="qr"' not in organiser.read(path)
    laptop.tap(f"/j/{game.join_code}", "Just watch, on the shared screen")
    assert game.join_code in laptop.read(board)


def test_lists_tell_two_games_of_the_same_players_apart(client):
    host, games = Phone(client), [client.new_game(), client.new_game()]
    for game, other in (games, games[::-1]):
        assert game.join_code in host.read("/host")
        question = host.read(f"/host/{game.id}/delete")
        assert f">{game.join_code}<" in question
        assert other.join_code not in question
        assert f"#{game.id[:6]}" in Phone(client, game.token).read("/")


def test_a_link_that_is_stored_like_a_phone_as_older_ones_are_still_works(game):
    older = game.join("Bob")
    scan(game, f"/g/{game.id}/link/{older.token}").get().expect(200)
    older.get().expect(401)
