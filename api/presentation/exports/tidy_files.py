"""The tidy tables as CSV or as a ZIP, a piece at a time.

Whatever fails, nothing more is given out, so a ZIP that was cut off lacks its directory.
"""

import io
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from tempfile import TemporaryFile
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from api.limits import KIB
from api.presentation.exports.spreadsheets import as_csv, csv_text
from api.presentation.exports.tidy_columns import COLUMNS
from api.presentation.exports.tidy_rows import Tables

ZIP = "application/zip"
# A ZIP holds one file after another, so the others wait on the disk while this one is sent.
SENT_FIRST = "payments"
PIECE = 256 * KIB
# A file needs Zip64 to pass 2 GB, which some readers trip over, and its size is not known ahead.
# The largest table of so many usual games is a fortieth of that.
ZIP64_GAMES = 2000


class _Outbox(io.RawIOBase):
    """It cannot seek, so zipfile never goes back to what has been sent."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, piece: Any) -> int:
        self._pieces.append(bytes(piece))
        return len(piece)

    def take(self) -> bytes:
        pieces, self._pieces = self._pieces, []
        return b"".join(pieces)


def csv_pieces(games: Iterable[Tables], table: str, separator: str) -> Iterator[bytes]:
    yield _heading(table, separator)
    for game in games:
        yield _lines(game, table, separator)


def zip_pieces(games: Iterable[Tables], count: int, separator: str) -> Iterator[bytes]:
    outbox = _Outbox()
    with ExitStack() as files, ZipFile(outbox, "w", ZIP_DEFLATED) as archive:
        waiting = {
            table: files.enter_context(TemporaryFile(prefix="boardbank-export-"))
            for table in COLUMNS
            if table != SENT_FIRST
        }

        def packed(table: str, pieces: Iterable[bytes]) -> Iterator[bytes]:
            with archive.open(f"{table}.csv", "w", force_zip64=count > ZIP64_GAMES) as member:
                member.write(_heading(table, separator))
                yield outbox.take()
                for piece in pieces:
                    member.write(piece)
                    yield outbox.take()

        def setting_the_rest_aside() -> Iterator[bytes]:
            for game in games:
                for table, file in waiting.items():
                    file.write(_lines(game, table, separator))
                yield _lines(game, SENT_FIRST, separator)

        yield from packed(SENT_FIRST, setting_the_rest_aside())
        for table, file in waiting.items():
            file.seek(0)
            yield from packed(table, iter(partial(file.read, PIECE), b""))
    yield outbox.take()


def _heading(table: str, separator: str) -> bytes:
    return as_csv([COLUMNS[table]], separator)


def _lines(game: Tables, table: str, separator: str) -> bytes:
    return csv_text(game.get(table, ()), separator).encode()
