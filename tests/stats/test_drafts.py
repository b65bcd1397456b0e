"""A drafted correction leaves the game where the right throw would have."""

import pytest

from api.presentation.what_if import shortfall_text
from projections.disputes.differences import cash_difference
from tests.stats.test_corrections import (
    TAXED,
    asked,
    before_the_hotel,
    correct,
    drafted,
    on_baltic,
    report_of,
    throw,
    voice_of,
)
from tests.support.table import (
    BALTIC,
    BOARDWALK,
    CHANCE_1,
    HOTEL,
    JAIL,
    NEW_YORK,
    ORANGES,
    ORIENTAL,
    READING,
    ST_JAMES,
    THREE,
    VERMONT,
    VIRGINIA,
    Table,
    at,
    has,
    jailed,
    owns,
    refused,
)

NOTHING = {"reason", "action"}
TO_FREE_PARKING = throw("Bob", 1, 3)


def claims(table):
    return [(claim.owner, claim.square, claim.reason.total) for claim in table.game.claims]


def shortfall(table, number, instead):
    return shortfall_text(voice_of(table), asked(table, number, instead))


def test_an_open_claim_moves_with_the_throw_and_decides_the_game():
    def table_after(*dice):
        bob = owns(*ORANGES, buildings=HOTEL) + has(cash=100)
        table = Table(rent_must_be_claimed=True, ann=at(VIRGINIA) + has(cash=3000), bob=bob)
        table.ann.rolls(*dice)
        return table

    table, right = table_after(1, 3), table_after(2, 3)
    correct(table, 3, throw("Ann", 2, 3))
    assert table.game.claims == right.game.claims
    for ours, theirs in zip(report_of(table).players, report_of(right).players, strict=True):
        assert vars(ours.luck) == pytest.approx(vars(theirs.luck))
    table.banker.does("end")
    assert (table.cash, table.game.winners) == ([2000, 1100], ("Bob",))


def test_a_claim_on_the_same_square_gets_the_right_sum():
    table = Table(rent_must_be_claimed=True, bob=owns(15))
    table.ann.lands_on(CHANCE_1)
    card = table.ann.draws(effect={"kind": "advance", "square": 15})
    doubling = next(c for c in table.game.edition.deck("chance").cards if c.effect.factor)
    correct(table, card, {"type": "card", "player": "Ann", "card": doubling.id})
    assert claims(table) == [("Bob", 15, 50)]


@pytest.mark.parametrize("plays_on", [False, True])
def test_a_rent_that_was_claimed_after_the_wrong_throw_is_taken_back(plays_on):
    table = on_baltic(rent_must_be_claimed=True)
    claim = table.ann.does("claim_rent")
    if plays_on:
        table.ann.lands_on(JAIL)
    result = asked(table, 3, TAXED)
    assert (result.stopped_at, cash_difference(result)) == (claim, {"Ann": 0, "Bob": -200})
    correct(table, 3, TAXED)
    assert (table.cash, table.bob.position) == ([1500, 1300], 4)
    assert report_of(table).players[0].rent_received == 0
    assert cash_difference(asked(table, 3, TAXED)) == {"Ann": 0, "Bob": 0}
    assert drafted(table, 3, TAXED).keys() == NOTHING


def test_an_owner_who_claimed_the_wrong_rent_gets_the_right_one():
    table = on_baltic(ann=owns(READING), rent_must_be_claimed=True)
    table.ann.does("claim_rent", square=BALTIC)
    table.ann.lands_on(JAIL)
    correct(table, 3, throw("Bob", 1, 4))
    assert table.cash == [1525, 1475]


def test_another_owner_is_left_to_claim_for_themselves():
    table = on_baltic(cat=owns(READING), rent_must_be_claimed=True)
    table.ann.does("claim_rent")
    correct(table, 3, throw("Bob", 1, 4))
    assert (table.cash, claims(table)) == ([1500] * 3, [("Cat", READING, 25)])


@pytest.mark.parametrize("answer", ["buy", "decline", "auction"])
def test_a_sale_that_only_followed_the_wrong_throw_is_taken_back(answer):
    table = Table(first="Bob")
    table.bob.rolls(1, 2)
    table.bob.does("buy" if answer == "buy" else "decline")
    if answer == "auction":
        table.banker.closes_auction(winner="Ann", amount=10)
    correct(table, 3, TAXED)
    assert (table.cash, table.deed(BALTIC).owner) == ([1500, 1300], None)
    assert table.awaiting == ("roll", "Ann")


def test_a_purchase_stays_if_its_deed_has_been_mortgaged_since():
    table = Table(first="Bob")
    table.bob.rolls(1, 2)
    table.bob.buys()
    table.bob.mortgages(BALTIC)
    correct(table, 3, TAXED)
    assert (table.bob.cash, table.bob.deeds) == (1500 - 60 + 30 - 200, [BALTIC])


def test_buying_where_a_wrong_card_led_is_no_choice_to_buy_elsewhere():
    table = Table()
    table.ann.lands_on(CHANCE_1)
    table.ann.draws(effect={"kind": "advance", "square": BOARDWALK})
    table.ann.buys()
    correct(table, 3, throw("Ann", 3, 5))
    assert (table.ann.cash, table.ann.deeds) == (1500, [])
    assert table.awaiting == ("buy", "Ann", VERMONT)
    table.ann.buys()
    assert drafted(table, 3, throw("Ann", 3, 5)).keys() == NOTHING


def test_a_draft_is_accepted_after_a_change_to_bank_mode():
    table = on_baltic()
    table.banker.does("set_mode", mode="bank")
    correct(table, 3, TAXED)
    assert table.cash == [1500, 1300]


@pytest.mark.parametrize(("dice", "next_up"), [((2, 4), "Ann"), ((3, 3), "Bob")])
def test_the_right_deed_is_offered_and_only_a_double_throws_again(dice, next_up):
    table = on_baltic()
    correct(table, 3, throw("Bob", *dice))
    assert table.awaiting == ("buy", "Bob", ORIENTAL)
    table.bob.buys()
    assert (table.cash, table.awaiting) == ([1500, 1400], ("roll", next_up))


def test_the_right_card_is_drawn_and_leads_to_a_utility_at_the_right_throw():
    table = on_baltic(ann=owns(12))
    correct(table, 3, throw("Bob", 3, 4))
    table.bob.draws(effect={"kind": "advance", "square": 12})
    assert (table.cash, table.awaiting) == ([1528, 1472], ("roll", "Ann"))


def test_a_corrected_double_counts_towards_the_third():
    table = on_baltic()
    correct(table, 3, throw("Bob", 5, 5))
    table.bob.rolls(5, 5)
    table.bob.rolls(1, 1)
    assert table.bob.in_jail


def test_paying_the_right_debt_gives_no_extra_throw():
    table = on_baltic(bob=has(cash=100) + owns(BOARDWALK))
    correct(table, 3, TAXED)
    table.bob.mortgages(BOARDWALK)
    assert table.awaiting == ("roll", "Ann")


def test_a_prisoner_who_did_not_throw_a_double_has_used_a_throw():
    table = Table(ann=jailed(1))
    table.ann.rolls(5, 5)
    correct(table, 3, throw("Ann", 5, 4))
    assert (table.ann.in_jail, table.ann.jail_throws) == (True, 2)


def test_a_purchase_that_play_has_passed_by_is_left_to_undo_or_rewind():
    table, instead = on_baltic(), throw("Bob", 2, 4)
    assert shortfall(table, 3, instead) is None
    table.ann.lands_on(JAIL)
    assert "undo or rewind" in shortfall(table, 3, instead)
    correct(table, 3, instead)
    assert (table.cash, table.bob.deeds, table.awaiting) == ([1500, 1500], [], ("roll", "Bob"))


def paid_with_boardwalk():
    ann, bob = owns(*ORANGES, buildings=2), at(ST_JAMES) + has(cash=0) + owns(BOARDWALK)
    table = Table(first="Bob", ann=ann, bob=bob, pay_with_deeds=True)
    table.bob.lands_on(NEW_YORK)
    table.bob.hands_over(BOARDWALK)
    return table


def test_a_deed_that_met_the_wrong_rent_comes_back_and_so_does_its_change():
    table = paid_with_boardwalk()
    correct(table, 3, TO_FREE_PARKING)
    assert (table.cash, table.bob.deeds, table.debts) == ([1500, 0], [BOARDWALK], [])
    assert report_of(table).players[0].rent_received == 0


@pytest.mark.parametrize("how", ["bankrupt", "deed mortgaged since"])
def test_rent_met_by_what_cannot_come_back_is_not_refunded_in_cash(how):
    if how == "bankrupt":
        table = before_the_hotel(has(cash=100) + owns(READING), players=THREE)
        table.bob.goes_bankrupt()
    else:
        table = paid_with_boardwalk()
        table.ann.mortgages(BOARDWALK)
    assert drafted(table, 3, TO_FREE_PARKING).keys() == NOTHING
    assert "cannot take that back" in shortfall(table, 3, TO_FREE_PARKING)


def test_the_bank_stands_in_for_a_pot_that_was_paid_out_after_the_stop():
    table = Table(free_parking_pot=True, bob=at(ST_JAMES))
    table.ann.rolls(1, 3)
    table.bob.rolls(1, 3)
    correct(table, 3, throw("Ann", 1, 2))
    assert (table.cash, table.game.pot) == ([1500, 1700], 0)
    assert drafted(table, 3, throw("Ann", 1, 2)).keys() == NOTHING


CLAIM = {"player": "Ann", "owner": "Bob", "square": BALTIC, "amount": 4}
CLAIMED = {"rent_must_be_claimed": True}


@pytest.mark.parametrize(
    ("switches", "fields", "code"),
    [
        ({}, {"claims": [CLAIM]}, "no_claim"),
        (CLAIMED, {"claims": [CLAIM | {"owner": "Ann"}]}, "paying_oneself"),
        (CLAIMED, {"claims": [CLAIM | {"square": 4}]}, "not_a_deed"),
        (CLAIMED, {"claims": [CLAIM | {"amount": 0}]}, "empty_correction"),
        ({"mode": "bank"}, {"claims": [CLAIM]}, "needs_full_mode"),
        ({"mode": "bank"}, {"mid_turn": {"player": "Ann"}}, "needs_full_mode"),
        *(
            ({}, {"mid_turn": {"player": "Ann"} | turn}, "turn_cannot_resume")
            for turn in (
                *(
                    {"awaiting": what}
                    for what in ("buy", "card", "rent_roll", "tax", "move", "fine")
                ),
                {"auctions": [BALTIC]},
                {"tycoon": True},
            )
        ),
    ],
)
def test_a_claim_or_a_turn_that_cannot_be_is_refused(switches, fields, code):
    with refused(code):
        Table(bob=owns(BALTIC), **switches).banker.does("correct", reason="Why", **fields)


@pytest.mark.parametrize("fields", [{"claims": [CLAIM]}, {"mid_turn": {"player": "Bob"}}])
def test_a_claim_or_a_turn_for_the_banker_waits_for_a_second_seat(fields):
    table = Table(players=THREE, bob=owns(BALTIC), second_approval=True, **CLAIMED)
    table.banker.does("correct", reason="Why", **fields)
    assert table.game.proposal
