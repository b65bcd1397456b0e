"""Every step of a turn, with eight players, long names, six-digit sums and the house rules on."""

from api.presentation.wording.switches import HOUSE_RULES, VARIANTS
from tests.support.screens import DEEDS, FIRST, NAMES, SECOND
from tests.support.terms import loan, share

PRISONER, WAITING = NAMES[2], NAMES[4]
EVERY_RULE = {switch.name: True for switch in (*HOUSE_RULES, *VARIANTS) if switch.kind == "flag"}
EVERY_RULE |= {"free_parking_seed": 100_000, "double_one_bonus": 20_000, "time_limit_minutes": 600}
# Each of these takes something off the screen: sums, auctions, the risk, and the choice of tax.
MOST_RULES = EVERY_RULE | dict.fromkeys(
    ("hide_cash", "no_auctions", "speed_die", "short_game"), False
)


def _table(client, options, **creation):
    players = [{"name": name, "passed_go": True} for name in NAMES]
    players[2] |= {"in_jail": True, "release_cards": 1}
    game = client.new_game(
        edition="superpoly",
        rules="official",
        players=NAMES,
        setup={"deeds": DEEDS, "players": players},
        options=options,
        name="W" * 40,
        **creation,
    )
    game.do("trade", SECOND, to=FIRST, terms=[loan(SECOND, FIRST, 1000, 1234), share(SECOND, 31)])
    return game


def _views(name, game, seats, player):
    """The phone of whoever is to act, and the shared screen."""
    seats[player] = seats.get(player) or game.join(player)
    yield f"{name}, on a seat", seats[player], ""
    yield f"{name}, shared", game, "/board"


def steps(client):
    """Yields a name, the holder of a token, and the end of a path. Each is looked at in turn."""
    yield from _with_every_rule(_table(client, EVERY_RULE), {})
    yield from _with_most_rules(_table(client, MOST_RULES), {})
    bank = _table(client, EVERY_RULE | {"hide_cash": False}, mode="bank")
    yield "just the bank, for the banker", bank, ""
    yield from _views("just the bank", bank, {}, FIRST)


def _with_every_rule(game, seats):
    yield "speed die, with no seat", game, ""
    game.do("roll", FIRST, dice=[1, 2], speed="bus")
    yield from _views("bus", game, seats, FIRST)
    game.do("move", FIRST, square=3)
    yield from _views("speed die and a claim", game, seats, SECOND)


def _with_most_rules(game, seats):
    yield "waiting", game.join(WAITING), ""
    game.do("roll", FIRST, dice=[3, 4])
    yield "card, with no seat", game, ""
    yield from _views("card", game, seats, FIRST)
    game.do("card", FIRST, card="advance-39")
    yield from _views("buy", game, seats, FIRST)
    game.do("decline", FIRST)
    game.do("bid", SECOND, amount=123_456)
    yield "auction, with no seat", game, ""
    yield from _views("auction", game, seats, FIRST)
    game.do("close_auction")
    game.do("roll", SECOND, dice=[2, 3])
    yield from _views("jail, the risk and a claim", game, seats, PRISONER)
    game.do("claim_rent", FIRST)
    game.do("roll", PRISONER, dice=[1, 2])
    game.do("roll", NAMES[3], dice=[1, 3])
    yield from _views("tax", game, seats, NAMES[3])
    game.do("transfer", **{"from": FIRST, "to": SECOND, "amount": game.cash[FIRST] + 40_000})
    yield from _views("debt", game, seats, FIRST)
    game.do("end")
    yield "ended, with no seat", game, ""
    yield from _views("ended", game, seats, FIRST)
