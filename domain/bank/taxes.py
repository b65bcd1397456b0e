"""Tax squares, and the choice that the income tax may leave."""

from typing import Literal, get_args

from domain.bank.debts import charge
from domain.bank.waiting import out_of_order
from domain.commands import PlayerCommand, decides, declare_command
from domain.editions.edition import Square
from domain.events import Event, Events, Step, declare_event
from domain.fields import PlayerName, Reckoned, SquareNumber
from domain.money import Reason, Term, ten_per_cent
from domain.refusals import Forbidden, Invalid, Refusal
from domain.state.game import Game
from domain.state.pieces import Player

TaxChoice = Literal["flat", "percent"]
CHOICES: tuple[TaxChoice, ...] = get_args(TaxChoice)


@declare_command("tax")
class PayTax(PlayerCommand):
    square: SquareNumber
    choice: TaxChoice | None = None


@declare_event("tax_awaited")
class TaxAwaited(Step):
    """`worth` is what the player had on landing, which is what the 10% are of."""

    square: SquareNumber
    worth: Reckoned

    def reminder(self) -> Refusal:
        return Forbidden.AWAITING_TAX(player=self.player, square=self.square)


@declare_event("tax_chosen")
class TaxChosen(Event):
    player: PlayerName
    square: SquareNumber
    choice: TaxChoice

    def apply(self, game: Game) -> None:
        game.step = None


def leaves_a_choice(game: Game, square: Square) -> bool:
    is_offered = game.rules.income_tax_choice and not game.rules.short_game
    return is_offered and square.square == game.edition.income_tax


def taxable_worth(game: Game, player: Player) -> int:
    """Unlike net worth, it counts a mortgaged deed at its whole price, and no loan."""
    mortgages = sum(deed.face.mortgage for deed in game.deeds_of(player) if deed.mortgaged)
    return game.holdings(player) + mortgages


def tax_due(square: Square, choice: TaxChoice | None, worth: int) -> int:
    return ten_per_cent(worth) if choice == "percent" else square.amount


def need_fitting_choice(
    game: Game, player: Player, square: Square, choice: TaxChoice | None
) -> None:
    if choice is None and leaves_a_choice(game, square):
        raise Invalid.TAX_CHOICE_NEEDED(player=player.name)
    if choice is not None and not leaves_a_choice(game, square):
        raise Invalid.NO_TAX_CHOICE(square=square.square)


def charge_tax(
    game: Game, player: Player, square: Square, choice: TaxChoice | None = None, worth: int = 0
) -> Events:
    amount = tax_due(square, choice, worth)
    working = (Term("tenth_of_worth", amount, count=worth),) if choice == "percent" else ()
    if choice:
        yield TaxChosen(player.name, square.square, choice)
    yield from charge(game, player, game.collector, amount, Reason("tax", square.square, working))


@decides(PayTax, "full")
def choose_tax(game: Game, player: Player, command: PayTax) -> Events:
    if not game.rules.income_tax_choice:
        raise Forbidden.NEEDS_BANK_MODE()
    due = game.awaited
    if not isinstance(due, TaxAwaited) or (due.player, due.square) != (player.name, command.square):
        raise out_of_order(game)
    square = game.square(due.square)
    need_fitting_choice(game, player, square, command.choice)
    yield from charge_tax(game, player, square, command.choice, due.worth)
