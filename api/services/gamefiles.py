"""A game file that can be trusted to play on: its chain is whole, and its books balance."""

from typing import NamedTuple

from domain.play.timeline import Timeline
from ledger.access.seats import code_from
from ledger.errors import Conflict, Taken
from ledger.ledger import Ledger, Opened
from ledger.transfer.gamefile import BadFile, GameFile, read_game_file
from projections.audit.verdicts import book_faults


class SoundGame(NamedTuple):
    file: GameFile
    id: str
    timeline: Timeline


def read_sound_game(content: bytes) -> SoundGame:
    file = read_game_file(content)
    game_id, timeline = file.record.game_id, file.record.timeline
    if game_id is None or timeline is None:
        raise BadFile.EMPTY_FILE()
    if faults := book_faults(timeline):
        raise file.located(faults[0])
    return SoundGame(file, game_id, timeline)


def import_game(ledger: Ledger, content: bytes, token: str | None = None) -> Opened:
    entries = read_sound_game(content).file.record.entries
    try:
        return ledger.add_game(entries, token)
    except Conflict as conflict:
        raise Taken.GAME_EXISTS() from conflict


def import_once(ledger: Ledger, game: SoundGame, token: str, secret: str) -> None:
    """The file names the game, so it is by the join code that a repeat knows its own work."""
    code = code_from(secret)
    try:
        ledger.add_game(game.file.record.entries, token, code=code)
    except Conflict as conflict:
        if ledger.seats.invitation_of(game.id).join_code != code:
            raise Taken.GAME_EXISTS() from conflict
