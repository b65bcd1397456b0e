"""Playing a position out, thousands of times, with bots.

`rules/`, `bots/` and `playing.py` are plain Python that Numba can also compile. So they keep to
whole numbers, loops and the fields of `table.py`, make no objects, and copy a row field by field.
"""
