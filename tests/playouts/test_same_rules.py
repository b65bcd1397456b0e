"""The play-outs keep the rules of `domain/`: what they play is entered there, and ends the same."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import count, islice
from random import Random

import numpy
import pytest

from domain.bank.ending import end_game
from domain.bank.trades import Trade
from domain.commands import BANKER
from domain.events import enact
from domain.play.asking import ANY_RANDOMNESS
from domain.play.decide import decide
from domain.referee.speed_die import MoveAwaited
from domain.refusals import Refusal
from domain.state.pieces import Throw
from projections.playouts import table as t
from projections.playouts.engine import OUTCOME, PlainEngine
from projections.playouts.laying_out import table_of
from projections.playouts.native import play_many
from projections.playouts.records import packed
from projections.playouts.transcripts import transcript
from tests.support.boards import odd_board
from tests.support.dealing import any_term
from tests.support.fuzzing import FuzzedGame
from tests.support.unruly import quarrel
from tests.support.varied import NAMES, any_switches, house_game, varied_game


def odd_game(seed):
    chance = Random(f"odd {seed}")
    creation = {
        "rules": chance.choice(["official", "superpoly", "bulgarian"]),
        "edition": odd_board(chance),
        "players": NAMES[: chance.choice([2, 3, 5])],
        "options": any_switches(chance) | {"short_game": False},
    }
    return FuzzedGame(seed, creation, whim=0.15)


def positions_in(seed, attempt, length):
    if seed % 4 == 3:
        timeline = quarrel(attempt, length)
    else:
        timeline = (varied_game, house_game, odd_game)[seed % 4](attempt).play(length)
    latest = map(timeline.game_at, range(timeline.game.version, 0, -1))
    return list(islice((x for x in latest if x.status == "playing" and x.mode == "full"), 40))


def with_side_deals(game, chance):
    game = replace(game, rules=replace(game.rules, side_deals=True))
    for _ in range(12):
        parties = chance.sample(game.active_players, 2)
        deal = Trade(*(each.name for each in parties), terms=(any_term(chance, game, parties),))
        with suppress(Refusal):
            game = decide(game, deal, BANKER, ANY_RANDOMNESS)[1]
    return game


def position(seed):
    """From a game of whims or quarrels, with each kind of thing pending equally likely."""
    chance = Random(f"position {seed}")
    length = chance.choice([3, 40, 120, 200])
    games = next(filter(None, (positions_in(seed, each, length) for each in count(seed, 1009))))
    game = chance.choice(list({type(game.awaited): game for game in games}.values()))
    return replace(with_side_deals(game, chance) if seed % 3 == 0 else game, dice="table")


def compiled_ending(table, seed):
    work = packed(table)
    play_many(packed(table), work, seed, 0, numpy.zeros(1, OUTCOME))
    return work[0]


@cache
def entered(seed):
    """The position, the table, the kinds of events of its play-out, and the game after them."""
    start = game = position(seed)
    table, seen = table_of(game, throws_left=seed % 90 if game.clock else None), Counter()
    for command in transcript(game, table, seed):
        events, game = decide(game, command, BANKER, ANY_RANDOMNESS)
        seen.update([command.type_name, *(event.type_name for event in events)])
    if game.status == "playing":
        game.rules = replace(game.rules, final_score="net_worth")
        enact(game, end_game(game, "banker"))
    return start, table, seen, game


def check(seed):
    _, table, _, game = entered(seed)
    ending, names = compiled_ending(table, seed), list(game.players)
    seats = ending["seats"][: len(names)]
    assert [(s["cash"], s["position"], s["in_jail"], s["release_cards"]) for s in seats] == [
        (p.cash, p.position, p.in_jail, len(p.release_cards)) for p in game.players.values()
    ]
    assert [
        (None if s["owner"] == t.BANK else names[s["owner"]], s["level"], s["mortgaged"])
        for s in ending["squares"][list(game.deeds)]
    ] == [(deed.owner, deed.level, deed.mortgaged) for deed in game.deeds.values()]
    assert ending["pot"] == game.pot
    assert tuple(n for seat, n in enumerate(names) if ending["winners"] >> seat & 1) == game.winners


@pytest.mark.parametrize("seed", range(16))
def test_a_play_out_is_accepted_and_leads_to_the_same_cash_deeds_and_winner(seed):
    check(seed)


@pytest.mark.sweep
def test_so_do_hundreds_which_reach_the_far_corners_of_the_rules():
    seeds = range(400)
    for seed in seeds:
        check(seed)
    starts = {type(entered(seed)[0].awaited).__name__ for seed in seeds}
    assert starts >= {
        *(Throw.__name__, MoveAwaited.__name__, "Debt", "Auction", "PurchaseOffered"),
        *("CardAwaited", "TaxAwaited", "RentThrowAwaited"),
    }
    seen = sum((entered(seed)[2] for seed in seeds), Counter())
    assert set(seen) >= {
        *("trade", "bid", "decline", "build", "sell_buildings", "mortgage", "unmortgage", "move"),
        *("pay_fine", "use_release_card", "pay_instead", "tax", "claim_rent", "repay", "call_time"),
        *("pay_with_deed", "bankrupt", "move_held", "extra_move", "purchase_withheld"),
        *("loan_lap_counted", "loan_passed", "right_ended", "auction_passed", "debt_lapsed"),
    }


@pytest.mark.parametrize("seed", range(4))
def test_plain_python_plays_the_same_as_the_compiled_code(seed, engine):
    table = entered(seed)[1]
    plain, compiled = (each.play(table, seed, range(3, 6)) for each in (PlainEngine(), engine))
    for name in ("throws", "rounds", "winners", "ended"):
        assert plain[name].tolist() == compiled[name].tolist()
