"""A game file's bytes are hashed, so its text must come through whatever it holds."""

import codecs

import pytest

from domain.refusals import Refusal
from ledger.mapper import encode_game
from ledger.transfer.gamefile import Receipt, as_text, read_game_file
from tests.support.simple_bots import BotGame

NAMES = ["Боби", "Núria", "🎩🚗" * 9, "ÀÉÎÕÜ €€€", "coding: cp1251", "\N{REPLACEMENT CHARACTER}x"]
ENTRIES = encode_game("0" * 16, BotGame(1, {"players": NAMES}).play(10).actions)
LINES = [entry.line for entry in ENTRIES]
MARKS = {
    "none": (b"", "utf-8"),
    "utf-8": (codecs.BOM_UTF8, "utf-8"),
    "utf-16-le": (codecs.BOM_UTF16_LE, "utf-16-le"),
    "utf-16-be": (codecs.BOM_UTF16_BE, "utf-16-be"),
}


def saved(text, form):
    mark, encoding = MARKS[form]
    return mark + text.encode(encoding)


@pytest.mark.parametrize("form", MARKS)
@pytest.mark.parametrize("opening", ["", "\r\n", "\f\v\f\v"])
def test_odd_names_come_through_byte_for_byte(form, opening):
    content = saved(opening + b"\r\n".join(LINES).decode(), form)
    assert [entry.line for entry in read_game_file(content).record.entries] == LINES


@pytest.mark.parametrize("line", [1, 2, len(LINES)])
@pytest.mark.parametrize("at", [0, 2, 40, -5])
def test_one_damaged_byte_is_refused_with_its_line(line, at):
    lines = [bytearray(each) for each in LINES]
    lines[line - 1][at] = 0xE9
    with pytest.raises(Refusal) as refusal:
        read_game_file(b"\n".join(lines))
    assert (refusal.value.code, refusal.value.details["line"]) == ("bad_line", line)


@pytest.mark.parametrize("form", MARKS)
def test_a_receipt_is_read_however_it_was_saved(form):
    receipt = Receipt("0" * 16, 7, "ab" * 32)
    assert Receipt.read(as_text(saved(f"{receipt}\r\n", form)).read()) == receipt
