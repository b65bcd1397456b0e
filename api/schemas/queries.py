"""Query strings, and the small bodies that are not actions."""

from collections.abc import Iterable
from typing import Any

from marshmallow import Schema, fields, validate

from api.presentation.exports.spreadsheets import SEPARATORS
from api.presentation.exports.tidy_columns import COLUMNS
from api.schemas import fields as f
from domain.limits import MAX_SQUARES, MAX_SUM
from domain.lobby.seating import COLOURS
from ledger.access import watch_links
from projections.history import KINDS

# Together they must fit in the 64 KiB that a request's address and headers may have.
MOST_PAIRS = 100
LONGEST_PAIR = 100
ONLY_THE_WATCH_LINK = "Takes the token of the link that only watches, and no other."


def number(least: int, most: int = 10**9, **options: Any) -> fields.Integer:
    return fields.Integer(validate=validate.Range(least, most), **options)


def page_size(default: int, most: int) -> fields.Integer:
    metadata = described(f"A page never holds more than {most}, whatever is asked for.")
    return number(
        1, load_default=default, post_load=lambda size: min(size, most), metadata=metadata
    )


def an_id() -> fields.String:
    return fields.String(validate=validate.Regexp(r"^[0-9a-f]{16}$"), load_default=None)


def described(description: str) -> dict[str, str]:
    return {"description": description}


def pairs(description: str) -> f.Items:
    """A parameter that can be given many times."""
    pair = fields.String(validate=validate.Length(max=LONGEST_PAIR))
    return f.Items(pair, 0, MOST_PAIRS, load_default=(), metadata=described(description))


def separator() -> fields.Field[Any]:
    metadata = described("Between the cells of `csv`.")
    return f.one_of(SEPARATORS, load_default="comma", metadata=metadata)


def file_format(name: str, default: str, others: Iterable[str]) -> type[Schema]:
    return f.schema(
        name,
        format=f.one_of([default, *others], load_default=default),
        separator=separator(),
    )


StateQuery = f.schema("StateQuery", at=number(1))
EventsQuery = f.schema("EventsQuery", after=number(0, load_default=0), limit=page_size(1000, 5000))
HistoryQuery = f.schema(
    "HistoryQuery",
    player=f.name(),
    square=number(0, MAX_SQUARES - 1),
    kind=f.one_of(KINDS),
    min_amount=number(1, MAX_SUM),
    max_amount=number(1, MAX_SUM),
    order=f.one_of(["oldest", "newest"], load_default="oldest"),
    after=number(0, load_default=None),
    limit=page_size(500, 2000),
)
TablesQuery = f.schema(
    "TablesQuery",
    table=f.one_of(
        COLUMNS, load_default=None, metadata=described("This one as CSV, and not a ZIP of all.")
    ),
    separator=separator(),
)
TableQuery = f.schema(
    "TableQuery",
    format=f.one_of(["csv", "xlsx"], load_default="csv"),
    table=f.one_of(
        ["standings", "results"],
        load_default="standings",
        metadata=described("The one that `csv` holds. A workbook has both."),
    ),
    separator=separator(),
)
Account = f.schema("Account", player=f.name(required=True))
OneDeed = f.schema("OneDeed", square=number(0, MAX_SQUARES - 1, required=True))
Upload = f.schema(
    "Upload",
    base=f.name(
        load_default="",
        metadata=described(
            "The rest of a sheet's edition: classic-us, or superpoly for its prices."
        ),
    ),
    name=f.name(load_default="", metadata=described("The name of a sheet's edition.")),
    column=pairs("HEADING=FIELD: what a column holds. A letter can stand for its heading."),
    kind=pairs("TEXT=KIND: the kind that a cell stands for, or that of the square of that name."),
    accept_guesses=fields.Boolean(
        load_default=False, metadata=described("Confirms the columns and kinds that were guessed.")
    ),
    scale=f.name(
        load_default="1",
        metadata=described("Multiplies the base's cash, salary, fine, taxes and cards."),
    ),
)
PackUpQuery = f.schema(
    "PackUpQuery",
    of_each=number(
        1, 1000, load_default=None, metadata=described("Notes of each value in the box.")
    ),
)
StreamQuery = f.schema(
    "StreamQuery",
    after=number(0),
    # An address is kept in histories and logs, so it takes no token that can act.
    watch=fields.String(
        validate=validate.Regexp(watch_links.SECRET, error=ONLY_THE_WATCH_LINK),
        metadata=described(ONLY_THE_WATCH_LINK),
    ),
    state=fields.Boolean(load_default=False, metadata=described("Adds each action's `state`.")),
    sentences=fields.Boolean(
        load_default=False, metadata=described("Adds each action's `sentences`.")
    ),
)
Confirmation = f.schema("Confirmation", confirm=an_id())
GamesQuery = f.schema("GamesQuery", after=an_id(), limit=page_size(100, 500))
HostPage = f.schema(
    "HostPage",
    after=an_id(),
    groups_after=an_id(),
    editions_after=an_id(),
    tournaments_after=an_id(),
)
Joining = f.schema(
    "Joining",
    code=fields.String(required=True, validate=validate.Length(max=40)),
    name=f.name(load_default=None),
    colour=f.one_of(COLOURS, load_default=None),
)
Locking = f.schema("Locking", locked=f.Flag(required=True))
SeatChoice = f.schema("SeatChoice", player=f.name(required=True))
NewGroup = f.schema("GroupToFound", name=f.name(required=True))
Merging = f.schema(
    "Merging", name=f.name(required=True), into=f.name(required=True, allow_none=True)
)
Spelling = f.schema("Spelling", name=f.name(required=True), spelling=f.name(required=True))
Belonging = f.schema("Belonging", group=f.secret(required=True))
