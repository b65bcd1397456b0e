"""The step that a player is awaited for: its template and its heading, or the winners."""

from api.i18n.voice import Voice
from api.presentation.drawing.illustrated import Illustrator, Part, parts_of
from api.presentation.wording.payments import owing_text
from api.presentation.wording.sentences import winners_text
from domain.bank.cards import CardAwaited
from domain.bank.rent import RentThrowAwaited
from domain.bank.taxes import TaxAwaited
from domain.events import Step
from domain.referee.sales import PurchaseOffered
from domain.referee.speed_die import MoveAwaited
from domain.state.pieces import Debt, Throw


def step_of(voice: Voice, awaited: Debt | Step | Throw) -> tuple[str, tuple[Part, ...]]:
    template, heading = _step_of(Illustrator.like(voice), awaited)
    return template, parts_of(heading)


def winners_parts(voice: Voice, winners: tuple[str, ...]) -> tuple[Part, ...]:
    return parts_of(winners_text(Illustrator.like(voice), winners))


def _step_of(voice: Voice, awaited: Debt | Step | Throw) -> tuple[str, str]:
    if isinstance(awaited, Debt):
        return "debt", owing_text(voice, awaited.debtor, awaited.creditor, awaited.amount)
    player = awaited.player
    match awaited:
        case PurchaseOffered(square=square):
            return "buy", voice.say("{player} may buy {square}", player=player, square=square)
        case CardAwaited(deck=deck):
            return "card", voice.say("{player} draws from {deck}", player=player, deck=deck)
        case MoveAwaited():
            return "move", voice.say("{player} chooses where to move", player=player)
        case TaxAwaited(square=square):
            return "tax", voice.say("{player} landed on {square}", player=player, square=square)
        case RentThrowAwaited(square=square):
            said = voice.say(
                "{player} throws for the rent of {square}", player=player, square=square
            )
            return "throw", said
    return "throw", voice.say("{player} to throw", player=player)
