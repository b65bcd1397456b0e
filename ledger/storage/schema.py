"""The tables beside the events, and the format version that says which of them a store has."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ledger.errors import CannotOpen

EVENTS_TABLE = "boardbank_events"
FORMAT_TABLE = "boardbank_format"

# A game's rows beside its events, and a group's. The first table of each lists them.
GAME_TABLES = (
    "boardbank_games",
    "boardbank_grants",
    "boardbank_group_games",
    "boardbank_rematches",
)
GROUP_TABLES = (
    "boardbank_groups",
    "boardbank_group_members",
    "boardbank_group_names",
    "boardbank_seasons",
)
TOURNAMENT_EVENTS = "boardbank_tournament_events"
TOURNAMENTS_TABLE = "boardbank_tournaments"
EDITIONS_TABLE = "boardbank_editions"
HOLDERS_TABLE = "boardbank_edition_holders"
CHANGES_TABLE = "boardbank_changes"
REQUESTS_TABLE = "boardbank_seat_requests"
OPEN_SEATS_TABLE = "boardbank_open_seats"
# Their rows lapse within minutes, so no copy carries them.
PASSING_TABLES = (REQUESTS_TABLE, OPEN_SEATS_TABLE)


class Derived(NamedTuple):
    """A table with a text for each game that can be made again, so no copy carries it."""

    table: str
    column: str


SUMMARIES = Derived("boardbank_summaries", "summary")
ANALYSES = Derived("boardbank_analyses", "analysis")
DERIVED_TABLES = (SUMMARIES.table, ANALYSES.table)


class Tracked(NamedTuple):
    """A table whose triggers note when each row was last written or deleted, for a later copy.

    A row is named by its game, group or tournament, and by `item` if there can be several.
    """

    table: str
    owner: str
    item: str | None
    values: tuple[str, ...]


GAMES = Tracked("boardbank_games", "game_id", None, ("join_code", "created_at", "joining_locked"))
GRANTS = Tracked(
    "boardbank_grants", "game_id", "token_hash", ("banker", "player", "seated_at", "granted_at")
)
GROUP_GAMES = Tracked("boardbank_group_games", "game_id", None, ("group_id",))
MEMBERS = Tracked("boardbank_group_members", "group_id", "token_hash", ("organiser",))
NAMES = Tracked("boardbank_group_names", "group_id", "name_key", ("same_as",))
TRACKED_SINCE_4 = (GAMES, GRANTS, GROUP_GAMES, MEMBERS, NAMES)
REMATCHES = Tracked("boardbank_rematches", "game_id", None, ("next_id",))
TRACKED_SINCE_5 = (REMATCHES,)
SEASONS = Tracked(
    "boardbank_seasons",
    "group_id",
    "season_id",
    ("name", "starts", "ends", "time_zone", "points", "tournament_points"),
)
PASSES = Tracked("boardbank_tournament_passes", "tournament_id", "token_hash", ("standing", "name"))
PHONES = Tracked("boardbank_tournament_phones", "tournament_id", "player", ("token_hash",))
TOURNAMENT_GAMES = Tracked("boardbank_tournament_games", "tournament_id", "game_id", ("round",))
TOURNAMENT_SEASONS = Tracked(
    "boardbank_tournament_seasons", "tournament_id", None, ("group_id", "season_id")
)
BESIDE_A_TOURNAMENT = (PASSES, PHONES, TOURNAMENT_GAMES, TOURNAMENT_SEASONS)
TRACKED_SINCE_7 = (SEASONS, PASSES, PHONES, TOURNAMENT_GAMES, TOURNAMENT_SEASONS)
TOURNAMENT_TABLES = (TOURNAMENTS_TABLE, *(each.table for each in BESIDE_A_TOURNAMENT))

# In place of a table's name: how often a game's seats had changed before changes were noted.
UNTRACKED = "untracked"


def noting_change(tracked: Tracked, row: str, now: str, greatest: str) -> str:
    """A trigger's statement. A row's time always grows, whatever the clock does."""
    item = f"{row}.{tracked.item}" if tracked.item else "''"
    return f"""INSERT INTO {CHANGES_TABLE}
        VALUES ({row}.{tracked.owner}, '{tracked.table}', {item}, {now})
        ON CONFLICT (owner_id, table_name, item) DO UPDATE
        SET changed_at = {greatest}(excluded.changed_at, {CHANGES_TABLE}.changed_at + 1)"""


def values_of(tracked: Tracked, row: str) -> str:
    return f"({', '.join(f'{row}.{column}' for column in tracked.values)})"


# A trigger's condition. Only a copy, which holds the game, carries a damaged record as it is.
LEAVES_A_GAP = f"""NEW.originator_version <> 1
    AND NOT EXISTS (SELECT 1 FROM {EVENTS_TABLE} WHERE originator_id = NEW.originator_id
                    AND originator_version = NEW.originator_version - 1)
    AND NOT EXISTS (SELECT 1 FROM boardbank_games WHERE game_id = NEW.originator_id
                    AND join_code = '-' || game_id)"""

# What one database adds to a step, by the step's number.
OwnSteps = Mapping[int, Sequence[str]]

# Step N takes a store from format N - 1 to N. A released step never changes.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        f"CREATE TABLE {FORMAT_TABLE} (version INTEGER NOT NULL)",
        f"INSERT INTO {FORMAT_TABLE} VALUES (0)",
        """CREATE TABLE boardbank_games (
            game_id TEXT PRIMARY KEY,
            join_code TEXT NOT NULL UNIQUE,
            created_at TEXT NOT NULL,
            joining_locked INTEGER NOT NULL DEFAULT 0,
            seats_version INTEGER NOT NULL DEFAULT 0
        )""",
        "CREATE INDEX boardbank_games_by_age ON boardbank_games (created_at, game_id)",
        """CREATE TABLE boardbank_grants (
            game_id TEXT NOT NULL,
            token_hash TEXT NOT NULL,
            banker INTEGER NOT NULL,
            player TEXT,
            seated_at INTEGER,
            granted_at TEXT NOT NULL,
            PRIMARY KEY (game_id, token_hash),
            UNIQUE (game_id, player, seated_at)
        )""",
        "CREATE INDEX boardbank_grants_by_token ON boardbank_grants (token_hash)",
    ),
    (
        """CREATE TABLE boardbank_summaries (
            game_id TEXT PRIMARY KEY,
            events INTEGER NOT NULL,
            made_by INTEGER NOT NULL,
            summary TEXT NOT NULL
        )""",
        """CREATE TABLE boardbank_groups (
            group_id TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            link_token TEXT NOT NULL UNIQUE,
            created_at TEXT NOT NULL
        )""",
        """CREATE TABLE boardbank_group_members (
            group_id TEXT NOT NULL,
            token_hash TEXT NOT NULL,
            organiser INTEGER NOT NULL,
            PRIMARY KEY (group_id, token_hash)
        )""",
        "CREATE INDEX boardbank_group_members_by_token ON boardbank_group_members (token_hash)",
        "CREATE TABLE boardbank_group_games (game_id TEXT PRIMARY KEY, group_id TEXT NOT NULL)",
        "CREATE INDEX boardbank_group_games_by_group ON boardbank_group_games (group_id)",
        """CREATE TABLE boardbank_group_names (
            group_id TEXT NOT NULL,
            name_key TEXT NOT NULL,
            same_as TEXT NOT NULL,
            PRIMARY KEY (group_id, name_key)
        )""",
    ),
    (
        """CREATE TABLE boardbank_editions (
            edition_id TEXT PRIMARY KEY,
            token_hash TEXT NOT NULL,
            saved_at TEXT NOT NULL,
            edition TEXT NOT NULL
        )""",
        "CREATE INDEX boardbank_editions_by_token ON boardbank_editions (token_hash)",
    ),
    (
        """CREATE TABLE boardbank_changes (
            owner_id TEXT NOT NULL,
            table_name TEXT NOT NULL,
            item TEXT NOT NULL,
            changed_at BIGINT NOT NULL,
            PRIMARY KEY (owner_id, table_name, item)
        )""",
        f"""INSERT INTO boardbank_changes
            SELECT game_id, '{UNTRACKED}', '', seats_version FROM boardbank_games""",
        "ALTER TABLE boardbank_summaries ADD COLUMN head BYTEA",
    ),
    (
        "CREATE TABLE boardbank_rematches (game_id TEXT PRIMARY KEY, next_id TEXT NOT NULL)",
        """CREATE TABLE boardbank_edition_holders (
            edition_id TEXT NOT NULL,
            token_hash TEXT NOT NULL,
            may_change INTEGER NOT NULL,
            PRIMARY KEY (edition_id, token_hash)
        )""",
        "CREATE INDEX boardbank_edition_holders_by_token ON boardbank_edition_holders (token_hash)",
        """CREATE TABLE boardbank_seat_requests (
            game_id TEXT NOT NULL,
            request_id TEXT NOT NULL,
            token_hash TEXT NOT NULL,
            player TEXT NOT NULL,
            holder TEXT NOT NULL,
            number INTEGER NOT NULL,
            answer TEXT NOT NULL,
            asked_at TEXT NOT NULL,
            PRIMARY KEY (game_id, token_hash)
        )""",
        """CREATE TABLE boardbank_open_seats (
            game_id TEXT NOT NULL,
            holder TEXT NOT NULL,
            opened_by TEXT NOT NULL,
            opened_at TEXT NOT NULL,
            PRIMARY KEY (game_id, holder)
        )""",
    ),
    (
        """CREATE TABLE boardbank_analyses (
            game_id TEXT PRIMARY KEY,
            events INTEGER NOT NULL,
            made_by INTEGER NOT NULL,
            analysis TEXT NOT NULL,
            head BYTEA NOT NULL
        )""",
    ),
    (
        """CREATE TABLE boardbank_seasons (
            group_id TEXT NOT NULL,
            season_id TEXT NOT NULL,
            name TEXT NOT NULL,
            starts TEXT NOT NULL,
            ends TEXT NOT NULL,
            time_zone TEXT NOT NULL,
            points TEXT NOT NULL,
            tournament_points TEXT NOT NULL,
            PRIMARY KEY (group_id, season_id)
        )""",
        """CREATE TABLE boardbank_tournaments (
            tournament_id TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            join_code TEXT NOT NULL UNIQUE,
            link_token TEXT NOT NULL,
            created_at TEXT NOT NULL
        )""",
        """CREATE TABLE boardbank_tournament_passes (
            tournament_id TEXT NOT NULL,
            token_hash TEXT NOT NULL,
            standing INTEGER NOT NULL,
            name TEXT,
            PRIMARY KEY (tournament_id, token_hash)
        )""",
        "CREATE INDEX boardbank_passes_by_token ON boardbank_tournament_passes (token_hash)",
        """CREATE TABLE boardbank_tournament_phones (
            tournament_id TEXT NOT NULL,
            player TEXT NOT NULL,
            token_hash TEXT NOT NULL,
            PRIMARY KEY (tournament_id, player)
        )""",
        """CREATE TABLE boardbank_tournament_games (
            tournament_id TEXT NOT NULL,
            game_id TEXT PRIMARY KEY,
            round INTEGER NOT NULL
        )""",
        "CREATE INDEX boardbank_games_by_tournament ON boardbank_tournament_games (tournament_id)",
        """CREATE TABLE boardbank_tournament_seasons (
            tournament_id TEXT PRIMARY KEY,
            group_id TEXT NOT NULL,
            season_id TEXT NOT NULL
        )""",
    ),
)
FORMAT = len(MIGRATIONS)


def upgrade(found: int, own_steps: OwnSteps, where: str) -> Iterator[str]:
    """The statements that bring a store of format `found`, 0 if it is empty, up to date."""
    if found > FORMAT:
        raise CannotOpen(
            f"{where} was written by a newer Boardbank (format {found}, and this one reads up to "
            f"{FORMAT}). Upgrade Boardbank to open it."
        )
    for number, step in enumerate(MIGRATIONS[found:], found + 1):
        yield from step
        yield from own_steps.get(number, ())
    if found < FORMAT:
        yield f"UPDATE {FORMAT_TABLE} SET version = {FORMAT}"
