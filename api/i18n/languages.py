"""The languages that Boardbank speaks, and their ways with numbers."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from gettext import NullTranslations

from babel import Locale
from babel.lists import format_list
from babel.numbers import get_decimal_symbol, get_group_symbol

from api.i18n.voice import Language

LANGUAGES = {"en": "English", "ca": "Català", "bg": "Български", "es": "Español"}
TRANSLATED = [code for code in LANGUAGES if code != "en"]


@cache
def language(code: str) -> Language:
    locale = Locale.parse(code)
    translations = _translations(code)
    sign_first = locale.currency_formats["standard"].pattern.startswith("¤")
    separator, point = get_group_symbol(locale), get_decimal_symbol(locale)

    def number(value: int) -> str:
        return f"{value:,}".replace(",", separator)

    def decimal(value: float, places: int) -> str:
        whole, _, fraction = f"{value:,.{places}f}".replace("-", "−").partition(".")
        return whole.replace(",", separator) + (point + fraction if fraction else "")

    def short(value: int) -> str:
        """Never rounded: what has no short form is written in full."""
        if value >= 10**6 and value % 10**4 == 0:
            return decimal(value / 10**6, 2).rstrip("0").rstrip(point) + "M"
        return f"{number(value // 1000)}K" if value and value % 1000 == 0 else number(value)

    def money(amount: int, currency: str, written: Callable[[int], str] = number) -> str:
        minus, digits = "−" if amount < 0 else "", written(abs(amount))
        if sign_first and len(currency) == 1:
            return f"{minus}{currency}{digits}"
        return f"{minus}{digits}\N{NO-BREAK SPACE}{currency}"

    def listing(items: Sequence[str]) -> str:
        return format_list(items, locale=locale)

    def alternatives(items: Sequence[str]) -> str:
        return format_list(items, "or", locale)

    def translate(text: str) -> str:
        # To gettext, the empty text is the key of the catalogue's header.
        return text and translations.gettext(text)

    return Language(
        code,
        translate,
        translations.ngettext,
        number,
        decimal,
        money,
        partial(money, written=short),
        listing,
        alternatives,
    )


def _translations(code: str) -> NullTranslations:
    if code not in TRANSLATED:
        return NullTranslations()
    from api.i18n.catalogue import compiled

    return compiled(code)
