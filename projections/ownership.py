"""Who holds each deed and what stands on it, folded from the events alone."""

from collections import defaultdict
from dataclasses import dataclass, field

from domain.bank.buildings import BuildingsSold, Built
from domain.bank.deeds import DeedBought, DeedPlaced, DeedTransferred
from domain.bank.mortgages import DeedMortgaged, MortgageLifted
from domain.events import Event
from domain.lobby.starting import DeedDealt
from domain.money import BANK


@dataclass
class Title:
    owner: str = BANK
    buildings: int = 0
    mortgaged: bool = False


@dataclass
class Ownership:
    """Buildings are counted up and down, and not copied from what the events say is left.

    So a title's `buildings` is how many were bought, and `hotel_level` of them are a hotel.
    """

    hotel_level: int
    titles: dict[int, Title] = field(default_factory=lambda: defaultdict(Title))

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
