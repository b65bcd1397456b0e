"""What the API and the pages refuse, beside what the rules and the ledger do."""

from collections.abc import Iterator
from contextlib import contextmanager

from domain.refusals import Refusal, RefusalKind
from ledger.errors import Missing


class Malformed(RefusalKind):
    INVALID_JSON = "The body is not valid JSON in UTF-8: {cause}."
    NOT_AN_OBJECT = "The body must be a JSON object."
    BAD_IF_MATCH = 'If-Match takes the version of the game, such as "7".'
    BAD_KEY = "An Idempotency-Key has 1 to {limit} printable ASCII characters."
    BAD_LAST_EVENT = "Last-Event-ID takes the number of an action of this game."
    UNKNOWN_HOST = "This server does not answer to that name. Start it with --allow-host {name}."
    BAD_REQUEST = "That request cannot be understood."


class Unknown(RefusalKind):
    TOKEN_NEEDED = "Join this game with its code first, or send its token."
    TOKEN_UNKNOWN = "This device has no place at that game. Join with its code, or ask the banker."
    SEAT_MOVED = "Your seat was moved to another phone. This one can ask the banker for it again."
    GROUP_LINK_NEEDED = "Open the group's link first, or send its token."
    TOURNAMENT_LINK_NEEDED = "Scan the tournament's code first, or send its token."
    MAKER_NEEDED = "Send the token that was given when the edition was saved."
    HOST_KEY_NEEDED = "That needs the host key, which the server shows when it starts."


class Barred(RefusalKind):
    FOREIGN_ORIGIN = "That request came from a page of another site."
    ORGANISER_ONLY = "Only the group's organiser can do that."
    TOURNAMENT_ORGANISER_ONLY = "Only the tournament's organiser can do that."
    OFFICIALS_ONLY = "Only the tournament's organiser or one of its judges can do that."
    HOST_ONLY = "Only the host can do that."
    CHANCES_NOT_SHOWN = (
        "This table does not show chances until the end. The banker can change that."
    )


class Unasked(RefusalKind):
    NAME_THE_LUCK = "Name the dice, the card or the first player that you are asking about."
    CASH_IS_HIDDEN = "This takes cash that is hidden, so its chances show once it is offered."


class LeftBlank(RefusalKind):
    CASH_LEFT_BLANK = "Say how much cash {player} has, even if it is 0."
    SQUARE_LEFT_BLANK = "Say which square {player} stands on."
    HANDICAP_FOR_NOBODY = "Player {number} has a handicap but no name. Name them, or clear it."
    POT_LEFT_BLANK = "Say how much is in the pot, even if it is 0."


class Unrouted(RefusalKind):
    NOT_FOUND = "There is nothing at that address."


class WrongMethod(RefusalKind):
    METHOD_NOT_ALLOWED = "That address does not take that method."


class TooLarge(RefusalKind):
    BODY_TOO_LARGE = "That is more than the limit of {size}."
    WORKBOOK_TOO_LARGE = (
        "Unpacked, the workbook is more than the limit of 1 MiB. Copy the board into a new one."
    )


class TooMany(RefusalKind):
    TOO_MANY_GAMES = "At most {limit} games a minute can be made from one address. Wait a little."
    TOO_MANY_GUESSES = "More than {limit} wrong codes in a minute. Wait a little and try again."
    TOO_MANY_SEAT_REQUESTS = "Seats were asked for {limit} times in a minute. Wait a little."
    TOO_MANY_STREAMS = "This server already has {limit} live connections. Try again later."


class Failed(RefusalKind):
    INTERNAL_ERROR = "Something went wrong in Boardbank itself. The server's log has the details."


def too_large(limit: int) -> Refusal:
    size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
    return TooLarge.BODY_TOO_LARGE(size=size)


@contextmanager
def already_gone() -> Iterator[None]:
    """For a form that deletes: the second time, there is nothing left to do."""
    try:
        yield
    except Refusal as refusal:
        if not isinstance(refusal.kind, Missing):
            raise
