"""Carrying games, groups and editions from one store into another, while both may be in use.

Each is read at one moment and written in one transaction. None is ever deleted from the target.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import partial
from typing import NamedTuple

from eventsourcing.persistence import StoredEvent

from ledger import chain
from ledger.access.seats import new_code
from ledger.editions import sharing
from ledger.errors import Conflict, Unavailable
from ledger.ledger import CODE_ATTEMPTS
from ledger.storage.schema import (
    GAMES,
    GRANTS,
    GROUP_GAMES,
    MEMBERS,
    NAMES,
    PASSES,
    PHONES,
    REMATCHES,
    SEASONS,
    TOURNAMENT_SEASONS,
)
from ledger.storage.store import HOLD, NEWEST, Query, Store, erasing
from ledger.transfer.merging import LISTING, Key, Rows, merged, storing

BESIDE_A_GAME = (GAMES, GRANTS, GROUP_GAMES, REMATCHES)
BESIDE_A_GROUP = (MEMBERS, NAMES, SEASONS)
PARTS = {
    GRANTS: "seats",
    GAMES: "lock or join code",
    GROUP_GAMES: "place in a group",
    REMATCHES: "rematch",
    MEMBERS: "members",
    NAMES: "merged names",
    SEASONS: "seasons",
    PASSES: "judges and guests",
    PHONES: "players' phones",
    TOURNAMENT_SEASONS: "place in a season",
}

_SEATS_VERSION = "SELECT seats_version FROM boardbank_games WHERE game_id = ?"
_LIST = "INSERT INTO boardbank_games (game_id, join_code, created_at) VALUES (?, ?, '')"
_RELEASE = """UPDATE boardbank_games
    SET join_code = ?, created_at = ?, joining_locked = ?, seats_version = ? WHERE game_id = ?"""
_GROUP = "SELECT * FROM boardbank_groups WHERE group_id = ?"
_EDITION = "SELECT * FROM boardbank_editions WHERE edition_id = ?"
_HOLDERS = "SELECT token_hash, may_change FROM boardbank_edition_holders WHERE edition_id = ?"
_SAVE_EDITION = """INSERT INTO boardbank_editions VALUES (?, ?, ?, ?) ON CONFLICT (edition_id)
    DO UPDATE SET saved_at = excluded.saved_at, edition = excluded.edition
    WHERE excluded.saved_at > boardbank_editions.saved_at"""


class Carried(Enum):
    ADDED = "added"
    EXTENDED = "brought up to date"
    REPLACED = "replaced"
    KEPT = "already there"
    DIFFERS = "different there, and left alone"
    GONE = "deleted meanwhile"


@dataclass
class Parts:
    """What differed beside the events: what was brought, and what stayed as the target had it."""

    brought: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()
    lost_its_banker: bool = False

    def note(self, ours: Rows, theirs: Rows, both: Rows) -> None:
        self.brought, self.kept = _named(both.differences(theirs)), _named(both.differences(ours))
        self.lost_its_banker = theirs.has_banker and not both.has_banker


def _named(keys: set[Key]) -> tuple[str, ...]:
    return tuple(name for tracked, name in PARTS.items() if any(tracked is k[0] for k in keys))


class StoredGame(NamedTuple):
    events: dict[int, StoredEvent]
    beside: Rows
    seats_version: int

    @classmethod
    def read(cls, store: Store, game_id: str, query: Query) -> "StoredGame":
        events = {row.originator_version: row for row in store.paged_rows(game_id)}
        return cls(events, Rows.read(query, BESIDE_A_GAME, game_id), _seats_version(query, game_id))

    @property
    def is_listed(self) -> bool:
        return LISTING in self.beside.values

    @property
    def newest(self) -> bytes | None:
        return self.events[max(self.events)].state if self.events else None


def _seats_version(query: Query, game_id: str) -> int:
    return max((version for (version,) in query(_SEATS_VERSION, game_id)), default=0)


def again_on_conflict(attempt: Callable[[], Carried]) -> Carried:
    for _ in range(CODE_ATTEMPTS):
        try:
            return attempt()
        except Conflict:
            continue
    raise Unavailable.STORE_BUSY()


def carry_game(
    source: Store, target: Store, game_id: str, *, replace: bool = False, parts: Parts | None = None
) -> Carried:
    """No action in the target is lost, unless `replace` asks for the source's regardless.

    Even then the newer seats stay, so that a phone that was shut out stays out.
    """
    attempt = partial(_carry_game, source, target, game_id, parts or Parts(), replace=replace)
    return again_on_conflict(attempt)


def _carry_game(
    source: Store, target: Store, game_id: str, parts: Parts, *, replace: bool
) -> Carried:
    ours, theirs = (s.at_one_moment(partial(StoredGame.read, s, game_id)) for s in (source, target))
    if not ours.events or not ours.is_listed:
        return Carried.GONE
    lacking = [row for position, row in ours.events.items() if position not in theirs.events]
    if not theirs.is_listed:
        _write(target, game_id, ours, theirs, list(ours.events.values()), Parts(), anew=True)
        return Carried.ADDED
    is_within = all(ours.events.get(position) == row for position, row in theirs.events.items())
    if replace and not is_within:
        _write(target, game_id, ours, theirs, list(ours.events.values()), parts, anew=True)
        return Carried.REPLACED
    if theirs.events and not _fit_together(ours.events, theirs.events):
        return Carried.DIFFERS
    both = merged(ours.beside, theirs.beside)
    if lacking or both.has_news_for(theirs.beside):
        _write(target, game_id, ours, theirs, lacking, parts, anew=False)
    else:
        parts.note(ours.beside, theirs.beside, both)
    return Carried.EXTENDED if lacking or parts.brought else Carried.KEPT


def _fit_together(ours: dict[int, StoredEvent], theirs: dict[int, StoredEvent]) -> bool:
    """What they lack must join up at both ends: it may fill a gap, and must never make one."""
    if any(ours[position] != theirs[position] for position in ours.keys() & theirs.keys()):
        return False
    lines = {position: row.state or b"" for position, row in (ours | theirs).items()}
    heads = {0: chain.GENESIS} | {position: chain.hash_of(line) for position, line in lines.items()}
    lacking = ours.keys() - theirs.keys()
    joints = lacking | ({position + 1 for position in lacking} & theirs.keys())
    return all(chain.follows(heads.get(at - 1, ""), lines[at]) for at in joints)


def _write(
    target: Store,
    game_id: str,
    ours: StoredGame,
    theirs: StoredGame,
    events: list[StoredEvent],
    parts: Parts,
    *,
    anew: bool,
) -> None:
    with target.transaction(len(events) + anew * len(theirs.events)) as query:
        there, seats_version = _hold(query, game_id)
        if (LISTING in there.values) != theirs.is_listed:
            raise Conflict("the game was added or deleted meanwhile")
        newest = f"SELECT {NEWEST} FROM boardbank_games g WHERE game_id = ?"
        if events and not anew and query(newest, game_id) != [(theirs.newest,)]:
            raise Conflict("the game moved on meanwhile")
        both = merged(ours.beside, there if theirs.is_listed else Rows())
        parts.note(ours.beside, there, both)
        if anew:
            for sql, parameters in (*erasing(game_id), (_LIST, (game_id, f"-{game_id}"))):
                query(sql, *parameters)
        target.add_rows(events)
        code, *listing = both.values[LISTING]
        if query("SELECT 1 FROM boardbank_games WHERE join_code = ?", code):
            code = there.values[LISTING][0] if theirs.is_listed else new_code()
        moved = theirs.is_listed and any(k[0] is not GROUP_GAMES for k in both.differences(there))
        query(_RELEASE, code, *listing, max(ours.seats_version, seats_version + moved), game_id)
        for sql, parameters in storing(both, Rows() if anew else there, game_id):
            query(sql, *parameters)


def _hold(query: Query, game_id: str) -> tuple[Rows, int]:
    """The seats are read again, now that they cannot change, and before holding alters the row."""
    query("UPDATE boardbank_games SET seats_version = seats_version WHERE game_id = ?", game_id)
    found = Rows.read(query, BESIDE_A_GAME, game_id), _seats_version(query, game_id)
    query(HOLD, game_id)
    return found


def carry_group(source: Store, target: Store, group_id: str, parts: Parts) -> Carried:
    listing, ours = source.at_one_moment(
        lambda query: (query(_GROUP, group_id), Rows.read(query, BESIDE_A_GROUP, group_id))
    )

    def attempt() -> Carried:
        with target.transaction() as query:
            is_new = not query(_GROUP, group_id)
            if is_new:
                query("INSERT INTO boardbank_groups VALUES (?, ?, ?, ?)", *listing[0])
            theirs = Rows.read(query, BESIDE_A_GROUP, group_id)
            both = merged(ours, theirs)
            for sql, parameters in storing(both, theirs, group_id):
                query(sql, *parameters)
        if is_new:
            return Carried.ADDED
        parts.note(ours, theirs, both)
        return Carried.EXTENDED if parts.brought else Carried.KEPT

    return again_on_conflict(attempt) if listing else Carried.GONE


def carry_edition(source: Store, target: Store, edition_id: str, parts: Parts) -> Carried:
    ours, theirs = source.query(_EDITION, edition_id), target.query(_EDITION, edition_id)
    if not ours:
        return Carried.GONE
    if ours != theirs and target.write((_SAVE_EDITION, ours[0])) == [0]:
        parts.kept = ("contents",)
    elif theirs and ours != theirs:
        parts.brought = ("contents",)
    if _carry_holders(source, target, edition_id) and theirs:
        parts.brought += ("devices",)
    if not theirs:
        return Carried.ADDED
    return Carried.EXTENDED if parts.brought else Carried.KEPT


def _carry_holders(source: Store, target: Store, edition_id: str) -> bool:
    """Whether any was news. Nobody ever loses an edition, so both sides' holders stay."""
    theirs = dict(target.query(_HOLDERS, edition_id))
    lacking = [
        sharing(edition_id, key, may_change=bool(may_change))
        for key, may_change in source.query(_HOLDERS, edition_id)
        if may_change > theirs.get(key, -1)
    ]
    if lacking:
        target.write(*lacking)
    return bool(lacking)


def all_groups(store: Store) -> list[str]:
    return [found for (found,) in store.query("SELECT group_id FROM boardbank_groups")]


def all_editions(store: Store) -> list[str]:
    return [found for (found,) in store.query("SELECT edition_id FROM boardbank_editions")]
