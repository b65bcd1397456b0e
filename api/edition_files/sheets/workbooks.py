"""Opening a workbook at a cost in line with its size, which openpyxl does not see to."""

import io
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from api.edition_files.remarks import BadEdition, Misread, of_the_file
from api.limits import EDITION_LIMIT
from api.refusals import TooLarge

# openpyxl reads a sheet up to twice, for its formulas and again for their values, and the
# archive has its own headers.
MAX_READ = 5 * EDITION_LIMIT
STYLES = "xl/styles.xml"
MAX_FORMATS = 40_000
# Excel allows about half as many characters.
LONGEST_FORMAT = 500


class Rationed(io.BytesIO):
    """A workbook can name one part as thousands of sheets, and each would be parsed."""

    left = MAX_READ

    def read(self, size: int | None = -1) -> bytes:
        piece = super().read(size)
        self.left -= len(piece)
        if self.left < 0:
            raise TooLarge.WORKBOOK_TOO_LARGE()
        return piece


def opened_workbook(archive: Rationed, *, with_formulas: bool = False) -> Any:
    """As `load_workbook` opens it, but for the names, links and properties that no cell needs."""
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.styles.stylesheet import apply_stylesheet

    reader = ExcelReader(archive, read_only=True, data_only=not with_formulas, keep_links=False)
    if STYLES in reader.valid_files:
        _need_modest_styles(reader.archive.read(STYLES))
    reader.read_manifest()
    reader.read_strings()
    reader.read_workbook()
    # Only its format tells a date from a sum.
    apply_stylesheet(reader.archive, reader.wb)
    reader.read_worksheets()
    return reader.wb


def _need_modest_styles(styles: bytes) -> None:
    from defusedxml.ElementTree import iterparse

    for count, (_, element) in enumerate(iterparse(io.BytesIO(styles)), 1):
        if count > MAX_FORMATS or len(element.get("formatCode", "")) > LONGEST_FORMAT:
            raise BadEdition(of_the_file(Misread.TOO_MANY_FORMATS(limit=MAX_FORMATS)))


def unpacked(content: bytes) -> Rationed:
    """The same archive with nothing compressed."""
    plain = Rationed()
    with ZipFile(io.BytesIO(content)) as packed, ZipFile(plain, "w") as copy:
        if sum(part.file_size for part in packed.infolist()) > EDITION_LIMIT:
            raise TooLarge.WORKBOOK_TOO_LARGE()
        for part in packed.infolist():
            # A part may lie about its size. zipfile stops in time only if it is asked for that
            # much, and only for the two methods that workbooks use.
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile(part.filename)
            with packed.open(part) as file:
                copy.writestr(ZipInfo(part.filename), file.read(part.file_size))
    return plain
