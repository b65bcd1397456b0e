"""Going to jail, and leaving it by the fine or by a release card."""

from typing import Literal

from domain.bank.checks import need_spendable
from domain.bank.debts import charge
from domain.commands import PlayerCommand, decides, declare_command
from domain.editions.edition import DeckName
from domain.events import Event, Events, declare_event
from domain.fields import AccountName, Name, PlayerName, SquareNumber
from domain.money import BANK, Reason
from domain.refusals import Forbidden
from domain.state.game import Game
from domain.state.pieces import HeldCard, Player

JailCause = Literal["square", "card", "third_double", "reported"]


@declare_command("pay_fine")
class PayFine(PlayerCommand):
    pass


@declare_command("use_release_card")
class UseReleaseCard(PlayerCommand):
    pass


@declare_event("jailed", found_as="jail")
class Jailed(Event):
    player: PlayerName
    square: SquareNumber
    cause: JailCause

    def apply(self, game: Game) -> None:
        player = game.players[self.player]
        player.position = self.square
        player.in_jail = True
        game.throw_due = False


@declare_event("released", found_as="jail")
class Released(Event):
    player: PlayerName
    cause: Literal["double", "fine", "card", "reported"]

    def apply(self, game: Game) -> None:
        set_free(game, self.player)


def set_free(game: Game, name: str) -> None:
    player = game.players[name]
    player.in_jail = False
    player.jail_throws = 0
    if game.step and game.step.player == name:
        game.step = None


@declare_event("release_card_moved")
class ReleaseCardMoved(Event):
    """The bank, as giver or receiver, stands for the card's deck."""

    giver: AccountName
    receiver: AccountName
    deck: DeckName
    card: Name | None

    def apply(self, game: Game) -> None:
        held = HeldCard(self.deck, self.card)
        if self.giver != BANK:
            cards = list(game.players[self.giver].release_cards)
            cards.remove(held)
            game.players[self.giver].release_cards = tuple(cards)
        elif self.card is not None:
            game.piles[self.deck] = game.piles[self.deck].without(self.card)
        if self.receiver != BANK:
            game.players[self.receiver].release_cards += (held,)
        elif self.card is not None:
            game.piles[self.deck] = game.piles[self.deck].with_at_bottom(self.card)


@decides(PayFine)
def pay_fine(game: Game, player: Player) -> Events:
    need_prisoner(game, player)
    if game.mode == "full" and not game.rules.jail_pay_early:
        raise Forbidden.NO_PAYING_EARLY()
    need_spendable(game, player, game.rules.jail_fine)
    yield Released(player.name, "fine")
    yield from charge_fine(game, player)


def charge_fine(game: Game, player: Player) -> Events:
    yield from charge(game, player, game.collector, game.rules.jail_fine, Reason("fine"))


@decides(UseReleaseCard)
def use_release_card(game: Game, player: Player) -> Events:
    need_prisoner(game, player)
    if not player.release_cards:
        raise Forbidden.NOT_ENOUGH_RELEASE_CARDS(player=player.name)
    yield Released(player.name, "card")
    yield from pass_release_cards(player, BANK, 1)


def pass_release_cards(giver: Player, receiver: str, count: int) -> Events:
    for held in giver.release_cards[:count]:
        yield ReleaseCardMoved(giver.name, receiver, held.deck, held.card)


def need_prisoner(game: Game, player: Player) -> None:
    if not player.in_jail:
        raise Forbidden.NOT_IN_JAIL(player=player.name)
    if game.mode == "full" and not (game.turn == player.name and game.throw_due):
        raise Forbidden.NOT_BEFORE_THROW(player=player.name)
