"""Saving editions, and taking them away."""

from functools import partial
from typing import Any, TypedDict

from flask import Response

from api.edition_files.reading import USUAL_BASE, read_edition, typed_choices
from api.edition_files.remarks import Reading
from api.edition_files.writing import TOML, WRITERS, board_csv, edition_data
from api.presentation.exports.formats import XLSX
from api.presentation.problem_document import FieldError
from api.presentation.references import StoredEdition
from api.schemas import queries
from api.services.editions import token_to_save_under
from api.services.new_games import edition_named
from api.v1.endpoint import EDITION, Deleted, endpoint
from api.web.bodies import download, json_reply, read_body
from api.web.context import caller, language_code, sent_token, services, voice
from domain.editions.edition import Edition

FILES = (TOML, "text/csv", XLSX, "application/json")
EditionQuery = queries.file_format("EditionQuery", "json", WRITERS)


class EditionName(TypedDict):
    id: str
    name: str


class Editions(TypedDict):
    editions: list[EditionName]


class SavedEdition(TypedDict):
    """`edition` is what was understood."""

    id: str
    token: str
    edition: StoredEdition
    warnings: list[FieldError]


def _uploaded(
    base: str, name: str, column: list[str], kind: list[str], accept_guesses: bool, scale: str
) -> Reading:
    content = read_body()
    rest = edition_named(base or USUAL_BASE, services().ledger.editions)
    choices = typed_choices(column, kind, scale, accept_guesses=accept_guesses, has_base=bool(base))
    return read_edition(content, rest, name, language_code(), choices)


def _saved(edition: Edition, reading: Reading, maker: str) -> SavedEdition:
    return {
        "id": edition.id,
        "token": maker,
        "edition": edition_data(edition),
        "warnings": [each.for_programs(voice()) for each in reading.warnings],
    }


@endpoint("GET", "/editions", "anyone")
def list_editions() -> Editions:
    """The built-in editions, and those that this token saved."""
    offered = services().ledger.editions.offered_to(sent_token())
    return {"editions": [{"id": each.id, "name": each.name} for each in offered]}


@endpoint("POST", "/editions", "anyone", body=FILES, query=queries.Upload, status=201)
def save_edition(**of_a_sheet: Any) -> SavedEdition:
    """Save an edition file. Send the token of an earlier one to keep them together."""
    services().admit_new_game(caller())
    reading, editions = _uploaded(**of_a_sheet), services().ledger.editions
    maker = token_to_save_under(services(), sent_token())
    return _saved(editions.add(reading.edition, maker), reading, maker)


@endpoint("GET", EDITION, "anyone", query=EditionQuery, files=FILES)
def download_edition(edition_id: str, format: str, separator: str) -> Response:
    """A built-in or a saved edition. `csv` and `xlsx` hold the board alone."""
    edition = services().ledger.editions.get(edition_id)
    if format == "json":
        return json_reply(edition_data(edition))
    content_type, write = WRITERS[format]
    if format == "csv":
        write = partial(board_csv, separator=separator)
    return download(write(edition, language_code()), f"{edition.id}.{format}", content_type)


@endpoint("PUT", EDITION, "maker", body=FILES, query=queries.Upload)
def change_edition(edition_id: str, maker: str, **of_a_sheet: Any) -> SavedEdition:
    """Put another file in its place. No game that was made with it changes."""
    reading = _uploaded(**of_a_sheet)
    saved = services().ledger.editions.change(edition_id, reading.edition, maker)
    return _saved(saved, reading, maker)


@endpoint("DELETE", EDITION, "maker")
def delete_edition(edition_id: str, maker: str) -> Deleted:
    """No game that was made with it changes."""
    services().ledger.editions.delete(edition_id, maker)
    return {"deleted": edition_id}
