"""The tables of a tournament and of a season, as CSV and as a workbook."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import astuple, fields
from typing import Any

from api.presentation.exports.formats import CSV, XLSX
from api.presentation.exports.spreadsheets import as_csv, as_workbook
from api.presentation.exports.tables import Row
from api.presentation.tournament import TournamentState
from projections.competitions.season import SeasonResult, SeasonStanding

Sheets = Mapping[str, Iterable[Row]]

MEDIA_TYPES = ("text/csv", XLSX)
STANDING_COLUMNS = ("rank", "name", "points", "wins", "net_worth", "opponents", "games")


def season_sheets(standings: list[SeasonStanding], results: list[SeasonResult]) -> Sheets:
    return {"standings": _rows(SeasonStanding, standings), "results": _rows(SeasonResult, results)}


def _rows(kind: Any, items: list[Any]) -> list[Row]:
    return [tuple(each.name for each in fields(kind)), *map(astuple, items)]


def tournament_sheets(state: TournamentState) -> Sheets:
    return {"standings": _standings(state), "results": _seats(state)}


def _standings(state: TournamentState) -> Iterator[Row]:
    rounds = (f"round_{number}" for number in range(1, state.plan.rounds + 1))
    yield (*STANDING_COLUMNS, *rounds, "final_place", "dropped")
    for row in state.standings:
        figures = (getattr(row, name) for name in STANDING_COLUMNS)
        yield (*figures, *row.by_round, row.final_place, int(row.dropped))


def _seats(state: TournamentState) -> Iterator[Row]:
    yield ("round", "table", "seat", "name", "status", "place", "net_worth", "points", "game")
    for each in state.all_rounds:
        for table in each.tables:
            scores = {score.name: astuple(score)[1:] for score in table.result}
            for seat, name in enumerate(dict.fromkeys([*table.players, *scores]), 1):
                where = "final" if each.is_final else each.number, table.number, seat
                yield (*where, name, table.status, *scores.get(name, (None,) * 3), table.game)


def as_file(sheets: Sheets, format: str, table: str, separator: str) -> tuple[bytes, str]:
    """With its content type. A workbook has every table."""
    if format == "xlsx":
        return as_workbook(sheets), XLSX
    # Where semicolons part the cells, a spreadsheet takes 3.25 for a date or for text.
    mark = "," if separator == "semicolon" else "."
    rows = ([_with_mark(cell, mark) for cell in row] for row in sheets[table])
    return as_csv(map(tuple, rows), separator), CSV


def _with_mark(cell: Any, mark: str) -> Any:
    if not isinstance(cell, float):
        return cell
    return f"{cell:.2f}".rstrip("0").removesuffix(".").replace(".", mark)
