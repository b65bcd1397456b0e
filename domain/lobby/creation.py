"""A new game, from the start or from a position that is already on the table."""

from dataclasses import dataclass, field
from typing import Annotated

from domain.bank.auctions import AuctionsCalled
from domain.bank.cash import pay
from domain.bank.deeds import DeedPlaced
from domain.bank.jail import ReleaseCardMoved
from domain.commands import BankerCommand, declare_command
from domain.editions.edition import DECKS, Edition
from domain.editions.switches import RULE_SETS, DiceSource, Mode, Rules, opening_cash
from domain.events import Event, Events, declare_event, enact
from domain.fields import (
    Buildings,
    Cash,
    DeedNumber,
    JailThrows,
    PlayerName,
    ReleaseCards,
    SquareNumber,
)
from domain.limits import MAX_PLAYERS, MAX_SQUARES
from domain.lobby.handicaps import Handicap, HandicapSet
from domain.lobby.naming import name_game
from domain.lobby.seating import new_name, seat_player
from domain.money import BANK, POT, Reason
from domain.referee.movement import PlayerPlaced, need_sound_place
from domain.refusals import Invalid
from domain.shapes import Length, Mark, OneOf, Opaque
from domain.state.game import Game
from domain.state.soundness import need_sound_deeds
from domain.text import name_key


@declare_command("create")
class Create(BankerCommand):
    """Marks action 1. What was asked for is all in that action's events."""


@declare_event("game_created")
class GameCreated(Event):
    edition: Annotated[Edition, Opaque()]
    rule_set: Annotated[str, OneOf(tuple(RULE_SETS))]
    rules: Rules
    mode: Mode
    dice: DiceSource

    def apply(self, game: Game) -> None:
        """`Game.empty` has made the game from it."""


@dataclass(frozen=True, slots=True)
class PlayerSetup:
    name: PlayerName
    cash: Cash | None = None
    position: SquareNumber | None = None
    in_jail: bool = False
    jail_throws: JailThrows = 0
    release_cards: ReleaseCards = 0
    passed_go: bool = False


@dataclass(frozen=True, slots=True)
class DeedSetup:
    square: DeedNumber
    owner: Annotated[PlayerName | None, Mark.NULL_ALLOWED] = None
    buildings: Buildings = 0
    mortgaged: bool = False


@dataclass(frozen=True, slots=True)
class Setup:
    players: Annotated[tuple[PlayerSetup, ...], Length(0, MAX_PLAYERS)] = ()
    deeds: Annotated[tuple[DeedSetup, ...], Length(0, MAX_SQUARES)] = ()
    pot: Cash | None = None
    closing_auction_held: bool = False


@dataclass(frozen=True, slots=True)
class NewGame:
    created: GameCreated
    players: tuple[str, ...] = ()
    colours: dict[str, str] = field(default_factory=dict)
    setup: Setup = Setup()
    name: str | None = None
    handicaps: tuple[Handicap, ...] = ()


def create(new: NewGame) -> tuple[Event, ...]:
    game = Game.empty(new.created)
    game.version = 1
    return enact(game, _create(game, new))


def laid_out(new: NewGame) -> Game:
    game = Game.empty(new.created)
    enact(game, _create(game, new))
    return game


def is_taken_over(game: Game) -> bool:
    """Whether a game in its lobby was already under way on paper."""
    moved = any(p.position or p.cash != game.opening_cash_of(p) for p in game.players.values())
    return moved or any(deed.owner for deed in game.deeds.values())


def _create(game: Game, new: NewGame) -> Events:
    if game.rules.free_parking_seed and not game.rules.free_parking_pot:
        raise Invalid.SEED_WITHOUT_POT()
    yield new.created
    if new.name is not None:
        yield from name_game(game, new.name)
    yield from _seat_players(game, new)
    for player in new.setup.players:
        yield from _place_player(game, player)
    yield from _deal_release_cards(game, new.setup.players)
    yield from _place_deeds(game, new.setup.deeds)
    yield from _fill_pot(game, new.setup.pot)
    if new.setup.closing_auction_held:
        yield AuctionsCalled((), "closing")


def _seat_players(game: Game, new: NewGame) -> Events:
    described = [player.name for player in new.setup.players]
    names = [new_name(name) for name in new.players or described]
    if len(names) > MAX_PLAYERS:
        raise Invalid.TOO_MANY_PLAYERS(limit=MAX_PLAYERS)
    _need_distinct(names)
    _need_distinct(described)
    _need_distinct([each.name for each in new.handicaps])
    keys = [name_key(name) for name in names]
    for name in (*new.colours, *(each.name for each in new.handicaps)):
        if name_key(name) not in keys:
            raise Invalid.UNKNOWN_PLAYER(name=name)
    cash = {name_key(player.name): player.cash for player in new.setup.players}
    colours = {name_key(name): colour for name, colour in new.colours.items()}
    handicaps = {name_key(each.name): each for each in new.handicaps}
    for name, key in zip(names, keys, strict=True):
        own, opening = handicaps.get(key, Handicap(name)), cash.get(key)
        if opening is None:
            opening = opening_cash(game.edition, game.rules, own.starting_cash)
        yield from seat_player(game, name, colours.get(key), opening, colours.values())
        if own != Handicap(own.name):
            yield HandicapSet(name, own.starting_cash, own.salary)


def _need_distinct(names: list[str]) -> None:
    seen = set()
    for name in names:
        if name_key(name) in seen:
            raise Invalid.REPEATED_NAME(name=name)
        seen.add(name_key(name))


def _place_player(game: Game, setup: PlayerSetup) -> Events:
    name = game.player(setup.name).name
    square = setup.position
    if square is None:
        square = game.edition.jail if setup.in_jail else 0
    place = PlayerPlaced(name, square, setup.in_jail, setup.jail_throws, setup.passed_go or None)
    need_sound_place(game, place)
    if square or setup.in_jail or setup.passed_go:
        yield place


def _deal_release_cards(game: Game, players: tuple[PlayerSetup, ...]) -> Events:
    cards = [
        (deck, card.id)
        for deck in DECKS
        for card in game.edition.deck(deck).cards
        if card.effect.kind == "release"
        for _ in range(card.copies)
    ]
    if sum(player.release_cards for player in players) > len(cards):
        raise Invalid.TOO_MANY_RELEASE_CARDS(count=len(cards))
    for player in players:
        for _ in range(player.release_cards):
            yield ReleaseCardMoved(BANK, game.player(player.name).name, *cards.pop(0))


def _place_deeds(game: Game, deeds: tuple[DeedSetup, ...]) -> Events:
    placed = set()
    for setup in deeds:
        square = game.deed(setup.square).square
        if square in placed:
            raise Invalid.REPEATED_SQUARE(square=square)
        placed.add(square)
        owner = None if setup.owner is None else game.player(setup.owner).name
        yield DeedPlaced(square, owner, setup.buildings, setup.mortgaged)
    need_sound_deeds(game)


def _fill_pot(game: Game, amount: int | None) -> Events:
    if amount and not game.rules.free_parking_pot:
        raise Invalid.POT_WITHOUT_RULE()
    opening = game.rules.free_parking_seed if amount is None else amount
    yield from pay(BANK, POT, opening, Reason("pot_seed"))
