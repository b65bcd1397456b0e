"""What could have been entered in place of an action, and what a drafted correction means."""

from collections import Counter

from domain.bank.bank_mode import ClaimSalary, LeaveJail, PayRent
from domain.bank.buildings import Build, SellBuildings
from domain.bank.deeds import Buy
from domain.bank.insolvency import PayWithDeed
from domain.bank.jail import PayFine, UseReleaseCard
from domain.bank.mortgages import Mortgage, Unmortgage
from domain.bank.taxes import PayTax
from domain.bank.trades import AcceptTrade, RejectTrade
from domain.commands import Command, PlayerCommand
from domain.play.action import Action
from domain.play.moves import player_moves
from domain.referee.sales import Decline
from domain.referee.speed_die import MoveTo
from domain.rulings.corrections import ForgivenDebt
from domain.state.game import Game
from domain.state.pieces import Player
from projections.disputes.taken_back import is_throw

# One of these could have been entered in place of another of the same set.
ALIKE = (
    (Buy, Decline, PayRent, PayTax),
    (Build,),
    (MoveTo,),
    (SellBuildings, Mortgage),
    (Unmortgage,),
    (AcceptTrade, RejectTrade),
    (PayFine, UseReleaseCard, LeaveJail),
    (PayWithDeed,),
    (ClaimSalary,),
)


def other_choices(before: Game, action: Action) -> list[Command]:
    command = action.command
    kinds = next((kinds for kinds in ALIKE if isinstance(command, kinds)), ())
    if not isinstance(command, PlayerCommand):
        return []
    moves = player_moves(before, before.player(command.player))
    found = (move.command for move in moves if not move.needs and move.command != command)
    return [each for each in found if isinstance(each, kinds)]


def other_throwers(before: Game, action: Action) -> list[Player]:
    """Whose throw it may really have been. The app's own dice fall for whoever is awaited."""
    if not is_throw(action) or before.dice == "server" or before.turn is None:
        return []
    return before.players_after(before.turn)


def debts_named(game: Game, forgive: tuple[ForgivenDebt, ...]) -> set[int]:
    """Of two debts that look the same, a draft can mean just one."""
    left, found = Counter(forgive), set()
    for debt in game.debts:
        if left[named := ForgivenDebt(debt.debtor, debt.creditor, debt.amount)]:
            left[named] -= 1
            found.add(debt.id)
    return found
