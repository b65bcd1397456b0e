"""Throws that nobody entered."""

from collections import Counter
from random import Random

import pytest

from domain.limits import MAX_STOPS
from projections.stats.report import report_on
from tests.support.table import (
    BALTIC,
    CHANCE_1,
    DEEDS,
    ELECTRIC,
    FREE_PARKING,
    GO,
    GO_TO_JAIL,
    INCOME_TAX,
    JAIL,
    LAP,
    ORIENTAL,
    READING,
    THREE,
    Table,
    at,
    has,
    jailed,
    malformed,
    owns,
    refused,
)
from tests.support.terms import immunity, loan, share


def stop(player, square, **more):
    return {"player": player, "square": square, **more}


def catch_up(table, *stops, turn="Ann"):
    return table.banker.does("catch_up", stops=list(stops), turn=turn)


def test_only_the_banker_catches_up_and_only_while_a_throw_is_awaited():
    table = Table()
    with refused("banker_only"):
        table.ann.does("catch_up", stops=[stop("Ann", JAIL)], turn="Bob")
    table.ann.lands_on(BALTIC)
    with refused("awaiting_buy"):
        catch_up(table, stop("Bob", JAIL))
    with refused("needs_full_mode"):
        catch_up(Table(mode="bank"), stop("Ann", JAIL))


@pytest.mark.parametrize(
    ("code", "last"),
    [
        ("unknown_player", stop("Zed", JAIL)),
        ("unknown_square", stop("Ann", LAP)),
        ("not_a_deed", stop("Ann", JAIL, buy=True)),
        ("already_owned", stop("Ann", BALTIC, buy=True)),
        ("stop_not_afforded", stop("Bob", READING, buy=True)),
        ("total_needed", stop("Bob", ELECTRIC)),
        ("impossible_total", stop("Bob", ELECTRIC, total=13)),
        ("not_in_jail", stop("Ann", JAIL, fine=True)),
        ("no_tax_choice", stop("Ann", INCOME_TAX, choice="percent")),
    ],
)
def test_a_bad_stop_refuses_the_whole_and_names_its_cause(code, last):
    table = Table(ann=owns(ELECTRIC), bob=has(cash=100))
    before = table.state
    with refused(code):
        catch_up(table, stop("Bob", BALTIC, buy=True), last)
    assert table.state == before


@pytest.mark.parametrize("count", [0, MAX_STOPS + 1])
def test_there_is_a_limit_on_stops(count):
    with malformed():
        catch_up(Table(), *[stop("Ann", JAIL)] * count)


def test_no_card_is_drawn_and_no_deed_auctioned():
    table = Table()
    catch_up(table, stop("Ann", CHANCE_1), stop("Bob", ORIENTAL), turn="Bob")
    assert (table.awaiting, table.cash) == (("roll", "Bob"), [1500, 1500])
    assert table.deed(ORIENTAL).owner is None


def test_the_salary_is_paid_if_the_table_says_so_and_on_go_itself():
    table = Table(ann=at(35), bob=at(35), cat=at(35), double_salary_on_go=True)
    catch_up(table, stop("Ann", JAIL, passed_go=True), stop("Bob", JAIL), stop("Cat", GO))
    assert table.cash == [1700, 1500, 1900]


def test_a_stop_jails_and_the_next_frees():
    table = Table(bob=jailed(throws=2), free_parking_pot=True)
    stops = [stop("Ann", GO_TO_JAIL), stop("Bob", FREE_PARKING, fine=True)]
    catch_up(table, *stops)
    assert (table.ann.in_jail, table.ann.position) == (True, JAIL)
    assert (table.bob.in_jail, table.bob.jail_throws, table.bob.cash) == (False, 0, 1500)
    catch_up(table, stop("Ann", FREE_PARKING))
    assert (table.ann.in_jail, table.ann.cash) == (False, 1500)


def test_a_debt_waits_until_after_the_last_stop():
    table = Table(ann=has(cash=70), bob=has(cash=0))
    stops = [stop("Ann", INCOME_TAX), stop("Bob", INCOME_TAX), stop("Ann", BALTIC, buy=True)]
    catch_up(table, *stops, stop("Bob", GO))
    assert (table.cash, table.debts) == ([10, 0], [("Ann", "bank", 200)])
    assert table.awaiting == ("debt", "Ann")
    table.banker.transfers("bank", "Ann", 190)
    assert table.awaiting == ("roll", "Ann")


def test_nobody_buys_on_the_first_lap_by_catching_up():
    table = Table(no_buying_first_lap=True)
    with refused("first_lap"):
        catch_up(table, stop("Ann", BALTIC, buy=True))
    catch_up(table, stop("Ann", BALTIC, buy=True, passed_go=True))
    assert table.ann.deeds == [BALTIC]


def test_each_missed_rent_can_be_claimed_and_lapses_with_its_own_payer():
    table = Table(players=(*THREE, "Dan"), dan=owns(READING), rent_must_be_claimed=True)
    catch_up(table, *(stop(name, READING) for name in THREE))
    table.banker.transfers("Bob", "Ann", 1)
    table.bob.resigns()
    assert [claim["player"] for claim in table.state["claims"]] == ["Ann", "Cat"]
    table.dan.does("claim_rent")
    assert table.dan.cash == 1575


def test_the_last_deeds_are_auctioned_after_the_last_stop():
    table = Table(bob=owns(*DEEDS[2:]), closing_auction=3)
    catch_up(table, stop("Ann", BALTIC, buy=True), turn="Bob")
    assert table.awaiting == ("auction", DEEDS[0])
    table.banker.closes_auction()
    assert table.awaiting == ("roll", "Bob")


def test_once_time_is_up_the_end_of_the_round_ends_the_game():
    table = Table(players=THREE)
    table.banker.does("call_time")
    catch_up(table, stop("Ann", INCOME_TAX), turn="Bob")
    assert table.awaiting == ("roll", "Bob")
    last_two = (stop("Bob", JAIL), stop("Cat", INCOME_TAX))
    with refused("stop_after_the_end"):
        catch_up(table, *last_two, stop("Ann", GO))
    catch_up(table, *last_two)
    assert table.game.winners == ("Bob",)


def test_the_report_counts_the_money_and_no_dice():
    table = Table(bob=owns(READING))
    table.ann.lands_on(JAIL)
    catch_up(table, stop("Bob", GO_TO_JAIL), stop("Ann", READING, passed_go=True))
    report = report_on(table.timeline, table.game)
    ann, bob = report.players
    assert (ann.rent_paid, ann.income["salary"], bob.times_jailed) == (25, 200, 1)
    assert (report.throws, ann.missed_throws, bob.missed_throws) == (1, 1, 1)
    assert {each.square: each.landings for each in report.squares if each.landings} == {JAIL: 1}
    assert bob.dice.seconds_a_turn is None


def any_table(seed):
    chance = Random(seed)
    switches = ("free_parking_pot", "double_salary_on_go", "no_buying_first_lap")
    deeds = chance.sample(DEEDS, 15)
    resting = [square for square in range(LAP) if square != GO_TO_JAIL]
    openings = {
        name.lower(): owns(*deeds[5 * seat + 1 : 5 * seat + 5])
        + owns(deeds[5 * seat], mortgaged=True)
        + (jailed(chance.choice([0, 2])) if chance.random() < 0.2 else at(chance.choice(resting)))
        for seat, name in enumerate(THREE)
    }
    table = Table(
        rules=chance.choice(["official", "bulgarian"]),
        jailed_can_deal=True,
        trade_mortgaged=True,
        side_deals=True,
        no_auctions=True,
        income_tax_choice=chance.random() < 0.5,
        **{name: chance.random() < 0.5 for name in switches},
        **openings,
    )
    terms = [loan(laps=1), immunity("Ann", *deeds[6:10], landings=1), share("Bob", *deeds[1:5])]
    table.ann.trades("Bob", give={"deeds": [deeds[0]]}, terms=terms)
    return table


def throw_as_entered(table, chance):
    """Enters a throw that is no double and leads to no card, and gives it as a stop."""
    seat = table.seat(table.game.turn)
    laps_and_squares = [(*divmod(seat.position + total, LAP), total) for total in range(3, 12)]
    kinds = [square.kind for square in table.game.edition.squares]
    plain = [each for each in laps_and_squares if kinds[each[1]] not in ("chance", "chest")]
    laps, square, total = chance.choice(plain)
    missed = stop(seat.name, square, passed_go=bool(laps), total=total, fine=seat.in_jail)
    if seat.in_jail and seat.jail_throws < 2:
        seat.does("pay_fine")
    seat.lands_on(square)
    if table.awaiting[0] == "tax":
        missed["choice"] = chance.choice(["flat", "percent"])
        seat.does("tax", square=square, choice=missed["choice"])
    if table.awaiting[0] == "buy":
        missed["buy"] = seat.cash > 800 and chance.random() < 0.7
        seat.buys() if missed["buy"] else seat.declines()
    return missed


def compare(seed):
    chance, entered, caught_up = Random(seed), any_table(seed), any_table(seed)
    stops = [throw_as_entered(entered, chance) for _ in range(chance.randint(1, 9))]
    number = catch_up(caught_up, *stops, turn=entered.game.turn)
    for game in (entered.game, caught_up.game):
        # The one thing that is not on record is the dice.
        game.version = game.last_total = 0
    assert caught_up.game == entered.game
    events = caught_up.timeline.actions[number - 1].events
    return Counter(getattr(event, "reason", None) and event.reason.kind for event in events)


def test_catching_up_leaves_the_same_game_as_entering_the_throws():
    seen = sum((compare(seed) for seed in range(120)), Counter())
    kinds = ("salary", "rent", "tax", "fine", "purchase", "pot_payout", "repayment", "rent_share")
    assert [kind for kind in kinds if not seen[kind]] == []


@pytest.mark.sweep
def test_so_it_does_on_many_more_tables():
    assert all(compare(seed) for seed in range(120, 1000))
