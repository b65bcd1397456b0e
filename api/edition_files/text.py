"""Text out of a file's bytes, however a spreadsheet or an editor saved it."""

from api.edition_files.remarks import BadEdition, Misread, Noted, Remark, of_the_file
from ledger.transfer.text_files import encoding_of

UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
CODE_PAGES = {"cp1252": "Windows-1252", "cp1251": "Windows-1251"}


def decoded(content: bytes) -> tuple[str, list[Remark]]:
    encoding = encoding_of(content, [*UNICODE, *CODE_PAGES])
    if encoding is None and b"\0" not in content:
        raise BadEdition(of_the_file(Misread.UNKNOWN_ENCODING()))
    if encoding is None or "\x00" in (text := content.decode(encoding)):
        raise BadEdition(of_the_file(Misread.NOT_AN_EDITION()))
    guessed = CODE_PAGES.get(encoding)
    notes = [of_the_file(Noted.ENCODING_GUESSED(name=guessed))] if guessed else []
    # DOS marked the end of a file, and some programs still do.
    return text.lstrip("\ufeff").rstrip("\x1a"), notes
