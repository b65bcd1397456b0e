"""Text out of a file's bytes, however a spreadsheet or an editor saved it."""

import codecs
import re

from api.edition_files.remarks import BadEdition, Misread, Noted, Remark, of_the_file

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decoded(content: bytes) -> tuple[str, list[Remark]]:
    encoding = _encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeError as error:
        raise BadEdition(of_the_file(Misread.NOT_AN_EDITION())) from error
    # DOS marked the end of a file, and some programs still do.
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if "\x00" in text:
        raise BadEdition(of_the_file(Misread.NOT_AN_EDITION()))
    guessed = encoding.startswith("Windows")
    return text, [of_the_file(Noted.ENCODING_GUESSED(name=encoding))] if guessed else []


def _encoding(content: bytes) -> str:
    for mark, encoding in MARKS:
        if content.startswith(mark):
            return encoding
    if 8 * content.count(0) > len(content):
        return "utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"
    try:
        content.decode()
    except UnicodeError:
        return "Windows-1251" if _is_cyrillic(content) else "Windows-1252"
    return "utf-8"


def _is_cyrillic(content: bytes) -> bool:
    """Cyrillic words are all high bytes, while an accented letter stands among plain ones.

    On a few dozen short names, a general detector mistakes these two for their neighbours.
    """
    words = re.findall(rb"[A-Za-z\xc0-\xff]{2,}", content)
    wholly_high = sum(min(word) >= 0xC0 for word in words)
    return wholly_high > sum(min(word) < 0xC0 <= max(word) for word in words)
