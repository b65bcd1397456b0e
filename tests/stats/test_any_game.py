"""What holds of the report, and of the exports, of any game."""

import csv
import io
import json

import pytest
from beancount import loader
from openpyxl import load_workbook

from api.i18n.languages import language
from api.i18n.voice import Voice
from api.presentation.exports.formats import FORMATS
from api.presentation.wording.story import what_decided
from domain.bank.payments import Transfer
from projections.stats.report import report_on
from tests.support.server import boardbank
from tests.support.simple_bots import BotGame
from tests.support.varied import played

AWKWARD = ["=SUM(A1)", "Núria \"\\ d'Aragó", "Фани;,", "<script>x</script>"]
NOTE = '@cmd|"/c calc"!A0\r\n2020-01-01 balance Equity:Bank 1 PLAY'


def exported(timeline, name):
    voice = Voice(language("en"), timeline.game.edition)
    return FORMATS[name].write(voice, timeline, timeline.game)


@pytest.fixture(scope="module")
def awkward():
    table = BotGame(1, {"players": AWKWARD})
    table.play(60)
    table.enter(Transfer("bank", AWKWARD[0], 7, NOTE))
    return table.timeline


@pytest.mark.parametrize("seed", range(15))
def test_income_less_spending_is_the_cash_and_rent_paid_is_rent_received(seed):
    timeline = played(seed).timeline
    game = timeline.game
    report = report_on(timeline, game)
    for player in report.players:
        cash = sum(player.income.values()) - sum(player.spending.values())
        assert cash == game.players[player.name].cash == report.over_time[-1].cash[player.name]
        assert report.over_time[-1].net_worth[player.name] == player.net_worth
    assert sum(deed.earned for deed in report.deeds) == sum(group.earned for group in report.groups)
    assert 3 <= len(what_decided(Voice(language("en"), game.edition), game, report)) <= 5


@pytest.mark.parametrize("seed", [*range(5), "awkward"])
def test_beancount_accepts_the_export_and_would_notice_a_wrong_sum(seed, awkward):
    text = exported(awkward if seed == "awkward" else played(seed).timeline, "beancount")
    assert loader.load_string(text)[1] == []
    assert loader.load_string(text.replace("balance Assets:Pot  ", "balance Assets:Pot  1"))[1]


def test_the_csv_has_one_row_a_payment_and_no_formula(awkward):
    content = exported(awkward, "csv")
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))
    for name in AWKWARD[1:]:
        change = sum(int(r["amount"]) * ((r["to"] == name) - (r["from"] == name)) for r in rows)
        assert change == awkward.game.players[name].cash
    assert (rows[-1]["to"], rows[-1]["note"]) == ("'=SUM(A1)", f"'{NOTE}")
    assert not [cell for row in rows for cell in row.values() if cell.startswith(("=", "@"))]


def test_the_workbook_reads_back_with_numbers_as_numbers_and_text_as_text(awkward):
    book = load_workbook(io.BytesIO(exported(awkward, "xlsx")))
    assert book.sheetnames == ["payments", "deeds", "players"]
    players = {row[0]: row[2] for row in book["players"].iter_rows(min_row=2, values_only=True)}
    assert players == {name: player.cash for name, player in awkward.game.players.items()}
    assert book["deeds"].max_row == 29
    assert {cell.data_type for cell in book["payments"]["E"][1:]} == {"n"}
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}


def test_the_report_file_stands_alone_and_names_stay_text(client):
    game = client.new_game(players=AWKWARD)
    game.do("roll", AWKWARD[0], dice=[1, 3])
    reply = game.get("/export?format=html", {"Accept-Language": "es"}).expect(200)
    assert reply.headers["Content-Disposition"].startswith("attachment")
    assert '<html lang="es">' in reply.text
    assert "&lt;script&gt;x" in reply.text
    for outside in ("<script", "<link", 'href="/', "src=", "url("):
        assert outside not in reply.text


def test_the_stats_command_agrees_with_the_api(client, tmp_path):
    game = client.new_game(setup={"deeds": [{"square": 3, "owner": "Bob"}]})
    game.do("roll", "Ann", dice=[1, 2])
    (tmp_path / "game.jsonl").write_bytes(game.get("/export").body)
    assert "Bob is in the lead." in boardbank("stats", tmp_path / "game.jsonl").stdout
    figures = json.loads(boardbank("stats", tmp_path / "game.jsonl", "--json").stdout)
    assert figures == game.get("/stats").json
    assert [player["rent_paid"] for player in figures["players"]] == [4, 0]


def test_the_stats_command_shows_the_score_that_decided(client, tmp_path):
    game = client.new_game()
    game.do("transfer", **{"from": "Ann", "to": "Bob", "amount": 1600})
    game.do("end")
    (tmp_path / "game.jsonl").write_bytes(game.get("/export").body)
    shown = boardbank("stats", tmp_path / "game.jsonl").stdout
    assert "$3,100" in shown
    assert "Places go by the score" in shown
