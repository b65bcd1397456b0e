"""What the page offers for a wrong throw: never an empty correction, nor a purchase by nobody."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from api.presentation.what_if import changed_actions, shortfall_text, what_if_view
from api.schemas.actions import load_command
from api.services.mending.remedies import draft_for, going_back_for
from domain.bank.cards import DrawCard
from domain.bank.deeds import DeedBought
from domain.commands import BANKER
from domain.plain import plain_command
from domain.play.what_if import what_if, with_dice_and_card_named
from domain.referee.throws import Roll
from domain.refusals import Refusal
from domain.rulings.going_back import Undo
from projections.disputes.drafts import basis_of, correction_for
from projections.disputes.taken_back import MOST_OFFERED_AGAIN
from tests.stats.test_corrected_games import creation, mistaken
from tests.stats.test_corrections import TAXED, asked, correct, on_baltic, throw, voice_of
from tests.support.fuzzing import FuzzedGame
from tests.support.table import (
    BALTIC,
    BOARDWALK,
    JAIL,
    ORIENTAL,
    READING,
    THREE,
    Table,
    at,
    has,
    owns,
)


def offered(table, number, instead):
    return draft_for(table.timeline, asked(table, number, instead), number, BANKER)


def test_a_purchase_is_not_carried_over_to_the_deed_that_the_right_throw_reaches():
    table = Table()
    table.ann.rolls(1, 2)
    table.ann.buys()
    correct(table, 3, throw("Ann", 2, 4))
    assert (table.ann.cash, table.ann.deeds) == (1500, [])
    assert table.awaiting == ("buy", "Ann", ORIENTAL)


def test_nor_is_a_bid():
    table = Table()
    table.ann.rolls(1, 2)
    table.ann.declines()
    table.bob.bids(10)
    table.banker.closes_auction()
    correct(table, 3, throw("Ann", 2, 4))
    assert (table.cash, table.bob.deeds) == ([1500, 1500], [])
    assert table.awaiting == ("buy", "Ann", ORIENTAL)


def test_nor_is_the_purchase_of_a_later_turn():
    table = on_baltic()
    table.ann.lands_on(JAIL)
    table.bob.rolls(1, 4)
    table.bob.buys()
    draft = offered(table, 3, TAXED).correction
    assert draft.deeds == ()
    assert {payment.kind for payment in draft.payments} == {"rent", "tax"}


def test_a_program_is_still_told_how_the_commands_replay():
    table = Table()
    table.ann.rolls(1, 2)
    table.ann.buys()
    view = what_if_view(voice_of(table), asked(table, 3, throw("Ann", 2, 4)), 3)
    assert (view["stopped_at"], view["cash_difference"]) == (None, {"Ann": -40, "Bob": 0})
    assert [deed["owner"] for deed in view["correction"]["deeds"]] == ["bank"]


def test_a_throw_that_changes_nothing_has_no_correction():
    assert offered(on_baltic(), 3, throw("Bob", 2, 1)).obstacle.code == "nothing_to_correct"


def test_a_price_is_not_refunded_for_a_deed_that_cannot_come_back():
    table = Table()
    table.ann.rolls(1, 2)
    bought = table.ann.buys()
    table.ann.mortgages(BALTIC)
    assert offered(table, bought, None).obstacle.code == "deed_has_changed"


def test_only_the_later_actions_that_would_change_are_listed():
    table = on_baltic(ann=owns(8, 9))
    table.ann.lands_on(JAIL)
    moved = table.bob.rolls(1, 4)
    changes = changed_actions(voice_of(table), asked(table, 3, TAXED), 3)
    assert [change.was.number for change in changes] == [moved]


def test_going_back_has_a_limit():
    table = on_baltic()
    for _ in range(MOST_OFFERED_AGAIN):
        table.banker.transfers("bank", "Ann", 1)
    wrong = table.timeline.action(3)
    assert going_back_for(table.timeline, wrong).undo == Undo(to=2)
    table.banker.transfers("bank", "Ann", 1)
    assert going_back_for(table.timeline, wrong).obstacle.code == "too_far_back"


def test_going_back_would_not_have_the_app_throw_afresh():
    table = Table(dice="server", luck=[(4, 6)])
    paid = table.banker.transfers("bank", "Ann", 1)
    table.ann.rolls()
    way = going_back_for(table.timeline, table.timeline.action(paid))
    assert (way.undo, way.obstacle.code) == (None, "apps_own_luck")


LOAN = {"kind": "loan", "lender": "Ann", "borrower": "Bob", "amount": 100, "repay": 120, "laps": 1}
IMMUNITY = {"kind": "immunity", "visitor": "Bob", "squares": [BALTIC], "landings": 1}
SHARE = {"kind": "share", "partner": "Cat", "squares": [READING], "percent": 40}


def with_deal(term, bob=None):
    """Action 3 strikes it, and Bob is to throw."""
    ann = owns(BALTIC, READING)
    table = Table(players=THREE, first="Bob", side_deals=True, ann=ann, bob=bob or has())
    table.banker.does("trade", player="Ann", to=term.get("partner", "Bob"), terms=[term])
    return table


@pytest.mark.parametrize(
    ("term", "bob", "thrown", "number", "instead"),
    [
        (LOAN, None, (4, 6), 3, None),
        (LOAN, at(BOARDWALK - 4), (1, 2), 4, throw("Bob", 2, 3)),
        (IMMUNITY, None, (1, 2), 4, TAXED),
        (IMMUNITY, None, (1, 3), 4, throw("Bob", 1, 2)),
        (SHARE, has(cash=1) + owns(BOARDWALK), (4, 6), 4, throw("Bob", 1, 4)),
    ],
    ids=["struck", "due", "landing used", "landing spared", "shared debt"],
)
def test_a_deal_that_would_stand_otherwise_is_left_to_going_back(
    term, bob, thrown, number, instead
):
    table = with_deal(term, bob)
    table.bob.rolls(*thrown)
    result = asked(table, number, instead)
    assert offered(table, number, instead).correction is None
    assert plain_command(correction_for(result, number)).keys() == {"type", "reason", "action"}
    assert "Go back instead" in shortfall_text(voice_of(table), result)
    assert going_back_for(table.timeline, table.timeline.action(number)).undo


@pytest.mark.parametrize(("wrong", "right"), [((1, 4), (4, 6)), ((4, 6), (1, 4))])
def test_a_share_of_rent_is_taken_back_or_booked_with_its_rent(wrong, right):
    table, rightly = with_deal(SHARE), with_deal(SHARE)
    rightly.bob.rolls(*right)
    correct(table, table.bob.rolls(*wrong), throw("Bob", *right))
    assert (table.cash, table.game.deals) == (rightly.cash, rightly.game.deals)


def purchases(actions):
    events = (event for action in actions for event in action.events)
    return {(each.player, each.square) for each in events if isinstance(each, DeedBought)}


def late_mistakes(seed):
    """A bots' game, and other dice or cards for some of its last actions."""
    chance, made = Random(f"late {seed}"), creation(seed)
    if seed % 2:
        del made["setup"]
    table = FuzzedGame(seed, made, whim=0.05)
    timeline = table.play(chance.randint(8, 60))
    for action in timeline.story(timeline.game.version)[-20:]:
        if isinstance(action.command, Roll | DrawCard) and timeline.game.status == "playing":
            command = with_dice_and_card_named(action)
            if isinstance(command, DrawCard):
                command = replace(command, deck=action.events[0].deck)
            try:
                instead = mistaken(chance, timeline.game, command)
                yield timeline, action.number, what_if(timeline, action.number, instead)
            except Refusal:
                continue


@pytest.mark.parametrize(
    "seeds", [range(40), pytest.param(range(40, 800), marks=pytest.mark.sweep)]
)
def test_an_offered_correction_changes_something_and_buys_only_what_was_chosen(seeds):
    met = Counter()
    for seed in seeds:
        for timeline, number, result in late_mistakes(seed):
            now, chosen = timeline.game, purchases(result.story)
            assert purchases(basis_of(result).other_story) <= chosen, (seed, number)
            draft = draft_for(timeline, result, number, BANKER)
            met["another deed"] += result.to_the_letter is not None
            met[draft.obstacle.code if draft.obstacle else bool(draft.correction)] += 1
            if draft.correction is None:
                continue
            sent = load_command(plain_command(draft.correction) | {"reason": "So"}, BANKER)
            events, after = timeline.decide(sent, BANKER, None)
            assert len(events) > 1 or events[0].in_kind, (seed, number)
            for payment in sent.payments:
                if payment.kind in ("purchase", "auction") and not payment.back:
                    assert (payment.payer, payment.square) in chosen, (seed, number)
            ever_held = {(d.owner, d.square) for d in timeline.game_at(number - 1).deeds.values()}
            for square, deed in after.deeds.items():
                if deed.owner and now.deeds[square].owner is None:
                    assert (deed.owner, square) in chosen | ever_held, (seed, number)
    assert min(met[True], met["another deed"], met["nothing_to_correct"]) > len(seeds) / 10, met
