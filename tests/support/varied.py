"""Bots' games under every rule set, with whims, undos and rulings."""

from functools import cache
from random import Random

from api.schemas.creation import Options
from api.schemas.fields import Flag
from tests.support.boards import board_of
from tests.support.fuzzing import FuzzedGame

NAMES = ["Ann", "Bob", "Carla", "Dimitar", "Eulàlia", "Фани", "Gus", "Hana"]
HANDICAPS = [{"name": "Bob", "starting_cash": 2000, "salary": salary} for salary in (0, 250)]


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
    return FuzzedGame(seed, creation, whim=chance.choice([0.05, 0.2]), undo=0.03)


@cache
def played(seed, cap=300):
    """Shared between tests, which only read it."""
    table = varied_game(seed)
    table.play(cap)
    return table


def any_switches(chance):
    options = {
        name: True
        for name, field in Options().fields.items()
        if isinstance(field, Flag) and name != "judged" and chance.random() < 0.35
    }
    # The bots are one banker, so nobody could approve a ruling, or judge.
    options.pop("second_approval", None)
    sums = {"double_one_bonus": 100, "time_limit_minutes": 60, "closing_auction": 2}
    return options | {name: value for name, value in sums.items() if chance.random() < 0.3}


def house_game(seed):
    """Any switches, on a short, a classic or a long board."""
    chance = Random(f"house {seed}")
    creation = {
        "rules": chance.choice(["official", "superpoly", "bulgarian"]),
        "edition": [board_of(24), "classic-us", board_of(52)][seed % 3],
        "mode": "bank" if seed % 7 == 6 else "full",
        "dice": chance.choice(["table", "server"]),
        "players": NAMES[: chance.choice([2, 3, 4])],
        "options": any_switches(chance),
        "handicaps": [HANDICAPS[seed % 2]] if seed % 7 >= 5 else [],
    }
    return FuzzedGame(seed, creation, whim=0.15, undo=0.02)
