"""Edition files as people save them."""

import io
import json
import zipfile
from dataclasses import replace
from random import Random

import pytest

from api.edition_files.numbers import Numbers
from api.edition_files.reading import read_edition
from api.edition_files.remarks import BadEdition
from api.edition_files.vocabulary import COLUMNS, KINDS, column_headed, kind_called
from api.edition_files.whole import checked
from api.edition_files.writing import WRITERS
from api.i18n.languages import LANGUAGES
from api.schemas.editions import EditionSchema
from domain.editions.builtin import BUILT_IN, built_in
from domain.editions.faults import faults_of
from domain.refusals import Refusal
from tests.support.boards import board_of
from tests.support.server import boardbank
from tests.support.sheets import (
    CLASSIC,
    VOICE,
    changed,
    faults,
    read,
    rows_of,
    saved,
    warnings,
    workbook,
)

PRICE, RENT_1, HOTEL_RENT = 4, 7, 11
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize("code", LANGUAGES)
def test_a_built_in_edition_written_out_and_read_back_is_the_same(name, kind, code):
    edition = built_in(name)
    found, remarks, *_ = read_edition(WRITERS[kind].write(edition, code), edition)
    own = edition if kind == "toml" else replace(edition, id="own")
    assert (found, list(remarks)) == (own, [])


@pytest.mark.parametrize("kind", WRITERS)
def test_odd_names_mortgages_and_cards_come_back_too(kind):
    data = board_of(52)
    data["squares"][1] |= {"name": "=1+1 \"x\", 'y';", "mortgage": 0}
    edition = checked(EditionSchema().load(data | {"id": "own"})).edition
    assert read_edition(WRITERS[kind].write(edition, "en"), edition).edition == edition


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("lineterminator", ["\n", "\r\n", "\r"])
def test_any_separator_and_line_end(delimiter, lineterminator):
    content = saved(rows_of(), delimiter=delimiter, lineterminator=lineterminator)
    assert read(content).edition.squares == CLASSIC.squares


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *((each, "Plaça d'Aragó 広場") for each in UNICODE),
        *((each, "Old Kent Road") for each in UNICODE),
        ("utf-8", "ÀÉÎÕÜ"),
        ("utf-8", "🎩🚗🐕"),
        ("cp1252", "Münchner Straße"),
        ("cp1252", "Champs-Élysées"),
        ("cp1252", "Plaça d’Aragó, Sèrie Ñ"),
        ("cp1251", "Цар Освободител"),
    ],
)
def test_any_encoding(encoding, name):
    assert read(saved(changed((1, 1, name)), encoding)).edition.squares[1].name == name


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("written", ["€{}", "{} €", "{}\N{NO-BREAK SPACE}€", "£{}"])
def test_a_sheet_full_of_currency_signs_is_not_taken_for_another_encoding(encoding, written):
    header, *rows = rows_of()
    rows = [row[:PRICE] + [cell and written.format(cell) for cell in row[PRICE:]] for row in rows]
    content = saved([header, *rows], encoding, delimiter=";")
    assert read(content).edition.squares == CLASSIC.squares


@pytest.mark.parametrize(
    ("encoding", "name", "guess"),
    [("cp1252", "Alcalá", "Windows-1252"), ("cp1251", "Витоша", "Windows-1251")],
)
def test_only_a_code_page_is_reported_as_a_guess(encoding, name, guess):
    rows = changed((39, 1, name))
    assert warnings(saved(rows)) == []
    assert warnings(saved(rows, encoding)) == [
        f"The file was read as {guess}. If names look wrong, save it as UTF-8."
    ]


def test_a_refusal_says_that_the_code_page_was_a_guess():
    found = faults(saved(changed((39, 1, "Alcalá"), (39, PRICE, "plenty")), "cp1252"))
    assert (
        found.pop("") == "The file was read as Windows-1252. If names look wrong, save it as UTF-8."
    )
    assert "plenty" in found.popitem()[1]


def test_a_comment_that_names_an_encoding_is_not_believed():
    text = '# coding: cp1252\nbase = "classic-us"\nname = "Plaça"\n'
    assert read(text.encode()).edition.name == "Plaça"


@pytest.mark.parametrize("save", [saved, workbook])
def test_a_title_gaps_and_any_order_of_rows_and_columns(save):
    header, *rows = [["", *row[6:], "", *row[:6]] for row in rows_of()]
    Random(1).shuffle(rows)
    title = [["Our board: name, price, rent"], []]
    content = save([*title, header, [""] * 14, *rows[:9], [], *rows[9:], [], ["", "Made by Ann"]])
    assert read(content).edition.squares == CLASSIC.squares
    assert warnings(content) == ["Row 47: “Made by Ann” is no square, and was passed over."]


@pytest.mark.parametrize("code", LANGUAGES)
def test_any_case_and_spacing_in_any_language(code):
    header, *rows = rows_of(code=code)
    header = [f" {cell.upper().replace('_', '  ')} " for cell in header]
    rows = [[*row[:2], f" {row[2].title().replace('_', '-')}", *row[3:]] for row in rows]
    assert read(saved([header, *rows])).edition.squares == CLASSIC.squares


def test_no_word_has_two_meanings():
    for table, meaning in ((COLUMNS, column_headed), (KINDS, kind_called)):
        for meant, languages in table.items():
            assert {meaning(word) for words in languages for word in words.split(", ")} == {meant}


@pytest.mark.parametrize(
    ("heading", "column"),
    [
        ("Price (€)", "price"),
        ("Rent with 2 houses", "rent_2"),
        ("Rent (3 houses)", "rent_3"),
        ("1 casa", "rent_1"),
        ("Lloguer amb hotel", "rent_hotel"),
        ("Наем с 4 къщи", "rent_4"),
        ("Hotel cost", None),
        ("Precio (miles)", None),
        ("Núm. de casella", "square"),
        ("Номер на полето", "square"),
        ("Square name", "name"),
        ("Tipo de casilla", "kind"),
        ("Preu d'una casa", "house_cost"),
        ("Цена на една къща", "house_cost"),
        ("Цена в лв.", "price"),
        ("Alquiler con una casa", "rent_1"),
        ("Rent with two houses", "rent_2"),
        ("Rent with a hotel", "rent_hotel"),
        ("Valor de hipoteca", "mortgage"),
    ],
)
def test_headings_as_people_word_them(heading, column):
    assert column_headed(heading) == column


def test_rows_without_numbers_or_numbered_from_one():
    header, *rows = rows_of()
    from_one = saved([header, *([int(row[0]) + 1, *row[1:]] for row in rows)])
    for content in (saved(row[1:] for row in [header, *rows]), from_one):
        assert read(content).edition.squares == CLASSIC.squares


@pytest.mark.parametrize(
    "text",
    ["1.400", "1,400", "1 400,00", "$1,400", "1.400 €", "1,400.00", "1400.0", "1’400", "1400 лв."],
)
def test_sums_in_any_countrys_way(text):
    assert read(saved(changed((34, HOTEL_RENT, text)))).edition.squares == CLASSIC.squares


@pytest.mark.parametrize(
    "text",
    [
        "1.4",
        "1,40",
        "14,00,0",
        "1.400,5",
        "1,400.400",
        "-5",
        "(5)",
        "2B",
        "1.2345k",
        "10%",
        "1e3",
        "1.25E+06",
        "0.500",
        "4 mil",
        "60 BLN",
    ],
)
def test_a_doubtful_sum_is_never_guessed_at(text):
    with pytest.raises(Refusal):
        Numbers().read(text)


def test_a_sum_is_ambiguous_only_where_the_file_uses_three_decimals():
    rows = changed((39, HOTEL_RENT, "2.000"), (1, PRICE, "60.00"))
    assert read(saved(rows)).edition.squares == CLASSIC.squares
    assert faults(saved(changed((34, HOTEL_RENT, "1400.000"), rows=rows))) == {
        "L41": "Row 41, column L (rent_hotel): “2.000” could be 2 or 2000. "
        "Write it with no separator."
    }


def test_every_fault_is_listed_at_once_by_row_and_column():
    rows = changed(
        (1, PRICE, "sixty"),
        (3, RENT_1, ""),
        (4, 5, "400"),
        (6, 1, "x" * 41),
        (8, PRICE, "0"),
        (15, RENT_1, ""),
        (39, 0, "37"),
    )
    found = faults(saved(rows))
    assert list(found) == ["E3", "H5", "F6", "B8", "E10", "H17", "A41"]
    assert found["E3"].endswith("(price): “sixty” is not a number. Write it in digits, like 1400.")
    assert "also in row 39" in found["A41"]


def test_a_lost_row_a_lost_column_and_an_unquoted_comma_are_noticed():
    rows = rows_of()
    assert "no square 6" in faults(saved(rows[:7] + rows[8:]))["A8"]
    assert "“rent_1”" in warnings(saved(row[:7] + row[8:] for row in rows))[0]
    assert list(faults(saved(rows).replace(b",2000", b",2,000"))) == ["M41"]


def test_a_split_thousand_a_formulas_error_and_an_unheaded_order_are_noticed():
    assert list(faults(saved(changed((38, PRICE, "1"), (38, 5, "000"), (1, 1, "#REF!"))))) == [
        "B3",
        "F40",
    ]
    header, go, *rows = rows_of()
    assert list(faults(saved([["Wo", *header[1:]], go, *reversed(rows)]))) == ["", "A"]


def test_a_first_rent_of_nothing_and_a_tiny_tax_get_warnings():
    found = read(saved(changed((5, 6, "0"), (38, PRICE, "1")))).warnings
    assert [each.field for each in found] == ["E40", "G7"]


def test_a_workbooks_fraction_is_not_taken_for_thousands():
    assert "not a whole number" in faults(workbook(changed((34, HOTEL_RENT, 1.125))))["L36"]


def test_what_is_merely_odd_is_read_with_a_warning():
    content = saved(changed((1, RENT_1, "1"), (6, 3, "Light Blue"), (11, PRICE, "140 €")))
    assert read(content).edition.squares[6].group == "light-blue"
    assert warnings(content) == [
        "Sums are marked “€”, but the edition's currency is “$”.",
        "Row 3, column H (rent_1): The rent falls here, from 2 to 1.",
    ]


def test_a_card_that_leads_off_a_short_board_is_reported():
    content = saved(rows_of()[:25])
    illinois, boardwalk = warnings(content)[:2]
    assert illinois.startswith("The card “Move on to Illinois Avenue” of Chance leads to a square")
    assert "“Move on to Boardwalk”" in boardwalk
    toml = WRITERS["toml"].write(replace(CLASSIC, squares=CLASSIC.squares[:24]), "en")
    assert list(faults(toml)) == ["chance.cards.3", "chance.cards.4"]


def test_toml_as_windows_saves_it_and_with_a_base():
    text = 'base = "superpoly"\r\nname = "Lleida i Segrià"\r\nsalary = 50_000\r\n'
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        edition = read(text.encode(encoding)).edition
        assert (edition.name, edition.salary, edition.jail_fine) == (
            "Lleida i Segrià",
            50000,
            10000,
        )


def test_faults_in_toml_are_named():
    toml = WRITERS["toml"].write(CLASSIC, "en")
    wrong = toml.replace(b"price = 400", b"price = 2.000").replace(b"salary", b"salery")
    assert set(faults(wrong)) == {"squares.39.price", "salery"}
    assert "line 4" in faults(toml.replace(b'id = "classic-us"', b"id = classic"))[""]
    assert "newer version" in faults(toml.replace(b"format = 1", b"format = 2"))[""]


def test_an_oversized_file_or_workbook_is_refused():
    packed = io.BytesIO(workbook(rows_of()))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/padding.xml", b" " * 2**21)
    for content in (saved(rows_of()) + b"\n" * 2**20, packed.getvalue()):
        with pytest.raises(Refusal) as refusal:
            read(content)
        assert "1 MiB" in VOICE.refusal(refusal.value)


def mutated(chance, content):
    for _ in range(chance.randint(1, 3)):
        place, length = chance.randrange(len(content)), chance.choice([0, 1, 1, 5, 60])
        new = chance.choice([b"", b"0", b'"', b",", b"\n", b"-", b"9" * 30, chance.randbytes(2)])
        content = content[:place] + new + content[place + length :]
    return content


def with_a_part_mutated(chance, content):
    result, book = io.BytesIO(), zipfile.ZipFile(io.BytesIO(content))
    victim = chance.choice([*book.namelist(), *["xl/worksheets/sheet1.xml"] * 9])
    with zipfile.ZipFile(result, "w") as copy:
        for name in book.namelist():
            copy.writestr(
                name, mutated(chance, book.read(name)) if name == victim else book.read(name)
            )
    return result.getvalue()


@pytest.mark.parametrize(
    ("kind", "mutate", "rounds"),
    [
        ("csv", mutated, 300),
        ("toml", mutated, 300),
        ("xlsx", mutated, 40),
        ("xlsx", with_a_part_mutated, 80),
    ],
)
@pytest.mark.sweep
def test_a_mutated_file_is_playable_or_clearly_refused(kind, mutate, rounds):
    chance, clean, refusals = Random(kind), WRITERS[kind].write(CLASSIC, "en"), []
    for _ in range(rounds):
        try:
            assert list(faults_of(read(mutate(chance, clean)).edition)) == []
        except BadEdition as bad:
            refusals.append(" ".join(fault.text(VOICE) for fault in bad.faults))
    assert all(refusals)
    assert len(refusals) > rounds / 3


@pytest.mark.sweep
def test_the_commands_write_a_template_and_check_it(tmp_path, client):
    path = tmp_path / "my town.xlsx"
    assert boardbank("edition", "export", "classic-uk", "-o", path).returncode == 0
    assert "File exists" in boardbank("edition", "export", "-o", path).stderr
    found = json.loads(boardbank("edition", "check", path, "--json", "--currency", "£").stdout)
    assert found["squares"][5] == {
        "square": 5,
        "name": "King's Cross Station",
        "kind": "station",
        "price": 200,
        "rents": [25, 50, 100, 200],
    }
    assert client.new_game(edition=found).get("/edition").json["edition"]["name"] == "My town"

    path.write_bytes(saved(changed((1, PRICE, "?"))))
    done = boardbank("edition", "check", path)
    assert (done.returncode, "Row 3, column E" in done.stderr) == (1, True)
