"""A report costs about what an audit does, and standings replay nothing."""

from functools import partial
from statistics import median

from api.services.summaries import Summaries
from domain.bank.ending import End
from domain.referee.throws import Roll
from ledger.ledger import Ledger
from projections.standings import standings
from projections.stats.report import Statistics
from tests.benchmarks.disputes import full_audit
from tests.benchmarks.measuring import (
    ENDLESS,
    Figure,
    ledger_at,
    long_game,
    medians,
    ratio,
    scratch_db,
    seconds_of,
)
from tests.support.client import RemoteGame
from tests.support.server import Server
from tests.support.simple_bots import BotGame

GAMES = 1000


def figures():
    with scratch_db() as db, ledger_at(db) as ledger:
        short, long = (game_of_throws(throws).store_in(ledger).id for throws in (1000, 10_000))
        jobs = partial(report, ledger, short), partial(full_audit, ledger, short)
        yield ratio("the report of 1,000 throws / its audit", *medians(*jobs, rounds=5), at_most=10)
        jobs = partial(report, ledger, long), partial(report, ledger, short)
        yield ratio("the report of 10,000 throws / of 1,000", *medians(*jobs, rounds=3), at_most=12)
        yield from later_reports(db, ledger)
        yield many_games(ledger)


def game_of_throws(throws):
    table = BotGame(1, ENDLESS)
    for action in table.steps(50_000):
        throws -= isinstance(action.command, Roll)
        if not throws:
            break
    return table


def report(ledger, game_id):
    """With nothing kept from the one before."""
    timeline = ledger.open(game_id).timeline
    return Statistics.rebuilt(timeline, timeline.game.version).report(timeline, timeline.game)


def later_reports(db, ledger):
    """Of three long games, by a server that has already made a report of another."""
    firsts, after_one, after_undo = [], [], []
    with Server(db) as server:
        for _ in range(4):
            opened = long_game(5000).store_in(ledger)
            game = RemoteGame(server.client, opened.id, opened.banker_token)
            timed = partial(seconds_of, lambda game=game: game.get("/stats").expect(200))
            firsts.append(timed())
            for _ in range(5):
                game.act({"type": "transfer", "from": "bank", "to": "Ann", "amount": 1}).expect(201)
                after_one.append(timed())
            game.do("undo")
            after_undo.append(timed())
    first = median(firsts[1:])
    name = "a long game's report after one more action / its first"
    yield ratio(name, median(after_one), first, at_most=0.1)
    yield ratio("the same after an undo of what it had counted", median(after_undo), first)


def many_games(ledger):
    group = ledger.groups.create("Club", "token")
    for seed in range(GAMES):
        table = BotGame(seed)
        table.play(20)
        table.enter(End())
        table.store_in(ledger, group=group)
    Summaries(ledger).of_group(group.id)

    fresh, opened = Ledger(ledger.store), []
    fresh.open = lambda game_id: opened.append(game_id) or ledger.open(game_id)
    summaries = Summaries(fresh)
    [seconds] = medians(lambda: standings(summaries.of_group(group.id), {}), rounds=5)
    detail = f"{seconds * 1000:.0f} ms"
    return Figure("games opened for the standings of 1,000", len(opened), detail, at_most=0)
