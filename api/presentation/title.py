"""A deed's chain of title: its owners, prices, mortgages, buildings and rents."""

from typing import NamedTuple

from api.i18n.voice import Voice
from api.presentation.wording.brief import briefly
from domain import events as e
from domain.play.timeline import Timeline
from projections.restating import restated

# Passing visits, and the steps on the way to a sale, are no part of a title.
LEFT_OUT = (e.TokenMoved, e.LandingReported, e.BidPlaced, e.PlayerPlaced, e.PurchaseDeclined)


class TitleLine(NamedTuple):
    action: int
    text: str
    is_rent: bool


def chain_of_title(voice: Voice, timeline: Timeline, version: int, square: int) -> list[TitleLine]:
    lines = []
    for action in restated(timeline.story(version)):
        if events := tuple(event for event in action.events if _concerns(event, square)):
            for line in briefly(voice, action._replace(events=events)):
                lines.append(TitleLine(action.number, line.text, _is_rent(line.event)))
    return lines


def _concerns(event: e.Event, square: int) -> bool:
    if isinstance(event, e.Paid | e.DebtOpened):
        return event.reason.square == square
    if isinstance(event, e.TradeAgreed):
        return square in event.give.deeds + event.take.deeds
    if isinstance(event, e.RentWaived) and event.cause == "own":
        return False
    return getattr(event, "square", None) == square and not isinstance(event, LEFT_OUT)


def _is_rent(event: e.Event) -> bool:
    if isinstance(event, e.Paid | e.DebtOpened):
        return event.reason.booked_as == "rent"
    return isinstance(event, e.RentWaived)
