"""`boardbank export`: a store or a group as tidy tables, with no server."""

import os
import re
import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import click

from api.cli.common import db_option, one_line_errors, progress, scratch_file, store_to_read
from api.presentation.exports.spreadsheets import SEPARATORS
from api.presentation.exports.tidy_columns import COLUMNS
from api.services.exports import Export, Order
from ledger.ledger import Ledger


@click.command()
@click.argument("file")
@db_option
@click.option("--group", metavar="ID", help="Only the games of the group with this id.")
@click.option("--table", type=click.Choice(list(COLUMNS)), help="Only this table, as plain CSV.")
@click.option(
    "--separator", type=click.Choice(list(SEPARATORS)), default="comma", help="Between the cells."
)
def export(file: str, db: str, group: str | None, table: str | None, separator: str) -> None:
    """Write games, players, throws, payments and deeds to FILE, as a ZIP of CSV files.

    A FILE of - is standard output.
    """
    _need_fit(file, table)
    if group is not None and not re.fullmatch("[0-9a-f]{16}", group):
        raise click.ClickException("A group's id is the 16 letters and digits in its address.")
    with one_line_errors(), closing(store_to_read(db)) as store:
        making = Export(Ledger(store), Order(group, table, separator))
        pieces = making.pieces(lambda game_ids: progress(game_ids, "Exporting"))
        if file == "-":
            _write_out(pieces)
        else:
            _write_file(Path(file), pieces)


def _need_fit(file: str, table: str | None) -> None:
    if file != "-":
        _need_new(Path(file))
    if not table and (sys.stdout.isatty() if file == "-" else file.lower().endswith(".csv")):
        raise click.ClickException("All the tables make a ZIP. Name a .zip file, or one --table.")
    if table and file.lower().endswith(".zip"):
        raise click.ClickException("One table is plain CSV. Name a .csv file, or no --table.")


def _need_new(file: Path) -> None:
    if os.path.lexists(file):
        raise click.ClickException(f"{file} exists already. Give the export another name.")


def _write_out(pieces: Iterable[bytes]) -> None:
    try:
        sys.stdout.buffer.writelines(pieces)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        # Click ends quietly for a reader that has had enough, such as `head`.
        raise
    except OSError as error:
        raise click.ClickException(f"Cannot write the export: {error.strerror}.") from error


def _write_file(file: Path, pieces: Iterable[bytes]) -> None:
    with scratch_file(file.parent) as draft:
        with draft.open("wb") as output:
            output.writelines(pieces)
            output.flush()
            os.fsync(output.fileno())
        # The name may have been taken in the minutes since.
        _need_new(file)
        draft.replace(file)
