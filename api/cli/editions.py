"""`boardbank edition check` and `boardbank edition export`."""

import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from api.cli.common import english, one_line_errors, read_file, show
from api.edition_files.choices import IGNORE
from api.edition_files.reading import USUAL_BASE, name_from, read_edition, typed_choices
from api.edition_files.remarks import BadEdition, Misread, Reading
from api.edition_files.sheets.columns import FIELDS
from api.edition_files.writing import WRITERS, edition_data
from api.i18n.languages import LANGUAGES
from api.i18n.voice import Voice
from api.limits import EDITION_LIMIT
from api.presentation.wording.cards import card_text
from domain.editions.builtin import BUILT_IN, built_in
from domain.editions.edition import DECKS, Edition, Square

OF_COLUMNS = (Misread.HEADINGS_UNKNOWN, Misread.NO_HEADINGS, Misread.COLUMN_MISSING)
SHEET_OPTIONS = (
    click.option(
        "--base",
        help=f"What a sheet leaves out comes from this: {', '.join(BUILT_IN)}, or a TOML file. "
        f"By default {USUAL_BASE}, or superpoly for a sheet with its prices.",
    ),
    click.option("--currency", metavar="SIGN", default="", help="In place of the base's."),
    click.option(
        "--column",
        "columns",
        metavar="HEADING=FIELD",
        multiple=True,
        help="What a column holds. A letter or a number can stand for its heading. "
        f"The fields: {', '.join(FIELDS)}, {IGNORE}.",
    ),
    click.option(
        "--kind",
        "kinds",
        metavar="TEXT=KIND",
        multiple=True,
        help="The kind that a cell's text stands for, or that of the square with that name.",
    ),
    click.option("--accept-guesses", is_flag=True, help="Confirm the columns and kinds guessed."),
    click.option(
        "--scale",
        metavar="FACTOR",
        default="1",
        help="Multiply the base's cash, salary, fine, taxes and cards.",
    ),
)


def sheet_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(SHEET_OPTIONS):
        command = option(command)
    return command


@click.group()
def edition() -> None:
    """Check an edition file, or write a template for one."""


def _read(
    path: str,
    base: str | None = None,
    currency: str = "",
    columns: Sequence[str] = (),
    kinds: Sequence[str] = (),
    accept_guesses: bool = False,
    scale: str = "1",
) -> Reading:
    try:
        with one_line_errors():
            choices = typed_choices(
                columns, kinds, scale, accept_guesses=accept_guesses, has_base=bool(base)
            )
            content, rest = read_file(path, EDITION_LIMIT), edition_at(base or USUAL_BASE)
            choices = replace(choices, currency=currency)
            return read_edition(content, rest, name_from(path), choices=choices)
    except BadEdition as bad:
        show(f"{path} cannot be used:", err=True)
        for fault in bad.faults:
            show(f"  {fault.text(english())}", err=True)
        if any(fault.guess for fault in bad.faults):
            show("Confirm all of that with --accept-guesses.", err=True)
        if any(fault.guess or fault.said.kind in OF_COLUMNS for fault in bad.faults):
            show("--column HEADING=FIELD and --kind TEXT=KIND say what something is.", err=True)
        sys.exit(1)


def edition_at(source: str, **of_a_sheet: Any) -> Edition:
    return built_in(source) if source in BUILT_IN else _read(source, **of_a_sheet).edition


@edition.command()
@click.argument("file")
@sheet_options
@click.option("--json", "as_json", is_flag=True, help="Print the edition as the API takes it.")
def check(file: str, as_json: bool, **of_a_sheet: Any) -> None:
    """Read a sheet or a TOML file, and print what was understood. Exit 1 if it cannot be used."""
    reading = _read(file, **of_a_sheet)
    if as_json:
        click.echo(json.dumps(edition_data(reading.edition, usual_mortgages=False), indent=2))
    else:
        _describe(english(reading.edition), reading.edition)
    _warn(reading, err=as_json)


def _warn(reading: Reading, *, err: bool) -> None:
    for warning in reading.warnings:
        offer = f" Add --scale {warning.guess} for that." if warning.guess else ""
        show(f"Warning: {warning.text(english())}{offer}", err=err)


def _describe(voice: Voice, found: Edition) -> None:
    show(f"{found.name}: {len(found.squares)} squares, under the {found.rules} rules.")
    cash, salary, fine = map(voice.money, (found.starting_cash, found.salary, found.jail_fine))
    show(f"Start with {cash}, salary {salary}, jail fine {fine}.")
    show(voice.say("The bank has {houses} and {hotels}.", houses=found.houses, hotels=found.hotels))
    show("")
    width = max(len(square.name) for square in found.squares)
    for square in found.squares:
        line = f"{square.square:>3}  {square.name:<{width}}  {square.kind:<12}  {_figures(square)}"
        show(line.rstrip())
    for deck in map(found.deck, DECKS):
        show(f"\n{deck.name}:")
        for card in deck.cards:
            show(f"  {card.copies} × {card_text(voice, card.id, card.effect)}")


def _figures(square: Square) -> str:
    if not square.price:
        return str(square.amount or "")
    parts = [square.group, f"price {square.price}", f"mortgage {square.mortgage}"]
    parts += [f"house {square.house_cost}"] if square.house_cost else []
    rates = "/".join(map(str, square.rates))
    parts += [f"throw × {rates}" if square.kind == "utility" else f"rent {rates}"]
    return ", ".join(filter(None, parts))


@edition.command()
@click.argument("source", default="classic-us")
@click.option("--output", "-o", metavar="FILE", help="Its ending chooses the format.")
@click.option("--format", "kind", type=click.Choice(list(WRITERS)), help="By default, toml.")
@click.option("--language", type=click.Choice(list(LANGUAGES)), default="en", help="Of a sheet.")
@sheet_options
def export(
    source: str, output: str | None, kind: str | None, language: str, **of_a_sheet: Any
) -> None:
    """Write SOURCE, a built-in edition or a file, as a template. A sheet holds the board alone."""
    kind = kind or (Path(output).suffix[1:].lower() if output else "toml")
    if kind not in WRITERS:
        raise click.ClickException(
            "End the file's name with .toml, .csv or .xlsx, or give --format."
        )
    reading = Reading(built_in(source)) if source in BUILT_IN else _read(source, **of_a_sheet)
    _warn(reading, err=True)
    content = WRITERS[kind].write(reading.edition, language)
    if output is None:
        sys.stdout.buffer.write(content)
        return
    try:
        with open(output, "xb") as file:
            file.write(content)
    except OSError as error:
        raise click.ClickException(f"Cannot write {output}: {error.strerror}.") from error
