"""A process whose parent was killed must not stay behind."""

import multiprocessing
import threading
from collections.abc import Callable


def when_orphaned(leave: Callable[[], object]) -> None:
    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            leave()

    threading.Thread(target=wait, name="boardbank-parent", daemon=True).start()
