"""What "We got ahead" proposes, from nothing but who stopped where."""

from random import Random

import pytest

from api.services.mending.proposals import Tapped, plan_for
from tests.support.table import (
    BALTIC,
    BOARDWALK,
    CHANCE_1,
    CHANCE_3,
    CHEST_1,
    ELECTRIC,
    GO,
    GO_TO_JAIL,
    INCOME_TAX,
    LAP,
    ORIENTAL,
    READING,
    ST_JAMES,
    THREE,
    UTILITIES,
    Table,
    at,
    has,
    jailed,
    owns,
    refused,
)


def stops(table, *tapped):
    return plan_for(table.game, tapped, None).command.stops


@pytest.mark.parametrize(
    ("start", "square", "passed_go"),
    [
        (BOARDWALK, BALTIC, True),
        (CHANCE_3, GO, True),
        (CHANCE_3, READING, True),
        (BALTIC, ORIENTAL, False),
        (BALTIC, BALTIC, False),
        (CHANCE_1, INCOME_TAX, False),
        (CHANCE_3, GO_TO_JAIL, False),
    ],
)
def test_a_token_that_wrapped_round_passed_go_unless_a_card_sent_it_back(start, square, passed_go):
    assert stops(Table(ann=at(start)), Tapped("Ann", square))[0].passed_go is passed_go


def test_a_purchase_is_proposed_while_the_cash_lasts_and_follows_an_earlier_change():
    table = Table(ann=at(BOARDWALK) + has(cash=0))
    first, second = Tapped("Ann", READING), Tapped("Ann", ORIENTAL)
    assert [stop.buy for stop in stops(table, first, second)] == [True, False]
    assert [stop.buy for stop in stops(table, first._replace(buy=False), second)] == [False, True]
    unpaid = plan_for(table.game, [first._replace(passed_go=False, buy=True)], None).stops[0]
    assert (unpaid.stop.buy, unpaid.not_for_sale.code) == (False, "stop_not_afforded")


@pytest.mark.parametrize(("start", "typed", "total"), [(BALTIC, None, 9), (13, None, 7), (3, 4, 4)])
def test_a_utility_takes_the_distance_or_the_likeliest_throw(start, typed, total):
    table = Table(ann=at(start), bob=owns(ELECTRIC))
    assert stops(table, Tapped("Ann", ELECTRIC, total=typed))[0].total == total


def test_a_prisoner_pays_the_fine_once_unless_told_otherwise():
    table, out = Table(ann=jailed()), Tapped("Ann", ST_JAMES)
    assert [stop.fine for stop in stops(table, out, Tapped("Ann", 20, fine=True))] == [True, False]
    assert not stops(table, out._replace(fine=False))[0].fine


@pytest.mark.parametrize(("cash", "choice"), [(1500, "percent"), (2500, "flat")])
def test_the_cheaper_tax_is_proposed(cash, choice):
    table = Table(income_tax_choice=True, ann=has(cash=cash))
    assert stops(table, Tapped("Ann", INCOME_TAX))[0].choice == choice


def test_the_next_in_turn_follows_the_last_stop_unless_another_is_named():
    game = Table(players=THREE).game
    assert plan_for(game, [Tapped("Cat", CHEST_1)], None).turn == "Ann"
    assert plan_for(game, [Tapped("Cat", CHEST_1)], "bob").command.turn == "Bob"


def test_nothing_is_proposed_while_a_purchase_is_awaited():
    table = Table()
    table.ann.rolls(1, 2)
    with refused("awaiting_buy"):
        plan_for(table.game, [], None)


def position(game):
    players = [(each.cash, each.position, each.in_jail) for each in game.players.values()]
    return players, [deed.owner for deed in game.deeds.values()], game.turn, game.pot


@pytest.mark.parametrize("seed", range(15))
def test_the_squares_alone_give_the_game_of_a_table_that_buys_and_pays_its_fines(seed):
    chance = Random(seed)
    table = Table(players=THREE, cat=owns(*UTILITIES), starting_cash=5000, free_parking_pot=True)
    before, tapped = table.game, []
    for _ in range(chance.randint(1, 30)):
        seat = table.seat(table.game.turn)
        if seat.in_jail:
            seat.does("pay_fine")
        ahead = (table.game.square((seat.position + total) % LAP) for total in range(3, 12))
        square = chance.choice([x.square for x in ahead if x.kind not in ("chance", "chest")])
        seat.lands_on(square)
        if table.awaiting[0] == "buy":
            seat.buys()
        tapped.append(Tapped(seat.name, square))
    assert position(plan_for(before, tapped, None).after) == position(table.game)
