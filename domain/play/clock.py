"""When a game's time is up. Whoever has a clock asks."""

from datetime import datetime, timedelta

from domain.play.timeline import Timeline
from domain.state.game import Game

# Without it, the call of time would be back before anything older could be taken back.
GRACE_AFTER_UNDO = timedelta(minutes=1)


def deadline(timeline: Timeline, game: Game) -> datetime | None:
    """None unless a clock is running."""
    if game.clock is None or game.time_up or game.status != "playing":
        return None
    set_at = timeline.actions[game.clock.set_by_action - 1].at
    return datetime.fromisoformat(set_at) + timedelta(minutes=game.clock.minutes)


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
