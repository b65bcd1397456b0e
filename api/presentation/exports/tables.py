"""The rows that the spreadsheets share."""

from collections.abc import Iterator
from datetime import datetime

from api.i18n.voice import Voice
from api.presentation.wording.deals import struck_text
from api.presentation.wording.payments import payment_text
from domain.bank.cash import Paid
from domain.play.action import Action
from domain.play.timeline import Timeline
from domain.state.game import Game
from domain.text import without_overrides
from projections.disputes.restating import restated
from projections.stats.report import Report

Row = tuple[str | int | float | datetime | None, ...]


def payments(timeline: Timeline, game: Game) -> Iterator[tuple[Action, Paid]]:
    for action in restated(timeline.story(game.version)):
        yield from ((action, event) for event in action.events if isinstance(event, Paid))


def payment_rows(voice: Voice, timeline: Timeline, game: Game) -> Iterator[Row]:
    yield ("action", "time_utc", "from", "to", "amount", "kind", "square", "note", "description")
    for action, paid in payments(timeline, game):
        reason = paid.reason
        yield (
            action.number,
            datetime.fromisoformat(action.at).replace(tzinfo=None, microsecond=0),
            paid.payer,
            paid.payee,
            paid.amount,
            reason.booked_as,
            None if reason.square is None else voice.square(reason.square),
            reason.note and without_overrides(reason.note),
            payment_text(voice, paid),
        )


def deed_rows(game: Game, report: Report) -> Iterator[Row]:
    yield (
        *("square", "name", "group", "price", "owner", "buildings", "mortgaged"),
        *("invested", "earned", "return", "paid_off_at", "landings"),
    )
    for deed, figures in zip(game.deeds.values(), report.deeds, strict=True):
        face = deed.face
        yield (
            *(deed.square, face.name, face.group or face.kind, face.price),
            *(deed.owner, deed.buildings, deed.mortgaged),
            *(figures.invested, figures.earned, figures.returned, figures.paid_off_at),
            _recorded(report.squares[deed.square].landings),
        )


def player_rows(report: Report) -> Iterator[Row]:
    has_caught_up = any(player.missed_throws for player in report.players)
    yield (
        *("name", "place", "cash", "net_worth", "income", "spending"),
        *("rent_paid", "rent_received", "throws", "luck", "score"),
        *(["missed_throws"] if has_caught_up else []),
    )
    for player in report.players:
        yield (
            *(player.name, player.place, player.cash, player.net_worth),
            *(sum(player.income.values()), sum(player.spending.values())),
            *(player.rent_paid, player.rent_received),
            _recorded(player.dice.throws if player.dice else None),
            round(player.luck.total) if player.luck else why_no_luck(report),
            player.score,
            *([player.missed_throws] if has_caught_up else []),
        )


def side_deal_rows(voice: Voice, report: Report) -> Iterator[Row]:
    yield (
        *("deal", "action", "kind", "holder", "borrower", "amount", "repay", "laps", "deeds"),
        *("landings", "percent", "brought", "free_landings", "ended_at", "description"),
    )
    for each in report.side_deals:
        yield (
            *(each.deal, each.action, each.kind, each.holder, each.borrower),
            *(each.amount, each.repay, each.laps, voice.squares(each.squares)),
            *(each.landings, each.percent, each.brought, each.free_landings, each.ended_at),
            struck_text(voice, each),
        )


def why_no_luck(report: Report) -> str:
    return "does not hold" if "luck" in report.does_not_hold else "not recorded"


def _recorded(value: int | None) -> int | str:
    return "not recorded" if value is None else value
