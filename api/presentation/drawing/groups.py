"""A group of deeds as its page shows it: who is close to having it, and what can be done."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from domain.bank.buildings import Build, SellBuildings
from domain.bank.mortgages import Mortgage, Unmortgage
from domain.play.asking import Move
from domain.state.pieces import Deed


@dataclass
class GroupMoves:
    """The three dictionaries go by square. `pledge` mortgages a deed, or lifts its mortgage."""

    build_round: Move | None = None
    sell_round: Move | None = None
    sell_all: Move | None = None
    build: dict[int, Move] = field(default_factory=dict)
    sell: dict[int, Move] = field(default_factory=dict)
    pledge: dict[int, Move] = field(default_factory=dict)


def sorted_into_places(group: list[Deed], moves: Iterable[Move]) -> GroupMoves:
    places, own = GroupMoves(), {deed.square for deed in group}
    for move in moves:
        match move.command:
            case Mortgage(square=square) | Unmortgage(square=square):
                places.pledge[square] = move
            case Build(squares=(square,)):
                places.build[square] = move
            case SellBuildings(squares=(square,)):
                places.sell[square] = move
            case Build(squares=squares) if squares[0] in own:
                places.build_round = move
            case SellBuildings(squares=squares) if squares[0] in own:
                if len(squares) == sum(deed.level for deed in group):
                    places.sell_all = move
                else:
                    places.sell_round = move
    return places


def needs(group: list[Deed]) -> Iterator[tuple[str, Deed]]:
    """Whoever has all of the group but one deed, with that deed. One utility is no news."""
    if group[0].face.kind != "street" and len(group) <= 2:
        return
    for name, count in Counter(deed.owner for deed in group).items():
        if name and count == len(group) - 1:
            yield name, next(deed for deed in group if deed.owner != name)
