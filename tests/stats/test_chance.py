"""The statistics against the real rules, and against fair and loaded dice."""

from itertools import chain
from math import sqrt
from random import Random
from statistics import fmean, stdev

import pytest

from domain.bank.cards import CardAwaited, DrawCard, PayInstead
from domain.bank.cash import Paid
from domain.bank.debts import DebtOpened
from domain.bank.jail import PayFine
from domain.bank.rent import RentThrowAwaited
from domain.bank.taxes import PayTax, TaxAwaited
from domain.commands import BANKER
from domain.editions.builtin import built_in
from domain.play.decide import decide, rule_for
from domain.referee.flow import carry_on
from domain.referee.sales import Decline, PurchaseOffered
from domain.referee.throws import Roll
from domain.state.pieces import Throw
from projections.stats.dice import FALSE_ALARMS, DiceRecord, chance_of_at_least, judge
from projections.stats.landings import Landings, expected_shares
from projections.stats.luck import worth_of
from projections.stats.odds import THROWS, Odds
from projections.stats.report import Statistics
from tests.support.boards import board_of
from tests.support.fuzzing import FuzzedGame
from tests.support.simple_bots import BotGame, SeededRandomness
from tests.support.table import Table
from tests.support.varied import played

# Per cent of throws, from Truman Collins, "Probabilities in the Game of Monopoly".
PUBLISHED = [
    *(3.0961, 2.1314, 1.8849, 2.1624, 2.3285, 2.9631, 2.2621, 0.8650, 2.3210, 2.3003),
    *(6.2194, 2.7017, 2.6040, 2.3721, 2.4649, 2.9200, 2.7924, 2.5945, 2.9356, 3.0852),
    *(2.8836, 2.8358, 1.0480, 2.7357, 3.1858, 3.0659, 2.7072, 2.6789, 2.8074, 2.5861),
    *(0.0000, 2.6774, 2.6252, 2.3661, 2.5006, 2.4326, 0.8669, 2.1864, 2.1799, 2.6260),
]


def test_the_expected_shares_are_the_published_ones():
    shares = [100 * share for share in expected_shares(built_in("classic-us"))]
    assert shares == pytest.approx(PUBLISHED, abs=0.001)


@pytest.mark.sweep
def test_200000_throws_through_the_real_rules_land_as_expected():
    game = Table(no_auctions=True, starting_cash=10**9).game.copy()
    luck, landings, throws = SeededRandomness(1), Landings(), 0
    decks = {
        deck: [card.effect for card in game.edition.deck(deck).cards for _ in range(card.copies)]
        for deck in game.piles
    }
    while throws < 200_000:
        match game.awaited:
            case PurchaseOffered(player=name):
                command = Decline(name)
            case CardAwaited(player=name, deck=deck):
                command = DrawCard(name, effect=luck.random.choice(decks[deck]))
            case Throw(player=name) if game.players[name].in_jail:
                command = PayFine(name)
            case Throw(player=name):
                command, throws = Roll(name), throws + 1
        for event in chain(rule_for(game, command, BANKER, luck), carry_on(game)):
            landings.before(game, None, event)
            event.apply(game)
    assert landings.counts.total() == throws
    for square, share in enumerate(expected_shares(game.edition)):
        error = sqrt(throws * share * (1 - share))
        assert abs(landings.counts[square] - throws * share) <= 3.5 * error + 1e-6, square


def by_the_real_rules(game, command, name):
    """What a player can expect to gain, with every card and fresh throw tried in turn."""
    events, after = decide(game, command, BANKER, None)
    gain = 0
    for event in events:
        if isinstance(event, Paid) and event.debt is None:
            gain += event.amount * ((event.payee == name) - (event.payer == name))
        elif isinstance(event, DebtOpened):
            gain += event.owed * ((event.creditor == name) - (event.debtor == name))
    follow_ups = []
    if isinstance(step := after.step, TaxAwaited):
        taxes = (PayTax(step.player, step.square, choice) for choice in ("flat", "percent"))
        return gain + max(by_the_real_rules(after, tax, name) for tax in taxes)
    if isinstance(step, CardAwaited) and step.or_pay:
        follow_ups = [(PayInstead(step.player), 1)]
    elif isinstance(step, CardAwaited):
        tops = after.piles[step.deck].possible_tops
        follow_ups = [(DrawCard(step.player, card=card), 1 / len(tops)) for card in tops]
    elif isinstance(step, RentThrowAwaited):
        follow_ups = [(Roll(step.player, dice), chance) for dice, chance in THROWS]
    return gain + sum(p * by_the_real_rules(after, then, name) for then, p in follow_ups)


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 5, 6, "own board"])
def test_the_odds_of_a_throw_are_what_the_real_rules_would_charge(seed):
    options = {"double_one_bonus": 77, "income_tax_choice": True, "short_game": True}
    own_board = FuzzedGame(1, {"edition": board_of(52), "options": options})
    timeline = own_board.play(200) if seed == "own board" else played(seed).timeline
    games = [timeline.game_at(number).copy() for number in range(2, timeline.game.version)]
    waiting = [game for game in games if isinstance(game.awaited, Throw)]
    jailed = [game for game in waiting if game.players[game.turn].in_jail]
    for game in Random(seed).sample(waiting, 6) + jailed[-3:]:
        game.dice, player = "table", game.players[game.turn]
        for other in game.players.values():
            other.cash += 0 if game.rules.income_tax_choice else 10**9
        for dice, _ in THROWS:
            worth = worth_of(Odds(game, player).of_throw(dice))
            for name in game.players:
                ours = sum(value for (whose, _), value in worth.items() if whose == name)
                real = by_the_real_rules(game, Roll(player.name, dice), name)
                assert ours == pytest.approx(real, abs=1e-6), (game.version, dice, name)


@pytest.mark.sweep
def test_with_fair_dice_luck_is_zero_on_average_and_as_spread_as_it_says():
    lucks = []
    for seed in range(120):
        timeline = BotGame(seed, {"players": ["Ann", "Bob"]}).play(120)
        lucks.append(Statistics.rebuilt(timeline, timeline.game.version).luck.of("Ann"))
    totals = [each.total for each in lucks]
    assert abs(fmean(totals)) < 2.5 * stdev(totals) / sqrt(len(totals))
    assert 0.8 < stdev(totals) / sqrt(fmean(each.spread**2 for each in lucks)) < 1.2


def thrown(chance, throws, weights=(1,) * 6):
    faces = chance.choices(range(6), k=throws) + chance.choices(range(6), weights, k=throws)
    return DiceRecord(throws, [faces.count(face) for face in range(6)])


def test_fair_dice_raise_false_alarms_no_more_often_than_stated():
    chance, tables, alarms = Random(1), 3000, 0
    for _ in range(tables):
        records = [thrown(chance, chance.randint(30, 80)) for _ in range(chance.randint(2, 6))]
        judge(records)
        alarms += any(record.verdict == "unusual" for record in records)
    error = sqrt(FALSE_ALARMS * (1 - FALSE_ALARMS) / tables)
    assert FALSE_ALARMS / 2 < alarms / tables < FALSE_ALARMS + 2 * error


def test_a_loaded_die_is_caught_but_not_after_a_few_throws():
    """One die of the two shows a six half of the time."""
    chance, loaded = Random(1), (1, 1, 1, 1, 1, 5)
    caught = 0
    for _ in range(100):
        records = [thrown(chance, 120, loaded), thrown(chance, 29, loaded), thrown(chance, 120)]
        judge(records)
        caught += records[0].verdict == "unusual"
        assert (records[1].verdict, records[1].p_value) == ("too_few", None)
    assert caught >= 95


@pytest.mark.parametrize(
    ("statistic", "chance"), [(0, 1), (1.145, 0.95), (11.070, 0.05), (20.515, 0.001)]
)
def test_the_tail_of_chi_squared_is_that_of_the_printed_tables(statistic, chance):
    assert chance_of_at_least(statistic) == pytest.approx(chance, rel=1e-3)
