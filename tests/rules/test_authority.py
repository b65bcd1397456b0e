import pytest

from domain.commands import Actor
from tests.support.table import Person, Table, malformed, refused


def test_the_banker_acts_for_anyone_with_that_players_money():
    table = Table()
    table.banker.does("roll", player="ann", dice=[1, 3])
    assert table.cash == [1300, 1500]


def test_the_banker_must_say_for_whom():
    with malformed():
        Table().banker.does("roll", dice=[1, 2])
    with refused("unknown_player"):
        Table().banker.does("roll", player="Zoe", dice=[1, 2])


def test_a_banker_who_also_plays_keeps_the_banks_money_apart():
    table = Table()
    ann_as_banker = Person(table, Actor("banker", "Ann"))
    ann_as_banker.transfers("bank", "Bob", 100)
    ann_as_banker.transfers("Bob", "bank", 30)
    assert table.cash == [1500, 1570]


def test_a_seat_acts_only_for_its_own_player():
    table = Table()
    with refused("not_your_seat"):
        table.bob.does("roll", player="Ann", dice=[1, 2])
    table.ann.does("roll", player="ANN", dice=[1, 2])


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("start", {"first": "Ann"}),
        ("close_auction", {}),
        ("end", {}),
        ("set_mode", {"mode": "bank"}),
        ("trade", {"to": "Bob", "take": {"cash": 1}}),
        ("add_player", {"name": "Cat"}),
        ("remove_player", {"name": "Bob"}),
        ("reorder_seats", {"order": ["Bob", "Ann"]}),
    ],
)
def test_some_actions_are_the_bankers_alone(kind, fields):
    with refused("banker_only"):
        Table().ann.does(kind, **fields)


def test_a_seats_own_card_is_limited_to_the_starting_cash_and_the_bankers_is_not():
    table = Table(mode="bank", starting_cash=1000)
    too_much = {"deck": "chest", "effect": {"kind": "collect", "amount": 1001}}
    with refused("effect_too_large"):
        table.ann.draws(**too_much)
    table.ann.draws(deck="chest", effect={"kind": "collect", "amount": 1000})
    table.banker.does("card", player="Bob", **too_much)
    assert table.cash == [2000, 2001]


def test_a_seats_own_card_collects_at_most_the_starting_cash_from_everyone_together():
    table = Table(mode="bank", players=["Ann", "Bob", "Cy"])
    with refused("effect_too_large"):
        table.ann.draws(deck="chest", effect={"kind": "collect_each", "amount": 751})
    table.ann.draws(deck="chest", effect={"kind": "collect_each", "amount": 750})
    assert table.cash == [3000, 750, 750]
