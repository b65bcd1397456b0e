"""Whole sums as people write them: 1400, 1.400, 1,400, 1 400,00, $1,400 and 1.400 €."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from babel.numbers import list_currencies

from api.edition_files.remarks import Misread, quoted

# A k or an M would change the sum, so only what surely names money is let through.
CURRENCY_WORDS = re.compile(
    r"(?i:eur|usd|gbp|bgn|euros?|pta?s?|pesetas|pessetes|лв|лева|евро|kr|zł|kč|lei)\.?"
    r"|(?:US|A|AU|C|CA|NZ|HK|MX|R)\$"
)
CELL = re.compile(r"([^0-9]*?) ?([0-9](?:[0-9.,'’ ]{0,30}[0-9])?)(?:[.,]-)? ?([^0-9]*)")
GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,'’ ])[0-9]{3}(?:\1[0-9]{3})*")
DECIMALS = re.compile(r"(.+)([.,])([0-9]+)")


class Numbers:
    """A reader for one file, whose other cells may show that 2.000 could well be just 2."""

    def __init__(self, cells: Iterable[str] = ()) -> None:
        self.currencies: set[str] = set()
        parts = (_split(found[2]) for cell in cells if (found := CELL.fullmatch(cell)))
        self._marks_of_three = {mark for _, mark, decimals in parts if decimals == "000"}

    def read(self, text: str) -> int:
        found = CELL.fullmatch(text)
        if not found:
            raise Misread.NOT_A_NUMBER(text=quoted(text))
        before, digits, after = found.groups()
        whole, _, decimals = _split(digits)
        # M is the game's own sign in front of a sum.
        signs = [sign for sign in (before.removeprefix("M"), after) if sign]
        if not whole.isdigit() or not all(map(is_currency, signs)):
            raise Misread.NOT_A_NUMBER(text=quoted(text))
        if decimals.strip("0"):
            raise Misread.NOT_WHOLE(text=quoted(text))
        thousands = re.fullmatch(r"[1-9][0-9]{0,2}([.,])000", digits)
        if thousands and thousands[1] in self._marks_of_three:
            raise Misread.AMBIGUOUS(text=text, least=whole[:-3], most=whole)
        self.currencies.update(signs)
        return int(whole)


def _split(digits: str) -> tuple[str, str, str]:
    """The whole part, the decimal mark and the decimals. Three digits are taken for thousands."""
    mark = decimals = ""
    if not GROUPED.fullmatch(digits) and (found := DECIMALS.fullmatch(digits)):
        digits, mark, decimals = found.groups()
    if (grouped := GROUPED.fullmatch(digits)) and grouped[1] != mark:
        digits = digits.replace(grouped[1], "")
    return digits, mark, decimals


def is_currency(sign: str) -> bool:
    if len(sign) == 1:
        return unicodedata.category(sign) == "Sc"
    return bool(CURRENCY_WORDS.fullmatch(sign)) or (sign.isupper() and sign in _currency_codes())


@cache
def _currency_codes() -> set[str]:
    return list_currencies()
