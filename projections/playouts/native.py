"""The play-outs, compiled by Numba. That takes long the first time, and is then kept on disk."""

import inspect
from collections.abc import Callable
from hashlib import sha256
from importlib import import_module
from pkgutil import iter_modules

from numba import njit
from numba.extending import register_jitable

from projections.playouts import bots, playing, rules, table
from projections.playouts.playing import play_out
from projections.playouts.records import Records

# Nothing is allocated, so no references need counting. Nothing divides by zero.
OPTIONS = {"_nrt": False, "error_model": "numpy"}

# Worth their longer code.
IN_EVERY_THROW = {
    "choose_next",
    "choose_business",
    "act",
    "throw",
    "_cast",
    "_carry_on",
    "play_action",
}

MODULES = [
    playing,
    table,
    *(
        import_module(module.name)
        for package in (rules, bots)
        for module in iter_modules(package.__path__, f"{package.__name__}.")
    ),
]
for module in MODULES:
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__:
            register_jitable(forceinline=function.__name__ in IN_EVERY_THROW, **OPTIONS)(function)


def _player(sources: str) -> Callable[[Records, Records, int, int, Records], int]:
    """Numba's cache heeds this file alone, and what a closure holds. So this one holds a hash."""

    def play_many(start: Records, work: Records, seed: int, first: int, outcomes: Records) -> int:
        """Fill `outcomes` with the play-outs from number `first` on. The last stays in `work`."""
        for place in range(len(outcomes)):
            work[0] = start[0]
            played, outcome = work[0], outcomes[place]
            outcome.ended = play_out(played, seed, first + place)
            outcome.winners = played.winners
            outcome.throws = played.throws
            outcome.rounds = played.rounds
            for group in range(played.group_count):
                outcome.first_owners[group] = played.groups[group].first_owner
        return len(sources)

    return njit(nogil=True, cache=True, **OPTIONS)(play_many)


play_many = _player(sha256("".join(map(inspect.getsource, MODULES)).encode()).hexdigest())
