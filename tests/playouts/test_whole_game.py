"""A game's analysis: its graph, its grades, and the split into luck and play."""

from itertools import islice

import pytest

from api.i18n.languages import LANGUAGES, language
from api.i18n.voice import Voice
from api.presentation.drawing.chances import weightiest
from api.presentation.wording.chances import way_text
from api.presentation.wording.deciding import better_text, decision_text, swing_text
from domain.bank.exchange import Side
from domain.bank.trades import Trade
from projections.analysis import grading, positions, whole_game
from projections.analysis.answers import Better, Errors, Swing, Way
from projections.analysis.estimates import Estimator
from projections.analysis.grading import grade_of
from projections.analysis.positions import course_of, position_at
from projections.analysis.prices import worth_of
from projections.analysis.whole_game import analyse
from projections.playouts.laying_out import table_of
from projections.playouts.transcripts import transcript
from tests.support.judging import started
from tests.support.table import (
    BOARDWALK,
    DARK_BLUES,
    JAIL,
    NEW_YORK,
    ORANGES,
    ST_JAMES,
    TENNESSEE,
    THREE,
    Table,
    at,
    has,
    near,
    owns,
    refused,
)
from tests.support.unruly import quarrel
from tests.support.varied import house_game


def analysis_of(estimator, timeline):
    return analyse(estimator, course_of(timeline, timeline.game.version), lambda *_: None)


def english(table):
    return Voice(language("en"), table.timeline.game.edition)


def play_on(table, actions):
    game = table.timeline.game
    for command in islice(transcript(game, table_of(game), 7), actions):
        table.enter(command)


def test_a_planted_gift_of_a_group_is_the_worst_decision_and_the_first_moment(estimator):
    deeds = [{"square": square, "owner": "Dimitar"} for square in ORANGES]
    table = started(0, {"setup": {"deeds": deeds}})
    gift = table.enter(Trade("Dimitar", "Bob", Side(0, ORANGES))).number
    play_on(table, 25)
    found = analysis_of(estimator, table.timeline)
    worst = min(found.decisions, key=lambda each: each.change)
    assert (worst.action, worst.player, worst.kind, worst.grade) == (
        gift,
        "Dimitar",
        "trade",
        "blunder",
    )
    assert worst.better.kind == "refuse"
    ways = {way.name: way for way in found.players}
    assert ways["Dimitar"].own == pytest.approx(worst.change, abs=0.03)
    assert ways["Bob"].own > 0.4
    assert swing_text(english(table), table.timeline, found.moments[0]).startswith(
        "Dimitar gave Bob St. James Place, Tennessee Avenue, and New York Avenue "
        "(completing “Orange”) for nothing. Dimitar's chance fell from "
    )


def test_playing_like_the_bots_wins_and_loses_nothing_by_decisions(estimator):
    table = started(0)
    play_on(table, 30)
    found = analysis_of(estimator, table.timeline)
    assert [way.own for way in found.players] == [0] * 4
    assert max(abs(way.dice) for way in found.players) > 0.01
    assert [point.action for point in found.points] == list(range(2, 33))


def decisions(estimator, table):
    return {
        (each.player, each.kind): each for each in analysis_of(estimator, table.timeline).decisions
    }


def last_orange_declined(**switches):
    table = Table(players=THREE, ann=near(NEW_YORK) + owns(ST_JAMES, TENNESSEE), **switches)
    table.ann.lands_on(NEW_YORK)
    table.ann.declines()
    return table


def test_declining_the_last_of_a_group_is_graded(estimator):
    declined = decisions(estimator, last_orange_declined(no_auctions=True))["Ann", "decline"]
    assert (declined.grade, declined.better) == ("blunder", Better("buy"))


def test_a_low_bid_changes_nothing_and_letting_a_deed_go_is_graded(estimator):
    table = last_orange_declined()
    table.bob.bids(10)
    table.banker.closes_auction()
    found = decisions(estimator, table)
    assert (found["Bob", "bid"].change, found["Bob", "bid"].grade) == (0, None)
    passed = found["Ann", "pass"]
    assert (passed.grade, passed.better.kind) == ("blunder", "bid")
    assert decision_text(english(table), table.timeline, passed) == (
        "Ann let New York Avenue go at auction. Bob got New York Avenue for $10"
    )


def test_the_sale_of_a_deed_is_one_moment_which_names_who_let_it_go(estimator):
    table = last_orange_declined()
    table.bob.bids(10)
    table.banker.closes_auction()
    [moment] = analysis_of(estimator, table.timeline).moments
    assert swing_text(english(table), table.timeline, moment).startswith(
        "Ann let New York Avenue go at auction. Bob got New York Avenue for $10. Ann's chance fell"
    )


def test_advice_beyond_a_players_cash_says_so(estimator):
    spare = owns(*DARK_BLUES[:1], 5, 15, 25) + has(cash=150)
    table = Table(ann=near(NEW_YORK) + owns(ST_JAMES, TENNESSEE) + spare, no_auctions=True)
    table.ann.lands_on(NEW_YORK)
    table.ann.declines()
    declined = decisions(estimator, table)["Ann", "decline"]
    assert better_text(english(table), declined) == "Better: buy it. That means raising cash first."


def test_a_bid_below_the_deeds_worth_is_not_told_to_stop_at_a_higher_sum(estimator):
    table = last_orange_declined()
    raised = table.ann.bids(1000)
    worth = worth_of(estimator, position_at(table.timeline, 4), "Ann", NEW_YORK).worth
    bid = decisions(estimator, table)["Ann", "bid"]
    assert (worth > 1000, bid.action, bid.better) == (True, raised, Better("stop", [NEW_YORK]))


@pytest.mark.parametrize("is_shouted", [False, True])
def test_paying_far_too_much_is_the_bidders_mistake(estimator, is_shouted):
    table = Table(players=THREE, ann=near(NEW_YORK))
    table.ann.lands_on(NEW_YORK)
    table.ann.declines()
    if is_shouted:
        table.banker.closes_auction(winner="Bob", amount=1400)
    else:
        table.bob.bids(1400)
    bid = decisions(estimator, table)["Bob", "bid"]
    assert (bid.grade, bid.better.kind) == ("blunder", "stop")
    shown_at_the_table = worth_of(estimator, position_at(table.timeline, 4), "Bob", NEW_YORK)
    assert 200 <= bid.better.amount == shown_at_the_table.worth < 800


def test_not_building_is_a_decision_and_not_the_dices_fault(estimator):
    table = Table(
        ann=owns(*ORANGES) + at(ST_JAMES), bob=at(JAIL + 1) + has(cash=700) + owns(*DARK_BLUES)
    )
    table.ann.rolls(2, 2)
    table.ann.rolls(4, 6)
    found = analysis_of(estimator, table.timeline)
    waits = [each for each in found.decisions if (each.player, each.kind) == ("Ann", "wait")]
    assert [set(each.better.squares) for each in waits] == [set(ORANGES)] * 2
    assert [each.player for each in weightiest(found.decisions)].count("Ann") == 1
    told = [swing_text(english(table), table.timeline, each) for each in found.moments]
    assert sum(each.startswith("Ann threw without building on St. James") for each in told) == 1
    assert not any("Free Parking. Ann's chance fell" in each for each in told)


def test_a_late_player_starts_where_they_join(estimator):
    table = Table()
    table.banker.does("add_player", name="Cat")
    found = analysis_of(estimator, table.timeline)
    late = found.players[2]
    assert (late.start > 0.2, late.others, late.own) == (True, 0, 0)
    assert "Cat" not in [each.player for each in found.moments]


def test_rent_that_lapses_is_its_owners_doing(estimator):
    table = Table(
        rent_must_be_claimed=True,
        ann=near(BOARDWALK) + owns(*ORANGES, buildings=3),
        bob=owns(*DARK_BLUES, buildings=3),
    )
    table.ann.lands_on(BOARDWALK)
    table.bob.rolls(4, 6)
    assert decisions(estimator, table)["Bob", "wait"].better == Better("claim_rent")


def test_a_ruling_is_the_others_doing_and_what_was_undone_is_nobodys(estimator):
    table = Table()
    table.ann.transfers("Ann", "Bob", 1400)
    table.banker.undoes()
    table.banker.does(
        "correct", reason="Owed", payments=[{"payer": "bank", "payee": "Ann", "amount": 900}]
    )
    found = analysis_of(estimator, table.timeline)
    assert [point.action for point in found.points] == [2, 5]
    assert [(way.own, way.others > 0.05) for way in found.players] == [(0, True), (0, False)]


def pays_back(table, action, amount):
    payments = [{"payer": "Bob", "payee": "Ann", "amount": amount}]
    return table.banker.does("correct", reason="Typo", action=action, payments=payments)


@pytest.mark.parametrize("in_two_goes", [False, True])
def test_a_slip_that_was_corrected_is_no_decision_and_no_moment(estimator, in_two_goes):
    table = Table()
    slip = table.ann.transfers("Ann", "Bob", 1400)
    if in_two_goes:
        pays_back(table, pays_back(table, slip, 400), 1000)
    else:
        pays_back(table, slip, 1400)
    found = analysis_of(estimator, table.timeline)
    assert (found.decisions, found.moments) == ([], [])
    for way in found.players:
        assert (way.dice, way.own, way.others) == pytest.approx((0, 0, 0), abs=0.01)


def test_a_small_correction_leaves_a_gift_its_grade(estimator):
    table = Table()
    pays_back(table, table.ann.transfers("Ann", "Bob", 1400), 10)
    found = analysis_of(estimator, table.timeline)
    assert [(each.player, each.grade) for each in found.decisions] == [("Ann", "blunder")]
    assert "That was corrected later." in swing_text(english(table), table.timeline, *found.moments)


def test_a_wrong_throw_and_its_correction_are_both_the_dices(estimator):
    table = Table(ann=near(BOARDWALK), bob=owns(*DARK_BLUES, buildings=3))
    pays_back(table, table.ann.lands_on(BOARDWALK), 1400)
    assert [way.others for way in analysis_of(estimator, table.timeline).players] == [0, 0]


@pytest.mark.parametrize("mode", ["full", "bank"])
def test_paying_the_bank_is_what_was_owed_and_no_decision(estimator, mode):
    table = Table(mode=mode)
    table.ann.transfers("Ann", "bank", 1000)
    found = analysis_of(estimator, table.timeline)
    ann = found.players[0]
    assert (found.decisions, ann.own, ann.others, ann.dice < -0.1) == ([], 0, 0, True)


def test_a_single_point_is_named_as_no_cause():
    def told(others):
        way = Way("Ann", 0, 0, 0, others, others, Errors(0, 0.001, 0, 0.001, 0.001))
        return way_text(english(Table()), way)

    assert told(0.01) == "For Ann, no one cause stands out."
    assert told(0.03) == "For Ann it was mostly the others' decisions."


def test_a_moment_names_the_rent_that_was_met_or_missed():
    def told(square):
        table = Table(ann=at(JAIL + 3), bob=owns(*ORANGES, buildings=5))
        swing = Swing(table.ann.lands_on(square), "Ann", 0.27, 0.08)
        return swing_text(english(table), table.timeline, swing)

    assert told(NEW_YORK) == (
        "Ann landed on New York Avenue, and owed Bob $1,000 in rent. "
        "Ann's chance fell from 27% to 8%."
    )
    assert "That missed New York Avenue, with its rent of $1,000." in told(NEW_YORK + 1)


def test_a_moment_names_the_deed_that_a_throw_missed():
    table = Table(ann=at(JAIL + 3) + owns(ST_JAMES, TENNESSEE))
    swing = Swing(table.ann.lands_on(TENNESSEE), "Ann", 0.4, 0.3)
    told = swing_text(english(table), table.timeline, swing)
    assert "That missed New York Avenue (completing “Orange”), which was for sale." in told


def test_no_grade_is_given_within_the_error():
    assert [grade_of(-0.12, error) for error in (0.01, 0.05)] == ["blunder", None]
    changes = (-0.06, -0.03, -0.01, 0, 0.03, 0.2)
    grades = ["mistake", "inaccuracy", None, None, "good", "excellent"]
    assert [grade_of(change, 0.001) for change in changes] == grades


def test_a_game_that_has_not_begun_has_no_analysis():
    with refused("not_started"):
        course_of(Table(first=None).timeline, 1)


def test_a_long_game_gets_fewer_play_outs_and_says_what_is_left_out(engine, monkeypatch):
    monkeypatch.setattr(positions, "MOST_ACTIONS", 16)
    monkeypatch.setattr(whole_game, "ACTIONS_IN_FULL", 4)
    table = started(0)
    play_on(table, 30)
    found = analysis_of(Estimator(engine, 80), table.timeline)
    assert (len(found.points), found.play_outs, found.left_out[0]) == (16, 20, "early_actions")


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(x, marks=pytest.mark.sweep) for x in range(4, 28))]
)
def test_in_any_game_the_parts_add_up_and_everything_can_be_told(engine, seed, monkeypatch):
    monkeypatch.setattr(grading, "ERRORS_TO_GRADE", 0)
    timeline = quarrel(seed, 100) if seed % 2 else house_game(seed).play(100)
    found = analysis_of(Estimator(engine, 20), timeline)
    for way in found.players:
        assert way.start + way.dice + way.own + way.others == pytest.approx(way.end, abs=1e-8)
        assert way.end == found.points[-1].chances[way.name]
    voice = Voice(language(list(LANGUAGES)[seed % 4]), timeline.game.edition)
    for decision in found.decisions:
        assert decision_text(voice, timeline, decision)
        assert "{" not in better_text(voice, decision)
    for point in found.points[1:]:
        swing = Swing(point.action, next(iter(point.chances)), 0.1, 0.2)
        assert not swing_text(voice, timeline, swing).startswith(".")
