"""Games that have every type of event between them."""

import gzip
import json
from functools import cache
from pathlib import Path

from ledger.mapper import encode_game
from tests.support.table import BALTIC, THREE, Table, has
from tests.support.varied import house_game

STORED = Path(__file__).parents[1] / "stored"
GAME_ID = "9f2c41d07be35a68"
REFUND = {"reason": "Paid twice", "payments": [{"payer": "bank", "payee": "Ann", "amount": 60}]}


def _lobby():
    table = Table(players=THREE, first=None)
    table.banker.does("reorder_seats", order=["Cat", "Ann", "Bob"])
    table.banker.does("remove_player", name="Cat")
    table.banker.does("start", first="Ann")
    table.banker.does("set_mode", mode="bank")
    table.banker.does("set_clock", minutes=30)
    table.banker.does("add_time", minutes=5)
    return table


def _watched_banker():
    table = Table(players=THREE, second_approval=True)
    for answer in ("veto_ruling", "approve_ruling"):
        table.banker.does("correct", **REFUND)
        table.bob.does(answer)
    return table


def _muddled_auction():
    table = Table(players=THREE, bob=has(cash=20))
    table.ann.rolls(1, 2)
    table.ann.declines()
    table.cat.bids(10)
    table.cat.resigns()
    table.banker.does("correct", reason="Sold", deeds=[{"square": BALTIC, "owner": "Bob"}])
    table.banker.transfers("Bob", "Ann", 30)
    owed = {"payer": "Bob", "payee": "Ann", "amount": 30}
    table.banker.does("correct", reason="Never owed", forgive=[owed])
    table.banker.does("correct", reason="A double", mid_turn={"player": "Ann", "throw_due": True})
    return table


@cache
def timelines():
    fuzzed = [house_game(seed).play(300) for seed in (*range(7), 20, 24)]
    return [*(table().timeline for table in (_lobby, _watched_banker, _muddled_auction)), *fuzzed]


def stored_events():
    """With the files of earlier releases."""
    for timeline in timelines():
        yield from (json.loads(entry.line) for entry in encode_game(GAME_ID, timeline.actions))
    for content in stored_files():
        yield from map(json.loads, content.splitlines())


def stored_files():
    for path in sorted(STORED.glob("*.jsonl*")):
        yield gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
