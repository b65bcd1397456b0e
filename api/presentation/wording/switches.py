"""Each switch, and each rule set, in a line."""

from typing import Literal, NamedTuple

from api.i18n.voice import Voice
from domain.text import phrase


class Switch(NamedTuple):
    name: str
    label: str
    kind: Literal["flag", "sum", "count", "choice"] = "flag"
    choices: tuple[tuple[str, str], ...] = ()


RULE_SET_NAMES = {
    "official": phrase("Official rules"),
    "superpoly": phrase("Superpoly rules"),
    "bulgarian": phrase("Bulgarian rules"),
}
RULE_SET_LINES = {
    "official": phrase("Classic Monopoly, by the book."),
    "superpoly": phrase("No paying out of jail early. A debt can be paid with deeds."),
    "bulgarian": phrase(
        "A prisoner gets no rent and makes no deals. The last deeds are auctioned."
    ),
}

HOUSE_RULES = (
    Switch("free_parking_pot", phrase("Taxes and fines go into a pot that Free Parking pays out")),
    Switch("free_parking_seed", phrase("The bank starts the pot with"), "sum"),
    Switch("double_salary_on_go", phrase("Double salary for landing on the first square")),
    Switch("no_auctions", phrase("No auctions: a declined deed stays with the bank")),
    Switch("no_buying_first_lap", phrase("No buying on the first lap")),
    Switch("double_one_bonus", phrase("Bonus for a throw of two ones"), "sum"),
    Switch("uneven_building", phrase("Houses need not be built evenly")),
    Switch("unlimited_buildings", phrase("The bank never runs out of houses or hotels")),
    Switch("income_tax_choice", phrase("Income tax: the flat sum or 10%, as the player chooses")),
    Switch("rent_must_be_claimed", phrase("Rent must be claimed before the next throw")),
    Switch("second_approval", phrase("A ruling that favours the banker needs a second player")),
    Switch("show_risk", phrase("Show the risk of each throw before it is made")),
)
VARIANTS = (
    Switch(
        "short_game",
        phrase(
            "Short game: three deeds dealt, hotels after three houses, and one bankruptcy ends it"
        ),
    ),
    Switch("speed_die", phrase("Speed die: a third die once a player has done a lap")),
    Switch("time_limit_minutes", phrase("Time limit, in minutes"), "count"),
)

SUMS = (
    Switch("starting_cash", phrase("Starting cash"), "sum"),
    Switch("salary", phrase("Salary"), "sum"),
    Switch("jail_fine", phrase("Jail fine"), "sum"),
)
FINE_PRINT = (
    Switch(
        "first_player",
        phrase("Who goes first"),
        "choice",
        (
            ("highest_roll", phrase("The highest throw")),
            ("youngest", phrase("The youngest")),
            ("lot", phrase("By lot")),
        ),
    ),
    Switch("jail_pay_early", phrase("A prisoner may pay the fine before throwing")),
    Switch(
        "jail_free_throws", phrase("Throws in jail on which a double frees for nothing"), "count"
    ),
    Switch("jailed_can_deal", phrase("A prisoner may bid, trade and build")),
    Switch("jailed_collects_rent", phrase("A prisoner collects rent")),
    Switch("build_on_own_turn", phrase("Building only in one's own turn")),
    Switch("trade_mortgaged", phrase("Mortgaged deeds may be traded")),
    Switch("pay_with_deeds", phrase("A debt may be paid with deeds")),
    Switch("closing_auction", phrase("How many of the bank's last deeds are auctioned"), "count"),
    Switch(
        "final_score",
        phrase("A game that is ended early is won on"),
        "choice",
        (("net_worth", phrase("Net worth")), ("cash", phrase("Cash"))),
    ),
)
SWITCHES = {switch.name: switch for switch in (*SUMS, *FINE_PRINT, *HOUSE_RULES, *VARIANTS)}


def value_text(voice: Voice, switch: Switch, value: object) -> str:
    if switch.kind == "choice":
        return voice.say(dict(switch.choices)[str(value)])
    if switch in HOUSE_RULES + VARIANTS and not value:
        return voice.say("No")
    if switch.kind == "sum" and isinstance(value, int):
        return voice.money(value)
    if switch.kind == "flag":
        return voice.say("Yes") if value else voice.say("No")
    return str(value)
