"""Requests for seats in both stores, with two processes, and as time passes."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from api.services.new_games import load_new_game
from domain.lobby.rematch import rematch_of
from domain.refusals import Refusal
from ledger.access import seat_requests
from ledger.access.seat_requests import MAX_WAITING, SeatRequests
from ledger.access.seats import hash_of_token, mark_of
from ledger.ledger import Ledger
from ledger.storage.address import open_store
from ledger.storage.schema import PASSING_TABLES
from tests.ledger.test_stored_games import kept_in, unpacked
from tests.support.table import refused

GAME = "1" * 16


class Process:
    def __init__(self, ledger):
        self.ledger = ledger
        game = ledger.open(GAME).timeline.game
        self.requests = SeatRequests(ledger.store, ledger.seats, GAME, game)
        self.ann, self.bob = game.players.values()

    def ask(self, token, player):
        self.requests.ask(token, player)
        return self.requests.made_by(token)

    def seat_of(self, token):
        grant = self.ledger.seats.grant(GAME, token)
        return grant and grant.player


@pytest.fixture
def processes(open_ledger):
    ledger = open_ledger()
    ledger.create(load_new_game({"players": ["Ann", "Bob"]}), "bank", None, GAME)
    here = Process(ledger)
    ledger.seats.sit(GAME, "ann", here.ann)
    ledger.seats.sit(GAME, "bob", here.bob)
    return here, Process(open_ledger())


def test_of_two_answers_at_once_for_one_seat_one_counts(processes):
    here, there = processes
    asked = [here.ask("first", here.ann), there.ask("second", here.ann)]

    def agree(process, request):
        with suppress(Refusal):
            process.requests.answer("bank", request.id, "agreed")

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(agree, (there, here), asked))
    assert {here.seat_of("first"), here.seat_of("second")} == {"Ann", None}
    assert sorted(each.answer for each in here.requests.recent()) == ["", "agreed"]


def test_only_so_many_wait_and_all_lapse_in_time(processes, monkeypatch):
    here, there = processes
    asked = [here.ask(f"phone {number}", here.ann) for number in range(MAX_WAITING)]
    assert len({each.number for each in asked}) == MAX_WAITING
    with refused("too_many_requests_wait"):
        there.ask("late", here.bob)
    here.requests.welcome_back("bank", (), {mark_of(hash_of_token("bob"))})
    with monkeypatch.context() as later:
        later.setattr(seat_requests, "LASTS_MINUTES", 0)
        with refused("request_lapsed"):
            there.requests.answer("bank", asked[0].id, "agreed")
        there.ask("late", here.bob)
    assert [each.player for each in here.requests.recent()] == ["Bob"]
    assert (here.seat_of("late"), here.seat_of("bob")) == (None, "Bob")


def test_what_a_banker_opened_ends_with_their_bank_and_with_the_game(processes):
    here, there = processes
    here.requests.welcome_back("bank", (), {mark_of(hash_of_token("bob"))})
    there.ledger.seats.hand_bank_to(GAME, here.ann)
    request = here.ask("new", here.bob)
    assert here.seat_of("new") is None
    with refused("banker_only"):
        here.requests.answer("bank", request.id, "agreed")
    there.ledger.delete(GAME)
    assert not any(here.ledger.store.query(f"SELECT * FROM {table}") for table in PASSING_TABLES)


@pytest.mark.parametrize("name", ["format-1", "format-3", "format-4"])
def test_a_game_of_an_older_store_gives_a_seat_back_and_has_a_rematch(name, tmp_path):
    kept = next(iter(kept_in(name).values()))
    with closing(open_store(str(unpacked(name, tmp_path)))) as store:
        ledger, game_id = Ledger(store), kept["id"]
        game = ledger.open(game_id).timeline.game
        player = next(iter(game.players.values()))
        ledger.seats.move(game_id, player, "last week's phone")
        requests = SeatRequests(store, ledger.seats, game_id, game)
        requests.ask("phone", player)
        requests.answer(kept["banker_token"], requests.made_by("phone").id, "agreed")
        rematch = ledger.rematch(game_id, game, rematch_of(game))
        seat = ledger.seats.grant(rematch, "phone").seat_in(ledger.open(rematch).timeline.game)
        assert seat.name == player.name
        assert ledger.groups.of_game(rematch) == ledger.groups.of_game(game_id)
