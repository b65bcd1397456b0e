"""A phone that the server no longer knows asks for its seat, and the banker answers."""

import re
from dataclasses import replace
from urllib.parse import quote

import pytest

from api.edition_files.writing import edition_data
from domain.editions.builtin import built_in
from tests.support.client import API, HOST_KEY, RemoteGame
from tests.support.phone import Phone

PLAYERS = ["Ann", "Bob", "Cat", "Dan"]


def stranger(client):
    phone = Phone(client)
    del phone.cookies["boardbank_host"]
    return phone


class Table:
    """Everybody has a phone, and the banker has a laptop."""

    def __init__(self, client, **creation):
        self.game = client.new_game(players=PLAYERS, **creation)
        self.old = {name: self.game.join(name) for name in PLAYERS}
        self.banker = Phone(client, self.game.token)
        self.home, self.door = f"/g/{self.game.id}", f"/j/{self.game.join_code}"

    def ask(self, name, phone=None):
        phone = phone or stranger(self.game.client)
        phone.tap(self.door, f"{name} ask for this seat")
        return phone

    def seat_of(self, phone):
        page = phone.get(f"{self.home}/seats")
        found = re.search(r"Not (\w+)\? Give the seat back", page.text)
        return found and found[1]

    def as_held_by(self, phone):
        return RemoteGame(self.game.client, self.game.id, phone.token)

    def number_on(self, phone):
        return re.search(r'request-number">(\d+)<', phone.read(f"{self.door}/ask"))[1]


@pytest.fixture
def table(client):
    return Table(client)


def test_the_banker_agrees_on_any_screen_and_the_old_phone_is_shut_out(client, table):
    phone, history = table.ask("Bob"), f"{table.home}/history"
    table.as_held_by(phone).get().expect(401)
    client.post(f"{API}/join", {"code": table.game.join_code, "name": "Bob"}).expect(409)
    asking = f"Phone {table.number_on(phone)} asks for Bob's seat"
    assert asking in table.banker.read(history)
    assert "asks for" not in Phone(client, table.old["Ann"].token).read(history)
    agreeing = table.banker.form(history, "Agree")
    assert table.banker.send(agreeing) == table.banker.send(agreeing) == history
    assert phone.get(f"{table.door}/ask").headers["Location"] == table.home
    assert table.seat_of(phone) == "Bob"
    assert (
        "Your seat was moved"
        in Phone(client, table.old["Bob"].token).get(table.home).expect(401).text
    )


def test_asking_twice_is_one_request_and_another_seat_replaces_it(table):
    phone = table.ask("Bob")
    number, stale = table.number_on(phone), table.banker.form(table.home, "Agree")
    assert table.number_on(table.ask("Bob", phone)) == number
    table.ask("Cat", phone)
    assert re.findall(r"asks for (\w+)'s", table.banker.read(table.home)) == ["Cat"]
    assert "no longer waiting" in table.banker.post(stale.action, stale.fields).expect(409).text
    assert phone.tap(f"{table.door}/ask", "Not Cat? Choose again") == table.door
    assert "asks for" not in table.banker.read(table.home)


def test_a_phone_that_is_declined_is_told_and_the_seat_stays(table):
    phone = table.ask("Bob")
    agreeing = table.banker.form(table.home, "Agree")
    table.banker.tap(table.home, "No")
    assert "did not give Bob's seat" in phone.read(f"{table.door}/ask")
    table.banker.post(agreeing.action, agreeing.fields).expect(409)
    table.old["Bob"].get().expect(200)


def test_of_two_phones_for_one_seat_the_banker_chooses_by_number(table):
    first, second, ann, cat = map(table.ask, ("Bob", "Bob", "Ann", "Cat"))
    assert table.number_on(first) != table.number_on(second)
    table.banker.tap(table.home, "Everybody is back")
    assert list(map(table.seat_of, (first, second, ann, cat))) == [None, None, "Ann", "Cat"]
    page = table.banker.read(table.home)
    assert "Another phone asks for it too" in page
    rows = dict(re.findall(r'Phone (\d+) asks.*?"request" value="(\w+)', page, re.S))
    chosen, other = rows[table.number_on(second)], rows[table.number_on(first)]
    table.banker.post(f"{table.home}/seats/agree", {"request": chosen}).expect(303)
    table.banker.post(f"{table.home}/seats/agree", {"request": other}).expect(409)
    assert (table.seat_of(first), table.seat_of(second)) == (None, "Bob")
    assert "has changed hands" in first.read(f"{table.door}/ask")


def test_everybody_is_back_gives_each_seat_once_even_when_locked_and_sent_again(table):
    table.game.post("/seats/lock", {"locked": True}).expect(200)
    stranger(table.game.client).post(f"{table.door}/ask", {"player": "Bob"}).expect(409)
    everybody = table.banker.form(f"{table.home}/seats", "Everybody is back")
    table.banker.send(everybody)
    bob = table.ask("Bob")
    table.banker.send(everybody)
    assert (table.seat_of(bob), table.seat_of(table.ask("Bob"))) == ("Bob", None)
    table.banker.tap(f"{table.home}/seats", "Ask me first again")
    assert table.seat_of(table.ask("Cat")) is None


def test_a_seat_in_use_is_not_open_and_the_banker_is_warned(table):
    table.banker.tap(f"{table.home}/seats", "Everybody is back")
    table.old["Ann"].do("roll", dice=[1, 2])
    assert table.seat_of(table.ask("Ann")) is None
    assert "has just played there" in table.banker.read(table.home)


def test_the_bank_comes_back_with_its_seat_but_never_unasked(client, table):
    table.game.post("/seats/banker", {"player": "Ann"}).expect(200)
    laptop = Phone(client)
    laptop.post(f"/host/{table.game.id}/recover", {}).expect(303)
    laptop.tap(f"{table.home}/seats", "Everybody is back")
    ann = table.ask("Ann")
    assert table.seat_of(ann) is None
    assert "The bank goes with the seat" in laptop.read(table.home)
    laptop.tap(table.home, "Agree")
    for banker in (ann, laptop):
        table.as_held_by(banker).get("/seats").expect(200)
    table.old["Ann"].get().expect(401)


def test_a_banker_takes_their_seat_back_and_keeps_the_bank_if_they_give_it_away(table):
    table.banker.post(f"{table.door}/ask", {"player": "Ann"}).expect(303)
    assert "This device asks for Ann's seat" in table.banker.read(table.home)
    table.banker.tap(table.home, "Agree")
    assert table.seat_of(table.banker) == "Ann"
    child = table.ask("Ann")
    assert "That is your own seat" in table.banker.read(table.home)
    table.banker.tap(table.home, "Agree")
    assert table.seat_of(child) == "Ann"
    table.as_held_by(child).get("/seats").expect(403)
    table.game.get("/seats").expect(200)


@pytest.fixture
def club(client):
    """Bob's old phone organises the game's group, and made its edition."""
    box = edition_data(replace(built_in("classic-uk"), name="Our box"))
    edition = client.post(f"{API}/editions", box, HOST_KEY).expect(201).json["id"]
    table = Table(client, edition=edition)
    bob = Phone(client, table.old["Bob"].token)
    table.group, table.edition = bob.tap("/groups", "Create", {"name": "Club"}), edition
    bob.post(f"/host/editions/{edition}/recover", {}).expect(303)
    table.game.post("/group", {"group": bob.link_on(table.group).rpartition("/")[2]}).expect(200)
    return table


@pytest.mark.parametrize("by_link", [False, True])
@pytest.mark.parametrize("banker_has_the_say", [False, True])
def test_a_seat_brings_its_group_and_edition_with_no_more_say_than_the_bankers(
    client, club, by_link, banker_has_the_say
):
    if banker_has_the_say:
        club.banker.post(f"/host/{club.game.id}/recover", {}).expect(303)
    if by_link:
        shown = club.banker.tap(f"{club.home}/seats/move?player=Bob", "Yes, move the seat")
        link, bob = club.banker.link_on(shown), stranger(client)
        client.get(API + club.group, link.rpartition("/")[2]).expect(404)
        bob.tap(link, "Play as Bob on this device")
    else:
        bob = club.ask("Bob")
        club.banker.tap(club.home, "Agree")
    assert ("Running tables" in bob.read(club.group)) == banker_has_the_say
    assert "Our box" in bob.read("/new")
    assert ("Change it" in bob.read(f"/editions/{club.edition}")) == banker_has_the_say
    cat = club.ask("Cat")
    club.banker.tap(club.home, "Agree")
    cat.get(club.group).expect(404)


@pytest.mark.parametrize("place", ["replay", "group", "edition"])
def test_a_dead_end_offers_the_code_and_leads_back(client, club, place):
    goal = {
        "replay": f"{club.home}/replay/2?from=board",
        "group": club.group,
        "edition": f"/editions/{club.edition}",
    }[place]
    phone = stranger(client)
    entering = phone.form(goal, "Join", phone.get(goal).text)
    seats = phone.send(entering, {"code": club.game.join_code.lower()})
    waiting = phone.tap(seats, "Bob ask for this seat")
    club.banker.tap(club.home, "Agree")
    assert phone.get(waiting).headers["Location"] == goal
    phone.get(goal).expect(200)


def test_a_wrong_code_keeps_the_destination_and_another_games_code_drops_it(client, table):
    goal, phone, other = f"{table.home}/replay/1", stranger(client), client.new_game()
    retry = phone.post("/join", {"code": "AAAAAA", "back": goal}).expect(404).text
    seats = phone.send(phone.form("/join", "Join", retry), {"code": table.game.join_code})
    assert phone.tap(seats, "Just watch, on the shared screen") == goal
    for back in (goal, "//elsewhere.example"):
        seats = f"/j/{other.join_code}?back={quote(back)}"
        assert phone.tap(seats, "Just watch, on the shared screen") == f"/g/{other.id}/board"


def test_a_banker_who_is_locked_out_gets_back_by_the_host_key(client, table):
    goal, laptop = f"{table.home}/history", stranger(client)
    to_host = re.search(r'href="(/host[^"]*)"', laptop.get(goal).expect(401).text)[1]
    assert laptop.tap(to_host, "Open", {"key": HOST_KEY}) == goal
    assert laptop.send(laptop.form(goal, "Open as banker", laptop.get(goal).text)) == goal
    table.as_held_by(laptop).get("/seats").expect(200)
