"""When a game's time is up. Whoever has a clock asks."""

from datetime import datetime, timedelta

from domain.play.timeline import Timeline
from domain.state.game import Game

# Without it, the call of time would be back before anything older could be taken back.
GRACE_AFTER_UNDO = timedelta(minutes=1)


def deadline(timeline: Timeline, game: Game) -> datetime | None:
    """None unless a clock is running."""
    return None if game.paused else _end_unless_paused_again(timeline, game)


def time_left(timeline: Timeline, game: Game, now: datetime) -> timedelta | None:
    ends = _end_unless_paused_again(timeline, game)
    if game.paused:
        now = datetime.fromisoformat(timeline.action(game.version).at)
    return None if ends is None else max(ends - now, timedelta())


def time_played(timeline: Timeline, first: int, last: int) -> timedelta:
    """From one action to a later one, with the pauses left out."""
    began, ended = (datetime.fromisoformat(timeline.actions[n - 1].at) for n in (first, last))
    return max(ended - began - timeline.pauses.between(first, last), timedelta())


def _end_unless_paused_again(timeline: Timeline, game: Game) -> datetime | None:
    if game.clock is None or game.time_up or game.status != "playing":
        return None
    set_by = game.clock.set_by_action
    allowed = timedelta(minutes=game.clock.minutes) + timeline.pauses.between(set_by, game.version)
    return datetime.fromisoformat(timeline.actions[set_by - 1].at) + allowed


def time_to_call(timeline: Timeline, now: datetime) -> bool:
    ends = deadline(timeline, timeline.game)
    if ends is None or now < ends:
        return False
    for action in reversed(timeline.actions):
        if datetime.fromisoformat(action.at) < max(now - GRACE_AFTER_UNDO, ends):
            break
        if action.going_back:
            return False
    return True
