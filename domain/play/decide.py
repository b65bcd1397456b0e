"""Which rule answers a command.

A rule is a generator of events, and refuses by raising. Those that can be offered as moves,
`raise_cash` apart, make their checks before their first event, which is how `moves` can ask them
without changing anything.
"""

from itertools import chain

from domain.bank.ending import CallTime, End
from domain.bank.insolvency import GoBankrupt, Resign
from domain.bank.pausing import resume_by_playing
from domain.commands import IN_PLAY, Actor, Command, PlayerCommand
from domain.events import Event, Events, enact
from domain.limits import MAX_DEBTS
from domain.lobby.creation import Create
from domain.randomness import Randomness
from domain.referee.flow import carry_on
from domain.refusals import Forbidden, Refusal
from domain.rulings.going_back import Rewind, Undo
from domain.state.game import Game
from domain.topics import RULES

# Leaving or ending a game is never refused for the debts that it opens.
WAYS_OUT = (GoBankrupt, Resign, End, CallTime)
# `create` makes the game, and the timeline goes back in it.
WITHOUT_A_RULE = (Create, Undo, Rewind)


def decide(
    game: Game, command: Command, actor: Actor, randomness: Randomness
) -> tuple[tuple[Event, ...], Game]:
    """The events of the next action and the state that they lead to. `game` stays as it is."""
    need_authority(game, command, actor)
    draft = game.copy()
    draft.version += 1
    rule = rule_for(draft, command, actor, randomness)
    events = enact(draft, chain(rule, carry_on(draft), resume_by_playing(draft, command)))
    if len(draft.debts) > max(len(game.debts), MAX_DEBTS) and not isinstance(command, WAYS_OUT):
        raise Forbidden.TOO_MANY_DEBTS(limit=MAX_DEBTS)
    return events, draft


def need_authority(game: Game, command: Command, actor: Actor) -> None:
    if actor.role == "seat":
        command.need_seat_allowed(game, actor)


def rule_for(game: Game, command: Command, actor: Actor, randomness: Randomness) -> Events:
    if game.status == "ended":
        raise Forbidden.GAME_OVER()
    rule = RULES.get((type(command), "lobby" if game.status == "lobby" else game.mode))
    if rule is None:
        raise _out_of_place(game, command)
    given: dict[str, object] = {
        "game": game,
        "command": command,
        "actor": actor,
        "randomness": randomness,
    }
    if "player" in rule.parameters and isinstance(command, PlayerCommand):
        given["player"] = game.active_player(command.player)
    arguments = [given[n] if n in given else getattr(command, n) for n in rule.parameters]
    events: Events = rule.function(*arguments)
    return events


def _out_of_place(game: Game, command: Command) -> Refusal:
    stages = {stage for kind, stage in RULES if kind is type(command)}
    if not stages and not isinstance(command, WITHOUT_A_RULE):
        raise NotImplementedError(f"No rule decides {type(command).__name__}.")
    if game.status == "lobby":
        return Forbidden.NOT_STARTED()
    if stages.isdisjoint(IN_PLAY):
        return Forbidden.ALREADY_STARTED()
    if isinstance(command, PlayerCommand):
        # That they are out of the game comes first.
        game.active_player(command.player)
    return Forbidden.NEEDS_FULL_MODE() if game.mode == "bank" else Forbidden.NEEDS_BANK_MODE()
