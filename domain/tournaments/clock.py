"""A round's one clock. Each table's game keeps step with it, unless a judge sets that apart."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from domain.bank.ending import AddTime, CallTime
from domain.bank.pausing import Pause, Resume
from domain.commands import Command
from domain.limits import MAX_MINUTES
from domain.refusals import Forbidden
from domain.tournaments.actions import ClockOrder, ExtendClock, PauseClock, ResumeClock
from domain.tournaments.refusals import NotNow


@dataclass(frozen=True)
class RoundClock:
    """`ends_at` leaves out a pause that is still going on."""

    ends_at: datetime | None = None
    paused_at: datetime | None = None

    @classmethod
    def started(cls, at: datetime, minutes: int) -> "RoundClock":
        return cls(at + timedelta(minutes=minutes) if minutes else None)

    def left(self, now: datetime) -> timedelta | None:
        if self.ends_at is None:
            return None
        return max(self.ends_at - (self.paused_at or now), timedelta())

    def after(self, order: ClockOrder, now: datetime) -> "RoundClock":
        """Pausing twice is no fault, since a table may have played on in between."""
        left = self.left(now)
        match order:
            case PauseClock():
                return RoundClock(self.ends_at, self.paused_at or now)
            case ResumeClock():
                return RoundClock(None if left is None else now + left)
            case ExtendClock(minutes=minutes):
                if left is None:
                    raise NotNow.CLOCK_NOT_SET()
                left += timedelta(minutes=minutes)
                if left > timedelta(minutes=MAX_MINUTES):
                    raise Forbidden.TOO_MUCH_TIME(limit=MAX_MINUTES)
                return RoundClock((self.paused_at or now) + left, self.paused_at)
        return RoundClock(now)


def at_a_table(order: ClockOrder) -> Command:
    match order:
        case PauseClock():
            return Pause()
        case ResumeClock():
            return Resume()
        case ExtendClock(minutes=minutes):
            return AddTime(minutes)
    return CallTime()
