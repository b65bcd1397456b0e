"""Who plays, in which order, and who starts."""

import unicodedata
from collections.abc import Collection, Sequence

from domain.bank.debts import pay
from domain.bank.jail import pass_release_cards
from domain.editions.switches import DEEDS_DEALT, opening_cash
from domain.events import (
    ClockSet,
    DeedDealt,
    DeedPlaced,
    Events,
    GameStarted,
    PlayerSeated,
    PlayerUnseated,
    SeatsReordered,
    TurnPassed,
)
from domain.limits import MAX_NAME, MAX_PLAYERS, MIN_PLAYERS
from domain.money import BANK, POT, Reason
from domain.randomness import Randomness
from domain.refusals import Forbidden, Invalid
from domain.state.game import Game
from domain.state.pieces import Player
from domain.text import FILLERS, is_printable, name_key, spelling_key, visible

COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "teal", "pink")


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


def add_player(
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


def remove_player(game: Game, player: Player) -> Events:
    yield from pay(player.name, BANK, player.cash, Reason("opening_cash"))
    yield from pass_release_cards(player, BANK, len(player.release_cards))
    for deed in game.deeds_of(player):
        yield DeedPlaced(deed.square, None, 0, False)
    yield PlayerUnseated(player.name)


def reorder_seats(game: Game, names: Sequence[str]) -> Events:
    order = tuple(game.player(name).name for name in names)
    if sorted(order) != sorted(game.players):
        raise Invalid.INCOMPLETE_ORDER()
    yield SeatsReordered(order)


def may_draw_lots(game: Game) -> bool:
    """With the server's dice, the highest throw is itself a lot."""
    method = game.rules.first_player
    return method == "lot" or (method == "highest_roll" and game.dice == "server")


def start(game: Game, named: str | None, randomness: Randomness) -> Events:
    if len(game.players) < MIN_PLAYERS:
        raise Forbidden.TOO_FEW_PLAYERS(limit=MIN_PLAYERS)
    first = None
    if named is not None:
        first = game.player(named).name
    elif may_draw_lots(game):
        first = randomness.pick(list(game.players))
    elif game.mode == "full":
        raise Invalid.FIRST_PLAYER_NEEDED()
    deals = game.rules.short_game and not any(deed.owner for deed in game.deeds.values())
    if deals and len(game.deeds) < DEEDS_DEALT * len(game.players):
        raise Forbidden.TOO_FEW_TO_DEAL(count=len(game.deeds))
    yield GameStarted(first, by_server=named is None and first is not None)
    if deals:
        yield from _deal_deeds(game, randomness)
    if game.rules.time_limit_minutes:
        yield ClockSet(game.rules.time_limit_minutes)
    if first and game.mode == "full":
        yield TurnPassed(first)


def _deal_deeds(game: Game, randomness: Randomness) -> Events:
    for name in game.players:
        for _ in range(DEEDS_DEALT):
            unowned = [square for square, deed in game.deeds.items() if deed.owner is None]
            yield DeedDealt(name, randomness.pick(unowned))
