"""What the tidy tables say of one game."""

import re
from collections import Counter
from contextlib import closing

import pytest

from api.presentation.exports.tidy_columns import COLUMNS
from ledger.ledger import Ledger
from ledger.storage.address import open_store
from projections.stats.report import report_on
from tests.support.declared import ROOT
from tests.support.table import (
    BALTIC,
    CHANCE_1,
    ELECTRIC,
    GO_TO_JAIL,
    READING,
    WHEN,
    Table,
    has,
    jailed,
    owns,
)
from tests.support.tidy import cells, exported, put
from tests.support.varied import house_game, varied_game

PATH = "player purpose total start_square reached_square end_square jailed"


@pytest.fixture
def tables_of(tmp_path):
    with closing(open_store(str(tmp_path / "games.db"))) as store:

        def export(table):
            put(Ledger(store), table)
            return exported(Ledger(store))

        yield export


def test_a_short_game_by_hand(tables_of):
    table = Table()
    table.ann.rolls(1, 2)
    table.ann.buys()
    table.bob.rolls(6, 4)
    table.banker.undoes()
    table.bob.rolls(2, 1)
    table.bob.resigns()
    tables = tables_of(table)
    [game] = tables["games"]
    assert {row["game_id"] for rows in tables.values() for row in rows} == {game["game_id"]}
    assert cells([game], "status edition_id currency rules mode dice starting_cash") == [
        "ended,classic-us,$,official,full,table,1500"
    ]
    assert cells([game], "players version actions rounds throws winners winner") == [
        "2,8,6,2,2,1,Ann"
    ]
    assert cells([game], "created_at started_at ended_at") == [f"{WHEN},{WHEN},{WHEN}"]
    columns = "seat player counted_as place won bankrupt cash net_worth rent_paid rent_received"
    assert cells(tables["players"], columns) == [
        "1,Ann,Ann,1,1,0,1444,1504,0,4",
        "2,Bob,Bob,2,0,1,0,0,4,0",
    ]
    assert cells(tables["throws"], "throw action round player die_1 die_2 doubles end_name") == [
        "1,3,1,Ann,1,2,0,Baltic Avenue",
        "2,7,1,Bob,2,1,0,Baltic Avenue",
    ]
    assert cells(tables["payments"], "payment action round payer payee amount kind square") == [
        "1,1,,bank,Ann,1500,opening_cash,",
        "2,1,,bank,Bob,1500,opening_cash,",
        "3,4,1,Ann,bank,60,purchase,3",
        "4,7,1,Bob,Ann,4,rent,3",
        "5,8,2,Bob,bank,1496,bankruptcy,",
    ]
    assert cells(tables["deeds"][:3], "square kind price owner invested earned landings") == [
        "1,street,60,,0,0,0",
        "3,street,60,Ann,60,4,2",
        "5,station,200,,0,0,0",
    ]


def test_a_card_moves_a_throws_end_and_a_utilitys_throw_moves_nothing(tables_of):
    table = Table(bob=owns(ELECTRIC))
    table.ann.lands_on(CHANCE_1)
    table.ann.draws("nearest-utility")
    table.ann.rolls(2, 2)
    assert cells(tables_of(table)["throws"], PATH) == ["Ann,move,7,0,7,12,0", "Ann,rent,4,12,,,0"]


def test_throws_into_jail_and_in_it(tables_of):
    table = Table(ann=jailed(), bob=jailed(2), cat=has(position=GO_TO_JAIL - 3))
    table.ann.rolls(1, 2)
    table.bob.rolls(4, 6)
    table.cat.rolls(1, 2)
    assert cells(tables_of(table)["throws"], PATH) == [
        "Ann,jail,3,10,,,0",
        "Bob,jail,10,10,20,20,0",
        "Cat,move,3,27,30,10,1",
    ]


def test_a_third_double_reaches_no_square(tables_of):
    table = Table()
    for _ in range(3):
        table.ann.rolls(5, 5)
    assert cells(tables_of(table)["throws"], f"{PATH} doubles")[-1] == "Ann,move,10,20,,10,1,1"


def test_the_speed_die_has_a_number_or_a_symbol(tables_of):
    table = Table(speed_die=True, ann=has(passed_go=True), bob=has(passed_go=True))
    table.ann.rolls(3, 4, speed=3)
    table.bob.rolls(3, 5, speed="bus")
    table.bob.does("move", square=READING)
    throws = tables_of(table)["throws"]
    assert cells(throws, "speed_die speed_symbol total end_square") == ["3,,10,10", ",bus,8,5"]


def test_a_throw_that_was_caught_up_on_has_no_dice(tables_of):
    table = Table()
    stops = [{"player": "Ann", "square": BALTIC}, {"player": "Bob", "square": GO_TO_JAIL}]
    table.banker.does("catch_up", stops=stops, turn="Ann")
    tables = tables_of(table)
    assert cells(tables["throws"], PATH) == ["Ann,missed,,0,,3,0", "Bob,missed,,0,,10,1"]
    assert set(cells(tables["deeds"], "landings")) == {"0"}


def test_with_just_the_bank_what_needs_dice_is_empty(tables_of):
    table = Table(mode="bank", bob=owns(ELECTRIC))
    table.ann.does("rent", square=ELECTRIC, dice=[2, 3])
    table.ann.does("go_to_jail")
    tables = tables_of(table)
    assert cells(tables["throws"], f"{PATH} round") == ["Ann,rent,5,12,,,0,"]
    assert cells(tables["games"], "mode rounds throws") == ["bank,,"]
    assert set(cells(tables["deeds"], "landings")) == {""}


def test_a_refunded_rent_is_a_rent_that_goes_back(tables_of):
    table = Table(bob=owns(BALTIC))
    charged = table.ann.lands_on(BALTIC)
    refund = {"payer": "Bob", "payee": "Ann", "amount": 4}
    table.banker.does("correct", reason="Mortgaged", action=charged, payments=[refund])
    tables = tables_of(table)
    assert cells(tables["payments"], "payer payee amount kind square corrects refund")[-2:] == [
        "Ann,Bob,4,rent,3,,0",
        "Bob,Ann,4,rent,3,3,1",
    ]
    assert cells(tables["players"], "rent_paid rent_received") == ["0,0", "0,0"]


def test_a_lobby_has_no_start_and_nobody_has_won_or_lost(tables_of):
    tables = tables_of(Table(first=None))
    assert cells(tables["games"], "status started_at ended_at winners winner") == ["lobby,,,,"]
    assert cells(tables["players"], "player won") == ["Ann,", "Bob,"]


def test_an_ending_that_was_undone_leaves_no_trace(tables_of):
    table = Table()
    table.banker.does("end")
    table.banker.undoes()
    assert cells(tables_of(table)["games"], "status ended_at ended_by winners") == ["playing,,,"]


def test_a_shared_win_names_its_winners_among_the_players(tables_of):
    table = Table()
    table.banker.does("end")
    tables = tables_of(table)
    assert cells(tables["games"], "winners winner") == ["2,"]
    assert cells(tables["players"], "place won") == ["1,1", "1,1"]


def test_peoples_text_stays_text_and_is_spelt_alike_in_every_table(tables_of):
    table = Table(players=["=Ann", 'Б, "b"'], first="=Ann")
    table.seat("=Ann").rolls(1, 2)
    table.seat("=Ann").buys()
    table.banker.transfers("=Ann", 'Б, "b"', 5, note="@SUM(1)")
    tables = tables_of(table)
    assert cells(tables["players"], "player") == ["'=Ann", 'Б, "b"']
    assert tables["throws"][0]["player"] == tables["deeds"][1]["owner"] == "'=Ann"
    assert cells(tables["payments"], "payer payee note")[-1] == "'=Ann,Б, \"b\",'@SUM(1)"


def text(*values):
    return ",".join("" if value is None else str(value) for value in values)


@pytest.mark.parametrize("make", [varied_game, house_game])
@pytest.mark.parametrize(
    "seed", [0, 4, *(pytest.param(seed, marks=pytest.mark.sweep) for seed in range(5, 14))]
)
def test_any_games_tables_add_up_and_agree_with_its_report(tables_of, make, seed):
    table = make(seed)
    timeline = table.play(250)
    tables, report = tables_of(table), report_on(timeline, timeline.game)
    assert cells(tables["games"], "status version minutes throws") == [
        text(report.status, report.version, report.minutes, report.throws)
    ]
    columns = "player place cash net_worth score rent_paid rent_received times_jailed"
    assert cells(tables["players"], columns) == [
        text(*(getattr(each, name) for name in ["name", *columns.split()[1:]]))
        for each in report.players
    ]
    assert cells(tables["deeds"], "square invested earned paid_off_at landings") == [
        text(at, each.invested, each.earned, each.paid_off_at, report.squares[at].landings)
        for each in report.deeds
        for at in each.squares
    ]
    cash = Counter()
    for row in tables["payments"]:
        cash[row["payer"]] -= int(row["amount"])
        cash[row["payee"]] += int(row["amount"])
    for row in tables["players"]:
        assert cash[row["player"]] == int(row["cash"]) == int(row["income"]) - int(row["spending"])
    moves = [row for row in tables["throws"] if row["purpose"] in ("move", "jail")]
    assert len(moves) == (report.throws or 0)
    ends = Counter(int(row["end_square"]) for row in moves if row["end_square"])
    assert ends == Counter({each.square: each.landings or 0 for each in report.squares})


@pytest.mark.parametrize("table", COLUMNS)
def test_the_manual_names_every_column(table):
    manual = (ROOT / "docs/statistics.md").read_text("utf-8")
    section = manual.partition(f"### `{table}`")[2].partition("\n#")[0]
    named = re.findall(r"`(\w+)`", "".join(re.findall(r"(?m)^\| [^|]*", section)))
    assert ("game_id", *named) == COLUMNS[table]
