"""A look at the shape of TOML or JSON before it is parsed, which can cost far more than its size.

tomllib takes the square of a dotted key's length, and a kilobyte for each table.
"""

import re

from api.edition_files.remarks import BadEdition, Misread, Place, of_the_file
from domain.refusals import Refusal

# The largest edition has under 15,000 pieces, five levels, and no word of more than 40 letters.
MAX_PIECES = 50_000
MAX_DEPTH = 10
MAX_WORD = 100

# A text that is never closed still matches, so that nothing is looked at twice.
PIECE = re.compile(
    r"""
    (?:\#[^\n]*\s*)++
    | "{3} (?:[^"\\] | \\. | "(?!""))*+ "{0,5}
    | '{3} (?:[^'] | '(?!''))*+ '{0,5}
    | " (?:[^"\\\n] | \\.)*+ "?
    | ' [^'\n]* '?
    | (?P<mark> [.,=:\[\]{}] )
    | (?P<word> [^\s.,=:\[\]{}"'\#]+ )
    """,
    re.VERBOSE | re.DOTALL,
)


def need_modest_shape(text: str) -> None:
    brackets = dots = 0
    for count, piece in enumerate(PIECE.finditer(text), 1):
        if mark := piece["mark"]:
            brackets += (mark in "[{") - (mark in "]}")
            dots = dots + 1 if mark == "." else 0
        if count > MAX_PIECES:
            raise _refused(piece, Misread.TOO_MANY_PIECES(limit=MAX_PIECES))
        if max(brackets, dots + 1) > MAX_DEPTH:
            raise _refused(piece, Misread.TOO_DEEP(limit=MAX_DEPTH))
        if len(piece["word"] or "") > MAX_WORD:
            raise _refused(piece, Misread.WORD_TOO_LONG(limit=MAX_WORD))


def _refused(piece: re.Match[str], cause: Refusal) -> BadEdition:
    line = piece.string.count("\n", 0, piece.start()) + 1
    return BadEdition(of_the_file(Place.LINE(line=line, cause=cause)))
