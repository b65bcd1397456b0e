"""Who is winning, in all kinds of position."""

from dataclasses import replace

import numpy
import pytest

from domain.editions.builtin import built_in
from domain.editions.edition import Card, Deck, Effect
from domain.limits import MAX_SUM
from projections.analysis.chances import chances_of
from projections.analysis.estimates import Estimate, Estimator, Start
from projections.analysis.positions import position_at
from projections.analysis.prices import fairness_of, worth_of
from projections.playouts.engine import CompiledEngine
from tests.support.table import (
    BALTIC,
    BOARDWALK,
    BROWNS,
    CHANCE_1,
    DARK_BLUES,
    FOUR,
    GREENS,
    ILLINOIS,
    INDIANA,
    KENTUCKY,
    NEW_YORK,
    ORANGES,
    ST_JAMES,
    STATIONS,
    TENNESSEE,
    THREE,
    Table,
    at,
    has,
    near,
    owns,
    refused,
    reprinted,
)
from tests.support.terms import immunity, loan
from tests.support.unruly import quarrel


def position(table):
    return position_at(table.timeline, table.game.version)


def chances(estimator, table):
    return [player.chance for player in chances_of(estimator, position(table)).players]


def test_a_group_counts_for_more_than_its_net_worth(estimator):
    scattered = (BALTIC, KENTUCKY, BOARDWALK)
    table = Table(ann=owns(*ORANGES) + has(cash=1000), bob=owns(*scattered))
    assert table.ann.net_worth < table.bob.net_worth
    found = chances_of(estimator, position(table)).players
    assert found[0].chance > 0.7
    assert found[0].chance + found[1].chance == pytest.approx(1)
    assert found[0].error == pytest.approx((found[0].chance * found[1].chance / 400) ** 0.5)


def test_the_same_position_gets_the_same_answer_on_any_number_of_cores(estimator):
    assert chances(Estimator(CompiledEngine(1), 400), Table()) == chances(estimator, Table())


def test_doing_nothing_changes_no_chance(estimator):
    table = Table(ann=owns(*BROWNS), time_limit_minutes=30)
    before = chances(estimator, table)
    offer = table.ann.offers("Bob", give={"deeds": [BALTIC]})
    assert "open_offers" in position(table).left_out
    for act in (
        lambda: table.bob.rejects(offer),
        lambda: table.banker.does("pause"),
        lambda: table.banker.does("change_rules", options={"show_chances": True}),
        lambda: [table.ann.transfers("Ann", "Bob", 50), table.bob.transfers("Bob", "Ann", 50)],
        lambda: [table.ann.rolls(1, 2), table.banker.undoes()],
        lambda: table.banker.does("end"),
    ):
        assert chances(estimator, table) == before
        act()
    assert chances(estimator, table) == before


def test_the_order_of_the_cards_is_not_known():
    def after(*cards):
        table = Table(mode="bank")
        for card in cards:
            table.ann.draws(card, deck="chance")
        return Start.of(position(table)).digest

    assert after("dividend", "loan") == after("loan", "dividend") != after("loan")


def test_each_card_that_is_left_is_as_likely_to_come(engine):
    deck = Deck(
        "Luck",
        (
            Card("win", Effect("collect", amount=10**6)),
            Card("lose", Effect("pay", amount=10**6), 3),
        ),
    )
    table = Table(edition=replace(built_in("classic-us"), chance=deck), ann=near(CHANCE_1))
    table.ann.lands_on(CHANCE_1)
    outcomes = engine.play(Start.of(position(table)).table, 1, range(800))
    assert (outcomes["throws"] == 0).mean() == pytest.approx(0.75, abs=0.05)


def test_a_debt_that_cannot_be_met_leaves_no_chance(estimator):
    table = Table(ann=near(BOARDWALK) + has(cash=10), bob=owns(*DARK_BLUES, buildings=5))
    table.ann.lands_on(BOARDWALK)
    assert chances(estimator, table) == [0, 1]


def test_a_game_that_was_ended_early_is_played_on_and_one_that_was_won_is_not(estimator):
    table = Table(ann=owns(*ORANGES, buildings=3) + has(cash=300), bob=has(cash=1900))
    table.banker.does("end")
    assert table.game.winners == ("Bob",)
    assert chances(estimator, table)[0] > 0.7
    table.banker.undoes()
    table.ann.resigns()
    assert chances(estimator, table) == [0, 1]


def test_the_clock_counts_until_it_ends_the_game(estimator):
    openings = {"ann": owns(*GREENS) + at(GREENS[-1]), "bob": has(cash=3200)}
    untimed = chances(estimator, Table(**openings))
    table = Table(time_limit_minutes=1, **openings)
    assert position(table).throws_left == 3
    assert chances(estimator, table)[0] < 0.02 < untimed[0]
    table.banker.does("call_time")
    table.ann.rolls(2, 4)
    table.bob.rolls(4, 6)
    assert table.game.ended_by == "time"
    assert chances(estimator, table)[0] > 0.15


def test_with_just_the_bank_the_tokens_are_placed_at_random(estimator):
    table = Table(mode="bank", players=FOUR)
    assert "tokens" in position(table).left_out
    assert chances(estimator, table) == pytest.approx([0.25] * 4, abs=0.07)


def test_a_lobby_has_chances_once_it_has_two_players(estimator):
    assert chances(estimator, Table(first=None, short_game=True)) == pytest.approx(
        [0.5] * 2, abs=0.08
    )
    with refused("too_few_players"):
        position(Table(first=None, players=["Ann"]))


def test_side_deals_count(estimator):
    def with_terms(*terms):
        table = Table(side_deals=True, ann=owns(*ORANGES, buildings=3), bob=has())
        if terms:
            table.ann.trades("Bob", terms=list(terms))
        return chances(estimator, table)[1]

    assert with_terms(loan("Ann", "Bob", 1, 5000, laps=1)) == 0 < with_terms() < 0.2
    assert with_terms(immunity("Bob", *ORANGES)) > 0.3


def test_the_largest_sums_overflow_nothing(estimator):
    edition = reprinted(*DARK_BLUES, rents=(MAX_SUM,) * 6, house_cost=1)
    table = Table(edition=edition, starting_cash=MAX_SUM, ann=owns(*DARK_BLUES))
    assert chances(estimator, table)[0] > 0.99


def test_cards_that_lead_to_each_other_for_ever_still_end(engine):
    deck = Deck("Again", (Card("again", Effect("advance", square=CHANCE_1)),))
    table = Table(edition=replace(built_in("classic-us"), chance=deck), ann=near(CHANCE_1))
    table.ann.lands_on(CHANCE_1)
    found = chances_of(Estimator(engine, 20), position(table))
    assert (found.players[0].chance, found.left_out[-1]) == (1, "horizon")


@pytest.mark.parametrize("seed", range(8))
def test_any_moment_of_a_quarrel_has_chances(engine, seed):
    timeline = quarrel(seed, 120)
    for version in range(1, timeline.game.version + 1, 3):
        at_moment = position_at(timeline, version)
        found = chances_of(Estimator(engine, 4), at_moment).players
        assert sum(each.chance for each in found) == pytest.approx(1)
        assert not any(each.chance and at_moment.game.players[each.name].bankrupt for each in found)


def test_the_error_of_a_comparison_is_that_of_its_pairs():
    chance = numpy.random.default_rng(1)
    before = chance.integers(1, 3, 1000, numpy.uint8)
    after = numpy.where(chance.random(1000) < 0.05, 3 - before, before)
    differences = (after == 1).astype(int) - (before == 1)
    change = Estimate.of(after) - Estimate.of(before)
    assert change.mean(0) == pytest.approx(differences.mean())
    assert change.error(0) == pytest.approx(differences.std() / 1000**0.5)


def two_short_of_groups():
    return Table(
        players=THREE,
        ann=owns(ST_JAMES, TENNESSEE, ILLINOIS),
        bob=owns(NEW_YORK, KENTUCKY, INDIANA),
    )


def fairness(estimator, **sides):
    table = two_short_of_groups()
    before = position(table)
    table.ann.trades("Bob", **sides)
    return fairness_of(estimator, before, position(table), ("Ann", "Bob")), table


def test_the_cash_that_is_suggested_makes_a_one_sided_trade_even(estimator):
    gift, _ = fairness(estimator, take={"deeds": [NEW_YORK]})
    assert (gift.gainer, gift.loser, gift.verdict) == ("Ann", "Bob", "one_sided")
    assert 300 < gift.even_cash < 1500
    sale, _ = fairness(estimator, take={"deeds": [NEW_YORK]}, give={"cash": gift.even_cash})
    assert (sale.verdict, sale.even_cash) == ("even", 0)


def test_a_swap_that_makes_two_groups_costs_the_bystander(estimator):
    _, table = fairness(estimator, take={"deeds": [NEW_YORK]}, give={"deeds": [ILLINOIS]})
    assert chances(estimator, table)[2] < chances(estimator, two_short_of_groups())[2] - 0.05


def test_a_deed_is_worth_more_where_it_makes_a_group(estimator):
    def worth(*held):
        table = Table(players=THREE, ann=near(NEW_YORK) + owns(*held))
        table.ann.lands_on(NEW_YORK)
        table.ann.declines()
        return worth_of(estimator, position(table), "Ann", NEW_YORK).worth

    assert 100 < worth() < 600 < worth(ST_JAMES, TENNESSEE)


def test_cash_that_the_gainer_would_have_to_raise_is_said_to_be_so(estimator):
    table = Table(
        players=THREE, ann=owns(ST_JAMES, TENNESSEE, *STATIONS) + has(cash=100), bob=owns(NEW_YORK)
    )
    before = position(table)
    table.ann.trades("Bob", take={"deeds": [NEW_YORK]})
    assert fairness_of(estimator, before, position(table), ("Ann", "Bob")).must_be_raised


def test_among_those_who_have_as_good_as_lost_no_trade_is_even_and_no_deed_worthless(estimator):
    table = Table(players=THREE, ann=owns(*ORANGES, *GREENS, buildings=5), bob=owns(BOARDWALK))
    before = position(table)
    assert worth_of(estimator, before, "Bob", BALTIC).worth is None
    table.bob.trades("Cat", give={"deeds": [BOARDWALK], "cash": 1000})
    assert fairness_of(estimator, before, position(table), ("Bob", "Cat")).verdict == "cannot_tell"
