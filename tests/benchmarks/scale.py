"""Many stored games cost nothing, the store opens quicker than the library's own way, and the
rules alone are quick.
"""

from itertools import chain

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from msgspec.json import decode

from domain.bank.dice import DiceThrown
from domain.play.action import RecordedRandomness
from domain.play.decide import decide
from ledger.ledger import Ledger
from tests.benchmarks.load import SCRIPTS, Tables
from tests.benchmarks.measuring import (
    Figure,
    each_store,
    game_of_events,
    ledger_at,
    medians,
    ratio,
    scratch_db,
    seconds_of,
)
from tests.support.server import Server
from tests.support.simple_bots import BotGame

ACTIONS = 1000


def figures():
    for (name, full), (_, empty) in zip(each_store(), each_store(), strict=True):
        yield many_games(name, full, empty)
    yield against_the_library()
    yield rules_alone()


def many_games(name, full, empty):
    stored = BotGame(0)
    stored.play(30)
    with (
        ledger_at(full) as many,
        ledger_at(empty) as few,
        Server(full) as one,
        Server(empty) as two,
    ):
        for _ in range(10_000 - 10):
            stored.store_in(many)
        times = medians(playing(one, many), playing(two, few), rounds=ACTIONS)
    return ratio(f"{name}: an action with 10,000 games stored / with 10", *times, at_most=1.2)


def playing(server, ledger):
    tables, link = Tables(ledger), server.client.connect()
    requests = chain(*(tables.lay()[1] for _ in range(10)))

    def act():
        link.send(next(requests))
        reply = link.response_class(link.sock)
        reply.begin()
        reply.read()
        assert reply.status == 201

    return act


class Record(Aggregate):
    """It only keeps each event's data, and works out no state from it."""

    @event("Happened")
    def happen(self, data):
        self.newest = data


def against_the_library():
    with scratch_db() as ours, scratch_db() as theirs, ledger_at(ours) as ledger:
        game_id, record = game_of_events(5000).store_in(ledger).id, Record()
        for row in ledger.store.all_rows(game_id):
            record.happen(decode(row.state))
        library = Application(
            {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": theirs}
        )
        library.save(record)
        times = medians(
            lambda: library.repository.get(record.id),
            lambda: Ledger(ledger.store).open(game_id),
            rounds=15,
        )
        library.close()
    return ratio("opening 5,000 events as an Aggregate / our way", *times, at_least=3.5)


def rules_alone():
    """Whole games decided again, with all their purchases, trades and building."""
    timelines = [BotGame(seed).play(600) for seed in range(SCRIPTS)]

    def play():
        for timeline in timelines:
            game = timeline.game_at(1)
            for action in timeline.actions[1:]:
                _, game = decide(game, action.command, action.by, RecordedRandomness(action.events))

    events = (event for each in timelines for action in each.actions for event in action.events)
    throws = sum(isinstance(event, DiceThrown) for event in events)
    return Figure("throws a second through the rules alone", throws / seconds_of(play))
