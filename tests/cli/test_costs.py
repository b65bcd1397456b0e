"""A small file is refused quickly or read cheaply, under a cap on memory and on processor time."""

import json
import zipfile
from dataclasses import replace

import pytest

from api.edition_files.reading import read_edition
from api.edition_files.writing import WRITERS, edition_data
from domain.editions.builtin import built_in
from domain.editions.edition import Card, Deck, Effect, Note, Square
from domain.refusals import Refusal
from ledger.mapper import encode_game
from ledger.transfer.gamefile import read_game_file
from tests.api.helpers import problem
from tests.support import costly
from tests.support.client import API, HOST_KEY
from tests.support.costly import BASE, MIB, SHEET, capped, filled, run_capped, workbook_with
from tests.support.server import Server
from tests.support.simple_bots import BotGame

CLASSIC = built_in("classic-us")
BOARD = costly.classic("csv").decode("utf-8-sig")
BOOK, STYLES = "xl/workbook.xml", "xl/styles.xml"
READ = "40 squares"
COMMAND = "import api.cli; api.cli.main()"
# One process checks every file, since starting it costs more than any of them.
CHECK_EACH = """
import json, sys, click.testing, api.cli
run = click.testing.CliRunner(catch_exceptions=False).invoke
print(json.dumps([run(api.cli.main, ["edition", "check", path]).output for path in sys.argv[1:]]))
"""


def whole_editions():
    yield (BASE + "a." * 10_000 + "a = 1").encode(), "Line 2: This is nested more than 10 levels"
    yield filled("\"a\" . 'a' . ", BASE, "a = 1"), "10 levels"
    yield filled("a.", BASE + "[", "a]"), "10 levels"
    yield filled("a.", BASE + 'name = """a"b\'"""\nx = {', "a = 1}"), "10 levels"
    yield filled("[", BASE + "a = "), "10 levels"
    yield filled("{a = ", BASE + "a = "), "10 levels"
    yield filled("[", '{"a": '), "10 levels"
    yield filled("[k{}.a.a.a.a.a.a.a.a]\n", BASE), "50,000 keys"
    yield filled('"k{}": 1, ', "{", '"a": 1}'), "50,000 keys"
    yield filled("9", BASE + "salary = "), "100 characters"
    yield filled("f", BASE + "salary = 0x"), "100 characters"
    yield filled("k", BASE + '"', '" = 1'), "kkk: An edition has nothing"
    yield filled("# a.a [[ '\n", BASE), READ


def sheets():
    yield filled("\n"), "holds nothing"
    yield filled("\r\n", BOARD), READ
    yield filled(",", BOARD), READ
    yield filled("," * 13 + "\n", BOARD), READ
    yield filled("\n", BOARD, "x"), "past row 5,000"
    yield filled("x\n", BOARD), "past row 5,000"
    yield filled("ab,", BOARD), "Row 42"
    yield BOARD.replace("\r", ("," + "(" * 100_000) * 8 + "\r", 1).encode(), READ
    yield "".join(f"{n},{n * 7 % 91 + 1}," * 50 + "\n" for n in range(80)).encode(), "No row names"
    yield BOARD.replace("Boardwalk", "\u0301\u0316" * 60_000).encode(), "1 to 40 characters"


def workbooks():
    far = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    size = '<dimension ref="A1:XFD1048576"/>'
    yield workbook_with((SHEET, "<sheetViews", size), (SHEET, "</sheetData>", far)), READ
    yield workbook_with((STYLES, "</cellXfs>", "<xf/>" * 200_000)), "40,000 formats"
    code = f'<numFmts><numFmt numFmtId="0" formatCode="{"[" * 500_000}"/></numFmts>'
    yield workbook_with((STYLES, "<fonts", code)), "longer than Excel allows"
    titles = f'<definedName name="_xlnm.Print_Titles" localSheetId="0">{"a" * 500_000}'
    names = f"<definedNames>{titles}</definedName></definedNames>"
    yield workbook_with((BOOK, "<calcPr", names)), READ
    again = '<sheet name="a" sheetId="1" r:id="rId1"/>' * 5000
    padding = f"<!--{' ' * 700_000}-->"
    yield workbook_with((BOOK, "</sheets>", again), (SHEET, "<sheetViews", padding)), "1 MiB"
    yield workbook_with(method=zipfile.ZIP_BZIP2), "cannot be opened"
    yield costly.workbook_that_lies_about_a_size(), "cannot be opened"
    yield costly.document_of_repeats(10**9), "past row 5,000"
    yield costly.document_of_repeats(0), "No board was found"


@pytest.mark.parametrize(
    "cases",
    [
        whole_editions,
        *(pytest.param(each, marks=pytest.mark.sweep) for each in (sheets, workbooks)),
    ],
)
def test_checking_an_edition(cases, tmp_path):
    expected = {}
    for number, (content, words) in enumerate(cases()):
        (tmp_path / str(number)).write_bytes(content)
        expected[tmp_path / str(number)] = words
    outputs = json.loads(run_capped(CHECK_EACH, *expected, seconds=20).stdout)
    for words, output in zip(expected.values(), outputs, strict=True):
        assert words in output
        assert len(output) < 10_000


def test_the_largest_edition_is_within_the_limits_however_its_names_look():
    name = "'\"#[{.a.\\" * 4
    street = replace(CLASSIC.squares[1], name=name, mortgage=1)
    squares = (*CLASSIC.squares[:11], *(replace(street, square=n) for n in range(11, 80)))
    cards = tuple(Card(f"{name}{n}", Effect("repairs", house=1, hotel=2)) for n in range(100))
    largest = replace(
        CLASSIC,
        squares=squares,
        colours={group: CLASSIC.colours[group] for group in ("brown", "light-blue")},
        notes=tuple(Note(value, 1, 1) for value in range(1, 21)),
        chance=Deck(name, cards),
        chest=Deck(name, cards),
    )
    for content in (
        WRITERS["toml"].write(largest, "en"),
        json.dumps(edition_data(largest)).encode(),
    ):
        assert read_edition(content, CLASSIC).edition == largest


WRONG_GAMES = {
    "short lines": (lambda size: b"ab\n" * (size // 3), "Line 1: "),
    "blank lines": (lambda size: b"\n" * size, "no game"),
    "late line": (lambda size: b"\r\n" * (size // 2 - 1) + b"x", "Line 33,550,336: "),
    "one line": (lambda size: b'{"a":[' + b"[]," * (size // 3 - 2), "limit of 1 MiB"),
    "utf-16": (lambda size: ("広\n" * (size // 4 - 1)).encode("utf-16"), "Line 1: "),
}


def wrong_game(name):
    make, words = WRONG_GAMES[name]
    # A page's form takes a little of the limit.
    return make(64 * MIB - 8192), words


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("verify", "short lines"),
        *(pytest.param("replay", name, marks=pytest.mark.sweep) for name in WRONG_GAMES),
    ],
)
def test_reading_a_game_file(command, name, tmp_path):
    content, words = wrong_game(name)
    (tmp_path / "game").write_bytes(content)
    done = run_capped(COMMAND, command, tmp_path / "game")
    (tmp_path / "game").unlink()
    assert done.returncode == 1
    assert words in done.stdout + done.stderr


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_lines_are_counted_across_the_pieces_of_a_long_file(line_end, encoding):
    entries = encode_game("0" * 16, BotGame(0).play(100).actions)
    text = "".join(f"  {entry.line.decode()} {line_end * 500}" for entry in entries)
    assert read_game_file(text.encode(encoding)).record.entries == entries
    with pytest.raises(Refusal) as refusal:
        read_game_file(f"{text}x".encode(encoding))
    assert refusal.value.details["line"] == 500 * len(entries) + 1


@pytest.mark.sweep
def test_a_server_outlasts_the_same_files(tmp_path):
    program = (*capped(COMMAND, megabytes=350, seconds=60), "serve")
    form = {"Content-Type": "multipart/form-data; boundary=edge"}
    part = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
    with Server(tmp_path / "games.db", program=program) as server:
        client = server.client
        for content, words in (*whole_editions(), *sheets()):
            reply = client.post(f"{API}/editions", content, HOST_KEY)
            assert reply.status == 201 if words == READ else words in problem(reply, 422)["detail"]
        unknown = filled('"k{}": 1, ', '{"edition": {', '"a": 1}}')
        problem(client.post(f"{API}/games", unknown, HOST_KEY), 422, "invalid_request")
        for content, words in map(wrong_game, WRONG_GAMES):
            reply = client.post(f"{API}/games/import", content, HOST_KEY)
            assert words in problem(reply, 422)["detail"]
            upload = part + content + b"\r\n--edge--\r\n"
            assert words in client.post("/import", upload, headers=form).expect(422).text


def test_a_game_on_an_endless_board_is_refused_before_it_is_laid_out(tmp_path):
    creation = BotGame(0).timeline.actions[0]
    created, *others = creation.events
    squares = tuple(Square(number, "", "station") for number in range(22_000))
    endless = replace(created, edition=replace(created.edition, squares=squares))
    entries = encode_game("0" * 16, [creation._replace(events=(endless, *others))])
    (tmp_path / "game").write_bytes(b"\n".join(entry.line for entry in entries))
    assert "Action 1 " in run_capped(COMMAND, "verify", tmp_path / "game").stdout
