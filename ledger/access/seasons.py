"""A group's seasons, and which tournaments belong to them."""

import json
from datetime import date
from typing import Any

from domain.limits import MAX_SEASONS
from domain.tournaments.refusals import NotNow
from domain.tournaments.seasons import Season
from ledger.errors import Missing
from ledger.storage.store import Statement, Store

_COLUMNS = "s.season_id, s.name, s.starts, s.ends, s.time_zone, s.points, s.tournament_points"
_SAVE = """INSERT INTO boardbank_seasons VALUES (?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (group_id, season_id) DO UPDATE
    SET name = excluded.name, starts = excluded.starts, ends = excluded.ends,
        time_zone = excluded.time_zone, points = excluded.points,
        tournament_points = excluded.tournament_points"""
_BELONG = """INSERT INTO boardbank_tournament_seasons VALUES (?, ?, ?) ON CONFLICT (tournament_id)
    DO UPDATE SET group_id = excluded.group_id, season_id = excluded.season_id"""
_ITS_GAMES = "SELECT game_id FROM boardbank_tournament_games WHERE tournament_id = ?"
_LEAVE_GROUP = f"""DELETE FROM boardbank_group_games WHERE game_id IN ({_ITS_GAMES})
    AND group_id IN (SELECT group_id FROM boardbank_tournament_seasons WHERE tournament_id = ?)"""
_JOIN_GROUP = f"""INSERT INTO boardbank_group_games
    SELECT g.game_id, t.group_id FROM boardbank_games g, boardbank_tournament_seasons t
    WHERE g.game_id IN ({_ITS_GAMES} AND round >= ?) AND t.tournament_id = ?
    ON CONFLICT (game_id) DO NOTHING"""


def belonging_to(tournament_id: str, group_id: str, season_id: str) -> Statement:
    return _BELONG, (tournament_id, group_id, season_id)


def joining_group(tournament_id: str, from_round: int) -> Statement:
    """A tournament's games count for the ratings of its season's group, if it has one."""
    return _JOIN_GROUP, (tournament_id, from_round, tournament_id)


def _season(row: tuple[Any, ...]) -> Season:
    season_id, name, starts, ends, zone, points, tournament_points = row
    days = date.fromisoformat(starts), date.fromisoformat(ends)
    scales = tuple(json.loads(points)), tuple(json.loads(tournament_points))
    return Season(season_id, name, *days, zone, *scales)


class Seasons:
    def __init__(self, store: Store) -> None:
        self._store = store

    def of_group(self, group_id: str) -> list[Season]:
        """The latest first."""
        sql = f"""SELECT {_COLUMNS} FROM boardbank_seasons s WHERE group_id = ?
                  ORDER BY starts DESC, season_id"""
        return [_season(row) for row in self._store.query(sql, group_id)]

    def get(self, group_id: str, season_id: str) -> Season:
        for season in self.of_group(group_id):
            if season.id == season_id:
                return season
        raise Missing.NO_SUCH_SEASON()

    def save(self, group_id: str, season: Season) -> None:
        if sum(each.id != season.id for each in self.of_group(group_id)) >= MAX_SEASONS:
            raise NotNow.TOO_MANY_SEASONS(limit=MAX_SEASONS)
        days = season.starts.isoformat(), season.ends.isoformat()
        scales = json.dumps(season.points), json.dumps(season.tournament_points)
        row = group_id, season.id, season.name, *days, season.time_zone, *scales
        self._store.write((_SAVE, row))

    def delete(self, group_id: str, season_id: str) -> None:
        """Its games and its tournaments' games stay in the group."""
        tables = ("boardbank_seasons", "boardbank_tournament_seasons")
        deletions = (f"DELETE FROM {x} WHERE group_id = ? AND season_id = ?" for x in tables)
        self._store.write(*((sql, (group_id, season_id)) for sql in deletions))

    def of_tournament(self, tournament_id: str) -> Season | None:
        sql = f"""SELECT {_COLUMNS} FROM boardbank_seasons s JOIN boardbank_tournament_seasons t
                  ON t.group_id = s.group_id AND t.season_id = s.season_id
                  WHERE t.tournament_id = ?"""
        return next(map(_season, self._store.query(sql, tournament_id)), None)

    def tournaments_in(self, group_id: str, season_id: str) -> list[str]:
        sql = """SELECT tournament_id FROM boardbank_tournament_seasons
                 WHERE group_id = ? AND season_id = ? ORDER BY tournament_id"""
        return [found for (found,) in self._store.query(sql, group_id, season_id)]

    def tournaments_of(self, group_id: str) -> list[str]:
        sql = "SELECT tournament_id FROM boardbank_tournament_seasons WHERE group_id = ?"
        return [found for (found,) in self._store.query(sql, group_id)]

    def games_at_tournaments(self, group_id: str) -> set[str]:
        sql = """SELECT j.game_id FROM boardbank_group_games j
                 JOIN boardbank_tournament_games t ON t.game_id = j.game_id WHERE j.group_id = ?"""
        return {game_id for (game_id,) in self._store.query(sql, group_id)}

    def put(self, tournament_id: str, place: tuple[str, str] | None) -> None:
        """The tournament's games leave the group that it was in."""
        leaving = _LEAVE_GROUP, (tournament_id, tournament_id)
        if place:
            self._store.write(leaving, belonging_to(tournament_id, *place))
        else:
            sql = "DELETE FROM boardbank_tournament_seasons WHERE tournament_id = ?"
            self._store.write(leaving, (sql, (tournament_id,)))
