import pytest

from tests.support.table import (
    BALTIC,
    GO,
    GO_TO_JAIL,
    INCOME_TAX,
    JAIL,
    PARK_PLACE,
    THREE,
    Table,
    has,
    jailed,
    refused,
)


def test_the_referee_can_be_sent_home_between_throws():
    table = Table(bob=jailed())
    table.ann.lands_on(INCOME_TAX)
    table.banker.does("set_mode", mode="bank")
    table.ann.does("salary")
    assert (table.cash, table.bob.in_jail, table.awaiting) == ([1500, 1500], True, None)


def test_a_purchase_or_an_auction_is_finished_first():
    table = Table()
    table.ann.lands_on(BALTIC)
    with refused("awaiting_buy"):
        table.banker.does("set_mode", mode="bank")
    table.ann.declines()
    with refused("awaiting_auction"):
        table.banker.does("set_mode", mode="bank")


def test_an_open_debt_survives_a_change_of_mode():
    table = Table(ann=has(cash=0))
    table.ann.lands_on(INCOME_TAX)
    table.banker.does("set_mode", mode="bank")
    assert table.awaiting == ("debt", "Ann")


def test_the_mode_must_be_the_other_one():
    with refused("same_mode"):
        Table().banker.does("set_mode", mode="full")


def test_the_referee_is_told_where_the_tokens_are_and_who_throws():
    table = Table(mode="bank")
    table.banker.does("set_mode", mode="full", positions={"Ann": 4, "bob": PARK_PLACE}, next="Bob")
    assert (table.cash, table.awaiting) == ([1500, 1500], ("roll", "Bob"))
    table.bob.rolls(1, 2)
    assert (table.bob.position, table.bob.cash, table.awaiting) == (GO, 1700, ("roll", "Ann"))


def test_a_prisoner_needs_no_position_and_a_bankrupt_has_none():
    table = Table(mode="bank", players=THREE)
    table.ann.does("go_to_jail")
    table.cat.resigns()
    table.banker.does("set_mode", mode="full", positions={"Bob": GO}, next="Ann")
    table.ann.rolls(1, 2)
    assert (table.ann.position, table.ann.in_jail) == (JAIL, True)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"next": "Ann"}, "positions_needed"),
        ({"positions": {"Ann": GO}}, "positions_needed"),
        ({"positions": {"Ann": GO_TO_JAIL}, "next": "Ann"}, "nobody_rests_there"),
        ({"positions": {"Ann": 40}, "next": "Ann"}, "unknown_square"),
        ({"positions": {"Ann": GO, "Bob": GO}, "next": "Ann"}, "prisoner_elsewhere"),
        ({"positions": {"Ann": GO}, "next": "Zoe"}, "unknown_player"),
    ],
)
def test_the_position_must_be_whole_and_possible(fields, code):
    with refused(code):
        Table(mode="bank", bob=jailed()).banker.does("set_mode", mode="full", **fields)


def test_doubles_are_not_carried_through_bank_mode():
    table = Table()
    table.ann.rolls(5, 5)
    table.ann.rolls(5, 5)
    table.banker.does("set_mode", mode="bank")
    table.banker.does("set_mode", mode="full", positions={"Ann": GO, "Bob": GO}, next="Ann")
    table.ann.rolls(5, 5)
    assert (table.ann.in_jail, table.awaiting) == (False, ("roll", "Ann"))
