"""Every sentence that people read. `make translations` brings the .po files up to date."""

import string
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

import api.serving.flask_app  # noqa: F401 - it brings in every kind of refusal
from api.i18n.languages import LANGUAGES
from domain.refusals import RefusalKind

ROOT = Path(__file__).parents[2]
MARKERS = {"say": None, "phrase": None}
EXTRACTORS = [("**.py", "python"), ("**.html", "jinja2")]
TRANSLATED = [code for code in LANGUAGES if code != "en"]


def sentences() -> Iterator[tuple[str, str]]:
    """Each sentence, with the file that it is in."""
    for package in ("api", "domain"):
        found = extract_from_dir(ROOT / package, EXTRACTORS, {"**.html": {"silent": "no"}}, MARKERS)
        for file, _, text, *_ in found:
            yield str(text), f"{package}/{file}"
    for kind in RefusalKind.__subclasses__():
        for ground in kind:
            yield ground.value, kind.__module__.replace(".", "/") + ".py"


def blanks(sentence: str) -> set[str]:
    return {name for _, name, _, _ in string.Formatter().parse(sentence) if name is not None}


def po_file(code: str) -> Path:
    return ROOT / "api" / "i18n" / "translations" / f"{code}.po"


def translations(code: str) -> dict[str, str]:
    with po_file(code).open("rb") as file:
        return {str(message.id): str(message.string) for message in read_po(file) if message.id}


def update(code: str, known: dict[str, str]) -> None:
    heading = f"# {LANGUAGES[code]}. Machine-made, and not checked by native speakers."
    catalogue = Catalog(code, header_comment=heading, project="Boardbank", fuzzy=False)
    for text, file in sentences():
        catalogue.add(text, known.get(text, ""), [(file, 0)]).flags.clear()
    with po_file(code).open("wb") as out:
        out.write(
            f'{heading}\nmsgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'.encode()
        )
        write_po(out, catalogue, width=100, omit_header=True, sort_by_file=True)


if __name__ == "__main__":
    for each in TRANSLATED:
        update(each, translations(each))
