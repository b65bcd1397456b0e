"""A deed's chain of title: its owners, prices, mortgages, buildings and rents."""

from dataclasses import dataclass

from api.i18n.voice import Voice
from api.presentation.wording.brief import briefly
from domain.bank.auctions import BidPlaced
from domain.bank.bank_mode import LandingReported
from domain.bank.cash import Paid
from domain.bank.deals.rights import ImmunityGranted, RightEnded, ShareGranted
from domain.bank.debts import DebtOpened
from domain.bank.rent import RentWaived
from domain.bank.trades import TradeAgreed
from domain.events import Event
from domain.play.timeline import Timeline
from domain.referee.catching_up import TokenStopped
from domain.referee.movement import PlayerPlaced, TokenMoved
from domain.referee.sales import PurchaseDeclined
from projections.disputes.restating import restated

# Passing visits, and the steps on the way to a sale, are no part of a title.
LEFT_OUT = (TokenMoved, TokenStopped, LandingReported, BidPlaced, PlayerPlaced, PurchaseDeclined)


@dataclass(frozen=True)
class TitleLine:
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


def _concerns(event: Event, square: int) -> bool:
    if isinstance(event, Paid | DebtOpened):
        return event.reason.square == square
    if isinstance(event, TradeAgreed):
        return square in event.new_owners
    if isinstance(event, ImmunityGranted | ShareGranted | RightEnded):
        return square in event.squares
    if isinstance(event, RentWaived) and event.cause == "own":
        return False
    return getattr(event, "square", None) == square and not isinstance(event, LEFT_OUT)


def _is_rent(event: Event) -> bool:
    if isinstance(event, Paid | DebtOpened):
        return event.reason.booked_as in ("rent", "rent_share")
    return isinstance(event, RentWaived)
