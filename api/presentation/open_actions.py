"""The actions open to each player, as the API gives them.

Asking the rules about every deed is dear, and most actions change one group of deeds at most. So
a game remembers the answers for each situation that a group has been in.
"""

from functools import lru_cache
from operator import itemgetter
from typing import TypedDict
from weakref import WeakKeyDictionary

from api.presentation.references import OpenAction
from domain.plain import plain_command
from domain.play import asking
from domain.play.deed_moves import group_moves, group_situations
from domain.play.moves import other_moves
from domain.play.timeline import Timeline
from domain.state.game import Game

SITUATIONS_KEPT = 200


class Move(TypedDict):
    """`action` can be posted as it is, once the fields in `needs` are added."""

    action: OpenAction
    cost: int
    proceeds: int
    needs: tuple[str, ...]


# By situation: each action, after the square under which it is listed.
Answers = dict[object, list[tuple[int, Move]]]
_ANSWERS: WeakKeyDictionary[Timeline, Answers] = WeakKeyDictionary()


def open_actions(timeline: Timeline, game: Game) -> dict[str, list[Move]]:
    """By player: what `player_moves` gives."""
    answers = _ANSWERS.setdefault(timeline, {})
    if len(answers) > SITUATIONS_KEPT:
        answers.clear()
    about_deeds: dict[str, list[tuple[int, Move]]] = {name: [] for name in game.players}
    for player, group, situation in group_situations(game):
        found = answers.get(situation)
        if found is None:
            listed = group_moves(game, player, group)
            found = [(square, open_action(move)) for square, move in listed]
            if situation is not None:
                answers[situation] = found
        about_deeds[player.name] += found
    actions = {}
    for name, player in game.players.items():
        in_order = sorted(about_deeds[name], key=itemgetter(0))
        actions[name] = [open_action(move) for move in other_moves(game, player)]
        actions[name] += [action for _, action in in_order if action["cost"] <= player.cash]
    return actions


@lru_cache(maxsize=8192)
def open_action(move: asking.Move) -> Move:
    action = plain_command(move.command)
    for name in move.needs:
        action.pop(name, None)
    return {"action": action, "cost": move.cost, "proceeds": move.proceeds, "needs": move.needs}
