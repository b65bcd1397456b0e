"""A game that is restored, or deleted and brought back, under a process that has it open."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from api.services.new_games import load_new_game
from api.services.summaries import Summaries
from domain.bank.ending import End
from domain.bank.payments import Transfer
from domain.commands import BANKER
from domain.lobby.starting import Start
from domain.refusals import Refusal
from ledger import open_game as open_game_module
from ledger.errors import Conflict
from ledger.ledger import Ledger
from ledger.mapper import mapper
from ledger.randomness import ServerRandomness
from ledger.storage.address import open_store
from ledger.storage.postgres_recorder import MOST_ROWS
from ledger.storage.store import erasing
from ledger.transfer.copying import Carried, carry_game
from tests.support.tampering import INSERT
from tests.support.waiting import wait_for

GAME = "0123456789abcdef"


def act(ledger, command, key=None):
    return ledger.open(GAME).act(command, BANKER, ServerRandomness(), key)


def gift(amount, to="Ann"):
    return Transfer("bank", to, amount)


def cash_afresh(ledger):
    assert not ledger.check(GAME).faults
    return Ledger(ledger.store).open(GAME).timeline.game.players["Ann"].cash


@pytest.fixture
def backup(ledger, tmp_path):
    ledger.create(load_new_game({"players": ["Ann", "Bob"]}), game_id=GAME)
    act(ledger, Start("Ann"))
    with closing(open_store(str(tmp_path / "backup.db"))) as store:
        carry_game(ledger.store, store, GAME)
        yield Ledger(store)


def take_back(backup, ledger):
    assert carry_game(backup.store, ledger.store, GAME, replace=True) is Carried.REPLACED


@pytest.mark.parametrize("in_backup", [0, 2, 3], ids=["shorter", "as long", "longer"])
def test_a_waiting_action_is_decided_again_on_the_restored_game(ledger, backup, in_backup):
    for _ in range(in_backup):
        act(backup, gift(10))
    for _ in range(2):
        act(ledger, gift(100))
    waiting = ledger.open(GAME)
    take_back(backup, ledger)
    game = waiting.act(gift(1), BANKER, ServerRandomness()).game
    assert game.version == 3 + in_backup
    assert game.players["Ann"].cash == cash_afresh(ledger) == 1501 + 10 * in_backup


def test_the_key_of_an_action_that_was_taken_away_is_not_answered_from_memory(ledger, backup):
    act(backup, gift(10))
    act(ledger, gift(100), "once")
    waiting = ledger.open(GAME)
    take_back(backup, ledger)
    assert waiting.act(gift(100), BANKER, ServerRandomness(), "once").game.version == 4
    assert cash_afresh(ledger) == 1610


def test_the_store_refuses_a_gap_and_another_predecessor(ledger, backup):
    action, store = act(backup, gift(1)).action, ledger.store
    _, length, head = ledger.open(GAME).receipt
    for events in (action.events, action.events * MOST_ROWS):
        long_or_short = action._replace(events=events)
        for position, previous in ((length + 1, head), (length, "1" * 64)):
            with pytest.raises(Conflict):
                store.append(mapper().seal(GAME, long_or_short, position, previous))
    with pytest.raises(Conflict):
        store.write((INSERT, (GAME, length + 2, "paid.1", b"{}")))
    assert len(store.all_rows(GAME)) == length
    store.append(mapper().seal(GAME, long_or_short, length, head))
    assert cash_afresh(ledger) == 1500 + MOST_ROWS


@pytest.mark.parametrize("db", ["postgresql"], indirect=True)
def test_an_append_that_waits_behind_a_replacement_does_not_land_on_it(ledger, backup, postgres):
    act(backup, gift(10))
    act(ledger, gift(100))
    waiting = ledger.open(GAME)
    listing = "INSERT INTO boardbank_games (game_id, join_code, created_at) VALUES (?, '', '')"
    with ThreadPoolExecutor(1) as pool, ledger.store.transaction() as query:
        for sql, parameters in (*erasing(GAME), (listing, [GAME])):
            query(sql, *parameters)
        ledger.store.add_rows(backup.store.all_rows(GAME))
        acting = pool.submit(waiting.act, gift(1), BANKER, ServerRandomness())
        wait_for(lambda: postgres.sql("SELECT 1 FROM pg_locks WHERE NOT granted"))
    assert acting.result().game.players["Ann"].cash == cash_afresh(ledger) == 1511


def test_an_action_that_could_not_be_read_back_is_not_stored(ledger, backup, monkeypatch):
    monkeypatch.setattr(open_game_module, "now", lambda: 1970)
    with pytest.raises(Refusal, match="NOT_JSON"):
        act(ledger, gift(1))
    assert cash_afresh(ledger) == 1500


def test_a_summary_of_a_record_that_was_replaced_meanwhile_is_not_trusted(
    ledger, backup, monkeypatch
):
    for each, winner in ((backup, "Bob"), (ledger, "Ann")):
        act(each, gift(10, winner))
        act(each, End())
    summaries, write = Summaries(ledger), ledger.store.write

    def overtaken(*statements):
        monkeypatch.undo()
        take_back(backup, ledger)
        return write(*statements)

    monkeypatch.setattr(ledger.store, "write", overtaken)
    stale = summaries.remake(GAME)
    assert summaries.of_games([GAME]) == Summaries(backup).of_games([GAME]) != [stale]


def test_a_gap_is_backed_up_as_it_is_and_filled_from_a_backup_that_has_its_events(
    ledger, backup, tmp_path
):
    start = ledger.open(GAME).length
    act(ledger, gift(100))
    with closing(open_store(str(tmp_path / "later.db"))) as later:
        carry_game(ledger.store, later, GAME)
        end = ledger.open(GAME).length
        act(ledger, gift(1))
        lose = "DELETE FROM boardbank_events WHERE originator_version BETWEEN ? AND ?"
        ledger.store.write((lose, (start + 1, end)))
        damaged = ledger.store.all_rows(GAME)

        with closing(open_store(str(tmp_path / "damaged.db"))) as store:
            assert carry_game(ledger.store, store, GAME) is Carried.ADDED
            assert store.all_rows(GAME) == damaged
        assert carry_game(ledger.store, backup.store, GAME) is Carried.DIFFERS
        act(backup, gift(10))
        assert carry_game(backup.store, ledger.store, GAME) is Carried.DIFFERS
        assert carry_game(later, ledger.store, GAME) is Carried.EXTENDED
    assert (cash_afresh(ledger), cash_afresh(backup)) == (1601, 1510)
