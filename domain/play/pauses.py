"""How long a game has stood paused."""

from datetime import datetime, timedelta


class Pauses:
    """It goes by what the table saw: a week's pause has passed even if it is then undone."""

    def __init__(self) -> None:
        # By action number: all the time that was spent paused before it.
        self._before = [timedelta()]
        self._paused_at: str | None = None

    def note(self, at: str, *, is_paused: bool) -> None:
        """For each action in turn: its time, and whether it leaves the game paused."""
        total = self._before[-1]
        if self._paused_at:
            passed = datetime.fromisoformat(at) - datetime.fromisoformat(self._paused_at)
            total += max(passed, timedelta())
        self._before.append(total)
        self._paused_at = at if is_paused else None

    def between(self, first: int, last: int) -> timedelta:
        return self._before[last] - self._before[first]
