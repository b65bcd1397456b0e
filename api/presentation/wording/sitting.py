"""What a table does around its play, as sentences: pausing, catching up, and changing its terms."""

from collections.abc import Iterator

from api.i18n.voice import Voice
from api.presentation.wording.switches import SWITCH_FIELDS, value_text
from domain.bank.pausing import GamePaused, GameResumed
from domain.events import Event
from domain.lobby.handicaps import HandicapSet
from domain.lobby.naming import GameNamed
from domain.referee.catching_up import CaughtUp, TokenStopped
from domain.rulings.changing_rules import RulesChanged
from domain.state.pieces import Player
from domain.text import Plural, phrase

RULES: dict[type[Event], str] = {
    GamePaused: phrase("The clock stands still, until the banker resumes or anybody plays on."),
    CaughtUp: phrase(
        "Each square takes effect, but no card is drawn and no deed is auctioned. "
        "A debt waits until after the last stop."
    ),
    RulesChanged: phrase("The change applies from here on, and not to what was already played."),
}


def sitting_sentence(voice: Voice, event: Event) -> str | None:
    match event:
        case GamePaused():
            return voice.say("The game was paused")
        case GameResumed():
            return voice.say("The pause is over")
        case GameNamed(name=None):
            return voice.say("The game has no name any more")
        case GameNamed(name=name):
            return voice.say("The game is called “{name}”", name=name)
        case CaughtUp(stops=stops):
            said = Plural(
                "The banker caught up on {count} throw, with no dice on record",
                "The banker caught up on {count} throws, with no dice on record",
            )
            return voice.say(said, count=stops)
        case TokenStopped(player=player, square=square):
            return voice.say("{player} stopped on {square}", player=player, square=square)
        case HandicapSet(player=player):
            things = handicap_text(voice, event) or voice.say("the same as everybody")
            return voice.say("{player}'s handicap: {things}", player=player, things=things)
        case RulesChanged():
            things = "; ".join(_changes(voice, event))
            return voice.say("The banker changed the rules: {things}", things=things)
    return None


def handicap_text(voice: Voice, handicap: HandicapSet | Player) -> str:
    sums = (
        (phrase("starting cash {amount}"), handicap.starting_cash),
        (phrase("salary {amount}"), handicap.salary),
    )
    return ", ".join(voice.say(said, amount=amount) for said, amount in sums if amount is not None)


def _changes(voice: Voice, change: RulesChanged) -> Iterator[str]:
    for switch in SWITCH_FIELDS:
        if switch.name in change.switches:
            old, new = (
                value_text(voice, switch, getattr(rules, switch.name))
                for rules in (change.was, change.now)
            )
            yield voice.say(
                "“{name}” {old} → {new}", name=voice.say(switch.label), old=old, new=new
            )
