"""A stretch of a group's calendar, whose games and tournaments earn points."""

from dataclasses import dataclass, replace
from datetime import date

from domain.lobby.seating import new_title
from domain.tournaments.plan import need_sound_points
from domain.tournaments.refusals import Unfit


@dataclass(frozen=True)
class Season:
    """Both days count, as they fall in `time_zone`.

    `points` are by place in a game of as many players, and `tournament_points` by final rank.
    """

    id: str
    name: str
    starts: date
    ends: date
    time_zone: str = "UTC"
    points: tuple[int, ...] = (4, 3, 2, 1)
    tournament_points: tuple[int, ...] = (20, 15, 12, 10, 8, 6, 4, 2)


def checked(season: Season) -> Season:
    if season.ends < season.starts:
        raise Unfit.SEASON_ENDS_FIRST(field="ends")
    need_sound_points(season.points, "points")
    need_sound_points(season.tournament_points, "tournament_points")
    return replace(season, name=new_title(season.name))
