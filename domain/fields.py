"""What a field of a command, an event or a switch holds.

A field's type is all that is said about it. The request schemas, the history's search and the
audit's checks are derived from it, and so a bare `int` or `str` is not allowed.

A stored event is held to its bounds too, so those of an event's field may only ever widen.
"""

from typing import Annotated

from domain.limits import (
    HOTEL,
    JAIL_THROWS,
    MAX_MINUTES,
    MAX_RECKONED,
    MAX_SQUARES,
    MAX_SUM,
    MAX_TIMES,
)
from domain.shapes import Length, Text, Whole

PlayerName = Annotated[str, Text("player")]
AccountName = Annotated[str, Text("account")]
Name = Annotated[str, Text("name")]
FreeText = Annotated[str, Text("note")]

SquareNumber = Annotated[int, Whole(0, MAX_SQUARES - 1, "square")]
DeedNumber = Annotated[int, Whole(0, MAX_SQUARES - 1, "deed")]
# A street is listed once for each of its buildings.
Deeds = Annotated[tuple[DeedNumber, ...], Length(0, HOTEL * MAX_SQUARES)]
Distance = Annotated[int, Whole(1, MAX_SQUARES, "distance")]

# What somebody enters.
Sum = Annotated[int, Whole(1, MAX_SUM, "sum")]
Cash = Annotated[int, Whole(0, MAX_SUM, "sum")]
# What the rules work out.
Reckoned = Annotated[int, Whole(0, MAX_RECKONED)]
Signed = Annotated[int, Whole(-MAX_RECKONED, MAX_RECKONED)]

ActionNumber = Annotated[int, Whole(1, 10**9)]
Buildings = Annotated[int, Whole(0, HOTEL)]
JailThrows = Annotated[int, Whole(0, JAIL_THROWS - 1)]
Minutes = Annotated[int, Whole(0, MAX_MINUTES)]
MoreMinutes = Annotated[int, Whole(1, MAX_MINUTES)]
DealNumber = Annotated[int, Whole(1, 10**9)]
Times = Annotated[int, Whole(1, MAX_TIMES)]
Percent = Annotated[int, Whole(1, 100)]
ReleaseCards = Annotated[int, Whole(0, 1000)]
