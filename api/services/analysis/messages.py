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
