"""Bank mode: there are no tokens, and players say what happened."""

from domain.bank import cards
from domain.bank.cards import CardAwaited, DrawCard
from domain.bank.checks import need_cash, need_no_debts, need_right_to_deal, need_table_dice
from domain.bank.deeds import Buy, sell_deed
from domain.bank.dice import DiceThrown, take_dice
from domain.bank.jail import Jailed, Released, need_prisoner
from domain.bank.mortgages import resume_interest
from domain.bank.payments import pay_out_pot, pay_salary
from domain.bank.rent import charge_rent, why_no_rent
from domain.bank.taxes import PayTax, charge_tax, need_fitting_choice, taxable_worth
from domain.commands import Actor, PlayerCommand, decides, declare_command
from domain.editions.edition import DECKS, NEAREST
from domain.events import Event, Events, declare_event
from domain.fields import DeedNumber, Name, PlayerName, SquareNumber
from domain.randomness import Dice, Randomness, Speed
from domain.refusals import Forbidden, Invalid
from domain.state.game import Game
from domain.state.pieces import Deed, Player


@declare_command("salary")
class ClaimSalary(PlayerCommand):
    on_go: bool | None = None


@declare_command("rent")
class PayRent(PlayerCommand):
    square: DeedNumber
    dice: Dice | None = None
    card: Name | None = None
    speed: Speed | None = None


@declare_command("free_parking")
class TakePot(PlayerCommand):
    pass


@declare_command("go_to_jail")
class GoToJail(PlayerCommand):
    pass


@declare_command("leave_jail")
class LeaveJail(PlayerCommand):
    pass


@declare_event("landing_reported")
class LandingReported(Event):
    player: PlayerName
    square: SquareNumber

    def apply(self, game: Game) -> None:
        """There is no token to move."""


@declare_event("lap_reported")
class LapReported(Event):
    """By a player who gets no salary, so that no payment tells of it."""

    player: PlayerName

    def apply(self, game: Game) -> None:
        game.players[self.player].passed_go = True


def _need_nothing_pending(game: Game) -> None:
    """The one step that this mode waits for is a card that another card leads to."""
    need_no_debts(game)
    if isinstance(game.step, CardAwaited):
        raise game.step.reminder()


@decides(ClaimSalary, "bank")
def salary(game: Game, player: Player, on_go: bool | None) -> Events:
    _need_nothing_pending(game)
    if on_go and not game.rules.double_salary_on_go:
        raise Forbidden.NO_DOUBLE_SALARY()
    yield from resume_interest(game)
    if not game.salary_of(player):
        yield LapReported(player.name)
    yield from pay_salary(game, player, on_go=bool(on_go))


@decides(Buy, "bank")
def buy(game: Game, player: Player, command: Buy) -> Events:
    if command.square is None:
        raise Invalid.SQUARE_NEEDED()
    deed = game.deed(command.square)
    _need_nothing_pending(game)
    if deed.owner:
        raise Forbidden.ALREADY_OWNED(square=deed.square, player=deed.owner)
    if command.amount and game.rules.no_auctions:
        raise Forbidden.NO_AUCTIONS()
    need_right_to_deal(game, player)
    need_cash(player, command.amount or deed.face.price)
    yield from resume_interest(game)
    yield from sell_deed(game, player, deed, command.amount)


@decides(PayRent, "bank")
def rent(game: Game, player: Player, command: PayRent, randomness: Randomness) -> Events:
    deed = game.deed(command.square)
    raised_by = None if command.card is None else _raised_by(game, deed, command.card)
    _need_nothing_pending(game)
    waiver = why_no_rent(game, player, deed)
    if waiver == "unowned":
        raise Forbidden.NOBODY_TO_PAY(square=deed.square)
    if waiver == "own":
        raise Forbidden.OWN_DEED(player=player.name, square=deed.square)
    needs_throw = deed.face.kind == "utility" and not waiver
    if command.dice or command.speed:
        if deed.face.kind != "utility":
            raise Invalid.DICE_NOT_NEEDED(square=deed.square)
        need_table_dice(game)
    elif needs_throw and game.dice == "table":
        raise Invalid.DICE_NEEDED(square=deed.square)
    thrown = None
    if needs_throw:
        dice, speed = take_dice(game, player, command.dice, command.speed, randomness)
        thrown = DiceThrown(player.name, dice, "rent", False, not command.dice, speed)
    yield LandingReported(player.name, deed.square)
    yield from resume_interest(game)
    if thrown:
        yield thrown
    yield from charge_rent(game, player, deed, thrown.total if thrown else 0, raised_by)


def _raised_by(game: Game, deed: Deed, card_id: str) -> int:
    for deck in DECKS:
        card = game.edition.deck(deck).card(card_id)
        if card and NEAREST.get(card.effect.kind) == deed.face.kind:
            return card.effect.factor or card.effect.multiplier
    raise Invalid.CARD_DOES_NOT_RAISE_RENT(name=card_id, square=deed.square)


@decides(DrawCard, "bank")
def card(
    game: Game, player: Player, command: DrawCard, actor: Actor, randomness: Randomness
) -> Events:
    if command.deck is None:
        raise Invalid.DECK_NEEDED()
    awaited = game.awaited
    if not isinstance(awaited, CardAwaited) or (awaited.player, awaited.deck) != (
        player.name,
        command.deck,
    ):
        _need_nothing_pending(game)
    drawn = cards.take_card(game, player, command.deck, command, actor, randomness)
    yield drawn
    yield from cards.apply_to_money(game, player, drawn)


@decides(PayTax, "bank")
def tax(game: Game, player: Player, command: PayTax) -> Events:
    square = game.square(command.square)
    if square.kind != "tax":
        raise Invalid.NOT_A_TAX(square=square.square)
    need_fitting_choice(game, player, square, command.choice)
    yield LandingReported(player.name, square.square)
    yield from charge_tax(game, player, square, command.choice, taxable_worth(game, player))


@decides(TakePot, "bank")
def free_parking(game: Game, player: Player) -> Events:
    squares = game.edition.of_kind("free_parking")
    if not game.rules.free_parking_pot or not squares:
        raise Forbidden.NO_POT()
    yield LandingReported(player.name, squares[0].square)
    yield from pay_out_pot(game, player)


@decides(GoToJail, "bank")
def go_to_jail(player: Player) -> Events:
    if player.in_jail:
        raise Forbidden.ALREADY_IN_JAIL(player=player.name)
    yield Jailed(player.name, player.position, "reported")


@decides(LeaveJail, "bank")
def leave_jail(game: Game, player: Player) -> Events:
    need_prisoner(game, player)
    yield Released(player.name, "reported")
