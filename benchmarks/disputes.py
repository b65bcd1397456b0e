"""Any moment of a long game is near at hand, and an audit grows only with the game."""

import tracemalloc
from functools import partial
from random import Random

from benchmarks.measuring import (
    Figure,
    events_in,
    game_of_events,
    ledger_at,
    long_game,
    medians,
    ratio,
    scratch_db,
)
from domain.play.timeline import CHECKPOINT_EVERY
from projections.audit.attention import notable_actions
from projections.audit.verdicts import audit
from projections.state import state_view


def figures():
    with scratch_db() as db, ledger_at(db) as ledger:
        tables = (long_game(5000), game_of_events(events_in(long_game(5000)) // 10))
        long, short = (table.shelve(ledger).id for table in tables)
        yield past_state(ledger, long)
        audits = [partial(full_audit, ledger, game_id) for game_id in (long, short)]
        yield ratio(
            "an audit of 5,000 actions / of a tenth of the events",
            *medians(*audits, rounds=9),
            at_most=12,
        )
        more, less = map(peak_memory, audits)
        detail = f"{more / 1e6:.1f} MB against {less / 1e6:.1f} MB"
        yield Figure("its peak memory", more / less, detail, at_most=12)


def past_state(ledger, game_id):
    def state(at):
        timeline = ledger.open(game_id).timeline
        return state_view(game_id, timeline, timeline.game_at(at))

    # A whole stretch between two checkpoints, and places all through the game.
    places = [*range(4900, 4900 + CHECKPOINT_EVERY), *Random(1).sample(range(1, 5000), 40)]
    now, *past = medians(*(partial(state, at) for at in [5000, *places]), rounds=15)
    return ratio("the dearest past state of 5,000 / the current one", max(past), now, at_most=3)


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
