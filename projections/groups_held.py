"""The colour groups that each player of a game made their own, and what came of them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from domain.bank.buildings import Built
from domain.bank.deeds import DeedBought, DeedPlaced, DeedTransferred
from domain.bank.insolvency import WentBankrupt
from domain.events import Event
from domain.lobby.starting import DeedDealt
from domain.play.action import Action
from domain.state.game import Game
from projections.bookings import Booking, totals
from projections.tallies import Tally

CHANGE_OWNER = (DeedBought, DeedDealt, DeedPlaced, DeedTransferred)


@dataclass
class GroupHeld:
    """`built` is what the player spent on its buildings, and `earned` the rent that they got."""

    player: str
    group: str
    colour: str | None
    built: int
    earned: int


class GroupsHeld(Tally):
    """A group that a bankrupt left was nobody's choice, so it counts only once it is built on."""

    def __init__(self) -> None:
        self._held: set[tuple[str, str]] = set()

    def before(self, game: Game, action: Action, event: Event) -> None:
        if isinstance(event, Built) and (group := game.deeds[event.square].face.group):
            self._held.add((event.player, group))

    def after(self, game: Game, action: Action) -> None:
        if any(isinstance(event, WentBankrupt) for event in action.events):
            return
        for event in action.events:
            if isinstance(event, CHANGE_OWNER):
                deed = game.deeds[event.square]
                if deed.owner and deed.face.group and game.has_whole_group(deed):
                    self._held.add((deed.owner, deed.face.group))

    def with_sums(self, game: Game, bookings: Sequence[Booking]) -> list[GroupHeld]:
        built: Counter[tuple[str, str | None]] = Counter()
        earned: Counter[tuple[str, str | None]] = Counter()
        for item, amount in totals(bookings, "cash", "in_kind").items():
            if item.square is None or item.square not in game.deeds:
                continue
            group = game.deeds[item.square].face.group
            if item.kind == "building":
                built[item.payer, group] += amount
            elif item.kind == "rent":
                earned[item.payee, group] += amount
        colours = game.edition.colours
        return [
            GroupHeld(name, group, colours.get(group), built[name, group], earned[name, group])
            for name, group in sorted(self._held)
        ]
