"""The one shortcut: an ordinary append on PostgreSQL in one round trip, in place of four.

docs/speed.md has what it is worth.
"""

from collections.abc import Sequence
from typing import Any

from eventsourcing.persistence import StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder

from ledger import chain
from ledger.errors import Conflict
from ledger.storage.schema import EVENTS_TABLE

MOST_ROWS = 40
# The lock waits for whoever is replacing the game, and then finds its row gone.
INSERT_IF_IT_FOLLOWS = f"""
    INSERT INTO {EVENTS_TABLE} (originator_id, originator_version, topic, state)
    SELECT * FROM (VALUES {{rows}}) AS added WHERE EXISTS (
        SELECT 1 FROM boardbank_games g JOIN {EVENTS_TABLE} ON originator_id = g.game_id
        WHERE g.game_id = %s AND originator_version = %s
          AND encode(sha256(substr(state, length(state) - 65, 64) || %s), 'hex') = %s
        FOR KEY SHARE OF g)"""


class ChainRecorder(PostgresAggregateRecorder):
    """Its insert checks the hash chain itself, and so needs no transaction around it."""

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        sql = INSERT_IF_IT_FOLLOWS.format(rows=", ".join(["(%s, %s, %s, %s)"] * len(stored_events)))
        values: list[Any] = []
        for row in stored_events:
            values += row.originator_id, row.originator_version, row.topic, row.state
        game_id, position, _, line = values[:4]
        values += game_id, position - 1, chain.body_of(line), chain.hash_of(line)
        with self.datastore.get_connection() as connection:
            if not connection.execute(sql.encode(), values).rowcount:
                raise Conflict("the event before this one is not the one that it follows")
