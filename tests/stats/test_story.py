"""The story names causes, and speaks of luck only where there was some."""

from dataclasses import replace

import pytest

from api.i18n.languages import language
from api.i18n.voice import Voice
from api.presentation.wording.luck import luck_sentence
from api.presentation.wording.turnings import turning_text
from projections.stats.luck import PlayerLuck
from projections.stats.report import report_on
from tests.support.table import (
    BALTIC,
    BOARDWALK,
    BROWNS,
    CHANCE_1,
    INCOME_TAX,
    ORANGES,
    READING,
    TENNESSEE,
    THREE,
    Table,
    has,
    near,
    owns,
)

ENGLISH = Voice(language("en"))


def report_of(table):
    return report_on(table.timeline, table.game)


def turnings(table):
    voice = replace(ENGLISH, edition=table.game.edition)
    found = report_of(table).turning_points
    return [(each.action, turning_text(voice, table.game, each)) for each in found]


def ann_ahead_near_bobs_hotel(cash, **more):
    """Ann is worth 1,940 and her cash, and Bob 2,060. The rent is 950."""
    ann = near(TENNESSEE) + has(cash=cash) + owns(5, 15, 25, 35, 37, 39, 12, 13, 6)
    return Table(ann=ann, bob=has(cash=0) + owns(*ORANGES, buildings=5), **more)


def test_the_lead_points_at_the_throw_that_opened_a_debt_and_not_at_its_payment():
    table = ann_ahead_near_bobs_hotel(cash=800)
    throw = table.ann.lands_on(TENNESSEE)
    table.ann.mortgages(BOARDWALK)
    assert table.debts == []
    report = report_of(table)
    assert (report.leader, report.led_since) == ("Bob", throw)
    assert [a.action for a in report.awards if a.kind == "best_comeback"] == [throw]
    assert turnings(table) == [(throw, "Ann owed Bob $950: rent for Tennessee Avenue")]


def test_a_claimed_rent_points_at_its_throw():
    table = ann_ahead_near_bobs_hotel(cash=1000, rent_must_be_claimed=True)
    throw = table.ann.lands_on(TENNESSEE)
    table.bob.does("claim_rent")
    assert report_of(table).led_since == throw
    assert turnings(table) == [(throw, "Ann paid Bob $950: rent for Tennessee Avenue")]


def test_a_chosen_tax_points_at_its_throw():
    table = Table(ann=has(cash=1600), income_tax_choice=True)
    throw = table.ann.lands_on(INCOME_TAX)
    table.ann.does("tax", square=INCOME_TAX, choice="flat")
    assert report_of(table).led_since == throw
    assert turnings(table) == [(throw, "Ann paid the bank $200: Income Tax")]


def test_a_lead_lost_by_a_forced_sale_points_at_the_throw_that_forced_it():
    table = Table(ann=has(cash=150) + owns(*BROWNS, buildings=1), bob=has(cash=150))
    throw = table.ann.lands_on(INCOME_TAX)
    assert report_of(table).leader == "Ann"
    sale = table.ann.sells(*BROWNS)
    assert report_of(table).led_since == throw
    said = "Ann lost $50 by selling the bank buildings from Mediterranean Avenue and Baltic Avenue"
    assert turnings(table)[-1] == (sale, said)


def test_a_debt_that_cannot_be_paid_gives_no_lead_and_is_named_at_the_bankruptcy():
    bob = has(cash=0) + owns(*ORANGES, buildings=5)
    table = Table(ann=near(TENNESSEE) + has(cash=10), bob=bob, cat=has(cash=2500))
    since = report_of(table).led_since
    table.ann.lands_on(TENNESSEE)
    out = table.ann.goes_bankrupt()
    assert report_of(table).led_since == since
    assert turnings(table)[-1] == (out, "Ann went out owing Bob $950: rent for Tennessee Avenue")


def test_where_cash_decides_the_lead_goes_by_cash():
    table = Table(final_score="cash")
    table.ann.lands_on(BALTIC)
    purchase = table.ann.buys()
    assert (report_of(table).leader, report_of(table).led_since) == ("Bob", purchase)


def test_the_last_player_left_led_by_worth_whatever_the_rules_score_by():
    table = Table(final_score="cash", ann=owns(BOARDWALK) + has(cash=1400))
    table.bob.resigns()
    assert report_of(table).led_since == 2


def test_swings_by_a_card_a_trade_and_an_auction_name_everybody_in_them():
    table = Table(players=THREE, ann=owns(BOARDWALK))
    table.ann.lands_on(CHANCE_1)
    table.ann.draws("chairman")
    table.bob.trades("Ann", give={"cash": 100}, take={"deeds": [BOARDWALK]})
    table.bob.lands_on(READING)
    table.bob.declines()
    table.cat.bids(20)
    table.banker.closes_auction()
    assert [text for _, text in turnings(table)] == [
        "Ann lost $100 to Bob and Cat: a card",
        "Ann lost $300 to Bob: a trade of Boardwalk",
        "Cat gained $180. Cat paid the bank $20: Reading Railroad at auction",
    ]
    assert [[share.sellers for share in deal.shares] for deal in report_of(table).deals] == [
        [{"Ann": (BOARDWALK,)}, {}],
        [{"bank": (READING,)}],
    ]


@pytest.mark.parametrize(
    ("totals", "said"),
    [
        ((-90, 10, 40), None),
        ((90, 10, -40), None),
        ((-90, 10, 80), "Ann won despite the worst luck, 170 worse than Cat's."),
        ((-110, -20, -10), "Ann won despite the worst luck, 100 worse than Cat's."),
        ((120, -10, 0), "Ann won with the best luck, 130 better than Bob's."),
        ((0, -150, 110), "Bob was unlucky: the dice and cards came out 150 worse than expected."),
        ((0, -50, 110), "Cat was lucky: the dice and cards came out 110 better than expected."),
    ],
)
def test_luck_is_told_only_beyond_the_spread_and_the_winners_comes_first(totals, said):
    report = replace(report_of(Table(players=THREE)), winners=("Ann",))
    for player, total in zip(report.players, totals, strict=True):
        player.luck = PlayerLuck(total, spread=100, rent_paid=total)
    assert luck_sentence(ENGLISH, report) == said
