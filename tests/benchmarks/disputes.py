"""Any moment of a long game is near at hand, and an audit grows only with the game."""

import tracemalloc
from functools import partial
from random import Random
from statistics import median

from api.presentation.state import state_view
from domain.play.timeline import CHECKPOINT_EVERY
from ledger.ledger import Ledger
from projections.audit.attention import notable_actions
from projections.audit.verdicts import audit
from tests.benchmarks.measuring import (
    Figure,
    events_in,
    game_of_events,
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


def figures():
    with scratch_db() as db, ledger_at(db) as ledger:
        tables = (long_game(5000), game_of_events(events_in(long_game(5000)) // 10))
        opened = [table.store_in(ledger) for table in tables]
        long, short = (each.id for each in opened)
        yield past_state_asked_for(db, opened[0])
        yield from past_state_worked_out(ledger, long)
        audits = [partial(full_audit, ledger, game_id) for game_id in (long, short)]
        yield ratio(
            "an audit of 5,000 actions / of a tenth of the events",
            *medians(*audits, rounds=9),
            at_most=12,
        )
        more, less = map(peak_memory, audits)
        detail = f"{more / 1e6:.1f} MB against {less / 1e6:.1f} MB"
        yield Figure("its peak memory", more / less, detail, at_most=12)


def past_state_asked_for(db, opened):
    with Server(db) as server:
        game = RemoteGame(server.client, opened.id, opened.banker_token)
        times = dearest_and_current(lambda at: game.get(f"?at={at}").expect(200))
    return ratio("asking for the dearest past state / the current one", *times, at_most=3)


def past_state_worked_out(ledger, game_id):
    def state(at):
        timeline = ledger.open(game_id).timeline
        return state_view(game_id, timeline, timeline.game_at(at))

    def first_visit(at):
        """After a restart, in a game whose deeds have changed since."""
        timeline = Ledger(ledger.store).open(real_id).timeline
        state_view(real_id, timeline, timeline.game)
        return seconds_of(lambda: state_view(real_id, timeline, timeline.game_at(at)))

    dearest, current = dearest_and_current(state)
    yield ratio("the same without HTTP, token and encoding", dearest, current, at_most=3)
    table = BotGame(3)
    table.play(600)
    real_id = table.store_in(ledger).id
    dearest = max(median(first_visit(at) for _ in range(5)) for at in range(20, 600, 20))
    yield ratio("the dearest first look into the past / the current state", dearest, current)


def dearest_and_current(state):
    # A whole stretch between two checkpoints, and places all through the game.
    places = [*range(4900, 4900 + CHECKPOINT_EVERY), *Random(1).sample(range(1, 5000), 40)]
    now, *past = medians(*(partial(state, at) for at in [5000, *places]), rounds=15)
    return max(past), now


def full_audit(ledger, game_id):
    record = ledger.check(game_id)
    assert audit(record.timeline, record.faults).ok
    notable_actions(record.timeline)


def peak_memory(job):
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak
