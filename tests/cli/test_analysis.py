"""`boardbank simulate` and `boardbank analyse`."""

import json

import pytest
from click.testing import CliRunner

from api.cli import main
from ledger.mapper import encode_game
from tests.support.table import NEW_YORK, ST_JAMES, TENNESSEE, Table, owns


def run(*arguments, status=0, **options):
    result = CliRunner().invoke(main, [str(each) for each in arguments], **options)
    assert result.exit_code == status, result.output
    return result


def simulated(*arguments):
    return json.loads(run("simulate", "--json", "--games", 600, *arguments).stdout)


def test_a_simulation_counts_every_game_and_repeats_by_its_seed():
    found = simulated("--players", 3)
    assert (found["games"], len(found["wins"]), len(found["groups"])) == (600, 3, 8)
    assert sum(found["wins"]) == pytest.approx(600)
    assert found["throws"] == pytest.approx(600 * found["throws_a_game"]["value"])
    ended = found["ended"]
    assert 0.8 < ended["value"] < 1
    assert ended["error"] == pytest.approx((ended["value"] * (1 - ended["value"]) / 600) ** 0.5)
    assert simulated("--players", 3)["wins"] == found["wins"]
    assert simulated("--players", 3, "--seed", 2)["wins"] != found["wins"]


def test_an_option_is_compared_with_the_same_games_without_it():
    found = simulated("--option", "short_game=yes", "--edition", "superpoly")
    assert found["rounds"]["value"] < found["without_options"]["rounds"]["value"] - 10
    assert simulated("--option", "time_limit_minutes=10")["median_rounds"] < 10
    text = run("simulate", "--games", 50, "--option", "free_parking_pot=true").stdout
    assert "with the options" in text
    assert "Orange: its first owner wins" in text


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (("--option", "free_parking_pot"), "NAME=VALUE"),
        (("--option", "pot=true"), "pot: "),
        (("--option", "salary=lots"), "salary: "),
        (("--option", "free_parking_seed=100"), "pot"),
        (("--edition", "nowhere"), "nowhere"),
        (("--players", 9), "--players"),
    ],
)
def test_a_bad_simulation_is_refused_with_its_cause(arguments, named):
    result = CliRunner().invoke(main, ["simulate", *map(str, arguments)])
    assert isinstance(result.exception, SystemExit)
    assert named in result.stderr


def file_of(table):
    return b"".join(each.line + b"\n" for each in encode_game("0" * 16, table.timeline.actions))


def test_an_analysis_is_told_in_sentences():
    table = Table(ann=owns(ST_JAMES, TENNESSEE), bob=owns(NEW_YORK))
    table.bob.trades("Ann", give={"deeds": [NEW_YORK]}, take={"cash": 100})
    text = run("analyse", "-", "--play-outs", 300, input=file_of(table)).stdout
    assert "Bob sold Ann New York Avenue (completing “Orange”) for $100. Bob's chance fell" in text
    assert "Blunder by Bob" in text
    assert "if everyone played on like our bots" in text


def test_a_game_that_has_not_begun_cannot_be_analysed():
    assert "start" in run("analyse", "-", input=file_of(Table(first=None)), status=1).stderr
