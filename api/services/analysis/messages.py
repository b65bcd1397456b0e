"""What the server and its helper tell each other, pickled, over the helper's input and output."""

from typing import Any, Literal, NamedTuple

# Each has a thread of its own, so that a table's bar never waits for somebody's report.
Lane = Literal["bars", "prices", "reports"]
Subject = Literal["chances", "after", "worth", "analysis"]
LANES: dict[Subject, Lane] = {
    "chances": "bars",
    "after": "prices",
    "worth": "prices",
    "analysis": "reports",
}
# Compiling never gives its memory back. So a helper leaves with this status, and the next loads
# what it compiled.
HAS_COMPILED = 75


class Orders(NamedTuple):
    """What a helper is started with."""

    cores: int
    play_outs: int | None
    leaves_after_compiling: bool


class Question(NamedTuple):
    number: int
    subject: Subject
    arguments: tuple[Any, ...]


class Report(NamedTuple):
    """On a question. Progress brings the first graph, once, and a failure its traceback."""

    number: int
    kind: Literal["progress", "answer", "failure"]
    content: Any
    progress: float = 1.0
