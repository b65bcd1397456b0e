import pytest

from domain.editions.builtin import built_in
from domain.editions.edition import Effect
from tests.support.table import CHANCE_3, ELECTRIC, STATIONS, UTILITIES, Table, near, owns

# Group, price, cost of a house, and rents from no house to a hotel.
CLASSIC_STREETS = {
    1: ("brown", 60, 50, (2, 10, 30, 90, 160, 250)),
    3: ("brown", 60, 50, (4, 20, 60, 180, 320, 450)),
    6: ("light-blue", 100, 50, (6, 30, 90, 270, 400, 550)),
    8: ("light-blue", 100, 50, (6, 30, 90, 270, 400, 550)),
    9: ("light-blue", 120, 50, (8, 40, 100, 300, 450, 600)),
    11: ("pink", 140, 100, (10, 50, 150, 450, 625, 750)),
    13: ("pink", 140, 100, (10, 50, 150, 450, 625, 750)),
    14: ("pink", 160, 100, (12, 60, 180, 500, 700, 900)),
    16: ("orange", 180, 100, (14, 70, 200, 550, 750, 950)),
    18: ("orange", 180, 100, (14, 70, 200, 550, 750, 950)),
    19: ("orange", 200, 100, (16, 80, 220, 600, 800, 1000)),
    21: ("red", 220, 150, (18, 90, 250, 700, 875, 1050)),
    23: ("red", 220, 150, (18, 90, 250, 700, 875, 1050)),
    24: ("red", 240, 150, (20, 100, 300, 750, 925, 1100)),
    26: ("yellow", 260, 150, (22, 110, 330, 800, 975, 1150)),
    27: ("yellow", 260, 150, (22, 110, 330, 800, 975, 1150)),
    29: ("yellow", 280, 150, (24, 120, 360, 850, 1025, 1200)),
    31: ("green", 300, 200, (26, 130, 390, 900, 1100, 1275)),
    32: ("green", 300, 200, (26, 130, 390, 900, 1100, 1275)),
    34: ("green", 320, 200, (28, 150, 450, 1000, 1200, 1400)),
    37: ("dark-blue", 350, 200, (35, 175, 500, 1100, 1300, 1500)),
    39: ("dark-blue", 400, 200, (50, 200, 600, 1400, 1700, 2000)),
}
CLASSIC_CHANCE = {
    "advance-0": ("advance", {"square": 0}),
    "advance-5": ("advance", {"square": 5}),
    "advance-11": ("advance", {"square": 11}),
    "advance-24": ("advance", {"square": 24}),
    "advance-39": ("advance", {"square": 39}),
    "nearest-station": ("nearest_station", {"factor": 2}),
    "nearest-utility": ("nearest_utility", {"multiplier": 10}),
    "back-3": ("back", {"steps": 3}),
    "jail": ("jail", {}),
    "release": ("release", {}),
    "dividend": ("collect", {"amount": 50}),
    "loan": ("collect", {"amount": 150}),
    "speeding": ("pay", {"amount": 15}),
    "chairman": ("pay_each", {"amount": 50}),
    "repairs": ("repairs", {"house": 25, "hotel": 100}),
}
CLASSIC_CHEST = {
    "advance-0": ("advance", {"square": 0}),
    "jail": ("jail", {}),
    "release": ("release", {}),
    "bank-error": ("collect", {"amount": 200}),
    "shares": ("collect", {"amount": 50}),
    "holiday": ("collect", {"amount": 100}),
    "tax-refund": ("collect", {"amount": 20}),
    "insurance": ("collect", {"amount": 100}),
    "consultancy": ("collect", {"amount": 25}),
    "contest": ("collect", {"amount": 10}),
    "inheritance": ("collect", {"amount": 100}),
    "doctor": ("pay", {"amount": 50}),
    "hospital": ("pay", {"amount": 100}),
    "school": ("pay", {"amount": 50}),
    "birthday": ("collect_each", {"amount": 10}),
    "repairs": ("repairs", {"house": 40, "hotel": 115}),
}
SUMS_ON_CARDS = ("amount", "house", "hotel", "multiplier")

every_edition = pytest.mark.parametrize(
    ("name", "scale"), [("classic-us", 1), ("classic-uk", 1), ("superpoly", 200)]
)


def times(scale, sums):
    return tuple(scale * each for each in sums)


@pytest.mark.parametrize(
    ("name", "currency", "sums", "rules"),
    [
        ("classic-us", "$", (1500, 200, 50), "official"),
        ("classic-uk", "£", (1500, 200, 50), "official"),
        ("superpoly", "€", (300_000, 40_000, 10_000), "superpoly"),
    ],
)
def test_an_edition_brings_its_money_its_buildings_and_its_own_rules(name, currency, sums, rules):
    game = Table(edition=name).game
    assert (game.edition.currency, game.rule_set) == (currency, rules)
    assert (game.rules.starting_cash, game.rules.salary, game.rules.jail_fine) == sums
    assert (game.houses_left, game.hotels_left) == (32, 12)


@every_edition
def test_the_streets_are_the_classic_ones(name, scale):
    streets = built_in(name).of_kind("street")
    assert {s.square: (s.price, s.house_cost, s.rents) for s in streets} == {
        square: (scale * price, scale * house, times(scale, rents))
        for square, (_, price, house, rents) in CLASSIC_STREETS.items()
    }
    for square, (group, *_) in CLASSIC_STREETS.items():
        members = tuple(other for other, row in CLASSIC_STREETS.items() if row[0] == group)
        assert built_in(name).groups[square] == members


@every_edition
def test_the_other_squares_are_the_classic_ones(name, scale):
    edition = built_in(name)
    assert [square.square for square in edition.squares] == list(range(40))
    assert {s.square: (s.price, s.rents) for s in edition.of_kind("station")} == dict.fromkeys(
        STATIONS, (200 * scale, times(scale, (25, 50, 100, 200)))
    )
    assert {s.square: (s.price, s.multipliers) for s in edition.of_kind("utility")} == (
        dict.fromkeys(UTILITIES, (150 * scale, times(scale, (4, 10))))
    )
    assert {s.square: s.amount for s in edition.of_kind("tax")} == {4: 200 * scale, 38: 100 * scale}
    corners = [edition.squares[square].kind for square in (0, 10, 20, 30)]
    assert corners == ["go", "jail", "free_parking", "go_to_jail"]
    assert [square.square for square in edition.of_kind("chance")] == [7, 22, 36]
    assert [square.square for square in edition.of_kind("chest")] == [2, 17, 33]
    assert all(2 * square.mortgage == square.price for square in edition.squares)


@every_edition
@pytest.mark.parametrize(("deck", "cards"), [("chance", CLASSIC_CHANCE), ("chest", CLASSIC_CHEST)])
def test_the_sixteen_cards_of_a_deck_are_the_classic_ones(name, scale, deck, cards):
    def effect(kind, fields):
        scaled = {key: scale * fields[key] for key in SUMS_ON_CARDS if key in fields}
        return Effect(kind, **(fields | scaled))

    printed = built_in(name).deck(deck).cards
    assert {card.id: (card.effect, card.copies) for card in printed} == {
        card: (effect(*row), 2 if card == "nearest-station" else 1) for card, row in cards.items()
    }
    assert sum(card.copies for card in printed) == 16


def test_the_classic_boards_have_their_own_names():
    for name, ends in [
        ("classic-us", ["Mediterranean Avenue", "Boardwalk"]),
        ("classic-uk", ["Old Kent Road", "Mayfair"]),
    ]:
        assert [built_in(name).squares[square].name for square in (1, 39)] == ends


def test_superpoly_has_lettered_groups_its_own_decks_and_says_that_it_is_derived():
    edition = built_in("superpoly")
    assert "".join(street.group for street in edition.of_kind("street")) == "AABBBCCCDDDEEEFFFGGGHH"
    assert (edition.chance.name, edition.chest.name) == ("Sorpresa", "Caixa")
    assert {square.name for square in edition.of_kind("chance")} == {"Sort"}
    assert {square.name for square in edition.of_kind("chest")} == {"Cofre"}
    assert (edition.derived, built_in("classic-us").derived) == (True, False)


@pytest.mark.parametrize("name", ["classic-us", "classic-uk"])
def test_the_classic_notes_make_the_opening_deal_and_the_box(name):
    notes = built_in(name).notes
    assert [note.value for note in notes] == [500, 100, 50, 20, 10, 5, 1]
    assert [note.dealt for note in notes] == [2, 2, 2, 6, 5, 5, 5]
    assert [note.in_box for note in notes] == [20, 20, 30, 50, 40, 40, 40]


def test_superpolys_notes_make_its_opening_deal():
    deal = {note.value: note.dealt for note in built_in("superpoly").notes}
    assert deal == {100_000: 1, 20_000: 6, 10_000: 5, 2000: 11, 500: 14, 200: 5}


def test_superpoly_is_played_in_its_own_money():
    table = Table(edition="superpoly", ann=near(CHANCE_3), bob=owns(ELECTRIC))
    table.ann.lands_on(CHANCE_3)
    table.ann.draws("nearest-utility")
    table.ann.rolls(3, 4)
    assert table.cash == [300_000 + 40_000 - 14_000, 314_000]


SWITCHES = {
    "first_player": ("highest_roll", "youngest", "lot"),
    "jail_pay_early": (True, False, True),
    "jail_free_throws": (3, 2, 3),
    "jailed_can_deal": (True, True, False),
    "jailed_collects_rent": (True, True, False),
    "build_on_own_turn": (False, False, True),
    "trade_mortgaged": (True, True, False),
    "pay_with_deeds": (False, True, False),
    "closing_auction": (0, 0, 3),
    "final_score": ("net_worth", "cash", "net_worth"),
}


@pytest.mark.parametrize(("column", "name"), [(0, "official"), (1, "superpoly"), (2, "bulgarian")])
def test_a_rule_set_is_its_switches_with_every_house_rule_off(column, name):
    switches = {switch: values[column] for switch, values in SWITCHES.items()}
    sums = {"starting_cash": 1500, "salary": 200, "jail_fine": 50}
    turned_on = {key: value for key, value in Table(rules=name).state["options"].items() if value}
    assert turned_on == sums | {key: value for key, value in switches.items() if value}
