"""After going back, what was taken off the record is offered again, in order."""

from random import Random

import pytest

from api.services.mending.entering_again import offers_for
from domain.commands import BANKER
from domain.plain import plain_command
from domain.play.what_if import with_dice_and_card_named
from domain.rulings.going_back import Undo
from projections.disputes.taken_back import NOTHING, dice_of, is_throw, taken_back
from tests.stats.test_corrections import throw
from tests.support.fuzzing import FuzzedGame
from tests.support.table import BALTIC, BROWNS, JAIL, ORIENTAL, THREE, Table, has, owns


def left(table):
    return taken_back(table.timeline, table.game.version)


def offers(table, actor=BANKER):
    return [
        plain_command(x.command) for x in offers_for(table.timeline, left(table), actor).in_order
    ]


def tap(table):
    fields = offers(table)[0]
    return table.banker.does(fields.pop("type"), **fields)


def three_throws(**more):
    """Actions 3 to 5. Nobody is asked anything."""
    table = Table(players=THREE, ann=owns(3, 5, 6, 8, 9, 11, 14, 15), **more)
    table.ann.rolls(1, 2)
    table.bob.rolls(1, 4)
    table.cat.rolls(2, 4)
    return table


def gone_back():
    table = three_throws()
    table.banker.undoes(to=2)
    return table


def test_the_wrong_throw_is_not_offered_and_the_later_ones_are():
    table = gone_back()
    assert offers(table) == []
    table.ann.rolls(4, 6)
    assert offers(table) == [throw("Bob", 1, 4)]
    tap(table)
    tap(table)
    assert ([each.position for each in table.game.players.values()], left(table)) == (
        [JAIL, 5, 6],
        NOTHING,
    )


def test_the_right_throw_may_be_the_same_as_the_next_one():
    table = gone_back()
    table.ann.rolls(1, 4)
    assert offers(table) == [throw("Bob", 1, 4)]


def test_after_a_double_the_next_throw_is_the_same_players():
    table = gone_back()
    table.ann.rolls(5, 5)
    assert offers(table) == [throw("Ann", 1, 4)]


def test_a_seat_is_offered_only_its_own():
    table = gone_back()
    table.ann.rolls(4, 6)
    assert (offers(table, table.ann.actor), len(offers(table, table.bob.actor))) == ([], 1)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("catch_up", {"stops": [{"player": "Ann", "square": JAIL}]}), ("correct", {"reason": "So"})],
)
def test_a_throw_goes_to_the_next_player_once_the_missed_turn_is_made_up(kind, fields):
    table = gone_back()
    table.banker.does(kind, turn="Bob", **fields)
    assert offers(table) == [throw("Bob", 1, 2)]
    tap(table)
    assert offers(table) == [throw("Cat", 1, 4)]


def test_a_throw_that_never_happened_has_none_in_its_place():
    table = three_throws()
    table.banker.undoes(to=3)
    table.banker.undoes(action=3)
    assert offers(table) == [throw("Ann", 1, 4)]


def test_an_undo_puts_a_throw_back_on_offer():
    table = gone_back()
    table.ann.rolls(4, 6)
    tap(table)
    tap(table)
    table.banker.undoes()
    assert offers(table) == [throw("Cat", 2, 4)]
    table.banker.undoes()
    table.banker.undoes()
    assert left(table).awaits_right_throw


def test_a_plain_undo_offers_nothing():
    table = three_throws()
    table.banker.undoes()
    table.banker.undoes()
    assert left(table) == NOTHING


def test_going_back_twice_loses_nothing():
    table = gone_back()
    again = table.ann.rolls(4, 6)
    tap(table)
    table.banker.undoes(to=again - 1)
    assert [dice_of(each) for each in left(table).throws] == [[1, 4], [2, 4]]


def test_a_rewind_offers_the_same_until_it_is_undone():
    table = three_throws()
    table.banker.does("rewind", dispute=table.bob.does("challenge", action=3, note="No"))
    assert len(left(table).waiting) == 2
    table.banker.undoes()
    assert left(table) == NOTHING


def test_a_throw_can_be_left_out():
    table = gone_back()
    table.ann.rolls(4, 6)
    skipping = offers_for(table.timeline, left(table), BANKER).skipping
    assert plain_command(skipping.command) == throw("Bob", 2, 4)
    table.bob.rolls(2, 4)
    assert left(table) == NOTHING


def test_it_ends_after_three_other_throws():
    table = gone_back()
    for seat in (table.ann, table.bob, table.cat):
        seat.rolls(4, 6)
    assert offers(table) == [throw("Ann", 1, 4)]
    table.ann.rolls(4, 6)
    assert left(table) == NOTHING


def test_a_purchase_is_offered_only_for_its_own_deed_and_is_then_named():
    table = Table()
    table.ann.rolls(1, 2)
    bought = table.ann.buys()
    table.bob.rolls(4, 6)
    table.banker.undoes(to=2)
    table.ann.rolls(2, 4)
    assert (table.awaiting, offers(table)) == (("buy", "Ann", ORIENTAL), [])
    table.ann.buys()
    tap(table)
    assert [each.number for each in left(table).passed] == [bought]


def test_a_trade_takes_one_tap_and_a_building_that_was_passed_over_stays_on_offer():
    table = Table(ann=owns(*BROWNS), bob=owns(ORIENTAL))
    table.ann.rolls(1, 2)
    table.ann.trades("Bob", give={"cash": 50}, take={"deeds": [ORIENTAL]})
    built = table.ann.builds(BALTIC)
    table.bob.rolls(4, 6)
    table.banker.undoes(to=2)
    table.ann.rolls(4, 6)
    assert [each["type"] for each in offers(table)] == ["trade", "build", "roll"]
    tap(table)
    table.bob.rolls(4, 6)
    assert list(offers_for(table.timeline, left(table), BANKER).passed) == [built]
    table.ann.builds(BALTIC)
    assert (left(table), table.deed(ORIENTAL).owner) == (NOTHING, "Ann")


def test_a_card_goes_to_whoever_now_draws():
    table = Table()
    table.ann.rolls(3, 4)
    table.ann.draws("speeding")
    table.banker.undoes(to=2)
    table.banker.does("correct", reason="So", turn="Bob")
    tap(table)
    tap(table)
    assert (table.cash, left(table)) == ([1500, 1485], NOTHING)


def test_a_throw_loses_its_speed_die_for_a_player_who_has_none():
    table = Table(speed_die=True, ann=has(passed_go=True))
    table.ann.rolls(3, 5, speed=2)
    table.banker.undoes(to=2)
    table.banker.does("correct", reason="So", turn="Bob")
    assert offers(table) == [throw("Bob", 3, 5)]


def test_the_apps_own_dice_are_never_offered():
    table = Table(dice="server", luck=[(4, 6)] * 3)
    table.ann.rolls()
    table.bob.rolls()
    table.banker.undoes(to=2)
    table.ann.rolls()
    assert offers(table) == []


def test_with_just_the_bank_the_later_reports_are_offered():
    table = Table(mode="bank")
    table.ann.buys(square=BALTIC)
    table.bob.does("salary")
    table.bob.buys(square=ORIENTAL)
    table.banker.undoes(to=2)
    tap(table)
    tap(table)
    assert (table.cash, left(table)) == ([1500, 1600], NOTHING)


def position(game):
    players = [(x.cash, x.position, x.in_jail, x.release_cards) for x in game.players.values()]
    return players, [deed.condition for deed in game.deeds.values()], game.turn, game.step


@pytest.mark.parametrize(
    "seeds", [range(12), pytest.param(range(12, 300), marks=pytest.mark.sweep)]
)
def test_taking_every_offer_after_the_same_throw_gives_the_same_game(seeds):
    for seed in seeds:
        chance, rules = Random(seed), ["official", "superpoly", "bulgarian"][seed % 3]
        table = FuzzedGame(seed, {"rules": rules})
        timeline = table.play(chance.randint(20, 300))
        wanted = position(timeline.game)
        wrong = chance.choice([each for each in timeline.actions[-80:] if is_throw(each)])
        table.enter(Undo(to=wrong.number - 1))
        table.enter(with_dice_and_card_named(wrong))
        while (rest := taken_back(timeline, timeline.game.version)).waiting:
            table.enter(offers_for(timeline, rest, BANKER).in_order[0].command)
        assert (position(timeline.game), rest) == (wanted, NOTHING), seed
