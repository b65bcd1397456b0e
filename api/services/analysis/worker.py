"""The helper process. It ends when its input does, and so with a server that was killed."""

import json
import os
import pickle
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import LifoQueue, Queue
from typing import Any

from api.services.analysis.messages import (
    HAS_COMPILED,
    LANES,
    Lane,
    Orders,
    Question,
    Report,
    Subject,
)
from api.services.hosting.background import stand_back
from projections.analysis.answers import Analysis
from projections.analysis.chances import chances_after, chances_of
from projections.analysis.estimates import Estimator
from projections.analysis.positions import Course
from projections.analysis.prices import worth_of
from projections.analysis.whole_game import analyse
from projections.playouts.engine import best_engine

ANSWERED_BY: dict[Subject, Callable[..., Any]] = {
    "chances": chances_of,
    "after": chances_after,
    "worth": worth_of,
}
_WRITING = threading.Lock()


def _tell(report: Report) -> None:
    with _WRITING, suppress(OSError):
        pickle.dump(report, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _analyse(estimator: Estimator, number: int, course: Course) -> Analysis:
    return analyse(
        estimator, course, lambda done, graph: _tell(Report(number, "progress", graph, done))
    )


def _answer(lane: Lane, questions: Queue[Question], orders: Orders) -> None:
    if lane == "reports" and hasattr(os, "SCHED_IDLE"):
        # This thread alone, and those that its engine starts, get only the time that is left over.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    estimator = Estimator(best_engine(orders.cores), orders.play_outs)
    while True:
        number, subject, arguments = questions.get()
        try:
            if subject == "analysis":
                answer = _analyse(estimator, number, *arguments)
            else:
                answer = ANSWERED_BY[subject](estimator, *arguments)
            _tell(Report(number, "answer", answer))
        except Exception:
            _tell(Report(number, "failure", traceback.format_exc()))


def _listen(lanes: dict[Lane, Queue[Question]]) -> None:
    try:
        while True:
            question: Question = pickle.load(sys.stdin.buffer)
            lanes[LANES[question.subject]].put(question)
    finally:
        # Neither compiling nor a batch of play-outs can be asked to stop.
        os._exit(0)


def main(orders: Orders) -> None:
    stand_back()
    # At a table the newest question is the one that somebody still waits for.
    lanes: dict[Lane, Queue[Question]] = {
        "bars": LifoQueue(),
        "prices": LifoQueue(),
        "reports": Queue(),
    }
    threading.Thread(target=_listen, args=(lanes,), daemon=True).start()
    if best_engine(orders.cores).had_to_compile and orders.leaves_after_compiling:
        os._exit(HAS_COMPILED)
    threads = [threading.Thread(target=_answer, args=(*each, orders)) for each in lanes.items()]
    for thread in threads:
        thread.start()
    threads[0].join()


if __name__ == "__main__":
    main(Orders(*json.loads(sys.argv[1])))
