"""Many games, read from each kind of store while it changes."""

import io
import weakref
from zipfile import ZIP64_VERSION, ZipFile, is_zipfile

import pytest

from api.presentation.exports.tidy_columns import COLUMNS
from api.services.summaries import Summaries
from domain.bank.payments import Transfer
from domain.commands import BANKER
from domain.play.asking import ANY_RANDOMNESS
from domain.refusals import Refusal
from ledger.storage.schema import SUMMARIES
from projections.standings import standings
from tests.support.table import BALTIC, Table
from tests.support.tampering import replace_line, rewrite_game
from tests.support.tidy import cells, exported, files_in, pieces_of, put, rows_in, tables_in


def bought():
    table = Table()
    table.ann.lands_on(BALTIC)
    table.ann.buys()
    return table


def won_by(*order):
    table = Table(players=order, first=order[0])
    table.seat(order[1]).resigns()
    return table


def three_games(ledger, group=None):
    """In the order of an export."""
    for _ in range(3):
        put(ledger, bought(), group)
    return ledger.all_games()


def test_an_empty_store_has_only_headings(ledger):
    assert files_in(b"".join(pieces_of(ledger))) == {
        table: f"\ufeff{','.join(columns)}\r\n".encode() for table, columns in COLUMNS.items()
    }


def test_a_group_has_its_own_games_and_the_store_has_all(ledger):
    ours, theirs, empty = (ledger.groups.create(name, name) for name in ("Us", "Them", "Nobody"))
    ids = [put(ledger, bought(), group) for group in (ours, theirs, None, ours)]
    listed = dict(
        zip(ids, [f"{ours.id},Us", f"{theirs.id},Them", ",", f"{ours.id},Us"], strict=True)
    )
    everything = exported(ledger)
    assert cells(everything["games"], "game_id group_id group_name") == [
        f"{game_id},{listed[game_id]}" for game_id in ledger.all_games()
    ]
    assert exported(ledger, ours) == {
        table: [row for row in rows if row["game_id"] in (ids[0], ids[3])]
        for table, rows in everything.items()
    }
    assert not any(exported(ledger, empty).values())


def test_one_table_is_the_same_as_its_file_in_the_zip(ledger):
    three_games(ledger)
    for table, file in files_in(b"".join(pieces_of(ledger))).items():
        assert b"".join(pieces_of(ledger, table=table)) == file
        assert file.count("\ufeff".encode()) == 1


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
@pytest.mark.parametrize(("most_games", "needs_version"), [(3, 20), (2, ZIP64_VERSION)])
def test_only_a_zip_of_very_many_games_is_zip64(ledger, monkeypatch, most_games, needs_version):
    monkeypatch.setattr("api.presentation.exports.tidy_files.ZIP64_GAMES", most_games)
    three_games(ledger)
    content = b"".join(pieces_of(ledger))
    assert {each.extract_version for each in ZipFile(io.BytesIO(content)).filelist} == {
        needs_version
    }
    assert len(tables_in(content)["games"]) == 3


def test_names_count_as_they_do_in_the_standings(ledger):
    group = ledger.groups.create("Us", "token")
    put(ledger, Table(players=["BOB", "Zoe"], first=None), group)
    for order in (("Ann", "Bob"), ("Annie", "bob"), ("ANN", "boB")):
        put(ledger, won_by(*order), group)
    put(ledger, won_by("Annie", "bOb"))
    ledger.groups.merge(group, "Annie", "Ann")
    table = standings(Summaries(ledger).of_group(group.id), ledger.groups.merged_names(group))
    bob = table.players[1].name
    assert sorted(cells(exported(ledger)["players"], "player counted_as")) == sorted(
        [
            *(f"{name},Ann" for name in ("Ann", "Annie", "ANN")),
            *(f"{name},{bob}" for name in ("BOB", "Bob", "bob", "boB")),
            *("Zoe,Zoe", "Annie,Annie", "bOb,bOb"),
        ]
    )


@pytest.mark.parametrize(
    "damage",
    [
        lambda store, game: replace_line(store, game, 2, b'"type"', b'"type'),
        lambda store, game: rewrite_game(store, game, b'"payer":"Ann"', b'"payer":"Zed"'),
        lambda store, game: rewrite_game(
            store, game, b'"purchase","square":3', b'"tax","square":77'
        ),
        lambda store, game: store.write(
            ("DELETE FROM boardbank_events WHERE originator_id = ?", (game,))
        ),
    ],
    ids=["not JSON", "a stranger pays", "off the board", "no events"],
)
def test_a_damaged_game_is_listed_and_hides_no_other(ledger, damage, caplog):
    first, damaged, last = three_games(ledger)
    damage(ledger.store, damaged)
    tables = exported(ledger)
    assert cells(tables.pop("games"), "game_id status players") == [
        f"{first},playing,2",
        f"{damaged},unreadable,",
        f"{last},playing,2",
    ]
    for rows in tables.values():
        assert set(cells(rows, "game_id")) == {first, last}
    assert damaged in caplog.text


@pytest.mark.parametrize("whole_store", [True, False])
def test_a_game_that_is_deleted_meanwhile_is_whole_or_absent(ledger, open_ledger, whole_store):
    group = ledger.groups.create("Us", "token")
    first, second, third = three_games(ledger, group)
    pieces = pieces_of(ledger, None if whole_store else group)
    begun = next(pieces) + next(pieces)
    for game_id in (first, second):
        open_ledger().delete(game_id)
    for rows in tables_in(begun + b"".join(pieces)).values():
        assert set(cells(rows, "game_id")) == {first, third}


def test_a_game_that_moves_to_another_group_meanwhile_is_left_out(ledger):
    group = ledger.groups.create("Us", "token")
    first, second, third = three_games(ledger, group)
    pieces = pieces_of(ledger, group, "games")
    ledger.groups.add_game(ledger.groups.create("Them", "other"), second)
    assert cells(rows_in(b"".join(pieces)), "game_id") == [first, third]


def test_a_games_five_tables_are_of_one_moment(ledger, open_ledger):
    playing, content = open_ledger().open(put(ledger, bought())), b""
    for piece in pieces_of(ledger):
        content += piece
        playing.act(Transfer("bank", "Ann", 1), BANKER, ANY_RANDOMNESS)
    tables = tables_in(content)
    gifts = cells(tables["payments"], "kind").count("transfer")
    assert 0 < gifts < playing.timeline.game.version - 4
    assert int(tables["games"][0]["version"]) == 4 + gifts
    assert int(tables["players"][0]["cash"]) == 1440 + gifts


def test_it_keeps_no_game_and_writes_nothing_not_even_an_overdue_call_of_time(ledger, monkeypatch):
    group = ledger.groups.create("Us", "token")
    ids = [put(ledger, each, group) for each in (Table(time_limit_minutes=1), won_by("Ann", "Bob"))]
    before, read, timelines = ledger.store.marks(ids), ledger.read, weakref.WeakSet()

    def watched(game_id):
        assert not timelines
        timelines.add(timeline := read(game_id))
        return timeline

    monkeypatch.setattr(ledger, "read", watched)
    assert sorted(cells(exported(ledger)["games"], "status")) == ["ended", "playing"]
    assert ledger.games_open == 0
    assert ledger.store.marks(ids) == before
    assert not ledger.store.query(f"SELECT 1 FROM {SUMMARIES[0]}")
    ledger.open(ids[0])
    assert ledger.store.marks(ids) != before


def test_a_store_that_fails_meanwhile_leaves_no_whole_zip(ledger):
    three_games(ledger)
    pieces = pieces_of(ledger)
    sent = [next(pieces), next(pieces)]
    ledger.store.write(("ALTER TABLE boardbank_events RENAME TO gone", ()))
    with pytest.raises(Refusal):
        sent.extend(pieces)
    assert not is_zipfile(io.BytesIO(b"".join(sent)))
