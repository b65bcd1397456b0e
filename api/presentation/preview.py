"""What a command would do, in a line, before anybody enters it."""

from dataclasses import replace

from api.i18n.voice import Voice
from api.presentation.wording.brief import briefly
from domain.commands import BANKER, Command
from domain.play.action import Action
from domain.play.asking import ANY_RANDOMNESS
from domain.play.decide import decide
from domain.refusals import Refusal
from domain.rulings.disputes import open_dispute
from domain.rulings.going_back import Rewind
from domain.state.game import Game


def preview_text(voice: Voice, game: Game, command: Command) -> str:
    """What it would do, approval aside, or why it could not."""
    trial = game.copy()
    trial.rules = replace(trial.rules, second_approval=False)
    try:
        if isinstance(command, Rewind):
            number = open_dispute(trial, command.dispute).challenged
            return voice.say("The game goes back to before {action}.", action=number)
        events, _ = decide(trial, command, BANKER, ANY_RANDOMNESS)
    except Refusal as refusal:
        return voice.refusal(refusal)
    lines = briefly(voice, Action(0, command, BANKER, "", None, events))
    return ". ".join(line.text for line in lines)
