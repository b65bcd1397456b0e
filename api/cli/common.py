"""What the commands share."""

import os
import re
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click
import msgspec

from api.i18n.languages import language
from api.i18n.voice import Voice
from api.refusals import too_large
from api.services.hosting.settings import cores, default_db
from domain.editions.edition import Edition
from domain.refusals import Refusal
from ledger.errors import CannotOpen
from ledger.storage.address import is_postgres, open_store
from ledger.storage.store import Store
from projections.playouts.effort import FEWEST_PLAY_OUTS, MOST_PLAY_OUTS, PLAY_OUTS

if TYPE_CHECKING:
    from projections.playouts.engine import Engine

T = TypeVar("T")

db_option = click.option(
    "--db",
    envvar="BOARDBANK_DB",
    show_envvar=True,
    default=default_db,
    metavar="PATH_OR_URL",
    help="A SQLite file or a postgresql:// URL. By default, a file in your data folder.",
)
play_outs_option = click.option(
    "--play-outs",
    envvar="BOARDBANK_PLAY_OUTS",
    show_envvar=True,
    type=click.IntRange(FEWEST_PLAY_OUTS, MOST_PLAY_OUTS),
    help=f"How often a position is played out for its chances. By default, {PLAY_OUTS:,} times.",
)


def english(edition: Edition | None = None) -> Voice:
    return Voice(language("en"), edition)


def show(text: str, *, err: bool = False) -> None:
    """Names and notes must not steer the terminal, nor trip one that lacks their letters."""
    safe = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)
    click.echo(safe.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding), err=err)


def show_json(value: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(value)))


def show_table(rows: Sequence[Sequence[str]], names: int = 1) -> None:
    """So many columns are set to the left, and the figures after them to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = enumerate(zip(row, widths, strict=True))
        show(
            "  ".join(x.ljust(width) if at < names else x.rjust(width) for at, (x, width) in cells)
        )


def started_engine() -> "Engine":
    from projections.playouts.engine import best_engine

    if sys.stderr.isatty():
        show("Starting the play-outs. The first time, that takes about half a minute.", err=True)
    return best_engine(cores())


def read_file(path: str, limit: int) -> bytes:
    """A path of "-" is standard input."""
    try:
        with click.open_file(path, "rb") as file:
            content: bytes = file.read(limit + 1)
    except OSError as error:
        raise click.ClickException(f"Cannot read {path}: {error.strerror}.") from error
    if len(content) > limit:
        raise click.ClickException(f"{path}: {english().refusal(too_large(limit))}")
    return content


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        yield
    except CannotOpen as error:
        raise click.ClickException(str(error)) from error
    except Refusal as refusal:
        raise click.ClickException(english().refusal(refusal)) from refusal


def existing_store(db: str) -> Store:
    """A mistyped path must not become a new, empty store."""
    if not is_postgres(db) and not os.path.isfile(os.path.expanduser(db)):
        raise CannotOpen("That names neither a store that exists nor a postgresql:// URL.")
    return open_store(db)


def store_to_read(db: str) -> Store:
    """A standby, or a user who may only read, will do."""
    return open_store(db, only_reading=True) if is_postgres(db) else existing_store(db)


@contextmanager
def scratch_file(folder: Path | None = None) -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory(prefix="boardbank-", dir=folder) as scratch:
            yield Path(scratch, "games.db")
    except OSError as error:
        raise CannotOpen(
            f"Cannot write to {folder or 'a temporary file'}: {error.strerror}."
        ) from error


def progress(items: Sequence[T], label: str) -> Iterator[T]:
    with click.progressbar(items, label=label, file=sys.stderr, show_pos=True) as bar:
        yield from bar
