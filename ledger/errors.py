"""What can go wrong between the rules and the disk."""

from domain.refusals import RefusalKind


class CannotOpen(Exception):
    """The store cannot be used. The message is one line for whoever started the program."""


class Conflict(Exception):
    """Somebody else wrote that row first, or changed the record that an event was to follow."""


class Missing(RefusalKind):
    NO_SUCH_GAME = "There is no such game here."
    NO_SUCH_CODE = "No game has that join code. Check it on the banker's screen."
    NO_SUCH_GROUP = "There is no such group here, or this device has not opened its link."
    NO_SUCH_TOURNAMENT = (
        "There is no such tournament here, or this device has not scanned its code."
    )
    NO_SUCH_SEASON = "This group has no such season."
    NO_SUCH_EDITION = "There is no such edition here."
    LINK_USED = "This link has already been used or replaced. Ask the banker for a new one."


class Stale(RefusalKind):
    GAME_MOVED_ON = "The game has moved on to action {number}. Look again before acting."
    SCREEN_WAS_BEHIND = "The game had moved on, so nothing was entered. Look again."


class Reused(RefusalKind):
    KEY_REUSED = "That Idempotency-Key was already used for a different action."


class Taken(RefusalKind):
    SEAT_TAKEN = "{player}'s seat is taken. The banker can move it to this device."
    JOINING_LOCKED = "The banker has locked this game. Ask them to open it again."
    TOO_LATE_TO_JOIN = "The game has started. Ask the banker to add {name} as a late player."
    TOO_MANY_WATCHERS = "This game already has {limit} watchers."
    TOO_MANY_GUESTS = "This tournament has already been opened on {limit} devices."
    ENTRANT_HAS_A_PHONE = (
        "{name} is on another phone. Ask the organiser or a judge to free the name."
    )
    SPELLING_TAKEN = "{name} is another player here. Merge the two if they are the same."
    TOO_MANY_EDITIONS = "You already have {limit} editions. Delete one first."
    GAME_EXISTS = "That game is already here, and was left as it is. Ask its banker or the host."
    TOO_MANY_REQUESTS_WAIT = "{limit} phones are already waiting. Ask the banker to answer them."
    REQUEST_LAPSED = "That phone is no longer waiting for the seat. It can ask again."
    ALREADY_AGREED = "That phone already has {player}'s seat. Move it under “Seats and phones”."
    REMATCH_HAS_OTHER_BANKER = "This game already has a rematch, and it has another banker."
    SEAT_HAS_NO_DEVICE = "{player} has not joined on a device yet."


class Unavailable(RefusalKind):
    STORE_AWAY = "The database is not answering. Nothing was lost. Try again in a moment."
    TOO_BUSY = "The server is busy with long jobs. Nothing was lost. Try again in a moment."
    NO_CHANCES_NOW = "The chances cannot be worked out just now. The bank works as ever."
    STORE_BUSY = "Another program has the database locked. Nothing was lost. Try again."
    DISK_FULL = "The disk is full. Nothing was lost. Free some space and try again."
    STORE_DAMAGED = "The database file cannot be read or written. Ask the host to check the disk."
    STORE_READ_ONLY = "The database is read-only, so nothing was stored. Tell the host."
    STORE_FORBIDS = "Boardbank lacks permission in its database. Nothing was stored. Tell the host."
    STORE_ENCODING = "The database is not in UTF-8, and cannot hold that text. Tell the host."
    STORE_REFUSES = "The database refused that, so nothing was stored. The server's log says why."


class Broken(RefusalKind):
    """A stored event that is not what was written, or that this version cannot read."""

    NOT_JSON = "Event {position} cannot be read: {cause}."
    UNKNOWN_EVENT = "Event {position} is a “{name}”, which needs a newer version of Boardbank."
    OUT_OF_PLACE = "Event {position} is missing, repeated or out of order."
    OTHER_GAME = "Event {position} belongs to another game."
    HASH_MISMATCH = "Event {position} does not match its hash: it was changed after it was written."
    UNFINISHED_ACTION = "The record stops in the middle of an action, at event {position}."
    IMPOSSIBLE_EVENT = "Action {number} does not fit the game before it."
    TOURNAMENT_DAMAGED = "The tournament's record cannot be read. Ask the host to restore a backup."
    TABLE_LOST = "Table {table} of round {number} has neither its game nor a typed result."
    TABLE_NOT_AS_DRAWN = (
        "The game at table {table} of round {number} does not seat those who were drawn."
    )
