"""Logs as one JSON object a line, on standard error.

A request is logged by its route's pattern and never by its address, which can hold a secret.
"""

import json
import logging
import re
from datetime import UTC, datetime

from api.services.hosting.settings import Settings
from ledger.clock import stamp

GAME_ID = re.compile(r"/(?:games|g|host)/([0-9a-f]{16})(?:/|$)")

log = logging.getLogger("boardbank")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": stamp(datetime.fromtimestamp(record.created, UTC)),
            "level": record.levelname.lower(),
            "process": record.process,
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line)


def set_up_logs(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    log.setLevel(settings.log_level.upper())


def log_request(method: str, path: str, route: str, status: int, seconds: float) -> None:
    if log.isEnabledFor(logging.INFO):
        game = GAME_ID.search(path)
        fields = {
            "method": method,
            "route": route,
            "status": status,
            "ms": round(seconds * 1000, 1),
        }
        log.info("request", extra={"fields": fields | ({"game": game[1]} if game else {})})
