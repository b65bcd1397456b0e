import pytest

from domain.limits import MAX_REWINDS
from domain.play.timeline import Timeline
from tests.support.table import (
    BALTIC,
    BROWNS,
    CHANCE_1,
    FREE_PARKING,
    GO,
    INCOME_TAX,
    Table,
    has,
    owns,
    refused,
)


def without_version(state):
    return {name: value for name, value in state.items() if name != "version"}


def test_an_undo_takes_back_the_newest_action_and_the_version_still_grows():
    table = Table(bob=owns(BALTIC))
    before = table.state
    assert table.ann.lands_on(BALTIC) == 3
    assert table.ann.undoes() == 4
    assert table.state == before | {"version": 4}


def test_a_second_undo_goes_further_back_and_redoes_nothing():
    table = Table()
    table.ann.lands_on(BALTIC)
    table.ann.buys()
    table.banker.undoes()
    assert (table.ann.cash, table.awaiting) == (1500, ("buy", "Ann", BALTIC))
    table.banker.undoes()
    assert (table.ann.position, table.awaiting) == (GO, ("roll", "Ann"))


def test_the_start_can_be_undone_but_not_the_creation():
    table = Table()
    table.banker.undoes()
    assert table.game.status == "lobby"
    with refused("nothing_to_undo"):
        table.banker.undoes()


def test_naming_the_action_guards_against_undoing_another():
    table = Table()
    throw = table.ann.lands_on(BALTIC)
    purchase = table.ann.buys()
    with refused("not_the_newest"):
        table.banker.undoes(action=throw)
    table.banker.undoes(action=purchase)
    with refused("not_the_newest"):
        table.banker.undoes(action=purchase)


@pytest.mark.parametrize("field", ["action", "to"])
def test_an_undo_names_an_action_that_exists(field):
    with refused("unknown_action"):
        Table().banker.undoes(**{field: 3})


def test_undoing_to_an_action_takes_back_all_that_stand_after_it():
    table = Table()
    kept = table.banker.transfers("bank", "Ann", 1)
    table.banker.transfers("bank", "Ann", 20)
    table.banker.transfers("bank", "Ann", 300)
    table.banker.undoes()
    table.banker.transfers("bank", "Ann", 4000)
    table.banker.undoes(to=kept)
    assert table.ann.cash == 1501
    with refused("nothing_to_undo"):
        table.banker.undoes(to=kept)


def test_undoing_to_an_undone_action_does_not_bring_it_back():
    table = Table()
    undone = table.banker.transfers("bank", "Ann", 1)
    table.banker.undoes()
    table.banker.transfers("bank", "Ann", 20)
    table.banker.undoes(to=undone)
    assert table.ann.cash == 1500


def test_a_seat_undoes_only_the_newest_action_and_only_if_it_entered_it():
    table = Table()
    table.ann.lands_on(BALTIC)
    table.ann.buys()
    with refused("undo_not_own"):
        table.bob.undoes()
    with refused("undo_not_own"):
        table.ann.undoes(to=2)
    table.banker.does("mortgage", player="Ann", square=BALTIC)
    with refused("undo_not_own"):
        table.ann.undoes()


def test_only_the_banker_undoes_the_servers_throw_or_draw():
    table = Table(luck=[(3, 4), "speeding"])
    table.ann.rolls()
    table.ann.draws()
    for _ in range(2):
        with refused("undo_of_luck"):
            table.ann.undoes()
        table.banker.undoes()
    assert (table.ann.position, table.ann.cash) == (GO, 1500)


def test_undoing_a_third_double_remembers_the_first_two():
    table = Table()
    for _ in range(3):
        table.ann.rolls(5, 5)
    table.ann.undoes()
    assert (table.ann.position, table.ann.in_jail) == (FREE_PARKING, False)
    table.ann.rolls(2, 2)
    assert table.ann.in_jail


def test_undoing_a_draw_puts_the_card_back():
    table = Table()
    table.ann.lands_on(CHANCE_1)
    table.ann.draws("release")
    table.ann.undoes()
    table.ann.draws("release")
    assert table.ann.release_cards == 1


def test_undoing_an_acceptance_opens_the_offer_again_and_undoing_the_offer_closes_it():
    table = Table()
    offer = table.ann.offers("Bob", give={"cash": 10})
    for _ in range(2):
        table.bob.accepts(offer)
        table.bob.undoes()
    table.ann.undoes()
    with refused("offer_not_open"):
        table.bob.accepts(offer)


def test_undoing_the_last_bankruptcy_brings_the_whole_game_back():
    table = Table(ann=has(cash=5, release_cards=1) + owns(*BROWNS, buildings=1))
    table.ann.lands_on(INCOME_TAX)
    before = table.state
    table.ann.goes_bankrupt()
    table.banker.undoes()
    assert without_version(table.state) == without_version(before)


def test_every_past_state_stays_as_the_table_saw_it():
    table = Table()
    seen = {}
    for amount in range(1, 81):
        table.banker.transfers("bank", "Ann", amount)
        seen[table.game.version] = table.game
        if amount % 7 == 0:
            table.banker.undoes(to=table.game.version - 2)
            seen[table.game.version] = table.game
    replayed = Timeline(table.timeline.actions[0])
    replayed.extend(table.timeline.actions[1:])
    assert table.ann.cash == 1500 + sum(n for n in range(1, 81) if n % 7 not in (0, 6))
    assert {version: table.timeline.game_at(version) for version in seen} == seen
    assert {version: replayed.game_at(version) for version in seen} == seen


def rewind(table, number):
    dispute = table.bob.does("challenge", action=number, note="No")
    return table.banker.does("rewind", dispute=dispute)


def test_undoing_the_rewind_of_a_rewind_takes_back_again_what_it_brought_back():
    table = Table(mode="bank")
    gift = table.banker.transfers("bank", "Ann", 100)
    rewind(table, rewind(table, gift))
    assert (table.ann.cash, table.timeline.undone_by(gift)) == (1600, None)
    undo = table.banker.undoes()
    assert (table.ann.cash, table.timeline.undone_by(gift).number) == (1500, undo)
    with refused("does_not_stand"):
        table.bob.does("challenge", action=gift + 1, note="No")


def test_rewinding_and_undoing_in_turn_has_a_limit():
    table = Table(mode="bank")
    gift = table.banker.transfers("bank", "Ann", 100)
    dispute = table.bob.does("challenge", action=gift, note="No")
    for _ in range(MAX_REWINDS):
        table.banker.does("rewind", dispute=dispute)
        table.banker.undoes()
    table.banker.does("dismiss", dispute=dispute)
    with refused("rewound_too_often"):
        rewind(table, gift)
    table.banker.undoes(to=2)
    assert table.ann.cash == 1500
