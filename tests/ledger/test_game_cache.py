import pytest

from api.services.new_games import load_new_game
from domain.refusals import Refusal
from ledger import game_cache

pytestmark = pytest.mark.parametrize("db", ["sqlite"], indirect=True)


@pytest.fixture
def eleven_games_and_room_for_ten(ledger, monkeypatch):
    ids = [ledger.create(load_new_game({"players": ["Ann", "Bob"]})).id for _ in range(11)]
    monkeypatch.setattr(game_cache, "MAX_EVENTS", 10 * ledger.open(ids[0]).length)
    for game_id in ids:
        ledger.open(game_id)
    return ids


def test_tables_that_act_in_turn_mostly_stay_open(ledger, eleven_games_and_room_for_ten):
    found_open = 0
    for game_id in eleven_games_and_room_for_ten * 10:
        found_open += ledger.already_open(game_id) is ledger.open(game_id)
        assert ledger.games_open == 10
    assert found_open > 80


def test_an_idle_game_goes_first(ledger, eleven_games_and_room_for_ten, monkeypatch):
    monkeypatch.setattr(game_cache, "IDLE_SECONDS", -1)
    ids = eleven_games_and_room_for_ten
    for game_id in ids[::-1]:
        ledger.open(game_id)
    assert [each for each in ids if not ledger.already_open(each)] == ids[-1:]


def test_a_game_that_is_not_there_takes_no_room(ledger):
    with pytest.raises(Refusal, match="NO_SUCH_GAME"):
        ledger.open("0" * 16)
    assert ledger.games_open == 0
