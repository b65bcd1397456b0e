"""How many play-outs an answer takes."""

from importlib.util import find_spec

PLAY_OUTS = 2000
# Plain Python is about two hundred times slower.
PLAY_OUTS_UNCOMPILED = 40
FEWEST_PLAY_OUTS, MOST_PLAY_OUTS = 20, 20_000


def can_compile() -> bool:
    return find_spec("numba") is not None


def usual_play_outs() -> int:
    return PLAY_OUTS if can_compile() else PLAY_OUTS_UNCOMPILED
