"""The switches that a game is played under. A rule set is a name for some of their values."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from domain.editions.edition import Edition

FirstPlayer = Literal["highest_roll", "youngest", "lot"]
FinalScore = Literal["net_worth", "cash"]
Mode = Literal["full", "bank"]
DiceSource = Literal["table", "server"]

JAIL_THROWS = 3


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


def rules_for(edition: Edition, rule_set: str, options: Mapping[str, Any]) -> Rules:
    sums = {
        "starting_cash": edition.starting_cash,
        "salary": edition.salary,
        "jail_fine": edition.jail_fine,
    }
    return Rules(**{**sums, **RULE_SETS[rule_set], **options})


def jail_throws_allowed(rules: Rules) -> int:
    return JAIL_THROWS
