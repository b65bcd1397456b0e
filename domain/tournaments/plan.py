"""How a tournament is played and scored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Annotated, Any, Literal, get_args

from domain.fields import Minutes
from domain.limits import MAX_PLAYERS, MAX_POINTS, MAX_ROUNDS, MIN_PLAYERS
from domain.shapes import Length, Whole
from domain.tournaments.refusals import Unfit

Scoring = Literal["place", "net_worth", "own"]
Seating = Literal["draw", "standings"]
TieBreak = Literal["wins", "net_worth", "opponents"]
TIE_BREAKS: tuple[TieBreak, ...] = get_args(TieBreak)

Rounds = Annotated[int, Whole(1, MAX_ROUNDS)]
TableSize = Annotated[int, Whole(MIN_PLAYERS, MAX_PLAYERS)]
FinalSize = Annotated[int, Whole(0, MAX_PLAYERS)]
Points = Annotated[int, Whole(0, MAX_POINTS)]
PointsByPlace = Annotated[tuple[Points, ...], Length(0, MAX_PLAYERS)]
TieBreaks = Annotated[tuple[TieBreak, ...], Length(0, len(TIE_BREAKS))]

# The switches of a tournament's games, unless its organiser says otherwise.
PRESET: dict[str, Any] = {"side_deals": False, "show_chances": False, "judged": True}


@dataclass(frozen=True, slots=True)
class Plan:
    """0 `minutes` are no limit, and a `final_size` of 0 is no final."""

    rounds: Rounds = 3
    table_size: TableSize = 4
    minutes: Minutes = 90
    seating: Seating = "draw"
    scoring: Scoring = "place"
    points: PointsByPlace = ()
    tie_breaks: TieBreaks = TIE_BREAKS
    final_size: FinalSize = 4
    final_minutes: Minutes = 90

    @property
    def last_round(self) -> int:
        """The final is the round after the others."""
        return self.rounds + bool(self.final_size)

    @property
    def points_by_place(self) -> tuple[int, ...]:
        """At a table of the usual size."""
        if self.scoring == "own":
            return self.points + (0,) * (self.table_size - len(self.points))
        return tuple(range(self.table_size, 0, -1))

    def is_final(self, round_number: int) -> bool:
        return round_number > self.rounds

    def is_drawn(self, round_number: int) -> bool:
        return round_number == 1 or (self.seating == "draw" and round_number <= self.rounds)

    def seats_like(self, other: "Plan") -> bool:
        has_same_tables = (self.rounds, self.table_size) == (other.rounds, other.table_size)
        return has_same_tables and self.seating == other.seating

    def minutes_of(self, round_number: int) -> int:
        return self.final_minutes if self.is_final(round_number) else self.minutes


def revised(plan: Plan, changes: dict[str, Any]) -> Plan:
    """A list of points says by itself that the scoring is one's own."""
    if changes.get("points", plan.points) not in ((), plan.points):
        changes = {"scoring": "own"} | changes
    elif changes.get("scoring", "own") != "own":
        changes = changes | {"points": ()}
    plan = replace(plan, **changes)
    if plan.final_size == 1:
        raise Unfit.FINAL_OF_ONE(field="final_size")
    if len(set(plan.tie_breaks)) < len(plan.tie_breaks):
        raise Unfit.REPEATED_TIE_BREAK(field="tie_breaks")
    if plan.scoring == "own":
        need_sound_points(plan.points, "points")
    elif plan.points:
        raise Unfit.POINTS_UNUSED(field="points")
    if len(plan.points) > plan.table_size:
        raise Unfit.TOO_MANY_POINTS(limit=plan.table_size, field="points")
    return plan


def need_sound_points(points: Sequence[int], field: str) -> None:
    if not points:
        raise Unfit.POINTS_NEEDED(field=field)
    if any(later > earlier for earlier, later in pairwise(points)):
        raise Unfit.POINTS_RISE(field=field)
    if not points[0]:
        raise Unfit.POINTS_ALL_NIL(field=field)
