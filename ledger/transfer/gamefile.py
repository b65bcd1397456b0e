"""A game as a file: its stored lines, one after another. And receipts, which pin a file down."""

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from domain.refusals import Refusal, RefusalKind
from ledger import chain
from ledger.mapper import ActionRecorded
from ledger.record import CheckedRecord, check_record
from ledger.transfer.text_files import encoding_of

RECEIPT = re.compile(r"(?:(?:boardbank:([0-9a-f]{16}):)?([0-9]{1,9}):)?([0-9a-f]{64})")
FILLED_LINE = re.compile(r"\S.*", re.ASCII)
# The longest events hold the largest edition, or take back every action, in a third of this.
LONGEST_LINE = 2**20
PIECE = 2**16
OPENING = 4


class BadFile(RefusalKind):
    EMPTY_FILE = "The file holds no game."
    BAD_GAME_ID = "The id of the game is not one that Boardbank makes."
    BAD_LINE = "Line {line}: {cause}"
    LINE_TOO_LONG = "It is more than the limit of 1 MiB for one event."
    NOT_TEXT = "It is not text in UTF-8 or UTF-16."
    BAD_RECEIPT = "That is not a receipt. One looks like boardbank:GAME:POSITION:HASH."
    RECEIPT_OF_OTHER_GAME = "That receipt is for another game."
    CUT_SHORT = (
        "The record ends at event {count}, and the receipt saw {position}: it was cut short."
    )
    REWRITTEN = "The record does not lead to the receipt: it was rewritten or cut short."


class Receipt(NamedTuple):
    """A bare hash will do: the game and the position only make for a better message."""

    game_id: str | None
    position: int | None
    hash: str

    def __str__(self) -> str:
        return f"boardbank:{self.game_id}:{self.position}:{self.hash}"

    @classmethod
    def read(cls, text: str) -> "Receipt":
        found = RECEIPT.fullmatch("".join(text.lower().split()).strip("\ufeff\"'"))
        if not found:
            raise BadFile.BAD_RECEIPT()
        return cls(found[1], int(found[2]) if found[2] else None, found[3])


class GameFile(NamedTuple):
    record: CheckedRecord
    line_numbers: list[int]

    @property
    def receipt(self) -> Receipt:
        return Receipt(self.record.game_id, self.record.length, self.record.head)

    def located(self, fault: Refusal) -> Refusal:
        """The same fault, with the line of its event, or the line where its action begins."""
        position, number = fault.details.get("position"), fault.details.get("number")
        if not isinstance(position, int):
            entries = enumerate(self.record.entries, 2)
            starts = [1, *(at for at, entry in entries if type(entry.event) is ActionRecorded)]
            position = starts[min(number, len(starts)) - 1 if isinstance(number, int) else -1]
        line = self.line_numbers[min(position, len(self.line_numbers)) - 1]
        return BadFile.BAD_LINE(line=line, cause=fault)

    def need_to_lead_to(self, receipt: Receipt) -> None:
        record = self.record
        if receipt.game_id not in (None, record.game_id):
            raise BadFile.RECEIPT_OF_OTHER_GAME()
        if receipt.position and receipt.position > record.length:
            raise BadFile.CUT_SHORT(count=record.length, position=receipt.position)
        if not any(
            chain.hash_of(entry.line) == receipt.hash
            for entry in record.entries
            if receipt.position in (None, entry.originator_version)
        ):
            raise BadFile.REWRITTEN()


def as_text(content: bytes) -> io.TextIOWrapper:
    """Windows PowerShell writes UTF-16 whenever output is sent to a file.

    The opening alone decides, so that no name can sway it, and damage shows on its own line.
    """
    encoding = encoding_of(content[:OPENING], ["utf_8", "utf_16"])
    if encoding is None:
        raise BadFile.BAD_LINE(line=1, cause=BadFile.NOT_TEXT())
    return io.TextIOWrapper(io.BytesIO(content), encoding, "replace")


def _filled_lines(text: io.TextIOWrapper, numbers: list[int]) -> Iterator[bytes]:
    """Each one's number is added to `numbers`. Blank lines are passed over many at a time."""
    number = 1
    while piece := text.read(PIECE) + text.readline(LONGEST_LINE + 1):
        counted = 0
        for found in FILLED_LINE.finditer(piece):
            number += piece.count("\n", counted, found.start())
            counted = found.end()
            line = found[0].encode()
            if len(line) > LONGEST_LINE:
                raise BadFile.BAD_LINE(line=number, cause=BadFile.LINE_TOO_LONG())
            numbers.append(number)
            yield line.rstrip()
        number += piece.count("\n", counted)


def read_game_file(content: bytes) -> GameFile:
    """Raises at the first line that breaks the chain, and reads no further."""
    numbers: list[int] = []
    file = GameFile(check_record(_filled_lines(as_text(content), numbers), most_faults=1), numbers)
    if not numbers:
        raise BadFile.EMPTY_FILE()
    if file.record.faults:
        raise file.located(file.record.faults[0])
    if not re.fullmatch("[0-9a-f]{16}", file.record.game_id or ""):
        raise file.located(BadFile.BAD_GAME_ID(position=1))
    return file
