"""The helper process. It ends when its input does, and so with a server that was killed."""

import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import LifoQueue, Queue
from typing import Any

from api.services.analysis.messages import LANES, Lane, Question, Report, Subject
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


def _answer(estimator: Estimator, questions: Queue[Question]) -> None:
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


def main(cores: int, play_outs: int | None = None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    # At a table the newest question is the one that somebody still waits for.
    lanes: dict[Lane, Queue[Question]] = {
        "bars": LifoQueue(),
        "prices": LifoQueue(),
        "reports": Queue(),
    }
    threading.Thread(target=_listen, args=(lanes,), daemon=True).start()
    estimator = Estimator(best_engine(cores), play_outs)
    threads = [threading.Thread(target=_answer, args=(estimator, each)) for each in lanes.values()]
    for thread in threads:
        thread.start()
    threads[0].join()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
