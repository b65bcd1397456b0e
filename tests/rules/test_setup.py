import pytest

from tests.support.table import (
    BALTIC,
    BROWNS,
    DARK_BLUES,
    GO_TO_JAIL,
    HOTEL,
    INCOME_TAX,
    JAIL,
    MEDITERRANEAN,
    ORANGES,
    PINKS,
    READING,
    REDS,
    STATIONS,
    Table,
    at,
    has,
    jailed,
    malformed,
    owns,
    refused,
)


def test_a_game_on_the_table_is_taken_over_as_it_stands():
    table = Table(
        ann=has(cash=320, position=JAIL, in_jail=True, release_cards=1),
        bob=owns(*BROWNS, buildings=2) + owns(READING, mortgaged=True),
    )
    assert (table.cash, table.ann.in_jail, table.ann.release_cards) == ([320, 1500], True, 1)
    assert (table.buildings(*BROWNS), table.game.houses_left) == ([2, 2], 28)
    assert (table.deed(READING).mortgaged, table.debts) == (True, [])


def test_a_position_takes_no_effect_by_being_set_up():
    table = Table(ann=at(INCOME_TAX), bob=at(BALTIC))
    assert (table.cash, table.awaiting) == ([1500, 1500], ("roll", "Ann"))


def test_a_prisoner_stands_in_jail_unless_told_otherwise():
    assert Table(ann=has(in_jail=True)).ann.position == JAIL


def test_the_pot_is_taken_over_in_place_of_the_seed():
    table = Table(free_parking_pot=True, free_parking_seed=100, setup={"pot": 340})
    assert table.game.pot == 340


@pytest.mark.parametrize(
    ("ann", "code"),
    [
        (at(40), "unknown_square"),
        (at(GO_TO_JAIL), "nobody_rests_there"),
        (has(in_jail=True, position=BALTIC), "prisoner_elsewhere"),
        (has(position=JAIL, jail_throws=1), "throws_out_of_jail"),
        (has(release_cards=3), "too_many_release_cards"),
        (owns(INCOME_TAX), "not_a_deed"),
        (owns(BALTIC, BALTIC), "repeated_square"),
        (owns(*STATIONS, buildings=1), "not_a_street"),
        (owns(BALTIC, buildings=1), "built_without_group"),
        (owns(BALTIC, buildings=1) + owns(MEDITERRANEAN, mortgaged=True), "built_beside_mortgage"),
        (owns(BALTIC, buildings=2) + owns(MEDITERRANEAN), "built_unevenly"),
        (owns(*PINKS, *ORANGES, *REDS, *BROWNS, buildings=3), "over_supply"),
        (owns(*PINKS, *ORANGES, *REDS, *BROWNS, *DARK_BLUES, buildings=HOTEL), "over_supply"),
    ],
)
def test_a_position_that_no_game_could_reach_is_refused(ann, code):
    with refused(code):
        Table(ann=ann)


@pytest.mark.parametrize(
    ("setup", "code"),
    [
        ({"players": [{"name": "Zoe"}]}, "unknown_player"),
        ({"players": [{"name": "Ann"}, {"name": "ann"}]}, "repeated_name"),
        ({"deeds": [{"square": BALTIC, "owner": "Zoe"}]}, "unknown_player"),
        ({"deeds": [{"square": BALTIC, "mortgaged": True}]}, "unowned_but_used"),
        ({"pot": 10}, "pot_without_rule"),
    ],
)
def test_a_setup_must_fit_the_players_and_the_rules(setup, code):
    with refused(code):
        Table(setup=setup)


@pytest.mark.parametrize(
    "ann", [has(cash=-1), has(cash=1.5), jailed(throws=3), owns(*BROWNS, buildings=6), has(hat=1)]
)
def test_nonsense_in_a_setup_is_malformed(ann):
    with malformed():
        Table(ann=ann)


@pytest.mark.parametrize(
    "choice", [{"rules": "mine"}, {"edition": "mine"}, {"mode": "half"}, {"free_lunch": True}]
)
def test_an_unknown_rule_set_edition_mode_or_switch_is_malformed(choice):
    with refused("unknown_edition") if "edition" in choice else malformed():
        Table(**choice)
