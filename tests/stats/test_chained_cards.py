"""The odds where cards lead to card squares."""

import json
from random import Random

import pytest

from domain.lobby.starting import Start
from domain.referee.throws import Roll
from projections.stats.luck import worth_of
from projections.stats.odds import THROWS, Odds, risk_shown
from tests.stats.test_chance import by_the_real_rules
from tests.support.costly import chained_cards, chained_cards_and_utilities, run_capped
from tests.support.simple_bots import BotGame
from tests.support.varied import NAMES

PLAY = """
import json, sys
from tests.support.simple_bots import BotGame
from projections.stats.odds import risk_shown
from projections.stats.report import Statistics
table = BotGame(1, json.loads(sys.argv[1]))
worst = risk_shown(table.play(2).game).worst
luck = Statistics.rebuilt(table.play(5), 5).luck
print(worst, len(luck.points))
"""


def all_let(edition, players):
    """Every deed belongs to somebody other than the first player."""
    owners = Random(0)
    deeds = [
        {"square": number, "owner": owners.choice(players[1:])}
        for number, square in enumerate(edition["squares"])
        if "price" in square
    ]
    options = {"show_risk": True}
    return {"edition": edition, "players": players, "options": options, "setup": {"deeds": deeds}}


@pytest.mark.parametrize(
    "edition", [chained_cards, pytest.param(chained_cards_and_utilities, marks=pytest.mark.sweep)]
)
def test_the_largest_edition_is_worked_out_under_a_cap(edition):
    creation = all_let(edition(), NAMES)
    worst, points = map(int, run_capped(PLAY, json.dumps(creation)).stdout.split())
    assert worst == (0 if edition is chained_cards else 12 * 62)
    assert points >= 2


def started(chance_cards, chest_cards):
    """Squares 1 to 12 are Chance and Chest in turn, and Bob has the utilities behind them."""
    edition = chained_cards(card_squares=12)
    utility = {"name": "Works", "kind": "utility", "price": 50, "multipliers": [4]}
    edition["squares"][13:15] = [utility] * 2
    for name, effects in (("chance", chance_cards), ("chest", chest_cards)):
        cards = [{"id": f"card {n}", "effect": effect} for n, effect in enumerate(effects)]
        edition[name] = {"name": name, "cards": cards}
    creation = all_let(edition, ["Ann", "Bob"])
    creation["options"]["double_salary_on_go"] = True
    table = BotGame(0, creation)
    table.enter(Start("Ann"))
    return table.timeline.game.copy()


def test_a_card_that_leads_to_the_other_deck_is_worth_what_the_real_rules_would_charge():
    to_chest = [{"kind": "advance", "square": square} for square in (2, 6, 12)]
    onward = [
        {"kind": "advance", "square": 0},
        {"kind": "back_to", "square": 0},
        {"kind": "nearest_utility", "multiplier": 3},
        {"kind": "pay_each", "amount": 11},
    ]
    game = started(to_chest, onward)
    for dice, _ in THROWS[:6]:
        worth = worth_of(Odds(game, game.players["Ann"]).of_throw(dice))
        for name in game.players:
            ours = sum(value for (whose, _), value in worth.items() if whose == name)
            assert ours == pytest.approx(by_the_real_rules(game, Roll("Ann", dice), name))


def test_the_risk_counts_every_fresh_throw_at_a_utility():
    cards = [{"kind": "nearest_utility", "multiplier": 150}]
    risk = risk_shown(started(cards, cards))
    # Only 11 and 12 cost more than 1,500.
    assert (risk.expected_cost, risk.chance_short) == pytest.approx((7 * 150, 3 / 36))
    assert risk.worst == 12 * 150
