"""Whether an action chosen on a screen that is behind still does what was meant."""

from typing import NamedTuple

from domain.bank.trades import TradeOffered
from domain.commands import Actor, Command
from domain.editions.edition import Square
from domain.events import Event
from domain.play.asking import ANY_RANDOMNESS
from domain.play.decide import decide
from domain.play.timeline import Timeline
from domain.refusals import Forbidden, Refusal
from domain.rulings.disputes import Approve
from domain.rulings.going_back import Rewind, Undo
from domain.state.game import Game


class Goods(NamedTuple):
    """What a deed is to whoever trades for it."""

    face: Square
    mortgaged: bool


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
    offers = (event for event in events if isinstance(event, TradeOffered))
    return (*events, *(goods for offer in offers for goods in _goods(after, offer)))


def outdated(timeline: Timeline, game: Game, number: int) -> Refusal | None:
    """The rules let a deed change under an open offer, but the pages bind nobody to that."""
    for offer in game.offers:
        if offer.offer == number:
            then = timeline.game_at(number)
            for was, now in zip(_goods(then, offer), _goods(game, offer), strict=True):
                if was != now:
                    return Forbidden.OFFER_OUTDATED(square=was.face.square)
    return None


def _goods(game: Game, offer: TradeOffered) -> list[Goods]:
    deeds = (game.deeds[square] for square in offer.new_owners)
    return [Goods(deed.face, deed.mortgaged) for deed in deeds]
