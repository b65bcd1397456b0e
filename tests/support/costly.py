"""Small inputs that could cost a great deal, and a child process that is not allowed to pay it."""

import io
import struct
import subprocess
import sys
import zipfile

from api.edition_files.writing import WRITERS, edition_data
from domain.editions.builtin import built_in
from domain.limits import MAX_CARDS, MAX_SQUARES

MIB = 2**20
BASE = 'base = "classic-us"\n'
SHEET = "xl/worksheets/sheet1.xml"


def capped(code, *, megabytes, seconds):
    """The command that runs this code with so much memory, and so much time on the processor."""
    caps = (
        "import resource\n"
        f"resource.setrlimit(resource.RLIMIT_DATA, ({megabytes * MIB},) * 2)\n"
        f"resource.setrlimit(resource.RLIMIT_CPU, ({seconds},) * 2)\n"
        # Each thread of NumPy's would reserve memory of its own.
        "import os; os.environ['OPENBLAS_NUM_THREADS'] = '1'\n"
    )
    return sys.executable, "-c", caps + code


def run_capped(code, *arguments, megabytes=200, seconds=15):
    command = [*capped(code, megabytes=megabytes, seconds=seconds), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode >= 0, "it ran out of time"
    return done


def filled(piece, start="", end=""):
    """Just under 1 MiB. A `{}` in the piece is its number."""
    room = MIB - len(start.encode()) - len(end.encode())
    count = room // len(piece.replace("{}", "00000").encode())
    pieces = (piece.replace("{}", f"{number:05x}") for number in range(count))
    return (start + "".join(pieces) + end).encode()


def classic(kind):
    return WRITERS[kind].write(built_in("classic-us"), "en")


def workbook_with(*changes, method=zipfile.ZIP_DEFLATED):
    """The classic board. A change is a part's name, some text in it, and what to put before it."""
    book, content = zipfile.ZipFile(io.BytesIO(classic("xlsx"))), io.BytesIO()
    parts = {name: book.read(name).decode() for name in book.namelist()}
    for name, place, added in changes:
        assert place in parts[name]
        parts[name] = parts[name].replace(place, added + place, 1)
    with zipfile.ZipFile(content, "w", method) as copy:
        for name, text in parts.items():
            copy.writestr(name, text)
    return content.getvalue()


def workbook_that_lies_about_a_size():
    content = io.BytesIO()
    with (
        zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=2) as book,
        book.open("[Content_Types].xml", "w") as part,
    ):
        for _ in range(200):
            part.write(bytes(MIB))
    return content.getvalue().replace(struct.pack("<I", 200 * MIB), struct.pack("<I", 100))


def chained_cards(card_squares=MAX_SQUARES - 3, cards=MAX_CARDS):
    """The longest board, where every card leads to a card square, and the rest are streets."""
    squares = [{"name": "GO", "kind": "go"}]
    squares += [{"name": "Draw", "kind": ("chance", "chest")[n % 2]} for n in range(card_squares)]
    street = edition_data(built_in("classic-us"))["squares"][1]
    squares += [street | {"square": n} for n in range(len(squares), MAX_SQUARES - 1)]
    squares += [{"name": "Jail", "kind": "jail"}]
    deck = [
        {"id": f"card {n}", "effect": {"kind": "advance", "square": 1 + n % card_squares}}
        for n in range(cards)
    ]
    decks = {name: {"name": name, "cards": deck} for name in ("chance", "chest")}
    return {"base": "classic-us", "squares": squares, **decks}


def chained_cards_and_utilities():
    """Each card square stands before a utility, and most cards have a multiplier of their own."""
    edition = chained_cards()
    utility = {"name": "Works", "kind": "utility", "price": 50, "multipliers": [4]}
    edition["squares"][2:78:2] = [utility] * 38
    effects = [{"kind": "advance", "square": square} for square in range(1, 77, 2)]
    effects += [{"kind": "nearest_utility", "multiplier": rate} for rate in range(1, 63)]
    cards = [{"id": f"card {n}", "effect": effect} for n, effect in enumerate(effects)]
    return edition | {"chance": {"name": "chance", "cards": cards}}


def document_of_repeats(times):
    """An ods file in which each row, and its one cell, stands for that many."""
    cell = f'<t:table-cell t:number-columns-repeated="{10**9}" o:value-type="float" o:value="7"/>'
    row = f'<t:table-row t:number-rows-repeated="{times}">{cell}</t:table-row>'
    names = "urn:oasis:names:tc:opendocument:xmlns"
    tables = "".join(f'<t:table t:name="{n}">{row * 500}</t:table>' for n in range(10))
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "content.xml",
            f'<o:document xmlns:o="{names}:office:1.0" xmlns:t="{names}:table:1.0">'
            f"<o:body><o:spreadsheet>{tables}</o:spreadsheet></o:body></o:document>",
        )
    return content.getvalue()
