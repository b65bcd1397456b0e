"""Editions of other lengths, with the European cards, as the API takes them."""

from api.edition_files.writing import edition_data
from domain.editions.builtin import built_in


def board_of(length):
    """The classic board without its third side and more, or with twelve of its squares again."""
    classic = edition_data(built_in("classic-us"))
    order = {
        24: [*range(16), 20, 22, 28, 30, 36, 37, 38, 39],
        52: [*range(40), *range(11, 20), 22, 25, 38],
    }[length]
    squares = [classic["squares"][old] | {"square": new} for new, old in enumerate(order)]
    for square in squares[40:]:
        if "group" in square:
            square["group"] += " again"
    for deck in ("chance", "chest"):
        cards = [
            card for card in classic[deck]["cards"] if card["effect"].get("square", 0) < length
        ]
        classic[deck]["cards"] = [
            *cards,
            {"id": "Home again", "effect": {"kind": "back_to", "square": 1}},
            {"id": "Your choice", "effect": {"kind": "pay_or_draw", "amount": 10}, "copies": 2},
        ]
    return classic | {"name": f"{length} squares", "squares": squares, "houses": 14, "hotels": 3}


def odd_board(chance):
    """Classic squares in any number and order, so groups have any size and cards lead to cards.

    On some, a group takes no buildings.
    """
    classic = edition_data(built_in("classic-us"))
    others = [square for square in classic["squares"] if square["kind"] not in ("go", "jail")]
    picked = chance.choices(others, k=chance.choice([7, 13, 28, 75]))
    picked += [classic["squares"][number] for number in (5, 10, 12, 39)]
    chance.shuffle(picked)
    squares = [old | {"square": new} for new, old in enumerate([classic["squares"][0], *picked])]
    effects = [
        {"kind": "advance", "square": chance.randrange(len(squares))},
        {"kind": "back_to", "square": chance.randrange(len(squares))},
        {"kind": "back", "steps": chance.randint(1, 30)},
        {"kind": "pay_or_draw", "amount": 10},
        {"kind": "release"},
    ]
    for deck in ("chance", "chest"):
        kept = [card for card in classic[deck]["cards"] if "square" not in card["effect"]]
        added = [{"id": f"Odd {n}", "effect": each, "copies": 2} for n, each in enumerate(effects)]
        classic[deck]["cards"] = kept + added
    supply = {"houses": chance.choice([0, 5, 32]), "hotels": chance.choice([1, 12])}
    for square in squares:
        if square.get("group") == "pink" and supply["hotels"] == 1:
            square["rents"] = square["rents"][:1]
            del square["house_cost"]
    return classic | {"name": "Odd", "squares": squares} | supply
