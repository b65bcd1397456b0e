"""The .po files. `make translations` brings them up to date."""

from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

FOLDER = Path(__file__).with_name("translations")


def read_catalogue(code: str) -> Catalog:
    with (FOLDER / f"{code}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def compiled(code: str) -> GNUTranslations:
    """In memory, so that there is no .mo file to fall behind."""
    content = BytesIO()
    write_mo(content, read_catalogue(code))
    content.seek(0)
    return GNUTranslations(content)


def update_catalogue(code: str, sentences: Catalog) -> None:
    catalogue = read_catalogue(code)
    catalogue.update(sentences, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        # Babel takes the "% o" of "10% of" for a blank.
        message.flags.discard("python-format")
    with (FOLDER / f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=100, sort_by_file=True, ignore_obsolete=True)
