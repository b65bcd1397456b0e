import pytest

from tests.support.table import (
    BALTIC,
    BOARDWALK,
    BROWNS,
    CHANCE_1,
    DARK_BLUES,
    DEEDS,
    ELECTRIC,
    HOTEL,
    INCOME_TAX,
    JAIL,
    LUXURY_TAX,
    MEDITERRANEAN,
    ORANGES,
    ORIENTAL,
    PARK_PLACE,
    PINKS,
    READING,
    REDS,
    THREE,
    Table,
    has,
    jailed,
    owns,
)


def offered(table, name, *kinds):
    """That player's moves, as `(type, other fields…): cash afterwards less cash before`."""
    (player,) = [player for player in table.state["players"] if player["name"] == name]
    return {
        key_of(move["action"]): move["proceeds"] - move["cost"]
        for move in player["actions"]
        if not kinds or move["action"]["type"] in kinds
    }


def key_of(action):
    values = (value for name, value in action.items() if name not in ("type", "player"))
    fields = [tuple(value) if isinstance(value, list) else value for value in values]
    return (action["type"], *fields) if fields else action["type"]


def bankers(table):
    return [key_of(move["action"]) for move in table.state["banker_actions"]]


def test_only_the_awaited_player_is_offered_the_throw():
    table = Table()
    assert set(offered(table, "Ann")) == {"roll", "resign", "offer_trade", ("transfer", "Ann")}
    assert set(offered(table, "Bob")) == {"resign", "offer_trade", ("transfer", "Bob")}


@pytest.mark.parametrize(
    ("cash", "moves"), [(60, {"buy": -60, "decline": 0}), (59, {"decline": 0})]
)
def test_a_purchase_is_offered_at_its_price_to_a_player_who_has_it(cash, moves):
    table = Table(ann=has(cash=cash))
    table.ann.lands_on(BALTIC)
    assert offered(table, "Ann", "roll", "buy", "decline") == moves


def test_a_card_and_then_the_fresh_throw_are_offered_in_turn():
    table = Table(bob=owns(ELECTRIC))
    table.ann.lands_on(CHANCE_1)
    assert offered(table, "Ann", "roll", "card") == {"card": 0}
    table.ann.draws("nearest-utility")
    assert offered(table, "Ann", "roll", "card") == {"roll": 0}


def test_the_lowest_bid_is_offered_to_all_who_can_make_it():
    table = Table(cat=has(cash=40))
    table.ann.lands_on(BALTIC)
    table.ann.declines()
    table.bob.bids(40)
    assert offered(table, "Ann", "bid", "roll") == {("bid", 41): -41}
    assert offered(table, "Cat", "bid") == {}
    assert bankers(table) == ["close_auction", "end"]


@pytest.mark.parametrize(("rules", "fine"), [("official", {"pay_fine": -50}), ("superpoly", {})])
def test_a_prisoner_is_offered_the_ways_out_that_the_rules_allow(rules, fine):
    table = Table(rules=rules, ann=jailed() + has(release_cards=1), bob=jailed())
    ways = ("roll", "pay_fine", "use_release_card")
    assert offered(table, "Ann", *ways) == {"roll": 0, "use_release_card": 0} | fine
    assert offered(table, "Bob", *ways) == {}


def test_a_prisoner_who_may_not_deal_is_offered_only_mortgages():
    bob = jailed() + owns(*BROWNS, buildings=1) + owns(READING)
    table = Table(rules="bulgarian", bob=bob)
    assert set(offered(table, "Bob")) == {("mortgage", READING), "resign", ("transfer", "Bob")}
    assert offered(table, "Ann", "offer_trade") == {}


def test_mortgaging_and_lifting_are_offered_at_todays_price():
    table = Table(ann=owns(BALTIC) + owns(ELECTRIC, READING, mortgaged=True))
    table.ann.trades("Bob", give={"deeds": [READING]})
    moves = {("mortgage", BALTIC): 30, ("unmortgage", ELECTRIC): -83}
    assert offered(table, "Ann", "mortgage", "unmortgage") == moves
    assert offered(table, "Bob", "unmortgage") == {("unmortgage", READING): -100}
    table.ann.lands_on(JAIL)
    assert offered(table, "Bob", "unmortgage") == {("unmortgage", READING): -110}


def test_only_even_building_and_selling_are_offered():
    table = Table(ann=owns(MEDITERRANEAN, buildings=2) + owns(BALTIC, buildings=1))
    assert offered(table, "Ann", "build", "sell_buildings", "mortgage") == {
        ("build", (BALTIC,)): -50,
        ("build", (BALTIC, MEDITERRANEAN)): -100,
        ("sell_buildings", (MEDITERRANEAN,)): 25,
        ("sell_buildings", BROWNS): 50,
        ("sell_buildings", (MEDITERRANEAN, MEDITERRANEAN, BALTIC)): 75,
    }


def test_in_a_shortage_selling_everything_is_still_offered():
    houses = owns(*PINKS, *ORANGES, *DARK_BLUES, buildings=4)
    table = Table(ann=owns(*BROWNS, buildings=HOTEL), bob=houses)
    assert list(offered(table, "Ann", "sell_buildings").values()) == [250]


def test_accepting_an_offer_is_priced_with_its_fees():
    table = Table(players=THREE, ann=owns(READING, mortgaged=True))
    offer = table.ann.offers("Bob", give={"deeds": [READING]}, take={"cash": 70})
    answers = ("accept_trade", "reject_trade")
    reject = {("reject_trade", offer): 0}
    assert offered(table, "Bob", *answers) == {("accept_trade", offer): -80} | reject
    assert offered(table, "Ann", *answers) == reject
    assert offered(table, "Cat", *answers) == {}


@pytest.mark.parametrize(
    ("debt", "ways_out"),
    [
        (100, {"raise_cash"}),
        (200, {"pay_with_deed"}),
        (201, {"pay_with_deed", "bankrupt"}),
    ],
)
def test_a_debtor_is_offered_the_ways_out_that_fit_the_debt(debt, ways_out):
    table = Table(rules="superpoly", ann=has(cash=0) + owns(READING))
    table.banker.transfers("Ann", "Bob", debt)
    kinds = {move["action"]["type"] for move in table.state["players"][0]["actions"]}
    assert kinds == {"mortgage", "offer_trade", "resign"} | ways_out


def test_bank_mode_offers_the_reports_with_their_sums():
    sold = owns(
        *(square for square in DEEDS if square not in (BALTIC, READING, ELECTRIC, BOARDWALK))
    )
    table = Table(mode="bank", ann=sold, bob=owns(BALTIC, ELECTRIC) + owns(READING, mortgaged=True))
    assert offered(table, "Ann", "salary", "buy", "rent", "tax", "free_parking", "roll") == {
        "salary": 200,
        ("buy", BOARDWALK): -400,
        ("rent", BALTIC): -4,
        ("rent", ELECTRIC): 0,
        ("tax", INCOME_TAX): -200,
        ("tax", LUXURY_TAX): -100,
    }


def test_the_banker_is_offered_the_start_and_a_lot_where_there_is_one():
    named = [("start", "Ann"), ("start", "Bob")]
    assert bankers(Table(first=None)) == named
    assert bankers(Table(first=None, rules="bulgarian")) == [*named, "start"]
    assert bankers(Table(first=None, players=["Ann"])) == []


def test_nothing_is_offered_to_a_bankrupt_or_after_the_end():
    table = Table(players=THREE)
    table.cat.resigns()
    assert offered(table, "Cat") == {}
    table.banker.does("end")
    assert (offered(table, "Ann"), bankers(table)) == ({}, [])


PRICED = ("build", "sell_buildings", "mortgage", "unmortgage", "pay_fine", "salary", "buy", "tax")


@pytest.mark.parametrize("mode", ["full", "bank"])
@pytest.mark.parametrize("rules", ["official", "superpoly", "bulgarian"])
def test_every_offered_move_is_accepted_as_it_stands_and_at_its_price(rules, mode):
    ann = owns(*BROWNS, buildings=4) + owns(READING) + owns(PARK_PLACE, mortgaged=True)
    bob = jailed() + has(release_cards=1) + owns(*REDS, buildings=1) + owns(ELECTRIC)
    table = Table(rules=rules, mode=mode, ann=ann, bob=bob, cat=owns(ORIENTAL), first="Bob")
    for player in table.state["players"]:
        seat = table.seat(player["name"])
        for move in (move for move in player["actions"] if not move["needs"]):
            fields = dict(move["action"])
            kind = fields.pop("type")
            table.randomness.script = ["jail" if kind == "card" else (1, 2)]
            seat.does(kind, **fields)
            if kind in (*PRICED, "rent"):
                assert seat.cash == player["cash"] - move["cost"] + move["proceeds"]
            table.banker.undoes()
