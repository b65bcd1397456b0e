"""Challenges and rulings as sentences."""

from api.i18n.voice import Voice
from domain import events as e
from domain.commands import Actor
from domain.text import phrase


def ruling_sentence(voice: Voice, event: e.Event) -> str | None:
    match event:
        case e.Challenged(player=player, challenged=number, note=note):
            said = phrase("{player} challenged action {number}: “{note}”")
            return voice.say(said, player=player, number=number, note=note)
        case e.ChallengeDismissed(player=player, challenged=number, note=note):
            said = phrase("The banker dismissed {player}'s challenge of action {number}")
            return voice.say(said, player=player, number=number) + (f": {note}" if note else "")
        case e.Corrected(mends=None, reason=reason):
            return voice.say("The banker corrected the ledger: “{note}”", note=reason)
        case e.Corrected(mends=number, reason=reason):
            said = phrase("The banker corrected action {number}: “{note}”")
            return voice.say(said, number=number, note=reason)
        case e.Rewound(back_to=number):
            return voice.say("The banker rewound the game to action {number}", number=number)
        case e.DebtForgiven(debtor=player, owed=owed):
            return voice.say("{player}'s debt of {amount} was forgiven", player=player, amount=owed)
        case e.TurnResumed(player=player):
            return voice.say("{player}'s turn goes on from where it should stand", player=player)
        case e.AuctionCancelled(square=square):
            return voice.say("The auction of {square} was called off", square=square)
    return _approval_sentence(voice, event)


def _approval_sentence(voice: Voice, event: e.Event) -> str | None:
    match event:
        case e.RulingProposed():
            return voice.say("The banker proposed a ruling, which needs a second player's approval")
        case e.RulingApproved(player=player):
            return voice.say("{player} approved the ruling", player=player)
        case e.RulingVetoed(player=None):
            return voice.say("The banker withdrew the ruling")
        case e.RulingVetoed(player=player):
            return voice.say("{player} refused the ruling", player=player)
    return None


def actor_text(voice: Voice, actor: Actor) -> str:
    if actor.role == "clock":
        return voice.say("The clock")
    if actor.role == "seat":
        return voice.say("{player}'s seat", player=actor.player)
    if actor.player:
        return voice.say("The banker ({player})", player=actor.player)
    return voice.say("The banker")
