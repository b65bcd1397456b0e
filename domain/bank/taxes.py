"""Tax squares, and the choice that the income tax may leave."""

from domain.bank.debts import charge
from domain.commands import TaxChoice
from domain.editions.edition import Square
from domain.events import Events, TaxChosen
from domain.money import Reason, Term, ten_per_cent
from domain.refusals import Invalid
from domain.state.game import Game
from domain.state.pieces import Player

CHOICES: tuple[TaxChoice, ...] = ("flat", "percent")


def leaves_a_choice(game: Game, square: Square) -> bool:
    is_offered = game.rules.income_tax_choice and not game.rules.short_game
    return is_offered and square.square == game.edition.income_tax


def taxable_worth(game: Game, player: Player) -> int:
    """Unlike net worth, it counts a mortgaged deed at its whole price."""
    mortgages = sum(deed.face.mortgage for deed in game.deeds_of(player) if deed.mortgaged)
    return game.net_worth(player) + mortgages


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
