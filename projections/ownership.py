"""Who holds each deed and what stands on it, folded from the events alone."""

from collections import defaultdict
from dataclasses import dataclass, field

from domain import events as e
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

    def post(self, event: e.Event) -> None:
        match event:
            case e.DeedBought() | e.DeedDealt():
                self.titles[event.square].owner = event.player
            case e.DeedTransferred():
                self.titles[event.square].owner = event.receiver
                self.titles[event.square].mortgaged &= event.receiver != BANK
            case e.DeedPlaced():
                title = Title(
                    event.owner or BANK, min(event.buildings, self.hotel_level), event.mortgaged
                )
                self.titles[event.square] = title
            case e.Built():
                self.titles[event.square].buildings += 1
            case e.BuildingsSold():
                self.titles[event.square].buildings -= event.sold
            case e.DeedMortgaged():
                self.titles[event.square].mortgaged = True
            case e.MortgageLifted():
                self.titles[event.square].mortgaged = False
