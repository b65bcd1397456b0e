"""The files of `sheets/`. Their names and sums are made up, and their shapes are real."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest

from api.edition_files.vocabulary import RENTS
from domain.editions.scaling import scaled
from tests.support.server import boardbank
from tests.support.sheets import (
    CLASSIC,
    SHEETS,
    changed,
    faults,
    read,
    rows_of,
    said,
    saved,
    warnings,
    workbook,
)


def sheet(name):
    return (SHEETS / name).read_bytes()


REFERENCE = read(sheet("reference.csv")).edition


def test_the_reference():
    assert [square.kind for square in REFERENCE.squares[:5]] == [
        *("go", "street", "chest", "street", "tax")
    ]
    assert REFERENCE.squares[8].rents == (19, 95, 280, 720, 900, 1080)
    assert (REFERENCE.squares[5].rents, REFERENCE.squares[10].multipliers) == ((25, 50), (4,))
    assert (REFERENCE.chance.name, REFERENCE.chest.name) == ("Luck", "Town Box")


@pytest.mark.parametrize(
    "name",
    [
        *("space-means-kind.csv", "near-headings.csv", "french.csv", "set-is-a-rent.csv"),
        *("libreoffice.xlsx", "libreoffice.ods"),
    ],
)
def test_the_reference_in_another_shape(name):
    assert read(sheet(name)).edition == REFERENCE


def test_headings_that_are_not_understood_are_listed_until_they_are_explained():
    content = sheet("unknown-header.csv")
    assert "understood: “Feld”, “Typ”, “Farbe”, “Preis”, “Hauspreis”, “Miete”, “mit" in said(
        content
    )
    headings = content.decode().splitlines()[0].split(";")
    columns = dict(zip(headings[4:], ("price", "house_cost", *RENTS), strict=True))
    assert read(content, columns=columns).edition == REFERENCE
    assert "Preis" in said(content, columns={"Miete": "rent"})


def test_the_command_takes_columns_by_letter_or_number_and_says_how(tmp_path):
    path = SHEETS / "no-header.csv"
    refused = boardbank("edition", "check", path)
    assert (refused.returncode, "--column HEADING=FIELD" in refused.stderr) == (1, True)
    fields = zip(("E", "f", 7, 8, 9, 10, 11, 12), ("price", "house_cost", *RENTS), strict=True)
    flags = [f"--column={column}={field}" for column, field in fields]
    found = json.loads(boardbank("edition", "check", path, "--json", *flags).stdout)
    assert read(json.dumps(found).encode()).edition.squares == REFERENCE.squares


def test_deeds_alone():
    content = sheet("deeds-only.csv")
    found = read(content).edition.squares
    assert [n for n in range(40) if found[n] != CLASSIC.squares[n]] == [1, 3, 37, 39]
    assert (found[39].name, found[39].price, found[39].house_cost) == ("Zinnia Park", 420, 200)
    assert warnings(content) == [
        "The sheet fills these squares of Classic (US): 1, 3, 37, 39. "
        "All the other squares come from there.",
        "The sheet has no column for “house_cost”, so that comes from Classic (US).",
    ]


@pytest.mark.parametrize(("name", "is_short"), [("k-and-m.csv", True), ("millions.csv", False)])
def test_another_scale_is_offered_for_the_rest(name, is_short):
    reading = read(sheet(name))
    assert (reading.edition.salary, reading.scale_offered) == (200, 10_000)
    assert "can be scaled to match" in warnings(sheet(name))[0]
    found = read(sheet(name), scale=reading.scale_offered).edition
    assert found == replace(scaled(REFERENCE, Fraction(10_000)), short_sums=is_short)


def test_a_bases_sums_under_prices_in_millions_get_a_warning_and_can_be_scaled():
    content = sheet("millions-base-sums.toml")
    fields = {each.field for each in read(content).warnings}
    assert {"scale", "salary", "jail_fine", "chance", "chest"} <= fields
    reading = read(content, scale=Fraction(10_000))
    assert (reading.edition.starting_cash, reading.edition.salary) == (15_000_000, 2_000_000)
    assert {each.field.split(".")[0] for each in reading.warnings} == {"scale", "chance"}


def test_the_bases_cards_keep_their_meaning_on_another_layout():
    content = sheet("long-board-cards.csv")
    edition = read(content).edition
    targets = [edition.squares[card.effect.square].name for card in edition.chance.cards[:5]]
    assert targets == ["Start", "North Halt", "Alder Lane", "Cedar Way", "Damson Walk"]
    cards = [each.field for each in read(content).warnings]
    assert cards == [f"chance.advance-{square}" for square in (5, 11, 24, 39)]
    assert "“Move on to Reading Railroad” of Luck would land on" in warnings(content)[0]


def test_a_card_follows_its_squares_name():
    header, *rows = [row[1:] for row in rows_of()]
    edition = read(saved([header, *rows[:2], *rows[3:], rows[2]])).edition
    assert [card.effect.square for card in edition.chance.cards[:5]] == [0, 4, 10, 23, 38]


def test_streets_without_houses():
    streets = read(sheet("no-houses.csv")).edition.of_kind("street")
    assert [(each.rents, each.house_cost) for each in streets[::2]] == [
        ((rent,), 0) for rent in (1, 2, 3, 4)
    ]
    assert "cannot be built on" in " ".join(warnings(sheet("no-houses.csv")))


def test_a_street_whose_figures_for_houses_were_forgotten_is_a_fault():
    rows = changed(*((6, column, "") for column in (5, 7, 8, 9, 10, 11)))
    assert "take houses, so this one must too" in faults(saved(rows))["F8"]


@pytest.mark.parametrize("name", ["tiles.json", "list.json"])
def test_json_of_another_shape(name):
    assert "This is JSON, but of another shape" in said(sheet(name))
    assert "template" in said(sheet(name))


def test_an_encoding_that_is_not_ours():
    assert "save it as UTF-8" in warnings(sheet("mac-roman.csv"))[0]
    assert "Save it as UTF-8" in said(saved(rows_of()) + b"\x98\x81\x8d")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "holds nothing"),
        (b"\xef\xbb\xbf\r\n", "holds nothing"),
        (b"# Our box\n", "holds nothing"),
        (saved(rows_of()[:1]), "no squares below"),
        (workbook(rows_of()[:1]), "no squares below"),
        (b"Dear Ann,\nhere is the board.\n", "No board was found"),
        (b'name = "Ours"\n', "squares: This cannot be left out"),
        ("base = “classic-us”\n".encode(), "Line 1: This has curly quotes"),
        (b'base = "classic-us"\nsalary = 1,400\n', "Line 2: Write a number in digits"),
        ('base = "classic-us"\nsalary = 1\xa0400\n'.encode(), "Line 2: Write a number in digits"),
    ],
    ids=range(10),
)
def test_a_refusal_names_its_true_cause(content, message):
    assert message in said(content)


def test_toml_with_quoted_numbers_and_no_break_spaces():
    text = 'base\xa0=\xa0"classic-us"\n\xa0name = "19\xa084"\nsalary = "1.400"\nhouses = "30"\xa0\n'
    edition = read(text.encode()).edition
    assert (edition.name, edition.salary, edition.houses) == ("19\xa084", 1400, 30)


def test_a_formula_without_its_value_is_never_taken_for_a_blank():
    rows = [[*row, "mortgage" if at == 0 else ""] for at, row in enumerate(rows_of())]
    found = faults(workbook(changed((1, 12, "=E3/3"), (5, 8, "=H7*2"), rows=rows)))
    assert list(found) == ["M3", "I7"]
    assert "formula has no stored value" in found["M3"]
