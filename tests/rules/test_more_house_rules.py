"""Each switch beside the same position without it."""

import pytest

from tests.support.table import (
    BALTIC,
    BOARDWALK,
    BROWNS,
    CHANCE_1,
    DARK_BLUES,
    ELECTRIC,
    GREENS,
    HOTEL,
    INCOME_TAX,
    LIGHT_BLUES,
    LUXURY_TAX,
    MEDITERRANEAN,
    ORANGES,
    PINKS,
    REDS,
    THREE,
    YELLOWS,
    Table,
    at,
    has,
    jailed,
    near,
    owns,
    refused,
)

ALL_32_HOUSES = owns(*LIGHT_BLUES, *PINKS, *DARK_BLUES, buildings=4)


def test_on_the_first_lap_an_unowned_deed_does_nothing_but_rent_is_due():
    table = Table(no_buying_first_lap=True, ann=owns(6))
    table.ann.lands_on(BALTIC)
    assert table.awaiting == ("roll", "Bob")
    table.bob.lands_on(6)
    assert table.cash == [1506, 1494]


@pytest.mark.parametrize("opening", [at(38), has(passed_go=True)])
def test_a_player_who_has_passed_go_buys_even_on_that_very_move(opening):
    table = Table(no_buying_first_lap=True, salary=0, ann=opening)
    table.ann.lands_on(BALTIC)
    assert table.awaiting == ("buy", "Ann", BALTIC)


def test_going_back_over_go_is_no_lap():
    table = Table(no_buying_first_lap=True)
    table.ann.rolls(1, 1)
    table.ann.draws(effect={"kind": "back", "steps": 3})
    assert (table.ann.position, table.awaiting) == (BOARDWALK, ("roll", "Ann"))


def test_two_ones_pay_the_bonus_before_the_square_takes_effect():
    table = Table(double_one_bonus=500, ann=at(2) + has(cash=0))
    table.ann.rolls(1, 1)
    assert (table.ann.cash, table.debts) == (300, [])
    table.ann.rolls(3, 3)
    assert table.ann.cash == 300


def test_two_ones_pay_in_jail_but_not_on_a_fresh_throw_for_rent():
    table = Table(double_one_bonus=500, ann=jailed() + owns(ELECTRIC), bob=near(CHANCE_1))
    table.ann.rolls(1, 1)
    assert table.ann.cash == 2000
    table.bob.lands_on(CHANCE_1)
    table.bob.draws("nearest-utility")
    table.bob.rolls(1, 1)
    assert table.bob.cash == 1480


def test_uneven_building_lets_one_street_run_ahead_and_fall_behind():
    table = Table(uneven_building=True, ann=owns(*BROWNS))
    table.ann.builds(*[BALTIC] * 5, MEDITERRANEAN)
    assert table.buildings(*BROWNS) == [1, HOTEL]
    table.ann.sells(MEDITERRANEAN)
    with refused("sell_buildings_first"):
        table.ann.mortgages(MEDITERRANEAN)


def test_unlimited_buildings_never_run_short():
    table = Table(unlimited_buildings=True, ann=owns(*BROWNS), bob=ALL_32_HOUSES)
    table.ann.builds(*BROWNS * 5)
    table.ann.sells(*BROWNS)
    assert (table.buildings(*BROWNS), table.state["bank"]["houses"]) == ([4, 4], 0)
    hotels = owns(*LIGHT_BLUES, *ORANGES, *REDS, *YELLOWS, *GREENS, buildings=HOTEL)
    assert Table(unlimited_buildings=True, bob=hotels).state["bank"]["hotels"] == 0


@pytest.mark.parametrize(("choice", "tax"), [("flat", 200), ("percent", 103)])
def test_income_tax_is_the_flat_sum_or_a_tenth_of_cash_deeds_and_buildings(choice, tax):
    """301 in cash, 120 in streets, 200 in houses and 400 for a mortgaged deed are 1,021."""
    holdings = has(cash=301) + owns(*BROWNS, buildings=2) + owns(BOARDWALK, mortgaged=True)
    table = Table(income_tax_choice=True, ann=holdings)
    table.ann.lands_on(INCOME_TAX)
    assert table.awaiting == ("tax", "Ann", INCOME_TAX)
    assert [move["cost"] for move in table.state["players"][0]["actions"][:2]] == [200, 103]
    with refused("awaiting_tax"):
        table.bob.rolls(1, 2)
    with refused("tax_choice_needed"):
        table.ann.does("tax", square=INCOME_TAX)
    table.ann.does("tax", square=INCOME_TAX, choice=choice)
    assert (table.ann.cash, table.awaiting) == (301 - tax, ("roll", "Bob"))


def test_the_other_tax_leaves_no_choice_and_bank_mode_has_the_choice_too():
    table = Table(income_tax_choice=True, mode="bank")
    table.ann.does("tax", square=INCOME_TAX, choice="percent")
    assert table.ann.cash == 1350
    with refused("no_tax_choice"):
        table.ann.does("tax", square=LUXURY_TAX, choice="percent")


def test_a_rent_is_due_only_once_it_is_claimed_and_only_once():
    table = Table(rent_must_be_claimed=True, bob=owns(BALTIC))
    table.ann.lands_on(BALTIC)
    assert (table.cash, table.awaiting) == ([1500, 1500], ("roll", "Bob"))
    with refused("no_claim"):
        table.ann.does("claim_rent")
    table.bob.does("claim_rent")
    assert table.cash == [1496, 1504]
    with refused("no_claim"):
        table.bob.does("claim_rent")


def test_the_next_throw_ends_a_claim_but_not_the_one_that_it_makes():
    table = Table(players=THREE, rent_must_be_claimed=True, cat=owns(BALTIC))
    table.ann.lands_on(BALTIC)
    table.bob.lands_on(BALTIC)
    table.cat.does("claim_rent")
    assert table.cash == [1500, 1496, 1504]


def test_a_claim_can_make_a_debt_and_lapses_with_its_player():
    table = Table(players=THREE, rent_must_be_claimed=True, ann=has(cash=1), bob=owns(BALTIC))
    table.ann.lands_on(BALTIC)
    table.bob.does("claim_rent", square=BALTIC)
    assert table.debts == [("Ann", "Bob", 4)]
    table.bob.undoes()
    table.ann.resigns()
    assert table.state["claims"] == []


def test_the_banker_auctions_a_house_that_two_players_want():
    nearly_all = owns(*LIGHT_BLUES, *PINKS, 37, buildings=4) + owns(39, buildings=3)
    table = Table(build_on_own_turn=True, ann=nearly_all, bob=owns(*BROWNS))
    with refused("banker_only"):
        table.bob.does("auction_building", winner="Bob", square=BALTIC, amount=1)
    table.banker.does("auction_building", winner="Bob", square=BALTIC, amount=120)
    assert (table.bob.cash, table.buildings(*BROWNS), table.bob.net_worth) == (1380, [0, 1], 1550)
    with refused("no_houses_left"):
        table.banker.does("auction_building", winner="Ann", square=39, amount=300)


def test_a_building_that_is_not_scarce_is_not_auctioned():
    table = Table(ann=owns(*DARK_BLUES), bob=owns(*BROWNS))
    with refused("not_scarce"):
        table.banker.does("auction_building", winner="Bob", square=BALTIC, amount=1)


def test_a_late_player_starts_on_go_last_in_order_and_needs_the_banker():
    table = Table(starting_cash=1000)
    table.ann.rolls(4, 6)
    with refused("banker_only"):
        table.cat.does("add_player", name="Cat")
    table.banker.does("add_player", name="Cat")
    table.bob.rolls(4, 6)
    assert (table.cat.cash, table.cat.position, table.awaiting) == (1000, 0, ("roll", "Cat"))


def test_an_amended_deed_applies_from_then_on():
    table = Table(bob=owns(BALTIC), ann=at(39))
    before = table.ann.lands_on(BALTIC)
    table.banker.does("amend_deed", square=BALTIC, price=80, rents=[7, 20, 60, 180, 320, 450])
    table.bob.mortgages(BALTIC)
    assert table.bob.cash == 1504 + 40
    assert table.timeline.game_at(before).deeds[BALTIC].face.price == 60
    table.banker.undoes(to=before + 1)
    table.banker.does(
        "correct", reason="Again", turn="Ann", players=[{"name": "Ann", "position": 0}]
    )
    table.ann.lands_on(BALTIC)
    assert table.bob.cash == 1504 + 7


@pytest.mark.parametrize(
    ("figures", "code"),
    [
        ({"rents": [1, 2]}, "bad_amendment"),
        ({"mortgage": 61}, "bad_amendment"),
        ({"price": 60}, "nothing_amended"),
        ({"square": 4, "price": 5}, "not_a_deed"),
        ({"square": 5, "house_cost": 5}, "not_a_street"),
    ],
)
def test_an_amendment_must_leave_a_possible_deed(figures, code):
    with refused(code):
        Table().banker.does("amend_deed", **({"square": BALTIC} | figures))


def test_a_card_can_lead_back_to_a_named_square_with_no_salary():
    table = Table(ann=near(CHANCE_1), bob=owns(BOARDWALK))
    table.ann.lands_on(CHANCE_1)
    table.ann.draws(effect={"kind": "back_to", "square": BOARDWALK})
    assert (table.ann.position, table.ann.cash) == (BOARDWALK, 1450)


@pytest.mark.parametrize("mode", ["full", "bank"])
def test_a_card_can_leave_the_choice_of_a_fine_or_the_other_deck(mode):
    table = Table(mode=mode, free_parking_pot=True, ann=near(CHANCE_1))
    if mode == "full":
        table.ann.lands_on(CHANCE_1)
    table.ann.draws(deck="chance", effect={"kind": "pay_or_draw", "amount": 10})
    assert table.awaiting == ("card", "Ann", "chest", 10)
    with refused("awaiting_card"):
        table.bob.draws("doctor", deck="chest")
    table.ann.does("pay_instead")
    assert (table.ann.cash, table.game.pot) == (1490, 10)
    table.ann.undoes()
    table.ann.draws("inheritance", deck="chest")
    assert table.ann.cash == 1600
    with refused("no_fine_on_offer"):
        table.ann.does("pay_instead")


@pytest.mark.parametrize(
    "fix",
    [
        {"players": [{"name": "Ann", "position": 4}]},
        {"deeds": [{"square": BALTIC, "owner": "Ann"}]},
    ],
)
def test_a_claim_lapses_when_a_correction_takes_away_its_cause(fix):
    table = Table(rent_must_be_claimed=True, bob=owns(BALTIC))
    table.ann.lands_on(BALTIC)
    table.banker.does("correct", reason="Not so", **fix)
    assert table.state["claims"] == []
