"""The play-outs, compiled by Numba. That takes long the first time, and is then kept on disk."""

import inspect
from hashlib import sha256
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from numba import njit
from numba.extending import register_jitable

from projections.playouts import bots, effort, playing, rules, table
from projections.playouts.playing import play_out
from projections.playouts.records import Records

# Nothing is allocated, so no references need counting. Nothing divides by zero.
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}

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


def _player(sources: str) -> Any:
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

    try:
        return njit(nogil=True, cache=True, **OPTIONS)(play_many)
    except RuntimeError:
        # No folder can be written to, as in some containers.
        return njit(nogil=True, **OPTIONS)(play_many)


_SOURCES = "".join(map(inspect.getsource, [*MODULES, effort, table]))
play_many = _player(sha256(_SOURCES.encode()).hexdigest())
