"""Short games whose figures are worked out on paper."""

from math import sqrt

import pytest

from api.i18n.languages import language
from api.i18n.voice import Voice
from api.presentation.wording.story import what_decided
from projections.stats.odds import risk_shown
from projections.stats.report import report_on
from tests.support.table import Table, at, has, owns

BALTIC, READING, BOARDWALK = 3, 5, 39


def report_of(table):
    return report_on(table.timeline, table.game)


def deed_in(report, square):
    return next(deed for deed in report.deeds if deed.squares == (square,))


@pytest.fixture
def short_game():
    table = Table()
    table.ann.rolls(1, 2)  # 3
    table.ann.buys()  # 4: Baltic, 60
    table.bob.rolls(1, 2)  # 5: rent 4
    table.ann.rolls(1, 1)  # 6
    table.ann.declines()  # 7
    table.bob.bids(20)  # 8
    table.banker.closes_auction()  # 9: Reading Railroad to Bob, 20
    table.ann.rolls(1, 1)  # 10: Chance
    table.ann.draws("advance-5")  # 11: salary 200, and rent 25 at Reading
    table.ann.rolls(2, 3)  # 12: visiting the jail
    table.bob.rolls(6, 6)
    table.banker.undoes()
    table.banker.does("trade", player="Ann", to="Bob", give={"deeds": [BALTIC]}, take={"cash": 90})
    table.banker.does("end")
    return table


def test_money_deeds_deals_and_landings_of_a_short_game(short_game):
    report = report_of(short_game)
    ann, bob = report.players
    assert ann.income == {"opening_cash": 1500, "salary": 200, "trade": 90, "rent": 4}
    assert ann.spending == {"purchase": 60, "rent": 25}
    assert (ann.place, ann.net_worth, ann.rent_paid, ann.rent_received) == (1, 1709, 25, 4)
    assert (bob.place, bob.cash, bob.net_worth) == (2, 1411, 1411 + 200 + 60)
    flows = {(flow.payer, flow.payee): flow.amount for flow in report.flows}
    assert (flows["Bob", "Ann"], flows["Ann", "Bob"]) == (94, 25)

    reading = deed_in(report, READING)
    assert (reading.invested, reading.earned, reading.returned, reading.paid_off_at) == (
        20,
        25,
        1.25,
        11,
    )
    assert deed_in(report, BALTIC).paid_off_at is None
    auction, trade = report.deals
    assert [(s.paid, s.board_price, s.earned_since) for s in auction.shares] == [(20, 200, 25)]
    assert [(s.player, s.deeds, s.paid) for s in trade.shares] == [
        ("Ann", (), 0),
        ("Bob", (3,), 90),
    ]

    assert {s.square: s.landings for s in report.squares if s.landings} == {3: 2, 5: 2, 10: 1}
    assert (ann.dice.faces, ann.dice.doubles) == ([5, 2, 1, 0, 0, 0], 2)
    assert (bob.dice.throws, bob.dice.verdict) == (1, "too_few")
    assert [(award.kind, award.player, award.amount) for award in report.awards][:3] == [
        ("largest_rent", "Bob", 25),
        ("best_comeback", "Ann", 172),
        ("best_bargain", "Bob", 180),
    ]
    story = what_decided(Voice(language("en"), short_game.game.edition), short_game.game, report)
    # Bob is ahead by 1,701 to 1,679 until he pays 90 for a deed of 60.
    assert story[0] == "Ann took the lead for good at action 15."
    assert 3 <= len(story) <= 5


def test_luck_is_what_came_less_what_could_be_expected():
    """From square 11, one throw in 36 finds Bob's street, whose rent is 10. No card leads there."""
    table = Table(ann=at(11), bob=owns(13))
    table.ann.rolls(1, 1)
    ann, bob = report_of(table).players
    assert ann.luck.rent_paid == pytest.approx(-10 + 10 / 36)
    assert bob.luck.rent_received == pytest.approx(10 - 10 / 36)


def test_a_cards_luck_and_spread_are_over_the_whole_deck():
    table = Table()
    table.ann.rolls(1, 1)
    before = report_of(table).players[0].luck
    table.ann.draws("doctor")
    after = report_of(table).players[0].luck
    sums = [200, 200, 50, 100, 20, 100, 25, 10, 100, -50, -100, -50, 10, 0, 0, 0]
    mean = sum(sums) / 16
    assert after.total - before.total == pytest.approx(-50 - mean)
    variance = sum((each - mean) ** 2 for each in sums) / 16
    assert after.spread == pytest.approx(sqrt(before.spread**2 + variance))


def test_the_risk_of_a_throw_is_shown_only_if_the_table_wants_it():
    assert Table().state["risk"] is None
    table = Table(show_risk=True, ann=at(11) + has(cash=120), bob=owns(16, 18, 19, buildings=2))
    risk = risk_shown(table.game)
    # 5, 7 and 8 find the orange streets. 11 finds Chance, and one card in 16 goes back to 19.
    assert risk.chance_short == pytest.approx((4 + 6 + 5) / 36 + 2 / 36 / 16)
    assert risk.worst == 220
    assert table.state["risk"]["worst"] == 220


def test_a_correction_counts_against_what_it_mends():
    table = Table(ann=at(36), bob=owns(BOARDWALK))
    rent = table.ann.rolls(1, 2)
    refund = [{"payer": "Bob", "payee": "Ann", "amount": 30}]
    table.banker.does("correct", reason="Too much", action=rent, payments=refund)
    report = report_of(table)
    ann, bob = report.players
    assert (ann.spending, ann.income) == ({"rent": 20}, {"opening_cash": 1500})
    assert (bob.rent_received, bob.spending, deed_in(report, BOARDWALK).earned) == (20, {}, 20)
    assert report.awards[0].amount == 20


def test_in_bank_mode_what_needs_dice_is_not_recorded():
    table = Table(mode="bank", bob=owns(BOARDWALK))
    table.ann.does("rent", square=BOARDWALK)
    report = report_of(table)
    assert (report.throws, report.luck_over_time) == (None, None)
    assert {square.landings for square in report.squares} == {None}
    assert [(p.dice, p.luck, p.rent_paid) for p in report.players] == [
        (None, None, 50),
        (None, None, 0),
    ]


def test_a_game_that_has_not_begun_has_an_empty_report():
    report = report_of(Table(first=None, players=[]))
    assert (report.players, report.over_time, report.leader) == ([], [], None)


def test_with_the_speed_die_luck_and_expected_shares_are_said_not_to_hold():
    table = Table(speed_die=True)
    table.ann.rolls(4, 6)
    report = report_of(table)
    assert report.does_not_hold == ["luck", "expected_share"]
    assert (report.players[0].luck, report.squares[10].expected_share) == (None, None)
    assert (report.players[0].dice.throws, report.squares[10].landings) == (1, 1)
