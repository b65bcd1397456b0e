"""What a player can do with their deeds: build, sell, mortgage and lift."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from operator import itemgetter

from domain.bank.buildings import Build, SellBuildings
from domain.bank.checks import claimable_from, may_deal
from domain.bank.mortgages import Mortgage, Unmortgage, lifting
from domain.limits import HOTEL
from domain.play.asking import Move, refusal_of
from domain.state.game import Game
from domain.state.pieces import Deed, Player

Group = tuple[int, ...]


def deed_moves(game: Game, player: Player) -> list[Move]:
    """In the order of the board."""
    groups = {game.edition.groups[deed.square] for deed in game.deeds_of(player)}
    found = (each for group in groups for each in group_moves(game, player, group))
    return [move for _, move in sorted(found, key=itemgetter(0))]


def group_moves(game: Game, player: Player, group: Group) -> list[tuple[int, Move]]:
    """Building, selling, mortgaging and lifting, for a player who had the cash for them all.

    One who may be asked for rent is judged by the cash that they really have. Each move follows
    the square under which it is listed.
    """
    own = (game.deeds[square] for square in group if game.deeds[square].owner == player.name)
    candidates = [(d.square, move) for d in own for move in _deed_candidates(game, player, d)]
    dearest = max((move.cost for _, move in candidates), default=0)
    if player.cash < dearest and not claimable_from(game, player):
        game = replace(game, players=game.players | {player.name: replace(player, cash=dearest)})
    return [each for each in candidates if refusal_of(game, each[1].command) is None]


def group_situations(game: Game) -> Iterator[tuple[Player, Group, object | None]]:
    """For each group and each owner in it, all that `group_moves` depends on within one game.

    While that is equal, so are the moves. It is None if they depend on the rest of the board.
    """
    # No one move takes more than a group's worth, so any larger supply is as good as another.
    streets = game.edition.largest_group
    supply = min(game.houses_left, (HOTEL - 1) * streets), min(game.hotels_left, streets)
    printed, states = game.edition.squares, defaultdict(list)
    for square, deed in game.deeds.items():
        if deed.owner is not None:
            amended = None if deed.face is printed[square] else deed.face
            state = square, deed.buildings, deed.mortgaged, deed.interest_paid, amended
            states[deed.owner, game.edition.groups[square]].append(state)
    standings = {name: _standing(game, player) for name, player in game.players.items()}
    for (name, group), own in states.items():
        standing, can_build = standings[name], len(own) == len(group)
        yield game.players[name], group, standing and (standing, can_build and supply, *own)


def _standing(game: Game, player: Player) -> tuple[object, ...] | None:
    if game.claims and claimable_from(game, player):
        return None
    return (
        player.name,
        game.status,
        game.mode,
        game.rules.uneven_building,
        game.rules.unlimited_buildings,
        may_deal(game, player),
        game.oldest_debt(player) is None,
        not game.rules.build_on_own_turn or player.name in (game.turn, game.last_thrower),
    )


def _deed_candidates(game: Game, player: Player, deed: Deed) -> Iterator[Move]:
    if deed.mortgaged:
        yield Move(Unmortgage(player.name, deed.square), cost=lifting(deed).total)
    elif not deed.buildings:
        yield Move(Mortgage(player.name, deed.square), proceeds=deed.face.mortgage)
    first_of_group = game.edition.groups[deed.square][0] == deed.square
    if first_of_group and deed.face.takes_buildings and game.has_whole_group(deed):
        yield from _building_moves(player, game.group(deed))


def _building_moves(player: Player, group: list[Deed]) -> Iterator[Move]:
    """One building, a round of them, and selling them all, which no shortage can stop."""
    unfinished = sorted((d for d in group if d.level < d.hotel_level), key=lambda d: d.level)
    built = [deed for deed in group if deed.buildings]
    everything = [deed for deed in group for _ in range(deed.level)]
    for streets in _distinct([*([deed] for deed in unfinished), unfinished]):
        cost = sum(deed.face.house_cost for deed in streets)
        yield Move(Build(player.name, tuple(deed.square for deed in streets)), cost=cost)
    for streets in _distinct([*([deed] for deed in built), built, everything]):
        refund = sum(deed.building_refund for deed in streets)
        squares = tuple(deed.square for deed in streets)
        yield Move(SellBuildings(player.name, squares), proceeds=refund)


def _distinct(lots: list[list[Deed]]) -> Iterator[list[Deed]]:
    return iter({tuple(deed.square for deed in lot): lot for lot in lots if lot}.values())
