"""The switches that a game is played under. A rule set is a name for some of their values."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from domain.editions.edition import Edition
from domain.fields import Cash, Minutes, Sum
from domain.limits import HOTEL, JAIL_THROWS, MAX_SQUARES
from domain.shapes import Whole, fields_of
from domain.text import phrase

FirstPlayer = Literal["highest_roll", "youngest", "lot"]
FinalScore = Literal["net_worth", "cash"]
Mode = Literal["full", "bank"]
DiceSource = Literal["table", "server"]

DEEDS_DEALT = 3


@dataclass(frozen=True)
class Switch:
    """How the set-up form and the rules page show a field of `Rules`, and what makes it idle."""

    label: str
    heading: Literal["sums", "fine_print", "house_rules", "variants", "tournaments"] = "house_rules"
    choice_labels: tuple[str, ...] = ()
    needs_throws: bool = False
    clashes_with: str | None = None
    # The fields keep the order in which they are stored, and the pages otherwise follow it.
    listed_last: bool = False
    # It has done its work by the start, or is there to bind the banker.
    fixed: bool = False


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults are the official rules. Stored games rely on them for switches added later."""

    starting_cash: Annotated[Sum, Switch(phrase("Starting cash"), "sums", fixed=True)]
    salary: Annotated[Cash, Switch(phrase("Salary"), "sums")]
    jail_fine: Annotated[Cash, Switch(phrase("Jail fine"), "sums")]

    first_player: Annotated[
        FirstPlayer,
        Switch(
            phrase("Who goes first"),
            "fine_print",
            (phrase("The highest throw"), phrase("The youngest"), phrase("By lot")),
            fixed=True,
        ),
    ] = "highest_roll"
    jail_pay_early: Annotated[
        bool, Switch(phrase("A prisoner may pay the fine before throwing"), "fine_print")
    ] = True
    jail_free_throws: Annotated[
        int,
        Whole(0, JAIL_THROWS),
        Switch(phrase("Throws in jail on which a double frees for nothing"), "fine_print"),
    ] = 3
    jailed_can_deal: Annotated[
        bool, Switch(phrase("A prisoner may bid, trade and build"), "fine_print")
    ] = True
    jailed_collects_rent: Annotated[
        bool, Switch(phrase("A prisoner collects rent"), "fine_print")
    ] = True
    build_on_own_turn: Annotated[
        bool, Switch(phrase("Building only in one's own turn"), "fine_print", needs_throws=True)
    ] = False
    trade_mortgaged: Annotated[
        bool, Switch(phrase("Mortgaged deeds may be traded"), "fine_print")
    ] = True
    pay_with_deeds: Annotated[
        bool, Switch(phrase("A debt may be paid with deeds"), "fine_print")
    ] = False
    closing_auction: Annotated[
        int,
        Whole(0, MAX_SQUARES),
        Switch(
            phrase("How many of the bank's last deeds are auctioned"),
            "fine_print",
            needs_throws=True,
        ),
    ] = 0
    final_score: Annotated[
        FinalScore,
        Switch(
            phrase("A game that is ended early is won on"),
            "fine_print",
            (phrase("Net worth"), phrase("Cash")),
        ),
    ] = "net_worth"

    free_parking_pot: Annotated[
        bool, Switch(phrase("Taxes and fines go into a pot that Free Parking pays out"))
    ] = False
    free_parking_seed: Annotated[Cash, Switch(phrase("The bank starts the pot with"))] = 0
    double_salary_on_go: Annotated[
        bool, Switch(phrase("Double salary for landing on the first square"))
    ] = False
    no_auctions: Annotated[
        bool,
        Switch(
            phrase("No auctions: a declined deed stays with the bank"),
            clashes_with="closing_auction",
        ),
    ] = False
    second_approval: Annotated[
        bool,
        Switch(
            phrase("A ruling that favours the banker needs a second player"),
            listed_last=True,
            fixed=True,
        ),
    ] = False
    show_risk: Annotated[
        bool,
        Switch(
            phrase("Show the risk of each throw before it is made"),
            needs_throws=True,
            listed_last=True,
        ),
    ] = False
    no_buying_first_lap: Annotated[
        bool, Switch(phrase("No buying on the first lap"), needs_throws=True)
    ] = False
    double_one_bonus: Annotated[
        Cash, Switch(phrase("Bonus for a throw of two ones"), needs_throws=True)
    ] = 0
    uneven_building: Annotated[bool, Switch(phrase("Houses need not be built evenly"))] = False
    unlimited_buildings: Annotated[
        bool, Switch(phrase("The bank never runs out of houses or hotels"))
    ] = False
    income_tax_choice: Annotated[
        bool, Switch(phrase("Income tax: the flat sum or 10%, as the player chooses"))
    ] = False
    rent_must_be_claimed: Annotated[
        bool, Switch(phrase("Rent must be claimed before the next throw"), needs_throws=True)
    ] = False

    short_game: Annotated[
        bool,
        Switch(
            phrase(
                "Short game: three deeds dealt, hotels after three houses, "
                "and one bankruptcy ends it"
            ),
            "variants",
            clashes_with="income_tax_choice",
            fixed=True,
        ),
    ] = False
    time_limit_minutes: Annotated[
        Minutes, Switch(phrase("Time limit, in minutes"), "variants", listed_last=True, fixed=True)
    ] = 0
    speed_die: Annotated[
        bool,
        Switch(
            phrase("Speed die: a third die once a player has done a lap"),
            "variants",
            clashes_with="show_risk",
            fixed=True,
        ),
    ] = False
    side_deals: Annotated[
        bool, Switch(phrase("Side deals: loans, free landings and shares of rent"))
    ] = False
    hide_cash: Annotated[
        bool,
        Switch(
            phrase(
                "Hide cash until the end: a curtain and not a lock, "
                "since every phone can add up the record"
            ),
            listed_last=True,
        ),
    ] = False
    show_chances: Annotated[
        bool,
        Switch(
            phrase("Show chances of winning, and whether a trade is fair"),
            listed_last=True,
        ),
    ] = False
    judged: Annotated[
        bool,
        Switch(
            phrase("A judge is needed for a free payment, a ruling and the clock"),
            "tournaments",
            fixed=True,
        ),
    ] = False


SWITCHES = {
    field.name: mark
    for field in fields_of(Rules)
    for mark in field.marks
    if isinstance(mark, Switch)
}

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


def counts_laps(rules: Rules) -> bool:
    return rules.no_buying_first_lap or rules.speed_die


def jail_throws_allowed(rules: Rules) -> int:
    return 1 if rules.short_game else JAIL_THROWS


def hotel_level(rules: Rules) -> int:
    """How many buildings are bought for a street, up to its hotel."""
    return HOTEL - 1 if rules.short_game else HOTEL


def opening_cash(edition: Edition, rules: Rules, handicap: int | None = None) -> int:
    """The speed die adds 1,000 to the classic 1,500, and as much in proportion to any other."""
    cash = rules.starting_cash if handicap is None else handicap
    return cash + (edition.starting_cash * 2 // 3 if rules.speed_die else 0)
