"""The dice pad must promise just what the rules then do."""

import pytest

from domain.bank.cash import Paid
from domain.bank.claims import RentClaimable
from domain.bank.debts import DebtOpened
from domain.bank.jail import Jailed
from domain.commands import BANKER
from domain.play.asking import ANY_RANDOMNESS
from domain.play.decide import decide
from domain.referee.movement import TokenMoved
from domain.referee.sales import PurchaseOffered
from domain.referee.throws import MoveHeld, Roll
from domain.state.pieces import Throw
from projections.reach import THROWS_BY_TOTAL, ends_in_jail, prospects, rent_prospects
from tests.support.table import BALTIC, ELECTRIC, UTILITIES, Table, has, jailed, owns
from tests.support.varied import played


def test_there_are_21_throws_and_each_is_there_once():
    throws = [
        dice for total, found in THROWS_BY_TOTAL.items() for dice in found if sum(dice) == total
    ]
    assert len(throws) == len({frozenset(dice) for dice in throws}) == 21


def charged(events):
    debts = [(x.reason.kind, x.owed) for x in events if isinstance(x, DebtOpened)]
    claims = [("rent", x.reason.total) for x in events if isinstance(x, RentClaimable)]
    paid = [(x.reason.kind, x.amount) for x in events if isinstance(x, Paid) and x.debt is None]
    return sum(amount for kind, amount in debts + claims + paid if kind in ("rent", "tax"))


def check_every_throw(game):
    game.dice, player = "table", game.players[game.turn]
    for total, throws in THROWS_BY_TOTAL.items():
        prospect = prospects(game, player)[total]
        for dice in throws:
            events, _ = decide(game, Roll(player.name, dice), BANKER, ANY_RANDOMNESS)
            moves = [event.square for event in events if isinstance(event, TokenMoved)]
            if ends_in_jail(game, player, dice):
                assert not moves
                assert player.in_jail or any(isinstance(event, Jailed) for event in events)
            elif not moves:
                # The fine could not be paid, and the move waits for it.
                assert any(isinstance(event, MoveHeld) for event in events)
            else:
                assert moves == [prospect.square.square]
                assert charged(events) == prospect.amount * (prospect.outcome in ("pay", "ruin"))
                is_offered = any(isinstance(event, PurchaseOffered) for event in events)
                assert is_offered == (prospect.outcome == "buy")


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 5, 6])
def test_each_total_reaches_its_square_at_its_cost(seed):
    timeline = played(seed).timeline
    games = (timeline.game_at(number).copy() for number in range(3, timeline.game.version, 3))
    before_a_throw = [game for game in games if isinstance(game.awaited, Throw)]
    assert len(before_a_throw) > 5
    for game in before_a_throw:
        check_every_throw(game)


def test_a_prisoner_reaches_a_square_only_by_a_total_that_has_a_double():
    table = Table(ann=jailed())
    ahead = prospects(table.game, table.ann.player)
    assert [total for total in ahead if ahead[total].outcome != "stay"] == [2, 4, 6, 8, 10, 12]


def test_a_mortgaged_deed_costs_nothing_and_still_shows_its_owner():
    table = Table(bob=owns(BALTIC, mortgaged=True))
    assert prospects(table.game, table.ann.player)[3][1:] == ("nothing", 0, "Bob")


@pytest.mark.parametrize(("is_hidden", "outcome"), [(False, "ruin"), (True, "pay")])
def test_a_rent_above_the_cash_stands_out_unless_that_would_tell_the_cash(is_hidden, outcome):
    table = Table(ann=has(cash=3), bob=owns(BALTIC))
    table.banker.does("change_rules", options={"hide_cash": is_hidden, "salary": 1})
    assert prospects(table.game, table.ann.player)[3].outcome == outcome


def test_a_throw_for_rent_is_priced_by_its_total():
    table = Table(bob=owns(*UTILITIES))
    ahead = rent_prospects(table.game, table.ann.player, table.game.deeds[ELECTRIC], None)
    assert (ahead[2].amount, ahead[12].amount) == (20, 120)
