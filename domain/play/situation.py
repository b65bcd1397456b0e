"""Whether an action chosen on a screen that is behind still does what was meant."""

from domain.commands import Actor, Approve, Command, Rewind, Undo
from domain.events import Event
from domain.play.decide import decide
from domain.play.moves import ANY_RANDOMNESS
from domain.play.timeline import Timeline
from domain.refusals import Refusal
from domain.state.game import Game
from domain.state.pieces import Goods


def means_the_same(timeline: Timeline, shown: int, command: Command, actor: Actor) -> bool:
    """Bob's mortgage need not spoil Ann's throw, unless it changes what her throw does."""
    now = timeline.game
    if shown == now.version:
        return True
    if isinstance(command, Undo | Rewind | Approve) or shown > now.version:
        return False
    then = timeline.game_at(shown)
    # An offer is named after its action's number.
    then.version = now.version
    outcome = _outcome(now, command, actor)
    # What is refused now does nothing, and the refusal says more than "look again" would.
    return outcome is None or outcome == _outcome(then, command, actor)


def _outcome(game: Game, command: Command, actor: Actor) -> tuple[Event | Goods, ...] | None:
    """An offer's events name its deeds, but do not say what state they are in."""
    try:
        events, after = decide(game, command, actor, ANY_RANDOMNESS)
    except Refusal:
        return None
    return (*events, *after.offered_goods.get(after.version, ()))
