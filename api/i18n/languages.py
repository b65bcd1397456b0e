"""The languages that Boardbank speaks, and their ways with numbers."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from babel import Locale
from babel.lists import format_list
from babel.messages.pofile import read_po
from babel.numbers import get_decimal_symbol, get_group_symbol

from api.i18n.voice import Language

LANGUAGES = {"en": "English", "ca": "Català", "bg": "Български", "es": "Español"}


@cache
def language(code: str) -> Language:
    locale = Locale.parse(code)
    catalogue = _catalogue(code)
    sign_first = locale.currency_formats["standard"].pattern.startswith("¤")
    separator, point = get_group_symbol(locale), get_decimal_symbol(locale)

    def number(value: int) -> str:
        return f"{value:,}".replace(",", separator)

    def decimal(value: float, places: int) -> str:
        whole, _, fraction = f"{value:,.{places}f}".replace("-", "−").partition(".")
        return whole.replace(",", separator) + (point + fraction if fraction else "")

    def money(amount: int, currency: str) -> str:
        minus, digits = "−" if amount < 0 else "", number(abs(amount))
        if sign_first and len(currency) == 1:
            return f"{minus}{currency}{digits}"
        return f"{minus}{digits}\N{NO-BREAK SPACE}{currency}"

    def listing(items: Sequence[str]) -> str:
        return format_list(items, locale=locale)

    return Language(code, lambda text: catalogue.get(text, text), number, decimal, money, listing)


def _catalogue(code: str) -> dict[str, str]:
    """Read from the .po file itself, so that there is no compiled copy to fall behind."""
    if code == "en":
        return {}
    with files("api.i18n").joinpath("translations", f"{code}.po").open("rb") as file:
        return {str(m.id): str(m.string) for m in read_po(file) if m.id and m.string}
