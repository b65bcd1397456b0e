"""What a tournament's organiser and judges can ask for. The names and fields are the API's."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, ClassVar, TypeVar, dataclass_transform

from domain.fields import Cash, Minutes, MoreMinutes, Name
from domain.limits import MAX_ENTRANTS, MAX_PLAYERS, MAX_ROUNDS, MIN_PLAYERS
from domain.shapes import Length, Whole
from domain.tournaments.plan import (
    FinalSize,
    PointsByPlace,
    Rounds,
    Scoring,
    Seating,
    TableSize,
    TieBreaks,
)

RoundNumber = Annotated[int, Whole(1, MAX_ROUNDS + 1)]
TableNumber = Annotated[int, Whole(1, MAX_ENTRANTS // MIN_PLAYERS)]


@dataclass(frozen=True)
class TournamentAction:
    type_name: ClassVar[str]
    is_open_to_judges: ClassVar[bool] = False


ACTIONS: dict[str, type[TournamentAction]] = {}
A = TypeVar("A", bound=TournamentAction)


@dataclass_transform(frozen_default=True)
def _action(type_name: str) -> Callable[[type[A]], type[A]]:
    def declare(kind: type[A]) -> type[A]:
        kind.type_name = type_name
        ACTIONS[type_name] = declared = dataclass(frozen=True)(kind)
        return declared

    return declare


@_action("add_player")
class AddEntrant(TournamentAction):
    """A latecomer, or somebody who had dropped out."""

    name: Name


@_action("drop_player")
class DropEntrant(TournamentAction):
    name: Name


@_action("rename_player")
class RenameEntrant(TournamentAction):
    name: Name
    to: Name


@_action("change_plan")
class ChangePlan(TournamentAction):
    rounds: Rounds | None = None
    table_size: TableSize | None = None
    minutes: Minutes | None = None
    seating: Seating | None = None
    scoring: Scoring | None = None
    points: PointsByPlace | None = None
    tie_breaks: TieBreaks | None = None
    final_size: FinalSize | None = None
    final_minutes: Minutes | None = None


@_action("seat_round")
class SeatRound(TournamentAction):
    """By the standings as they are now. For the final, that is the cut."""

    round: RoundNumber


@_action("start_round")
class StartRound(TournamentAction):
    round: RoundNumber


@_action("call_off_round")
class CallOffRound(TournamentAction):
    round: RoundNumber


@dataclass(frozen=True)
class PaperScore:
    name: Name
    net_worth: Cash
    place: Annotated[int, Whole(1, MAX_PLAYERS)] | None = None


@_action("enter_result")
class EnterResult(TournamentAction):
    is_open_to_judges: ClassVar[bool] = True

    round: RoundNumber
    table: TableNumber
    players: Annotated[tuple[PaperScore, ...], Length(MIN_PLAYERS, MAX_PLAYERS)]


@_action("withdraw_result")
class WithdrawResult(TournamentAction):
    is_open_to_judges: ClassVar[bool] = True

    round: RoundNumber
    table: TableNumber


@dataclass(frozen=True, kw_only=True)
class ClockOrder(TournamentAction):
    """Without a `table`, it is for the whole round."""

    is_open_to_judges: ClassVar[bool] = True

    round: RoundNumber
    table: TableNumber | None = None


@_action("pause")
class PauseClock(ClockOrder):
    pass


@_action("resume")
class ResumeClock(ClockOrder):
    pass


@_action("add_time")
class ExtendClock(ClockOrder):
    minutes: MoreMinutes


@_action("call_time")
class EndClock(ClockOrder):
    pass
