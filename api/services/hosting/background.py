"""What every helper process of a server does first."""

import os
import signal


def stand_back() -> None:
    """The tables come first, and after Ctrl+C it is the server that ends its helpers."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
