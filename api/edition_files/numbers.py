"""Whole sums as people write them: 1400, 1.400, 1,400, 1 400,00, $1,400, 1.400 € and 1.4K."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from api.edition_files.currencies import is_currency
from api.edition_files.remarks import Misread, quoted
from domain.limits import MAX_SUM
from domain.refusals import Refusal

CELL = re.compile(r"([^0-9]*?) ?([0-9](?:[0-9.,'’ ]{0,30}[0-9])?)(?:[.,]-)? ?([^0-9]*)")
GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,'’ ])[0-9]{3}(?:\1[0-9]{3})*")
DECIMALS = re.compile(r"(.+)([.,])([0-9]+)")

SHORT = re.compile(r"(.*[0-9]) ?([kKmMкКмМ])(?: ?(\W))?")
EXPONENT = re.compile(r"[0-9](?:\.([0-9]{1,12}))?([eE])\+([0-9]{2})")
THOUSAND, MILLION = 10**3, 10**6
NOTHING = {
    *("", "-", "--", "–", "—", "n/a", "N/A", "NA"),
    *("None", "none", "NONE", "null", "NULL", "NaN", "nan"),
}


class Numbers:
    """A reader for one file, whose other cells may show that 2.000 could well be just 2."""

    def __init__(self, cells: Iterable[str] = ()) -> None:
        self.currencies: set[str] = set()
        self.has_short_sums = False
        found = [each for cell in cells if (each := CELL.fullmatch(cell))]
        parts = (_split(each[2]) for each in found)
        self._marks_of_three = {mark for _, mark, decimals in parts if decimals == "000"}
        # Beside 200M, 1,400M is over a thousand of them.
        self._counts_in_millions = any(re.fullmatch("[0-9]{3} ?M", each[0]) for each in found)

    def read(self, text: str) -> int:
        text = _without_exponent(text)
        short = SHORT.fullmatch(text)
        unit = (THOUSAND if short[2] in "kKкК" else MILLION) if short else 1
        found = CELL.fullmatch(short[1] + (short[3] or "") if short else text)
        if not found:
            raise Misread.NOT_A_NUMBER(text=quoted(text))
        before, digits, after = found.groups()
        whole, _, decimals = _split(digits, unit == MILLION and not self._counts_in_millions)
        # M is the game's own sign in front of a sum.
        signs = [sign for sign in (before.removeprefix("M"), after) if sign]
        if not whole.isdigit() or not all(map(is_currency, signs)):
            raise Misread.NOT_A_NUMBER(text=quoted(text))
        value = Fraction(f"{whole}.{decimals}0") * unit
        if value % 1:
            raise Misread.NOT_WHOLE(text=quoted(text))
        thousands = re.fullmatch(r"[1-9][0-9]{0,2}([.,])000", digits)
        if thousands and thousands[1] in self._marks_of_three:
            raise Misread.AMBIGUOUS(text=text, least=whole[:-3], most=whole)
        self.currencies.update(signs)
        self.has_short_sums |= unit > 1
        return int(value)


@lru_cache(maxsize=4096)
def figure_in(cell: str) -> int | None:
    """0 for a cell that holds nothing, and None for one that holds no whole number."""
    try:
        return 0 if cell in NOTHING or cell == "-1" else Numbers().read(cell)
    except Refusal:
        return None


def factor_in(text: str) -> Fraction:
    """As in a sum, 1.000 is a thousand."""
    bare = text.strip("xX×*х ")
    is_decimal = re.fullmatch(r"[0-9]{1,9}[.,][0-9]{1,9}", bare)
    factor = Fraction(figure_in(bare) or (bare.replace(",", ".") if is_decimal else 0))
    if not 0 < factor <= MAX_SUM:
        raise Misread.BAD_MULTIPLIER(text=quoted(text))
    return factor


def factor_text(factor: Fraction) -> str:
    return f"{Decimal(factor.numerator) / factor.denominator:f}"


def _without_exponent(text: str) -> str:
    """R writes 2e+06 for exactly that, but a spreadsheet's 1.25E+06 may have been rounded."""
    found = EXPONENT.fullmatch(text)
    is_exact = found and (found[2] == "e" or int(found[3]) <= len(found[1] or ""))
    return f"{Decimal(text):f}" if is_exact and Decimal(text) == int(Decimal(text)) else text


def _split(digits: str, in_millions: bool = False) -> tuple[str, str, str]:
    """The whole part, the decimal mark and the decimals.

    Three digits are taken for thousands, except in millions, as in 1.125M.
    """
    mark = decimals = ""
    if (in_millions or not GROUPED.fullmatch(digits)) and (found := DECIMALS.fullmatch(digits)):
        digits, mark, decimals = found.groups()
    if (grouped := GROUPED.fullmatch(digits)) and grouped[1] != mark:
        digits = digits.replace(grouped[1], "")
    return digits, mark, decimals
