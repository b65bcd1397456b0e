"""Challenges and rulings as sentences."""

from dataclasses import replace

from api.i18n.voice import Voice
from domain.bank.auctions import AuctionCancelled
from domain.commands import Actor
from domain.events import Event
from domain.rulings.corrections import Corrected, DebtForgiven
from domain.rulings.disputes import (
    Challenged,
    ChallengeDismissed,
    RulingApproved,
    RulingProposed,
    RulingVetoed,
)
from domain.rulings.going_back import Rewound
from domain.rulings.resuming import TurnResumed
from domain.text import phrase

BY_A_JUDGE = {
    "The banker dismissed {player}'s challenge of {action}": phrase(
        "A judge dismissed {player}'s challenge of {action}"
    ),
    "The banker corrected the ledger: “{note}”": phrase("A judge corrected the ledger: “{note}”"),
    "The banker corrected {action}: “{note}”": phrase("A judge corrected {action}: “{note}”"),
    "The banker rewound the game to {action}": phrase("A judge rewound the game to {action}"),
    "The banker changed the rules: {things}": phrase("A judge changed the rules: {things}"),
    "The banker amended {square}: {things}": phrase("A judge amended {square}: {things}"),
}


def voice_for(voice: Voice, actor: Actor) -> Voice:
    """An organiser rules as a judge does."""
    return replace(voice, reworded=BY_A_JUDGE) if actor.is_official else voice


def ruling_sentence(voice: Voice, event: Event) -> str | None:
    match event:
        case Challenged(player=player, challenged=number, note=note):
            said = phrase("{player} challenged {action}: “{note}”")
            return voice.say(said, player=player, action=number, note=note)
        case ChallengeDismissed(player=player, challenged=number, note=note):
            said = phrase("The banker dismissed {player}'s challenge of {action}")
            return voice.say(said, player=player, action=number) + (f": {note}" if note else "")
        case Corrected(mends=None, reason=reason):
            return voice.say("The banker corrected the ledger: “{note}”", note=reason)
        case Corrected(mends=number, reason=reason):
            said = phrase("The banker corrected {action}: “{note}”")
            return voice.say(said, action=number, note=reason)
        case Rewound(back_to=number):
            return voice.say("The banker rewound the game to {action}", action=number)
        case DebtForgiven(debtor=player, owed=owed):
            return voice.say("{player}'s debt of {amount} was forgiven", player=player, amount=owed)
        case TurnResumed(player=player):
            return voice.say("{player}'s turn goes on from where it should stand", player=player)
        case AuctionCancelled(square=square):
            return voice.say("The auction of {square} was called off", square=square)
    return _approval_sentence(voice, event)


def _approval_sentence(voice: Voice, event: Event) -> str | None:
    match event:
        case RulingProposed():
            return voice.say("The banker proposed a ruling, which needs a second player's approval")
        case RulingApproved(player=player):
            return voice.say("{player} approved the ruling", player=player)
        case RulingVetoed(player=None):
            return voice.say("The banker withdrew the ruling")
        case RulingVetoed(player=player):
            return voice.say("{player} refused the ruling", player=player)
    return None


def actor_text(voice: Voice, actor: Actor) -> str:
    if actor.role == "clock":
        return voice.say("The clock")
    if actor.role == "seat":
        return voice.say("{player}'s seat", player=actor.player)
    if actor.is_official:
        role = voice.say("The judge") if actor.role == "judge" else voice.say("The organiser")
        return f"{role} ({name})" if (name := actor.name or actor.player) else role
    if actor.player:
        return voice.say("The banker ({player})", player=actor.player)
    return voice.say("The banker")
