"""Reading the tidy tables, as any program would."""

import csv
import io
from zipfile import ZipFile

from api.services.exports import Export, Order
from ledger.ledger import new_game_id
from ledger.mapper import encode_game

TABLES = ["games", "players", "throws", "payments", "deeds"]


def rows_in(content, delimiter=","):
    text = io.StringIO(content.decode("utf-8-sig"), newline="")
    return list(csv.DictReader(text, delimiter=delimiter))


def files_in(content):
    with ZipFile(io.BytesIO(content)) as archive:
        assert sorted(archive.namelist()) == sorted(f"{table}.csv" for table in TABLES)
        return {table: archive.read(f"{table}.csv") for table in TABLES}


def tables_in(content):
    return {table: rows_in(file) for table, file in files_in(content).items()}


def pieces_of(ledger, group=None, table=None):
    return Export(ledger, Order(group and group.id, table, "comma")).pieces()


def exported(ledger, group=None):
    return tables_in(b"".join(pieces_of(ledger, group)))


def put(ledger, table, group=None):
    """Store a game that was played in memory, and give its id."""
    return ledger.add_game(encode_game(new_game_id(), table.timeline.actions), group=group).id


def cells(rows, columns):
    return [",".join(row[column] for column in columns.split()) for row in rows]
