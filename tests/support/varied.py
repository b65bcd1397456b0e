"""Bots' games under every rule set, with whims, undos and rulings."""

from functools import cache
from random import Random

from api.demo.playing import BotGame

NAMES = ["Ann", "Bob", "Carla", "Dimitar", "Eulàlia", "Фани", "Gus", "Hana"]


def varied_game(seed):
    chance = Random(seed)
    pot = chance.random() < 0.3
    creation = {
        "rules": ["official", "superpoly", "bulgarian"][seed % 3],
        "edition": chance.choice(["classic-us", "classic-uk", "superpoly"]),
        "mode": "bank" if seed % 5 == 4 else "full",
        "dice": chance.choice(["table", "server"]),
        "players": NAMES[: chance.choice([2, 3, 4, 4, 6, 8])],
        "options": {
            "free_parking_pot": pot,
            "free_parking_seed": chance.choice([0, 100]) if pot else 0,
            "double_salary_on_go": chance.random() < 0.2,
            "no_auctions": chance.random() < 0.2,
        },
    }
    return BotGame(seed, creation, whim=chance.choice([0.05, 0.2]), undo=0.03)


@cache
def played(seed, cap=300):
    """Shared between tests, which only read it."""
    table = varied_game(seed)
    table.play(cap)
    return table
