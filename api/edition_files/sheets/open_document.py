"""The cells of an ods file, which is what LibreOffice saves by default."""

from collections.abc import Iterator
from itertools import chain, islice, repeat
from typing import IO
from xml.etree.ElementTree import Element
from zipfile import ZipFile

OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
CONTENT = "content.xml"


def is_open_document(archive: IO[bytes]) -> bool:
    return CONTENT in ZipFile(archive).namelist()


def sheets_of_document(
    archive: IO[bytes], most_rows: int, most_columns: int
) -> Iterator[tuple[str, Iterator[list[object]]]]:
    """Each visible sheet's title and rows. A run of like rows or cells is stored only once."""
    from defusedxml.ElementTree import fromstring

    document = fromstring(ZipFile(archive).read(CONTENT))
    hidden = {
        style.get(f"{STYLE}name")
        for style in document.iter(f"{STYLE}style")
        if style.find(f"*[@{TABLE}display='false']") is not None
    }
    for table in document.iterfind(f"*/{OFFICE}spreadsheet/{TABLE}table"):
        if table.get(f"{TABLE}style-name") not in hidden:
            runs = (
                repeat(_cells(row, most_columns), _times(row, "rows"))
                for row in table.iter(f"{TABLE}table-row")
            )
            yield table.get(f"{TABLE}name", ""), islice(chain.from_iterable(runs), most_rows)


def _times(element: Element, what: str) -> int:
    return int(element.get(f"{TABLE}number-{what}-repeated", 1))


def _cells(row: Element, most: int) -> list[object]:
    runs = (repeat(_value(cell), _times(cell, "columns")) for cell in row)
    return list(islice(chain.from_iterable(runs), most))


def _value(cell: Element) -> object:
    if cell.get(f"{OFFICE}value-type") in ("float", "currency", "percentage"):
        return float(cell.attrib[f"{OFFICE}value"])
    return " ".join("".join(line.itertext()) for line in cell.iterfind(f"{TEXT}p"))
