"""Pauses, names, handicaps, and rules that change in the middle of a game."""

from datetime import datetime, timedelta

import pytest

from api.services.new_games import load_new_game
from domain.editions.switches import SWITCHES
from domain.lobby.creation import is_taken_over, laid_out
from domain.lobby.rematch import rematch_of
from domain.play.clock import time_left, time_to_call
from ledger.clock import stamp
from projections.audit.attention import notable_actions
from projections.audit.verdicts import audit
from projections.stats.odds import risk_shown
from projections.stats.report import report_on
from tests.support import table as tables
from tests.support.table import (
    BALTIC,
    BROWNS,
    FREE_PARKING,
    GO,
    INCOME_TAX,
    JAIL,
    MEDITERRANEAN,
    TWO,
    Table,
    at,
    has,
    malformed,
    near,
    owns,
    refused,
)
from tests.support.terms import loan

A_WEEK = 7 * 24 * 60


@pytest.fixture
def wait(monkeypatch):
    """Lets some minutes pass at the table, and gives the time."""

    def passing(minutes):
        now = datetime.fromisoformat(tables.WHEN) + timedelta(minutes=minutes)
        monkeypatch.setattr(tables, "WHEN", stamp(now))
        return now

    return passing


def change(table, **options):
    return table.banker.does("change_rules", options=options)


def test_only_the_banker_pauses_and_resumes_and_each_once():
    table = Table()
    with refused("not_paused"):
        table.banker.does("resume")
    with refused("banker_only"):
        table.ann.does("pause")
    table.banker.does("pause")
    with refused("already_paused"):
        table.banker.does("pause")
    assert (table.state["paused"], table.awaiting) == (True, ("roll", "Ann"))


@pytest.mark.parametrize(
    "go_on",
    [
        lambda table: table.banker.does("resume"),
        lambda table: table.ann.mortgages(BALTIC),
        lambda table: table.ann.transfers("Ann", "Bob", 1),
        lambda table: table.banker.undoes(),
    ],
)
def test_the_clock_stands_still_however_the_pause_ends(wait, go_on):
    table = Table(ann=owns(BALTIC), time_limit_minutes=60)
    wait(20)
    table.banker.does("pause")
    now = wait(A_WEEK)
    assert (table.state["ends_at"], time_to_call(table.timeline, now)) == (None, False)
    assert time_left(table.timeline, table.game, now) == timedelta(minutes=40)
    go_on(table)
    assert not table.state["paused"]
    assert datetime.fromisoformat(table.state["ends_at"]) == now + timedelta(minutes=40)


def test_putting_the_record_in_order_does_not_resume_a_game(wait):
    table = Table()
    table.banker.does("pause")
    table.ann.does("challenge", action=2, note="Bob was first")
    table.banker.does("correct", reason="So", turn="Bob")
    table.banker.does("name_game", name="Friday")
    change(table, no_auctions=True)
    wait(A_WEEK)
    table.banker.does("set_clock", minutes=30)
    now = wait(A_WEEK)
    assert table.state["paused"]
    table.bob.lands_on(JAIL)
    assert time_left(table.timeline, table.game, now) == timedelta(minutes=30)


def test_a_turn_and_a_game_take_no_longer_for_a_pause(wait):
    table = Table()
    wait(1)
    table.banker.does("pause")
    wait(A_WEEK)
    table.banker.does("resume")
    wait(2)
    table.ann.lands_on(JAIL)
    report = report_on(table.timeline, table.game)
    assert (report.minutes, report.players[0].dice.seconds_a_turn) == (3, 180)


def test_a_game_that_ends_is_paused_no_more():
    table = Table()
    table.banker.does("pause")
    table.banker.does("end")
    assert not table.state["paused"]


def test_a_game_can_be_named_and_lose_its_name():
    table = Table(first=None)
    table.banker.does("name_game", name="  Bank  ")
    assert table.state["name"] == "Bank"
    for code, name in (("blank_name", " "), ("unprintable_name", "a\nb"), ("same_name", "Bank")):
        with refused(code):
            table.banker.does("name_game", name=name)
    table.banker.does("name_game")
    assert table.state["name"] is None


def with_handicaps(*handicaps, **more):
    return laid_out(load_new_game({"players": list(TWO), "handicaps": list(handicaps), **more}))


def test_a_handicap_takes_the_place_of_the_starting_cash():
    game = with_handicaps({"name": "bob", "starting_cash": 2000}, options={"speed_die": True})
    assert [player.cash for player in game.players.values()] == [2500, 3000]
    assert not is_taken_over(game)
    with refused("unknown_player"):
        with_handicaps({"name": "Zed", "salary": 5})
    with refused("repeated_name"):
        with_handicaps({"name": "Ann", "salary": 5}, {"name": "ann", "salary": 6})


def test_a_handicap_is_set_before_the_start_and_outlasts_a_new_salary():
    table = Table(first=None, ann=near(GO), bob=near(GO), show_risk=True)
    table.banker.does("set_handicap", name="Ann", starting_cash=2000)
    table.banker.does("set_handicap", name="Ann", starting_cash=1000, salary=300)
    table.banker.does("start", first="Ann")
    with refused("already_started"):
        table.banker.does("set_handicap", name="Bob", salary=5)
    change(table, salary=100)
    table.ann.lands_on(GO)
    table.bob.lands_on(GO)
    assert table.cash == [1300, 1600]
    assert [each.kind for each in notable_actions(table.timeline)] == [
        *("handicap", "handicap", "rules_changed")
    ]


def test_luck_expects_a_players_own_salary():
    def luck(**options):
        table = Table(first=None, ann=at(32), **options)
        if not options:
            table.banker.does("set_handicap", name="Ann", salary=900)
        table.banker.does("start", first="Ann")
        table.ann.lands_on(GO)
        return report_on(table.timeline, table.game).players[0].luck.total

    assert luck() == luck(salary=900) != luck(salary=200)


def test_a_rematch_has_the_table_as_it_was_left_and_none_of_its_play():
    table = Table(first=None, ann=owns(BALTIC) + has(cash=5))
    table.banker.does("set_handicap", name="Bob", starting_cash=2000, salary=0)
    table.banker.does("start", first="Ann")
    table.banker.does("amend_deed", square=BALTIC, price=70)
    change(table, side_deals=True)
    again = laid_out(rematch_of(table.game))
    assert [(p.cash, again.salary_of(p)) for p in again.players.values()] == [
        (1500, 200),
        (2000, 0),
    ]
    assert (again.rules, again.deeds[BALTIC].face.price) == (table.game.rules, 70)
    assert again.deeds[BALTIC].owner is None


def test_a_changed_rule_applies_from_then_on_and_is_undone_like_any_action():
    table = Table(bob=near(FREE_PARKING))
    with refused("banker_only"):
        table.ann.does("change_rules", options={"free_parking_pot": True})
    change(table, free_parking_pot=True, free_parking_seed=50)
    table.ann.lands_on(INCOME_TAX)
    assert table.game.pot == 250
    change(table, free_parking_pot=False)
    assert (table.game.pot, table.state["options"]["free_parking_seed"]) == (0, 0)
    table.banker.undoes()
    table.bob.lands_on(FREE_PARKING)
    assert table.cash == [1300, 1750]
    assert audit(table.timeline, []).verdicts == {"chain": [], "books": [], "rules": []}


def test_what_is_settled_at_the_start_cannot_change():
    others = {"starting_cash": 5, "first_player": "lot", "time_limit_minutes": 5}
    others |= dict.fromkeys(("second_approval", "judged", "short_game", "speed_die"), True)
    assert others.keys() == {name for name, switch in SWITCHES.items() if switch.fixed}
    for name, value in others.items():
        with refused("rule_is_fixed"):
            change(Table(), **{name: value})


def test_a_change_must_be_one_and_make_sense():
    with refused("same_rules"):
        change(Table(), no_auctions=False)
    with refused("seed_without_pot"):
        change(Table(), free_parking_seed=5)
    with malformed():
        change(Table(), no_actions=True)


def test_no_rule_changes_under_a_step_or_a_debt_that_depends_on_it():
    table = Table(income_tax_choice=True, free_parking_pot=True, ann=has(cash=100))
    table.ann.lands_on(INCOME_TAX)
    with refused("awaiting_tax"):
        change(table, income_tax_choice=False)
    table.ann.does("tax", square=INCOME_TAX, choice="flat")
    with refused("debt_open"):
        change(table, free_parking_pot=False)
    change(table, side_deals=True)
    table.ann.trades("Bob", terms=[loan("Bob", "Ann")])
    assert table.debts == []


def test_even_building_comes_back_only_once_the_buildings_are_even():
    table = Table(ann=owns(*BROWNS))
    table.ann.builds(BALTIC)

    def can_build_on_baltic():
        build = {"type": "build", "player": "Ann", "squares": [BALTIC]}
        return build in [move["action"] for move in table.state["players"][0]["actions"]]

    assert not can_build_on_baltic()
    change(table, uneven_building=True)
    assert can_build_on_baltic()
    table.ann.builds(BALTIC)
    with refused("buildings_break_the_rule"):
        change(table, uneven_building=False)
    table.ann.builds(MEDITERRANEAN)
    change(table, uneven_building=False)
    assert audit(table.timeline, []).ok


def test_deals_outlast_their_rule_and_offers_do_not():
    table = Table(side_deals=True, show_risk=True, ann=at(38))
    table.bob.trades("Ann", terms=[loan("Bob", "Ann", repay=5000, laps=1)])
    offer = table.ann.offers("Bob", terms=[loan()])
    change(table, side_deals=False)
    with refused("no_side_deals"):
        table.bob.accepts(offer)
    assert risk_shown(table.game).chance_short == pytest.approx(1)
    table.ann.lands_on(BALTIC)
    assert table.debts == [("Ann", "Bob", 5000)]


def test_with_just_the_bank_a_lap_counts_even_without_a_salary():
    table = Table(mode="bank", salary=0)
    table.ann.does("salary")
    assert (table.ann.passed_go, table.ann.cash) == (True, 1500)
