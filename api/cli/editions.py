"""`boardbank edition check` and `boardbank edition export`."""

import json
import sys
from dataclasses import replace
from pathlib import Path

import click

from api.cli.common import english, one_line_errors, read_file, show
from api.edition_files.reading import name_from, read_edition
from api.edition_files.remarks import BadEdition, Reading
from api.edition_files.writing import WRITERS, edition_data
from api.i18n.languages import LANGUAGES
from api.i18n.voice import Voice
from api.limits import EDITION_LIMIT
from api.presentation.wording.cards import card_text
from domain.editions.builtin import BUILT_IN, built_in
from domain.editions.edition import DECKS, Edition, Square

base_option = click.option(
    "--base",
    default="classic-us",
    show_default=True,
    help=f"What a sheet leaves out comes from this: {', '.join(BUILT_IN)}, or a TOML file.",
)
currency_option = click.option("--currency", metavar="SIGN", help="In place of the base's.")


@click.group()
def edition() -> None:
    """Check an edition file, or write a template for one."""


def _read(path: str, base: Edition) -> Reading:
    try:
        with one_line_errors():
            return read_edition(read_file(path, EDITION_LIMIT), base, name_from(path))
    except BadEdition as bad:
        show(f"{path} cannot be used:", err=True)
        for fault in bad.faults:
            show(f"  {fault.text(english())}", err=True)
        sys.exit(1)


def edition_at(source: str, base: Edition) -> Edition:
    return built_in(source) if source in BUILT_IN else _read(source, base).edition


def _base(source: str, currency: str | None) -> Edition:
    base = edition_at(source, built_in("classic-us"))
    return replace(base, currency=currency) if currency else base


@edition.command()
@click.argument("file")
@base_option
@currency_option
@click.option("--json", "as_json", is_flag=True, help="Print the edition as the API takes it.")
def check(file: str, base: str, currency: str | None, as_json: bool) -> None:
    """Read a TOML, CSV or xlsx file, and print what was understood. Exit 1 if it cannot be used."""
    found, warnings = _read(file, _base(base, currency))
    if as_json:
        click.echo(json.dumps(edition_data(found, usual_mortgages=False), indent=2))
    else:
        _describe(english(found), found)
    for warning in warnings:
        show(f"Warning: {warning.text(english())}", err=as_json)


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
@base_option
@currency_option
def export(
    source: str,
    output: str | None,
    kind: str | None,
    language: str,
    base: str,
    currency: str | None,
) -> None:
    """Write SOURCE, a built-in edition or a file, as a template. A sheet holds the board alone."""
    kind = kind or (Path(output).suffix[1:].lower() if output else "toml")
    if kind not in WRITERS:
        raise click.ClickException(
            "End the file's name with .toml, .csv or .xlsx, or give --format."
        )
    content = WRITERS[kind].write(edition_at(source, _base(base, currency)), language)
    if output is None:
        sys.stdout.buffer.write(content)
        return
    try:
        with open(output, "xb") as file:
            file.write(content)
    except OSError as error:
        raise click.ClickException(f"Cannot write {output}: {error.strerror}.") from error
