"""Who plays, and in which order."""

import unicodedata
from collections.abc import Collection
from typing import Annotated, ClassVar

from domain.bank.cash import pay
from domain.bank.deeds import DeedPlaced
from domain.bank.jail import pass_release_cards
from domain.commands import IN_PLAY, Actor, BankerCommand, Command, decides, declare_command
from domain.editions.switches import opening_cash
from domain.events import Event, Events, declare_event
from domain.fields import Name, PlayerName
from domain.limits import MAX_NAME, MAX_PLAYERS
from domain.money import BANK, POT, Reason
from domain.refusals import Forbidden, Invalid, NotYours
from domain.shapes import Length, Mark, OneOf
from domain.state.game import Game
from domain.state.pieces import Player
from domain.text import FILLERS, is_printable, name_key, spelling_key, visible

COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "teal", "pink")
Colour = Annotated[str, OneOf(COLOURS)]


@declare_command("add_player")
class AddPlayer(Command):
    is_play: ClassVar[bool] = False

    name: Name
    colour: Colour | None = None

    def need_seat_allowed(self, game: Game, seat: Actor) -> None:
        if game.status != "lobby" or self.name != seat.player:
            raise NotYours.BANKER_ONLY()


@declare_command("remove_player")
class RemovePlayer(BankerCommand):
    name: PlayerName


@declare_command("reorder_seats")
class ReorderSeats(BankerCommand):
    order: Annotated[tuple[PlayerName, ...], Length(1, MAX_PLAYERS)]


@declare_event("player_seated")
class PlayerSeated(Event):
    player: PlayerName
    colour: Colour

    def apply(self, game: Game) -> None:
        game.players[self.player] = Player(self.player, self.colour, seated_at=game.version)


@declare_event("player_unseated")
class PlayerUnseated(Event):
    player: PlayerName

    def apply(self, game: Game) -> None:
        del game.players[self.player]


@declare_event("seats_reordered")
class SeatsReordered(Event):
    order: Annotated[tuple[PlayerName, ...], Mark.NOT_SEARCHED]

    def apply(self, game: Game) -> None:
        game.players = {name: game.players[name] for name in self.order}


def _is_blank(name: str) -> bool:
    return {unicodedata.category(character) for character in name} <= {"Cf", "Zs", "Mn"}


def clean_name(typed: str) -> str:
    """A name that a stored game may hold. One that is given now must pass `new_name`."""
    name = unicodedata.normalize("NFC", typed.strip())
    if _is_blank(name):
        raise Invalid.BLANK_NAME()
    if not is_printable(name):
        raise Invalid.UNPRINTABLE_NAME()
    if len(name) > MAX_NAME:
        raise Invalid.NAME_TOO_LONG(limit=MAX_NAME)
    if spelling_key(name) in (BANK, POT):
        raise Invalid.RESERVED_NAME(name=name)
    return name


def new_title(typed: str) -> str:
    """A game's name, which no word is reserved from."""
    title = unicodedata.normalize("NFC", typed.strip())
    if _is_blank(visible(title)):
        raise Invalid.BLANK_NAME()
    if not is_printable(title):
        raise Invalid.UNPRINTABLE_NAME()
    if len(title) > MAX_NAME:
        raise Invalid.NAME_TOO_LONG(limit=MAX_NAME)
    return title


def new_name(typed: str) -> str:
    """Joiners and variation selectors stay, since emoji and Persian need them."""
    name = clean_name(typed)
    if _is_blank(visible(name)):
        raise Invalid.BLANK_NAME()
    if name_key(name) in (BANK, POT):
        raise Invalid.RESERVED_NAME(name=name)
    if FILLERS.search(name):
        raise Invalid.UNPRINTABLE_NAME()
    return name


@decides(AddPlayer, "lobby", *IN_PLAY)
def add_player(game: Game, name: str, colour: str | None) -> Events:
    yield from seat_player(game, name, colour)


def seat_player(
    game: Game,
    typed: str,
    colour: str | None,
    cash: int | None = None,
    promised_colours: Collection[str] = (),
) -> Events:
    name = new_name(typed)
    if game.namesake(name):
        raise Forbidden.NAME_TAKEN(name=name)
    if len(game.players) == MAX_PLAYERS:
        raise Forbidden.TABLE_FULL(limit=MAX_PLAYERS)
    wearers = {player.colour: player.name for player in game.players.values()}
    if colour in wearers:
        raise Forbidden.COLOUR_TAKEN(player=wearers[colour])
    free = (each for each in COLOURS if each not in wearers and each not in promised_colours)
    yield PlayerSeated(name, colour or next(free))
    amount = opening_cash(game.edition, game.rules) if cash is None else cash
    yield from pay(BANK, name, amount, Reason("opening_cash"))


@decides(RemovePlayer, "lobby")
def remove_player(game: Game, name: str) -> Events:
    player = game.player(name)
    yield from pay(player.name, BANK, player.cash, Reason("opening_cash"))
    yield from pass_release_cards(player, BANK, len(player.release_cards))
    for deed in game.deeds_of(player):
        yield DeedPlaced(deed.square, None, 0, False)
    yield PlayerUnseated(player.name)


@decides(ReorderSeats, "lobby")
def reorder_seats(game: Game, command: ReorderSeats) -> Events:
    order = tuple(game.player(name).name for name in command.order)
    if sorted(order) != sorted(game.players):
        raise Invalid.INCOMPLETE_ORDER()
    yield SeatsReordered(order)
