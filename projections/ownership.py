"""Who holds each deed and what stands on it, folded from the events alone."""

from collections import defaultdict
from dataclasses import dataclass
from typing import TypedDict

from domain.bank.buildings import BuildingsSold, Built
from domain.bank.deeds import DeedBought, DeedPlaced, DeedTransferred
from domain.bank.mortgages import DeedMortgaged, MortgageLifted
from domain.editions.switches import hotel_level
from domain.events import Event
from domain.limits import HOTEL
from domain.lobby.creation import GameCreated
from domain.lobby.starting import DeedDealt
from domain.money import BANK
from domain.play.action import Action
from projections.projection import Projection


@dataclass
class Title:
    owner: str = BANK
    buildings: int = 0
    mortgaged: bool = False


class Deed(TypedDict):
    square: int
    owner: str | None
    buildings: int
    mortgaged: bool


class Ownership(Projection):
    """Buildings are counted up and down, and not copied from what the events say is left.

    So a title's `buildings` is how many were bought, and `hotel_level` of them are a hotel.
    """

    def start(self, created: GameCreated) -> None:
        self.hotel_level = hotel_level(created.rules)
        self.titles = defaultdict(Title, {square: Title() for square in created.edition.groups})

    def apply(self, action: Action) -> None:
        for event in action.events:
            self.post(event)

    def post(self, event: Event) -> None:
        match event:
            case DeedBought() | DeedDealt():
                self.titles[event.square].owner = event.player
            case DeedTransferred():
                self.titles[event.square].owner = event.receiver
                self.titles[event.square].mortgaged &= event.receiver != BANK
            case DeedPlaced():
                title = Title(
                    event.owner or BANK, min(event.buildings, self.hotel_level), event.mortgaged
                )
                self.titles[event.square] = title
            case Built():
                self.titles[event.square].buildings += 1
            case BuildingsSold():
                self.titles[event.square].buildings -= event.sold
            case DeedMortgaged():
                self.titles[event.square].mortgaged = True
            case MortgageLifted():
                self.titles[event.square].mortgaged = False

    def deeds(self) -> list[Deed]:
        return [
            Deed(
                square=square,
                owner=None if title.owner == BANK else title.owner,
                buildings=HOTEL if title.buildings == self.hotel_level else title.buildings,
                mortgaged=title.mortgaged,
            )
            for square, title in self.titles.items()
        ]
