"""The server's end of the helper process, which is started when needed and let go when idle."""

import json
import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from queue import Empty, SimpleQueue
from typing import IO, Any

from api.services.analysis.messages import (
    HAS_COMPILED,
    LANES,
    Lane,
    Orders,
    Question,
    Report,
    Subject,
)
from api.services.hosting.settings import cores
from ledger.errors import Unavailable
from projections.analysis.answers import ChancesAt

log = logging.getLogger("boardbank")

MOST_WAITING: dict[Lane, int] = {"bars": 64, "prices": 16, "reports": 16}
MOST_KEPT: dict[Lane, int] = {"bars": 2000, "prices": 200, "reports": 24}
IDLE_SECONDS = 300
# A helper that dies so often with no answer between is left alone for a while.
DEATHS_IN_A_ROW, SECONDS_OF_REST = 3, 60
# Its own threads are enough, and each of NumPy's would take memory.
ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"}


@dataclass
class Job:
    """When it is `over` with no answer, its helper died or it has `failed`."""

    lane: Lane
    on_answer: Callable[[Any], None] | None = None
    progress: float = 0.0
    first_graph: list[ChancesAt] | None = None
    answer: Any = None
    failed: bool = False
    over: threading.Event = field(default_factory=threading.Event)

    @property
    def was_lost(self) -> bool:
        return self.over.is_set() and self.answer is None and not self.failed


class Helper:
    def __init__(self, play_outs: int | None) -> None:
        self._play_outs = play_outs
        self._lock = threading.Lock()
        # The longest unasked first.
        self._jobs: dict[Lane, dict[tuple[Subject, Hashable], Job]] = {
            lane: {} for lane in MOST_KEPT
        }
        self._run: _Run | None = None
        self._numbers = count()
        self._deaths = 0
        self._rests_until = 0.0

    def find(self, subject: Subject, key: Hashable) -> Job | None:
        job = self._jobs[LANES[subject]].get((subject, key))
        return None if job is None or job.was_lost else job

    def open_keys(self, subject: Subject) -> list[Any]:
        jobs = list(self._jobs[LANES[subject]].items())
        return [key for (_, key), job in jobs if not job.over.is_set()]

    def ask(
        self,
        subject: Subject,
        key: Hashable,
        arguments: Callable[[], tuple[Any, ...]],
        on_answer: Callable[[Any], None] | None = None,
    ) -> Job:
        """The job of that key. Only a new one needs its arguments."""
        given = () if self.find(subject, key) else arguments()
        lane = LANES[subject]
        with self._lock:
            job = self.find(subject, key) or self._begin(subject, given or arguments(), on_answer)
            jobs = self._jobs[lane]
            jobs.pop((subject, key), None)
            jobs[subject, key] = job
            if len(jobs) > MOST_KEPT[lane]:
                del jobs[next(old for old in jobs if jobs[old].over.is_set())]
        return job

    def _begin(
        self, subject: Subject, arguments: tuple[Any, ...], on_answer: Callable[[Any], None] | None
    ) -> Job:
        job = Job(LANES[subject], on_answer)
        if time.monotonic() < self._rests_until:
            raise Unavailable.NO_CHANCES_NOW()
        run = self._run = self._run or self._start()
        if sum(each.lane == job.lane for each in run.open.values()) >= MOST_WAITING[job.lane]:
            raise Unavailable.TOO_BUSY()
        number = next(self._numbers)
        run.open[number] = job
        run.questions.put(Question(number, subject, arguments))
        return job

    def _start(self) -> "_Run":
        # If what was compiled cannot be kept, the second helper stays.
        orders = Orders(cores(), self._play_outs, leaves_after_compiling=self._deaths == 0)
        try:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.worker", json.dumps(orders)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | ENVIRONMENT,
            )
        except OSError as error:
            raise Unavailable.NO_CHANCES_NOW() from error
        run = _Run(process)
        for work, pipe in ((self._send, process.stdin), (self._receive, process.stdout)):
            threading.Thread(target=work, args=(run, pipe), daemon=True).start()
        return run

    def _send(self, run: "_Run", pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while question := self._next_question(run):
                pickle.dump(question, pipe)
                pipe.flush()

    def _next_question(self, run: "_Run") -> Question | None:
        while True:
            with suppress(Empty):
                return run.questions.get(timeout=IDLE_SECONDS)
            with self._lock:
                if self._run is run and not run.open:
                    self._run = None
                    return None

    def _receive(self, run: "_Run", pipe: IO[bytes]) -> None:
        try:
            with suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
                while True:
                    self._note(run, pickle.load(pipe))
        finally:
            self._bury(run)

    def _note(self, run: "_Run", report: Report) -> None:
        job = run.open[report.number]
        job.progress = report.progress
        if report.kind == "progress":
            job.first_graph = report.content or job.first_graph
            return
        if report.kind == "failure":
            log.error("the analysis failed\n%s", report.content)
            job.failed = True
        else:
            job.answer = report.content
            if job.on_answer:
                job.on_answer(job.answer)
        with self._lock:
            del run.open[report.number]
            self._deaths = 0
        job.over.set()

    def _bury(self, run: "_Run") -> None:
        with self._lock:
            has_died = self._run is run
            if has_died:
                self._run = None
                self._deaths += 1
                if self._deaths >= DEATHS_IN_A_ROW:
                    self._rests_until = time.monotonic() + SECONDS_OF_REST
        run.questions.put(None)
        for job in run.open.values():
            job.over.set()
        run.process.kill()
        status = run.process.wait()
        if has_died and status != HAS_COMPILED:
            log.error("the helper for play-outs ended with status %s", status)

    def close(self) -> None:
        with self._lock:
            run, self._run = self._run, None
        if run:
            run.process.kill()


@dataclass
class _Run:
    """One life of the helper."""

    process: "subprocess.Popen[bytes]"
    questions: SimpleQueue[Question | None] = field(default_factory=SimpleQueue)
    open: dict[int, Job] = field(default_factory=dict)
