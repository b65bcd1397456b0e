"""What the analysis answers. The fields are the API's. Chances and changes are shares of 1."""

from dataclasses import dataclass, field
from typing import Literal

# Raise it when the bots or the method change, so that kept analyses are made again.
ANALYSIS_VERSION = 2
# Below so many errors, a figure could as well be nothing.
ERRORS_TO_TELL = 2

LeftOut = Literal[
    "card_order",
    "building_auctions",
    "horizon",
    "tokens",
    "clock",
    "open_offers",
    "open_disputes",
    "new_side_deals",
    "early_actions",
]
Grade = Literal["blunder", "mistake", "inaccuracy", "good", "excellent"]


@dataclass
class PlayerChance:
    name: str
    chance: float
    error: float


@dataclass
class Chances:
    version: int
    play_outs: int
    players: list[PlayerChance]
    left_out: list[LeftOut]


@dataclass
class PlayerChange(PlayerChance):
    change: float
    change_error: float


@dataclass
class Fairness:
    """Of a trade. `even_cash` is what `gainer` would have to pay `loser` on top to make it even.

    It is 0 if the trade is even within its error, and None if they cannot raise enough, or if
    both have as good as won or lost, so that the chances cannot tell.
    """

    gainer: str
    loser: str
    verdict: Literal["even", "uneven", "one_sided", "cannot_tell"]
    even_cash: int | None
    # The gainer has less than that in cash.
    must_be_raised: bool = False


@dataclass
class ChancesAfter:
    version: int
    play_outs: int
    players: list[PlayerChange]
    left_out: list[LeftOut]
    fairness: Fairness | None


@dataclass
class Worth:
    """The price up to which a player does better to win an auction than to let it go."""

    player: str
    square: int
    # None if getting it for nothing would not move their chance beyond the error.
    worth: int | None
    # It is worth more than they can raise.
    is_all_they_have: bool = False


@dataclass
class ChancesAt:
    action: int
    round: int | None
    chances: dict[str, float]


@dataclass
class Better:
    """What the bots would have done: an action's type, or `refuse`, `stop` or `nothing`.

    `amount` is the highest bid, or the cash that would have made a trade even.
    """

    kind: str
    squares: list[int] = field(default_factory=list)
    amount: int | None = None
    # The player had too little in cash for it.
    must_be_raised: bool = False


@dataclass
class Decision:
    """`kind` is the action's type, or `pass` on an auction, or `wait` with a throw made first."""

    action: int
    player: str
    kind: str
    change: float
    error: float
    grade: Grade | None
    better: Better | None


@dataclass
class Errors:
    start: float
    dice: float
    own: float
    others: float
    end: float


@dataclass
class Way:
    """From a player's starting chance to the last. The first four figures add up to `end`."""

    name: str
    start: float
    dice: float
    own: float
    others: float
    end: float
    errors: Errors


@dataclass
class Swing:
    """One of the actions that moved the chances most, or what was `left_undone` up to it."""

    action: int
    player: str
    before: float
    after: float
    left_undone: Better | None = None


@dataclass
class Analysis:
    version: int
    play_outs: int
    points: list[ChancesAt]
    decisions: list[Decision]
    players: list[Way]
    # The largest first.
    moments: list[Swing]
    left_out: list[LeftOut]
