"""A wrong throw or card with its drafted correction, beside the same game entered rightly."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from api.i18n.languages import language
from api.i18n.voice import Voice
from api.presentation.exports.tables import payment_rows
from api.schemas.actions import load_command
from domain.bank.cards import CardDrawn, DrawCard
from domain.commands import BANKER
from domain.editions.builtin import built_in
from domain.plain import plain_command
from domain.play.asking import ANY_RANDOMNESS
from domain.play.decide import decide
from domain.play.what_if import deeds_chosen, what_if
from domain.refusals import Refusal
from domain.rulings.corrections import Correct
from projections.audit.verdicts import book_faults
from projections.disputes.deals import upsets_a_deal
from projections.disputes.differences import cash_difference
from projections.disputes.drafts import correction_for
from projections.stats.report import report_on
from tests.support.fuzzing import FuzzedGame
from tests.support.varied import NAMES, any_switches

TRIES = 30
MONEY_AWARDS = ("largest_rent", "best_bargain", "landlord", "builder")


def creation(seed, **switches):
    """Most deeds are sold and cash is short, so that rents, debts and bankruptcies come soon."""
    chance = Random(f"creation {seed}")
    rules = ["official", "superpoly", "bulgarian"][seed % 3]
    edition = built_in("superpoly" if rules == "superpoly" else "classic-us")
    names, deeds = NAMES[: chance.choice([2, 3, 4])], []
    for group in dict.fromkeys(edition.groups.values()):
        whole = chance.choice(names) if chance.random() < 0.3 else None
        houses = chance.choice([0, 1]) if whole and edition.squares[group[0]].house_cost else 0
        owners = {square: whole or chance.choice([*names * 2, None]) for square in group}
        deeds += [{"square": s, "owner": o, "buildings": houses} for s, o in owners.items() if o]
    options = any_switches(chance) | {"short_game": False} | switches
    cash = {name: edition.starting_cash // chance.choice([1, 4, 30]) for name in names}
    return {
        "rules": rules,
        "edition": edition.id,
        "mode": "bank" if seed % 4 == 3 else "full",
        "players": names,
        "options": options,
        "setup": {"deeds": deeds, "players": [{"name": n, "cash": cash[n]} for n in names]},
    }


def with_card_named(game, command):
    if not isinstance(command, DrawCard):
        return command
    events, _ = decide(game, command, BANKER, ANY_RANDOMNESS)
    drawn = next(event for event in events if isinstance(event, CardDrawn))
    return replace(command, deck=drawn.deck, card=drawn.card)


def mistaken(chance, game, command):
    if isinstance(command, DrawCard):
        return replace(command, card=chance.choice(game.edition.deck(command.deck).cards).id)
    if getattr(command, "dice", None):
        return replace(command, dice=(chance.randint(1, 6), chance.randint(1, 6)))
    return command


def goes_on_after(table, command):
    try:
        return table.timeline.decide(command, BANKER, ANY_RANDOMNESS)[1].status != "ended"
    except Refusal:
        return False


def deeds_met(table, command):
    return deeds_chosen(table.timeline.decide(command, BANKER, ANY_RANDOMNESS)[0])


def play_side_by_side(seed, **switches):
    """After the mistake, both tables enter whatever both can, so the what-if runs to the end."""
    chance = Random(f"mistake {seed}")
    right, wrong = (FuzzedGame(seed, creation(seed, **switches), whim=0.05) for _ in range(2))
    mistake, lead_in, length = None, chance.randint(2, 25), chance.choice([0, 2, 10, 40])
    refusals = 0
    while refusals < TRIES and not (mistake and right.timeline.game.version >= mistake + length):
        game = right.timeline.game
        entered = meant = with_card_named(game, right.bots.choose(game))
        if not mistake and game.version > lead_in:
            entered = mistaken(chance, game, meant)
        is_ruling = isinstance(meant, Correct)
        both_can = goes_on_after(right, meant) and goes_on_after(wrong, entered)
        if is_ruling or not both_can or deeds_met(right, meant) != deeds_met(wrong, entered):
            refusals += 1
            continue
        wrong.enter(entered)
        number = right.enter(meant).number
        mistake = number if entered != meant else mistake
    return right, wrong, mistake


def money_statistics(table):
    timeline = table.timeline
    game, report = timeline.game, report_on(timeline, timeline.game)
    rows = Counter()
    voice = Voice(language("en"), game.edition)
    for _, _, payer, payee, amount, kind, square, *_ in list(payment_rows(voice, timeline, game))[
        1:
    ]:
        rows.update({(payer, kind, square): -amount, (payee, kind, square): amount})
    return {
        "players": [
            (p.cash, p.net_worth, p.score, p.place, p.rent_paid, p.rent_received)
            for p in report.players
        ],
        "income": [player.income for player in report.players],
        "spending": [player.spending for player in report.players],
        "flows": report.flows,
        "deeds": [(each.invested, each.earned) for each in (*report.deeds, *report.groups)],
        "deals": report.deals,
        "awards": [award for award in report.awards if award.kind in MONEY_AWARDS],
        "rows": {key: amount for key, amount in rows.items() if amount},
    }


def state_of_play(game):
    tokens = [(p.position, p.in_jail, p.jail_throws) for p in game.active_players]
    claims = {
        (claim.player, claim.owner, claim.square, claim.reason.total) for claim in game.claims
    }
    turn = (game.turn, game.throw_due, game.doubles, game.tycoon_due, game.step)
    return (tokens, turn, claims, [a.square for a in game.auctions]) if game.turn else None


def corrected_like_the_right_game(seed, **switches):
    """The draft, if the game had a mistake that a correction can put right."""
    right, wrong, mistake = play_side_by_side(seed, **switches)
    if mistake is None:
        return None
    meant = right.timeline.action(mistake).command
    result = what_if(wrong.timeline, mistake, meant)
    assert result.stopped_at is None, seed
    draft = replace(correction_for(result, mistake), reason="So it was")
    if upsets_a_deal(result):
        assert draft == Correct("So it was", mistake), seed
        return None
    if draft != Correct("So it was", mistake):
        wrong.enter(load_command(plain_command(draft), BANKER))
    assert wrong.timeline.game.deals == right.timeline.game.deals, seed
    assert money_statistics(wrong) == money_statistics(right), seed
    assert state_of_play(wrong.timeline.game) == state_of_play(right.timeline.game), seed
    assert book_faults(wrong.timeline) == [], seed
    again = what_if(wrong.timeline, mistake, meant)
    assert set(cash_difference(again).values()) == {0}, seed
    left = correction_for(again, mistake)
    assert left == Correct("", left.action), seed
    return draft


@pytest.mark.parametrize(
    "seeds", [range(96), pytest.param(range(96, 1000), marks=pytest.mark.sweep)]
)
def test_a_drafted_correction_gives_the_money_statistics_of_the_game_entered_rightly(seeds):
    drafts = [draft for draft in map(corrected_like_the_right_game, seeds) if draft]
    assert sum(bool(draft.payments) for draft in drafts) > len(seeds) / 3
    kinds = {payment.kind for draft in drafts for payment in draft.payments}
    assert kinds >= {"rent", "tax", "card", "salary"}
    assert {draft.mid_turn.awaiting for draft in drafts if draft.mid_turn} >= {"buy", "card", None}


@pytest.mark.parametrize(
    "seeds", [range(48), pytest.param(range(48, 1000), marks=pytest.mark.sweep)]
)
def test_it_also_gives_that_games_claims_to_rent(seeds):
    drafts = [corrected_like_the_right_game(seed, rent_must_be_claimed=True) for seed in seeds]
    claims = [claim for draft in drafts if draft for claim in draft.claims]
    assert {bool(claim.amount) for claim in claims} == {True, False}


def play_on_from_a_mistake(seed):
    """The table answers the wrong throw as it would a right one."""
    chance = Random(f"astray {seed}")
    table = FuzzedGame(seed, creation(seed, rent_must_be_claimed=seed % 2 == 0), whim=0.05)
    mistake, meant, lead_in, length = None, None, chance.randint(2, 25), chance.randint(1, 6)
    for _ in range(100):
        game = table.timeline.game
        if mistake and game.version >= mistake + length:
            break
        entered = chosen = with_card_named(game, table.bots.choose(game))
        if not mistake and game.version > lead_in:
            entered = mistaken(chance, game, chosen)
        if goes_on_after(table, chosen) and goes_on_after(table, entered):
            number = table.enter(entered).number
            if entered != chosen:
                mistake, meant = number, chosen
    return table, mistake, meant


@pytest.mark.parametrize(
    "seeds", [range(96), pytest.param(range(96, 2000), marks=pytest.mark.sweep)]
)
def test_a_draft_is_accepted_and_leaves_nothing_due_however_the_table_played_on(seeds):
    stopped = 0
    for seed in seeds:
        table, mistake, meant = play_on_from_a_mistake(seed)
        if mistake is None or mistake in table.timeline.game.corrected:
            continue
        result = what_if(table.timeline, mistake, meant)
        draft = replace(correction_for(result, mistake), reason="So it was")
        if draft == Correct("So it was", mistake):
            continue
        stopped += bool(result.stopped_at)
        table.enter(load_command(plain_command(draft), BANKER))
        assert book_faults(table.timeline) == [], seed
        for player in report_on(table.timeline, table.timeline.game).players:
            assert min(player.rent_paid, player.rent_received) >= 0, seed
        assert correction_for(what_if(table.timeline, mistake, meant), mistake).payments == (), seed
    assert stopped > len(seeds) / 10
