"""An edition as data, and as each file that can be read back."""

import hashlib
import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from api.edition_files.rows import cells_of
from api.edition_files.vocabulary import TEMPLATE, heading_of, word_for
from api.presentation.exports.formats import CSV, XLSX
from api.presentation.exports.spreadsheets import as_csv, as_workbook
from api.presentation.exports.tables import Row
from api.schemas.editions import FORMAT
from domain.editions.edition import DECKS, Edition
from domain.plain import Json, plain

TOML = "application/toml"
HEADING = "# A Boardbank edition. A street's rents are for 0 to 4 houses and a hotel.\n\n"


def edition_data(edition: Edition, *, usual_mortgages: bool = True) -> Json:
    """A mortgage of half the price need not be spelled out."""
    data: Json = plain(edition)
    for square, described in zip(edition.squares, data["squares"], strict=True):
        described.pop("mortgage", None)
        if square.price and (usual_mortgages or square.mortgage != square.price // 2):
            described["mortgage"] = square.mortgage
    return data


def as_toml(edition: Edition, language: str) -> bytes:
    import tomlkit

    def inline(item: Json) -> Any:
        table = tomlkit.inline_table()
        table.update(item)
        return table

    def one_a_line(items: list[Json]) -> Any:
        array = tomlkit.array()
        array.extend(map(inline, items))
        return array.multiline(True)

    data = edition_data(edition, usual_mortgages=False)
    data["notes"] = one_a_line(data["notes"])
    for deck in DECKS:
        data[deck]["cards"] = one_a_line(data[deck]["cards"])
    return (HEADING + tomlkit.dumps({"format": FORMAT} | data)).encode()


def _rows(edition: Edition, language: str) -> Iterator[Row]:
    columns = (*TEMPLATE, "mortgage", "colour")
    yield tuple(heading_of(column, language) for column in columns)
    for square in edition.squares:
        cells = {
            **cells_of(square),
            "square": square.square,
            "kind": word_for(square.kind, language),
            "colour": edition.colours.get(square.group or ""),
        }
        if len(square.rates) == 1 and square.kind != "street" and edition.groups[square.square][1:]:
            # Or the further rents would be read as missing, and be taken from the base.
            cells["rent_1"] = cells["rent"]
        yield tuple(cells.get(column) for column in columns)


def board_csv(edition: Edition, language: str, separator: str = "comma") -> bytes:
    return as_csv(_rows(edition, language), separator)


class Writer(NamedTuple):
    content_type: str
    write: Callable[[Edition, str], bytes]


WRITERS = {
    "toml": Writer(TOML, as_toml),
    "csv": Writer(CSV, board_csv),
    "xlsx": Writer(
        XLSX, lambda edition, language: as_workbook({"board": _rows(edition, language)})
    ),
}


def fingerprint(edition: Edition) -> str:
    """Of all that it holds but its id."""
    text = json.dumps(edition_data(edition) | {"id": ""}, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()
