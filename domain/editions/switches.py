"""The switches that a game is played under. A rule set is a name for some of their values."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from domain.editions.edition import HOTEL, Edition

FirstPlayer = Literal["highest_roll", "youngest", "lot"]
FinalScore = Literal["net_worth", "cash"]
Mode = Literal["full", "bank"]
DiceSource = Literal["table", "server"]

JAIL_THROWS = 3
DEEDS_DEALT = 3


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults are the official rules. Stored games rely on them for switches added later."""

    starting_cash: int
    salary: int
    jail_fine: int
    first_player: FirstPlayer = "highest_roll"
    jail_pay_early: bool = True
    jail_free_throws: int = 3
    jailed_can_deal: bool = True
    jailed_collects_rent: bool = True
    build_on_own_turn: bool = False
    trade_mortgaged: bool = True
    pay_with_deeds: bool = False
    closing_auction: int = 0
    final_score: FinalScore = "net_worth"
    free_parking_pot: bool = False
    free_parking_seed: int = 0
    double_salary_on_go: bool = False
    no_auctions: bool = False
    second_approval: bool = False
    show_risk: bool = False
    no_buying_first_lap: bool = False
    double_one_bonus: int = 0
    uneven_building: bool = False
    unlimited_buildings: bool = False
    income_tax_choice: bool = False
    rent_must_be_claimed: bool = False
    short_game: bool = False
    time_limit_minutes: int = 0
    speed_die: bool = False


RULE_SETS: dict[str, dict[str, Any]] = {
    "official": {},
    "superpoly": {
        "first_player": "youngest",
        "jail_pay_early": False,
        "jail_free_throws": 2,
        "pay_with_deeds": True,
        "final_score": "cash",
    },
    "bulgarian": {
        "first_player": "lot",
        "jailed_can_deal": False,
        "jailed_collects_rent": False,
        "build_on_own_turn": True,
        "trade_mortgaged": False,
        "closing_auction": 3,
    },
}


# These do nothing in bank mode.
NEED_THROWS = (
    "no_buying_first_lap",
    "double_one_bonus",
    "rent_must_be_claimed",
    "show_risk",
    "build_on_own_turn",
    "closing_auction",
)
CLASHING = (
    ("no_auctions", "closing_auction"),
    ("speed_die", "show_risk"),
    ("short_game", "income_tax_choice"),
)


def rules_for(edition: Edition, rule_set: str, options: Mapping[str, Any]) -> Rules:
    sums = {
        "starting_cash": edition.starting_cash,
        "salary": edition.salary,
        "jail_fine": edition.jail_fine,
    }
    return Rules(**{**sums, **RULE_SETS[rule_set], **options})


def counts_laps(rules: Rules) -> bool:
    return rules.no_buying_first_lap or rules.speed_die


def jail_throws_allowed(rules: Rules) -> int:
    return 1 if rules.short_game else JAIL_THROWS


def hotel_level(rules: Rules) -> int:
    """How many buildings are bought for a street, up to its hotel."""
    return HOTEL - 1 if rules.short_game else HOTEL


def opening_cash(edition: Edition, rules: Rules) -> int:
    """The speed die adds 1,000 to the classic 1,500, and as much in proportion to any other."""
    return rules.starting_cash + (edition.starting_cash * 2 // 3 if rules.speed_die else 0)
