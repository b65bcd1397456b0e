"""Many play-outs of one position: compiled and on every core, or else in plain Python."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

import numpy

from domain.limits import MAX_SQUARES
from projections.playouts.effort import PLAY_OUTS, PLAY_OUTS_UNCOMPILED
from projections.playouts.playing import play_out
from projections.playouts.records import Records, packed, with_all_rows
from projections.playouts.table import Table

OUTCOME = numpy.dtype(
    [
        ("throws", numpy.int32),
        ("rounds", numpy.int16),
        ("winners", numpy.uint8),
        ("ended", numpy.bool_),
        ("first_owners", numpy.int8, (MAX_SQUARES,)),
    ]
)
# Small enough that the cores finish together.
PIECES_A_CORE = 4
SMALLEST_PIECE = 32


class Engine(Protocol):
    usual_play_outs: int
    # It was not found on the disk.
    had_to_compile: bool

    def play(self, table: Table, seed: int, numbers: range) -> Records:
        """An OUTCOME for each of the seed's play-outs of those numbers."""


def best_engine(cores: int) -> Engine:
    try:
        from numba.core import config
    except ImportError:
        return PlainEngine()
    return PlainEngine() if vars(config)["DISABLE_JIT"] else CompiledEngine(cores)


class CompiledEngine:
    usual_play_outs = PLAY_OUTS

    def __init__(self, cores: int) -> None:
        from projections.playouts.native import play_many

        self._play_many = play_many
        self._pieces = cores * PIECES_A_CORE
        self._threads = ThreadPoolExecutor(cores, "boardbank-play-outs")
        # Compile now, and not in the middle of somebody's timing.
        start = packed(Table())
        play_many(start, start, 0, 0, numpy.zeros(0, OUTCOME))
        self.had_to_compile = bool(play_many.stats.cache_misses)

    def play(self, table: Table, seed: int, numbers: range) -> Records:
        start, outcomes = packed(table), numpy.zeros(len(numbers), OUTCOME)
        size = max(-(-len(numbers) // self._pieces), SMALLEST_PIECE)

        def play_piece(place: int) -> None:
            piece = outcomes[place : place + size]
            self._play_many(start, numpy.empty_like(start), seed, numbers[place], piece)

        list(self._threads.map(play_piece, range(0, len(numbers), size)))
        return outcomes


class PlainEngine:
    usual_play_outs = PLAY_OUTS_UNCOMPILED
    had_to_compile = False

    def play(self, table: Table, seed: int, numbers: range) -> Records:
        start, outcomes = pickle.dumps(with_all_rows(table)), numpy.zeros(len(numbers), OUTCOME)
        for place, number in enumerate(numbers):
            played = pickle.loads(start)
            ended = play_out(played, seed, number)
            owners = [group.first_owner for group in played.groups]
            outcomes[place] = (played.throws, played.rounds, played.winners, ended, owners)
        return outcomes
