"""The templates' filters."""

import json
from datetime import date, datetime
from fractions import Fraction
from statistics import fmean
from typing import Any

from babel.dates import format_date, format_datetime
from babel.numbers import format_compact_decimal
from markupsafe import Markup

from api.edition_files.numbers import factor_text
from api.web.context import language_code, time_zone, voice
from domain.commands import Command
from domain.plain import plain_command
from domain.play.asking import Move
from projections.stats.fortunes import thinned

LONGEST_IN_FULL = 100_000


def action(given: Any) -> str:
    """A move, a command or plain data, as the value of a `do` button."""
    command = given.command if isinstance(given, Move) else given
    data = plain_command(command) if isinstance(command, Command) else command
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _on_this_device(stamp: str) -> datetime:
    return datetime.fromisoformat(stamp).astimezone(time_zone())


def day(stamp: str) -> str:
    return format_date(_on_this_device(stamp), locale=language_code())


def calendar_day(when: date) -> str:
    return format_date(when, locale=language_code())


def moment_text(stamp: str) -> str:
    when = _on_this_device(stamp)
    return format_datetime(when, tzinfo=when.tzinfo, locale=language_code())


def moment(stamp: str) -> Markup:
    shown = f"{moment_text(stamp)} {_on_this_device(stamp):%Z}"
    return Markup('<time datetime="{}">{}</time>').format(stamp, shown)


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def compact(value: int) -> str:
    if abs(value) < LONGEST_IN_FULL:
        return voice().language.decimal(value, 0)
    return format_compact_decimal(value, locale=language_code(), fraction_digits=2)


def factor(value: Fraction) -> str:
    places = len(factor_text(value).partition(".")[2])
    return voice().language.decimal(float(value), places)


def average(figures: dict[str, int]) -> float:
    return fmean(figures.values())


def translated(phrases: dict[str, str]) -> list[tuple[str, str]]:
    return [(key, voice().say(text)) for key, text in phrases.items()]


def unfolded(html: Markup) -> Markup:
    """On paper nobody can open a fold."""
    return Markup(str(html).replace("<details", "<details open"))


FILTERS: dict[str, Any] = {
    **{
        each.__name__: each
        for each in (
            action,
            average,
            calendar_day,
            compact,
            day,
            factor,
            moment,
            sentence,
            unfolded,
        )
    },
    "translated": translated,
    "sampled": thinned,
    "whole": round,
}
