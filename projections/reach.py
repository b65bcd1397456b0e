"""What lies within a throw: for each total, the square that it reaches and what happens there."""

from typing import Literal, NamedTuple

from domain.bank.bank_mode import PayRent
from domain.bank.dice import DiceThrown, has_speed_die
from domain.bank.payments import salary_for
from domain.bank.rent import RentThrowAwaited, rent_term, why_no_rent
from domain.bank.taxes import leaves_a_choice
from domain.commands import Command
from domain.editions.edition import DECKS, Square
from domain.editions.switches import jail_throws_allowed
from domain.randomness import HIGHEST_THROW, HIGHEST_WITH_SPEED_DIE, Dice
from domain.referee.throws import DOUBLES_ALLOWED
from domain.state.game import Game
from domain.state.pieces import Deed, Player

LOWEST_THROW = 2
FACES = range(1, 7)
THROWS_BY_TOTAL: dict[int, list[Dice]] = {
    total: [(low, total - low) for low in FACES if low <= total - low and total - low in FACES]
    for total in range(LOWEST_THROW, HIGHEST_THROW + 1)
}

Outcome = Literal["pay", "ruin", "pay_at_most", "buy", "gain", "own", "nothing", "stay", "jail"]


class Prospect(NamedTuple):
    """`amount` is the rent, tax, price or gain. A salary on the way is not in it.

    A `ruin` is a rent above the cash in hand, at a table that does not hide it.
    """

    square: Square
    outcome: Outcome = "nothing"
    amount: int = 0
    owner: str | None = None


def prospects(game: Game, player: Player) -> dict[int, Prospect]:
    """By total. A prisoner gets a square for each total that some throw would free them with."""
    jailed = Prospect(game.square(game.edition.jail), "stay" if player.in_jail else "jail")
    return {
        total: jailed
        if _only_leads_to_jail(game, player, total)
        else _prospect(game, player, total)
        for total in _totals(game, player)
    }


def rent_prospects(
    game: Game, player: Player, deed: Deed, multiplier: int | None
) -> dict[int, Prospect]:
    """Of a throw that only decides a utility's rent."""
    return {total: _rent(game, player, deed, total, multiplier) for total in _totals(game, player)}


def prospects_of_throw(before: Game, command: Command, thrown: DiceThrown) -> dict[int, Prospect]:
    """What else a recorded throw could have brought."""
    player = before.players[thrown.player]
    if isinstance(command, PayRent):
        cards = (before.edition.deck(deck).card(command.card or "") for deck in DECKS)
        multiplier = next((card.effect.multiplier for card in cards if card), None)
        return rent_prospects(before, player, before.deed(command.square), multiplier)
    if isinstance(step := before.step, RentThrowAwaited):
        return rent_prospects(before, player, before.deed(step.square), step.multiplier)
    return prospects(before, player)


def ends_in_jail(game: Game, player: Player, dice: Dice) -> bool:
    """By the dice alone: a third double, or a prisoner's throw that does not free them."""
    if player.in_jail:
        return not _frees(game, player, dice) and not _is_last_throw(game, player)
    return dice[0] == dice[1] and player.name == game.turn and game.doubles == DOUBLES_ALLOWED


def costs_the_fine(game: Game, player: Player, dice: Dice) -> bool:
    """A prisoner's last throw, unless it frees them."""
    return player.in_jail and not _frees(game, player, dice) and _is_last_throw(game, player)


def _frees(game: Game, prisoner: Player, dice: Dice) -> bool:
    return dice[0] == dice[1] and prisoner.jail_throws < game.rules.jail_free_throws


def _is_last_throw(game: Game, prisoner: Player) -> bool:
    return prisoner.jail_throws + 1 >= jail_throws_allowed(game.rules)


def _totals(game: Game, player: Player) -> range:
    highest = HIGHEST_WITH_SPEED_DIE if has_speed_die(game, player) else HIGHEST_THROW
    return range(LOWEST_THROW, highest + 1)


def _only_leads_to_jail(game: Game, player: Player, total: int) -> bool:
    if has_speed_die(game, player):
        return False
    return all(ends_in_jail(game, player, dice) for dice in THROWS_BY_TOTAL[total])


def _prospect(game: Game, player: Player, total: int) -> Prospect:
    laps, number = divmod(player.position + total, len(game.edition.squares))
    square, deed = game.square(number), game.deeds.get(number)
    if deed and deed.owner:
        return _rent(game, player, deed, total, None)
    if deed and (player.passed_go or laps or not game.rules.no_buying_first_lap):
        return Prospect(square, "buy", deed.face.price)
    match square.kind:
        case "tax":
            outcome: Outcome = "pay_at_most" if leaves_a_choice(game, square) else "pay"
            return Prospect(square, outcome, square.amount)
        case "go":
            return Prospect(square, "gain", salary_for(game, player, on_go=True).total)
        case "free_parking" if game.rules.free_parking_pot and game.pot:
            return Prospect(square, "gain", game.pot)
    return Prospect(square)


def _rent(game: Game, player: Player, deed: Deed, total: int, multiplier: int | None) -> Prospect:
    if cause := why_no_rent(game, player, deed):
        return Prospect(deed.face, "own" if cause == "own" else "nothing", owner=deed.owner)
    term = rent_term(game, deed, total, multiplier)
    rent = term.each * term.times
    is_ruin = rent > player.cash and not game.hides_cash
    return Prospect(deed.face, "ruin" if is_ruin else "pay", rent, deed.owner)
