"""Python's garbage collector, tuned for a process that keeps many small objects for a long time."""

import gc


def tune_garbage_collection() -> None:
    """By default it walks through every open game again and again while one is being read."""
    gc.collect()
    gc.freeze()
    # What survives is soon left alone: one pass over 200 games stops every table for 0.5 s.
    gc.set_threshold(50_000, 0, 400)
