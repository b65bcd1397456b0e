"""The signs and words that stand for money."""

import re
import unicodedata
from functools import cache

from babel.numbers import list_currencies

# A word such as “mil” would change the sum, so only what surely names money is let through.
CURRENCY_WORDS = re.compile(
    r"(?i:eur|usd|gbp|bgn|euros?|pta?s?|pesetas|pessetes|лв|лева|евро|kr|zł|kč|lei)\.?"
    r"|(?:US|A|AU|C|CA|NZ|HK|MX|R)\$"
)


def is_currency(sign: str) -> bool:
    if len(sign) == 1:
        return unicodedata.category(sign) == "Sc"
    return bool(CURRENCY_WORDS.fullmatch(sign)) or (sign.isupper() and sign in _currency_codes())


@cache
def _currency_codes() -> set[str]:
    return list_currencies()
