"""What a judged table cannot do by itself. Its banker is one of the rivals."""

from collections.abc import Iterable

from domain.bank.amending import AmendDeed
from domain.bank.cards import DrawCard
from domain.bank.ending import AddTime, CallTime, End, SetClock
from domain.bank.insolvency import Resign
from domain.bank.pausing import Pause, Resume
from domain.bank.payments import Transfer
from domain.bank.trades import OfferTrade, Trade, bargain_in
from domain.commands import Actor, Command
from domain.lobby.creation import Create
from domain.lobby.naming import NameGame
from domain.lobby.seating import AddPlayer
from domain.lobby.starting import Start
from domain.play.action import Action
from domain.referee.modes import SetMode
from domain.refusals import NotYours
from domain.rulings.changing_rules import ChangeRules
from domain.rulings.corrections import Correct
from domain.rulings.disputes import Challenge, Dismiss
from domain.rulings.going_back import Rewind
from domain.state.game import Game
from domain.state.pieces import Player

OF_THE_CLOCK = (Pause, Resume, SetClock, AddTime, CallTime)
FOR_A_JUDGE = (
    *OF_THE_CLOCK,
    *(Correct, Rewind, Dismiss, AmendDeed),
    *(End, ChangeRules, SetMode, AddPlayer, NameGame),
)


def only_its_clock_ran(story: Iterable[Action]) -> bool:
    return all(isinstance(action.command, (Create, Start, *OF_THE_CLOCK)) for action in story)


def is_under_a_judge(game: Game, actor: Actor) -> bool:
    return game.rules.judged and game.status != "lobby" and actor.role in ("banker", "seat")


def need_judge_for(game: Game, command: Command, actor: Actor) -> None:
    if not is_under_a_judge(game, actor):
        return
    is_for_a_rival = (
        isinstance(command, Resign) and game.player(command.player).name != actor.player
    )
    is_made_up = isinstance(command, DrawCard) and command.effect is not None
    if isinstance(command, FOR_A_JUDGE) or is_for_a_rival or is_made_up:
        raise NotYours.JUDGE_ONLY()
    if _is_free_payment(game, command, actor):
        raise NotYours.PAYMENT_NEEDS_A_JUDGE()


def need_judge_to_undo(game: Game, undone: Iterable[Action], actor: Actor) -> None:
    """The table keeps its own slips, but for one that ended the game: that is a result."""
    is_the_tables_own = all(
        is_under_a_judge(game, action.by) and not _is_a_rivals_challenge(action, actor)
        for action in undone
    )
    if is_under_a_judge(game, actor) and (game.status == "ended" or not is_the_tables_own):
        raise NotYours.JUDGE_ONLY()


def need_judge_to_move_seat(game: Game, player: Player, actor: Actor) -> None:
    """Whoever has the link to a seat can play as its player, and resign."""
    if is_under_a_judge(game, actor) and player.name != actor.player:
        raise NotYours.JUDGE_ONLY()


def _is_a_rivals_challenge(action: Action, actor: Actor) -> bool:
    return isinstance(action.command, Challenge) and action.by.player != actor.player


def _is_free_payment(game: Game, command: Command, actor: Actor) -> bool:
    """A trade of nothing but cash is one too. Paying the bank from one's own cash harms nobody."""
    if isinstance(command, Transfer):
        is_own = game.account(command.payer) == actor.player
        return not is_own or game.account(command.payee) in game.players
    if isinstance(command, Trade | OfferTrade):
        trade = bargain_in(game, command)
        legs = trade.handovers
        is_only_cash = not any(leg.deeds or leg.release_cards for leg in legs)
        return is_only_cash and not trade.terms and any(leg.cash for leg in legs)
    return False
