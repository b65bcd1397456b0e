"""Sheets in the shapes that people publish, which are not our template's."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest

from api.edition_files.numbers import Numbers
from api.edition_files.sheets.headings import fields_headed
from api.edition_files.vocabulary import RENTS, TEMPLATE
from domain.editions.builtin import built_in
from domain.editions.scaling import scaled
from tests.support.sheets import CLASSIC, read, refusal, rows_of, said, saved, warnings, workbook

# Neither its names nor its figures are those of any built-in board, so nothing comes from there.
TOWN = replace(
    CLASSIC,
    squares=tuple(
        replace(square, name=f"Ours {chr(0x100 + 2 * square.square)}{square.square}")
        for square in scaled(CLASSIC, Fraction(3, 2)).squares
    ),
)
CORNERS = ("go", "jail", "free_parking", "go_to_jail")
LETTERS = {"street": "P", "station": "R", "utility": "U", "tax": "T", "chance": "C", "chest": "K"}


def records(edition=TOWN, kinds=None):
    rows = (dict(zip(TEMPLATE, row, strict=True)) for row in rows_of(edition)[1:])
    return [row for row in rows if kinds is None or row["kind"] in kinds]


def deeds(edition=TOWN):
    return records(edition, ("street", "station", "utility"))


def table(rows, columns, blank=""):
    """By its heading, a column is a field or a function of the row."""
    cells = (
        [(each(row) if callable(each) else row[each]) or blank for each in columns.values()]
        for row in rows
    )
    return [list(columns), *cells]


def of_streets(figure):
    return lambda row: figure(row) if row["kind"] == "street" else ""


def rents(*headings):
    return dict(zip(headings, RENTS, strict=True))


PLAIN = {name: name for name in TEMPLATE}
DEED = {"Name": "name", "Colour": "group", "Price": "price", "House cost": "house_cost"}
BUILT = rents("Rent", "1 House", "2 Houses", "3 Houses", "4 Houses", "Hotel")
ANALYSIS = {
    "Probability": lambda row: f"{2 + int(row['square']) / 50:.2f}%",
    "Total cost": of_streets(lambda row: int(row["price"]) + 5 * int(row["house_cost"])),
    "Rent per roll": of_streets(lambda row: f"{int(row['rent']) / 37:.4f}"),
    "Payback (turns)": of_streets(lambda row: 900 - 7 * int(row["square"])),
    "Notes": lambda row: "worth it" if row["square"] == "19" else "",
}


def but(columns, *left_out):
    return {heading: each for heading, each in columns.items() if heading not in left_out}


def group_or_kind(row):
    return row["group"] or {"station": "Railroad", "utility": "Utility"}.get(row["kind"], "")


WHOLE_BOARDS = {
    "idle corners": {**PLAIN, "kind": lambda r: "Idle" if r["kind"] in CORNERS else r["kind"]},
    "letters": {**PLAIN, "kind": lambda row: LETTERS.get(row["kind"], "S")},
    "codes": {**PLAIN, "kind": lambda row: str(len(row["kind"]))},
    "no kinds": but(PLAIN, "kind"),
    "no kinds or numbers": but(PLAIN, "kind", "square"),
    "kinds among the colours": {**DEED, "Colour": lambda r: r["group"] or r["kind"], **BUILT},
    "type holds colours": {**but(DEED, "Colour"), "Type": group_or_kind, **BUILT},
    "space holds names": {"Space": "name", "Type": "kind", **but(DEED, "Name"), **BUILT},
    "space holds numbers": {"Space": "square", "Category": "kind", **DEED, **BUILT},
    "every deed a property": {
        "Type": lambda row: "Property" if row["rent"] else row["kind"],
        **DEED,
        "Colour": group_or_kind,
        **BUILT,
    },
    "analysis": {"Rank": lambda row: (7 * int(row["square"])) % 40 + 1, **PLAIN, **ANALYSIS},
    "size of the monopoly": {
        "name": "name",
        "class": "kind",
        "position": "square",
        "monopoly": "group",
        "monopoly_size": of_streets(lambda row: 3),
        "price": "price",
        "build_cost": "house_cost",
        **rents("rent", *(f"rent_house_{n}" for n in range(1, 5)), "rent_hotel"),
    },
    "rents from 1": {**DEED, **rents(*(f"Rent{n}" for n in range(1, 7)))},
    "rents from 0": {**DEED, **rents(*(f"rent_{n}h" for n in range(6)))},
    "rent of a set": {
        **DEED,
        "Rent (full set)": of_streets(lambda row: 2 * int(row["rent"])),
        **BUILT,
        "Hotel cost": "house_cost",
        "Mortgage": lambda row: row["rent"] and int(row["price"]) // 2,
        "Unmortgage": lambda row: row["rent"] and int(row["price"]) * 11 // 20,
    },
    "rents in one cell": {**DEED, "Rents": lambda row: "/".join(filter(None, map(row.get, RENTS)))},
    "rents with buildings in one cell": {
        **DEED,
        "Rent": "rent",
        "multipliedrent": lambda row: ", ".join(filter(None, map(row.get, RENTS[1:]))),
    },
    "stations' rents in columns of their own": {
        **DEED,
        **BUILT,
        **{
            heading: lambda row, name=name: "" if row["kind"] == "station" else row[name]
            for heading, name in list(BUILT.items())[1:]
        },
        **{
            f"Rent {n} RR": lambda row, n=n: row[RENTS[n - 1]] if row["kind"] == "station" else ""
            for n in (2, 3, 4)
        },
    },
    "a hotel's cost": {
        **DEED,
        "Hotel": of_streets(lambda row: 5 * int(row["house_cost"])),
        **rents("Rent", *(f"Rent {n}" for n in range(1, 6))),
    },
    "a group named once": {
        **PLAIN,
        "group": lambda r: (
            r["group"] * (TOWN.groups.get(int(r["square"]), [0])[0] == int(r["square"]))
        ),
    },
    "a tax with a choice": {
        **PLAIN,
        "price": lambda row: "10% or $" * (row["kind"] == "tax") + row["price"],
    },
    "deeds counted too": {
        "Deed": lambda row: row["rent"] and deeds().index(row) + 1,
        "Casilla": "square",
        **but(PLAIN, "square"),
    },
    "amount for price": {**but(PLAIN, "price"), "Amount": "price"},
    "tax as a negative rent": {
        **PLAIN,
        "price": lambda row: row["rent"] and row["price"],
        "rent": lambda row: f"-{row['price']}" if row["kind"] == "tax" else row["rent"],
    },
    "tax in its own column": {
        **PLAIN,
        "price": lambda row: row["rent"] and row["price"],
        "Tax": lambda row: row["price"] if row["kind"] == "tax" else "",
    },
    "salary on the start": {**PLAIN, "price": lambda r: "200" if r["kind"] == "go" else r["price"]},
    "times the dice": {
        **PLAIN,
        "rent": lambda row: row["rent"] + ("x dice roll" if row["kind"] == "utility" else ""),
    },
    "only a station's first rent": {
        **PLAIN,
        **{name: of_streets(lambda row, name=name: row[name]) for name in RENTS[1:]},
        "rent": lambda row: {"station": "25", "utility": "4"}.get(row["kind"], row["rent"]),
    },
    "stations' rents under the houses": {
        **PLAIN,
        "rent": of_streets(lambda row: row["rent"]),
        **{
            name: lambda row, name=name, less=less: row[name if row["group"] else less]
            for less, name in pairwise(RENTS)
        },
    },
}


def figures(squares, *, of_rates=True):
    return [
        replace(square, multipliers=(), rents=()) if not (of_rates or square.group) else square
        for square in squares
    ]


@pytest.mark.parametrize("blank", ["", "0", "None"])
@pytest.mark.parametrize("shape", WHOLE_BOARDS)
def test_a_whole_board_in_another_shape(shape, blank):
    found = read(saved(table(records(), WHOLE_BOARDS[shape], blank))).edition.squares
    if shape == "only a station's first rent":
        assert (found[5].rents, found[12].multipliers) == ((25, 50, 100, 200), (4, 10))
        assert figures(found, of_rates=False) == figures(TOWN.squares, of_rates=False)
    else:
        assert found == TOWN.squares


@pytest.mark.parametrize("board", ["classic-us", "classic-de", "classic-it", "classic-bg"])
def test_names_tell_the_kinds_of_a_board_with_another_layout(board):
    rows = [row for row in records(built_in(board)) if row["square"] not in ("2", "17")]
    found = read(saved(table(rows, {**DEED, **BUILT}))).edition.squares
    assert [square.kind for square in found] == [row["kind"] for row in rows]


def test_a_second_jail_that_is_called_the_way_there_is_that():
    columns = {**PLAIN, "kind": lambda row: row["kind"].removeprefix("go_to_")}
    assert read(saved(table(records(CLASSIC), columns))).edition.squares == CLASSIC.squares


def test_a_markdown_table():
    header, *rows = rows_of(TOWN)
    lines = (f"| {' | '.join(row)} |" for row in (header, [":---"] * len(header), *rows))
    assert read("\n".join(lines).encode()).edition.squares == TOWN.squares


def test_a_row_of_units_is_no_square():
    header, *rows = rows_of(TOWN)
    assert read(saved([header, ["-", "", "", "", "$", "$"], *rows])).edition.squares == TOWN.squares


def test_headings_on_two_rows():
    upper = ["No.", "Name", "Type", "Group", "Price", "House cost", "Rent", "", "", "", "", ""]
    lower = [""] * 6 + ["Site only", "1 house", "2 houses", "3 houses", "4 houses", "Hotel"]
    assert read(workbook([upper, lower, *rows_of(TOWN)[1:]])).edition.squares == TOWN.squares


def by_name(rows):
    return sorted(rows, key=lambda row: row["name"][::-1])


DEEDS_ALONE = {
    "numbered": (by_name(deeds()), {"Position": "square", **DEED, **BUILT}),
    "numbered from 1": (
        by_name(deeds()),
        {"Tile": lambda r: int(r["square"]) + 1, **DEED, **BUILT},
    ),
    "in the board's order": (deeds(), {**DEED, **BUILT}),
    "counted": (deeds(), {"#": lambda row: deeds().index(row) + 1, **DEED, **BUILT}),
    "stations last": (
        sorted(deeds(), key=lambda row: not row["group"]),
        {**DEED, "Colour": group_or_kind, **BUILT},
    ),
    "streets by name": (by_name(records(kinds=["street"])), {**DEED, **BUILT, **ANALYSIS}),
    "two colours": (records(kinds=["street"])[:5], {**DEED, **BUILT}),
}


@pytest.mark.parametrize("shape", DEEDS_ALONE)
def test_deeds_alone_are_laid_over_the_base(shape):
    rows, columns = DEEDS_ALONE[shape]
    content, ours = saved(table(rows, columns)), sorted(int(row["square"]) for row in rows)
    found = read(content).edition.squares
    wanted = [(TOWN if n in ours else CLASSIC).squares[n] for n in range(40)]
    if shape == "streets by name":
        # Nothing tells apart the places of two streets of one price and rent.
        found, wanted = ([replace(square, name="") for square in each] for each in (found, wanted))
    assert list(found) == wanted
    assert f"Classic (US): {', '.join(map(str, ours))}. All" in " ".join(warnings(content))


def test_deeds_with_a_built_in_boards_names_go_to_their_places():
    london = built_in("classic-uk")
    rows = by_name(deeds(london))[:9]
    found = read(saved(table(rows, {"Property": "name", "Cost": "price", "Rent": "rent"}))).edition
    for row in rows:
        assert found.squares[int(row["square"])] == london.squares[int(row["square"])]


def test_deeds_that_have_no_certain_place_are_refused():
    assert "no certain place" in said(
        saved(table(records(kinds=["street"])[:4], {**DEED, **BUILT}))
    )
    misplaced = {"Position": lambda row: 2 * int(row["square"]), **DEED, **BUILT}
    assert "no certain place" in said(saved(table(deeds()[:2], misplaced)))


def test_a_column_that_is_lacking_comes_from_the_base_on_the_sheets_scale():
    millions = scaled(CLASSIC, Fraction(10_000))
    content = saved(table(records(millions), but(PLAIN, "house_cost", *RENTS[1:])))
    assert read(content).edition.squares == millions.squares
    cost, rents = warnings(content)[:2]
    assert ("no column for “house_cost”" in cost, "no column for “rent_1”" in rents) == (True, True)


def test_borrowed_rents_rise_to_the_sheets_own_hotel():
    content = b"Street,Colour,Price,Rent,Hotel\nElm,Brown,60,10,500\nOak,Brown,60,20,900"
    assert read(content).edition.squares[1].rents == (10, 20, 60, 180, 320, 500)


def test_a_column_that_may_hold_what_was_borrowed_is_pointed_out():
    hidden = {"Abgabe": lambda row: row["price"] if row["kind"] == "tax" else ""}
    columns = {**PLAIN, "price": lambda row: row["rent"] and row["price"], **hidden}
    content = saved(table(records(), columns))
    assert "Column M (Abgabe): This was passed over. If it holds" in " ".join(warnings(content))
    assert not read(content).survey.columns[-1].is_sure
    assert read(content, columns={"Abgabe": "amount"}).edition.squares == TOWN.squares


def test_a_whole_board_that_is_sorted_by_kind_gets_the_bases_layout():
    rows = sorted(records(), key=lambda row: row["kind"])
    content = saved(table(rows, {"Rank": lambda row: rows.index(row) + 1, **but(PLAIN, "square")}))
    assert read(content).edition.squares == TOWN.squares
    assert "sorted by kind" in " ".join(warnings(content))


def test_a_group_of_another_colour_is_placed_by_its_prices():
    rows = [row | {"name": "Ours"} for row in records(CLASSIC, ["street"])[:5]]
    content = saved(table(rows, {**DEED, **BUILT})).replace(b"brown", b"purple")
    assert [x.square for x in read(content).edition.squares if x.group == "purple"] == [1, 3]


def test_a_unit_in_the_headings_belongs_to_every_figure():
    rows = "Elm,Brown,0.8,30\nOak,Brown,1.25,50"
    content = f"Name,Colour,Price (millions),Rent in thousands\n{rows}".encode()
    oak = read(content).edition.squares[3]
    assert (oak.price, oak.rents[0]) == (1_250_000, 50_000)
    assert "“0.8” is not a whole" in said(
        f"Name,Colour,Price,Rent\n{rows}".encode(), accept_guesses=True
    )


def test_on_another_layout_a_groups_houses_still_cost_one_sum():
    rows = records()[:2] + records()[3:]
    edition = read(saved(table(rows, but(PLAIN, "square", "house_cost")))).edition
    for group in edition.groups.values():
        assert len({edition.squares[square].house_cost for square in group}) == 1
    assert all(street.takes_buildings for street in edition.of_kind("street"))


def test_a_list_of_names_alone_renames_the_base():
    found = read(saved(table(records(), {"Name": "name"}))).edition.squares
    assert found == tuple(
        replace(old, name=new.name) for old, new in zip(CLASSIC.squares, TOWN.squares, strict=True)
    )


@pytest.mark.parametrize("seed", range(40))
def test_a_column_whose_heading_is_not_understood_is_guessed_and_never_taken_unasked(seed):
    chance = Random(seed)
    blocks = [[name] for name in TEMPLATE[:6]] + [list(RENTS), *([x] for x in ANALYSIS)]
    chance.shuffle(blocks)
    hidden = set(chance.sample(TEMPLATE, chance.choice([1, 3, 12])))
    columns = {
        f"Spalte {chr(65 + at)}" if name in hidden else name: (PLAIN | ANALYSIS)[name]
        for at, name in enumerate(name for block in blocks for name in block)
    }
    content = saved(table(records(), columns))
    assert read(content, accept_guesses=True).edition.squares == TOWN.squares
    if hidden & {"price", "house_cost", *RENTS}:
        guesses = dict(fault.guess.split("=") for fault in refusal(content) if fault.guess)
        assert read(content, columns=guesses).edition.squares == TOWN.squares


def test_two_columns_with_an_equal_claim_need_a_word():
    content = saved(table(records(), {**PLAIN, "cost": "house_cost"}))
    assert [fault.guess for fault in refusal(content) if fault.guess] == ["E=price", "M=ignore"]
    assert read(content, columns={"cost": "ignore"}).edition.squares == TOWN.squares


def test_a_kind_that_nothing_tells_needs_a_word():
    rows = records()[:2] + records()[3:]
    letters = {**but(PLAIN, "square"), "kind": lambda row: LETTERS.get(row["kind"], "S")}
    content = saved(table(rows, letters))
    asked = {fault.guess.partition("=")[0] for fault in refusal(content)}
    assert asked == {"R", "U", "T", "C", "K"}
    kinds = {letter: kind for kind, letter in LETTERS.items()}
    found = read(content, kinds=kinds).edition.squares
    assert [square.kind for square in found] == [row["kind"] for row in rows]


def test_figures_in_thousands_are_not_read_unasked():
    content = saved(table(records(), {**but(PLAIN, "price"), "Price (k)": "price"}))
    assert "Price (k)" in said(content)
    assert "not in thousands" in " ".join(warnings(content, accept_guesses=True))


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"columns": {"Preis": "price"}}, "No column is called “Preis”"),
        ({"columns": {"price": "dear"}}, "A column cannot be “dear”"),
        ({"columns": {"E": "price", "6": "price"}}, "Two columns were both said"),
        ({"kinds": {"tax": "toll booth"}}, "“toll booth” is no kind"),
    ],
)
def test_a_choice_that_cannot_be_followed_is_refused(choices, message):
    assert message in said(saved(rows_of()), **choices)


@pytest.mark.parametrize(
    ("heading", "field"),
    [
        ("PriceBuild", "house_cost"),
        ("RentBuild3", "rent_3"),
        ("PRICEBUILD", "house_cost"),
        ("renthotel", "rent_hotel"),
        ("Rent (H)", "rent_hotel"),
        ("3H", "rent_3"),
        ("Rent, no houses", "rent"),
        ("Property name", "name"),
        ("Mortgage Value ($)", "mortgage"),
        ("Rent with colour set", None),
        ("Rent (monopoly)", None),
        ("Expected rent", None),
        ("Cost of 3 houses", None),
        ("Hotel price", None),
    ],
)
def test_headings_by_their_words(heading, field):
    assert next(iter(fields_headed(heading)), None) == field


@pytest.mark.parametrize(
    ("text", "others", "figure"),
    [
        ("600K", [], 600_000),
        ("1,5 M€", [], 1_500_000),
        ("$1.5m", [], 1_500_000),
        ("1.125M", ["600K"], 1_125_000),
        ("1,400M", ["200M"], 1_400_000_000),
        ("1,400k", [], 1_400_000),
        ("M60", [], 60),
        ("2,5 К", [], 2500),
        ("1.5e+07", [], 15_000_000),
        ("3.60E+02", [], 360),
        ("0E+00", [], 0),
    ],
)
def test_sums_in_thousands_and_millions(text, others, figure):
    assert Numbers(others).read(text) == figure
