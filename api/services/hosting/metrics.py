"""Prometheus metrics. Several workers count in files of one folder, and any of them reports all."""

import os
from functools import cache
from pathlib import Path
from typing import Any

FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
METHODS = ("GET", "HEAD", "POST", "PUT", "DELETE")
SECONDS = (0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)


class Metrics:
    def __init__(self) -> None:
        # The library looks for the folder as it is imported.
        from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

        self._registry = registry = CollectorRegistry()
        shared: dict[str, Any] = {"namespace": "boardbank", "registry": registry}
        summed: dict[str, Any] = shared | {"multiprocess_mode": "livesum"}
        requests = Counter("requests", "Requests answered", ["method", "route", "status"], **shared)
        times = Histogram("request_seconds", "Time to answer", ["route"], buckets=SECONDS, **shared)
        self._requests, self._times = cache(requests.labels), cache(times.labels)
        self.streams = Gauge("streams", "Open live streams", **summed)
        self.open_games = Gauge("open_games", "Games kept in memory", **summed)

    def count_request(self, method: str, route: str, status: int, seconds: float) -> None:
        self._requests(method if method in METHODS else "other", route, status).inc()
        self._times(route).observe(seconds)

    def as_text(self) -> bytes:
        from prometheus_client import CollectorRegistry, generate_latest, multiprocess

        folder = os.environ.get(FOLDER_VARIABLE)
        if not folder:
            return generate_latest(self._registry)
        for file in Path(folder).glob("gauge_livesum_*.db"):
            if not _is_alive(int(file.stem.rpartition("_")[2])):
                file.unlink(missing_ok=True)
        registry = CollectorRegistry()
        multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        return generate_latest(registry)


def _is_alive(process_id: int) -> bool:
    try:
        # On Windows this would not ask, but interrupt.
        if os.name == "posix":
            os.kill(process_id, 0)
    except OSError:
        return False
    return True
