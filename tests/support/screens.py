"""Every screen, at its most crowded: eight players, long names and six-digit sums."""

import json
from contextlib import closing
from urllib.parse import urlencode

from ledger.access.seats import new_token
from ledger.ledger import Ledger
from ledger.storage.address import open_store
from tests.support.client import HOST_KEY, RemoteGame
from tests.support.phone import Phone
from tests.support.screens_catching_up import catching_up_screens
from tests.support.screens_next_week import next_week_screens
from tests.support.screens_of_a_tournament import tournament_screens
from tests.support.simple_bots import BotGame
from tests.support.terms import immunity, leg, loan, share

NAMES = [
    "Maximiliana Wilhelmina von Württemberg",
    "W" * 40,
    "Александрина Константинова-Желязкова",
    "<b onclick=alert(1)>Eve</b>",
    "Núria d'Aragó",
    '=1+1 "quoted" & co',
    "Bob",
    "Ζωή",
]
FIRST, SECOND = NAMES[:2]
DEEDS = [
    *({"square": square, "owner": FIRST, "buildings": 2} for square in (31, 32, 34)),
    *({"square": square, "owner": FIRST} for square in (5, 28)),
    {"square": 15, "owner": FIRST, "mortgaged": True},
    *({"square": square, "owner": SECOND, "buildings": 5} for square in (1, 3)),
    *({"square": square, "owner": SECOND} for square in (12, 25)),
]


def crowded(client, more_options=None, **creation):
    setup = {"deeds": DEEDS, "players": [{"name": NAMES[2], "in_jail": True, "release_cards": 1}]}
    setup["players"].append({"name": FIRST, "passed_go": True})
    options = {"free_parking_pot": True, "free_parking_seed": 100_000, "show_risk": True}
    return client.new_game(
        edition="superpoly",
        players=NAMES,
        setup=setup,
        options=options | (more_options or {}),
        **creation,
    )


def screens(server):
    """Yields a name, the holder of a token, and a path. Each is looked at before the next."""
    client = server.client
    lobby = crowded(client, start=False)
    yield from _pages(lobby, "/", "/new", f"/j/{lobby.join_code}", "/host", "/import", "/nowhere")
    yield from _pages(lobby, "/editions", "/editions/superpoly", "/editions/superpoly/edit?full")
    seats = urlencode({"name": NAMES[:2], "colour": ["red", "blue"]}, doseq=True)
    yield from _pages(lobby, "/editions/superpoly/edit", f"/new/position?{seats}")
    yield "host", lobby, f"/host?key={HOST_KEY}"
    yield from _pages(lobby, f"/host/{lobby.id}/delete")
    yield from _pages(lobby, "/new/sums?edition:text=superpoly&options.salary:number=400")
    yield from _tails("lobby", lobby, "")
    yield from _in_play(crowded(client))
    bank = crowded(client, mode="bank")
    yield from _tails("bank", bank, "", "/board", "/card", "/utility/12", "/auction", "/tokens")
    yield from _with_variants(client)
    yield from _questions(crowded(client))
    yield from _dealing(client)
    yield from catching_up_screens(lambda more: crowded(client, more))
    yield from next_week_screens(server, NAMES)
    yield from _with_chances(crowded(client, {"show_chances": True}))
    yield from _afterwards(server)
    yield from tournament_screens(client, NAMES)


def _with_variants(client):
    switches = dict.fromkeys(("speed_die", "rent_must_be_claimed", "income_tax_choice"), True)
    game = crowded(client, switches | {"time_limit_minutes": 600})
    yield from _tails("speed die", game, "", "/paper")
    game.do("roll", FIRST, dice=[1, 1], speed=1)
    yield from _tails("move", game, "")
    game.do("move", FIRST, square=3)
    yield from _tails("claim", game, "", "/paper")
    game.do("roll", SECOND, dice=[1, 3])
    yield from _tails("tax", game, "")


def _dealing(client):
    handicaps = [{"name": FIRST, "starting_cash": 450_000, "salary": 60_000}]
    switches = {"side_deals": True, "time_limit_minutes": 90}
    yield from _tails("handicaps", crowded(client, start=False, handicaps=handicaps), "/rules")
    game = crowded(client, switches, name="Дълга вечер " + "W" * 28, handicaps=handicaps)
    seat, third = game.join(FIRST), NAMES[3]
    terms = [
        loan(SECOND, FIRST, 100_000, 123_456, laps=3),
        immunity(FIRST, 1, 3, 12, landings=2),
        share(SECOND, 31, 32, percent=25),
    ]
    game.do("trade", SECOND, to=FIRST, terms=terms)
    legs = [leg(FIRST, third, deeds=[5, 15]), leg(third, SECOND, cash=100_000)]
    sides = {"give": {"deeds": [12]}, "others": [third], "legs": legs, "terms": terms[:1]}
    offer = game.do("offer_trade", SECOND, to=FIRST, **sides)["version"]
    game.do("pause")
    counter = urlencode({"to": SECOND, "with": third, "counters": offer})
    yield from _tails("deals", seat, "", f"/trade?{counter}", "/trade?loan=yes", "/deeds")
    yield from _tails("deals", game, "/board", "/paper", "/rules?change=yes", "/report", "/audit")
    game.do("change_rules", options={"hide_cash": True})
    yield from _tails("curtain", game, "", "/paper", "/report", "/statement?account=Bob")


def _with_chances(game):
    seat = game.join(FIRST)
    offer = game.do("offer_trade", SECOND, to=FIRST, give={"cash": 1}, take={"deeds": [5, 28]})
    yield from _tails("chances", seat, "", "/chances")
    game.do("accept_trade", FIRST, offer=offer["version"])
    game.do("end")
    yield from _tails("chances", seat, "/report", "/replay/3")


def _questions(game):
    def question(action, **more):
        return "/confirm?" + urlencode({"do": json.dumps(action), **more})

    payment = {"type": "transfer", "from": FIRST, "to": SECOND, "amount": 123_456}
    game.act(payment).expect(201)
    yield from _tails("again", game, question(payment, repeats=3))
    yield from _tails("already entered", game, question(payment, asked=2))
    game.do("roll", FIRST, dice=[1, 2])
    game.do("challenge", SECOND, action=3, note="Never paid")
    yield from _tails("rewind", game, question({"type": "rewind", "dispute": 5}))


def _pages(game, *paths):
    for path in paths:
        yield path, game, path


def _tails(name, game, *tails):
    for tail in tails:
        yield name + tail, game, f"/g/{game.id}{tail}"


def _about_seats(game, seat):
    first = urlencode({"player": FIRST})
    yield from _tails("banker", game, f"/seats/move?{first}", f"/seats/banker?{first}")
    yield from _tails("seat", seat, "/seats/give-back")
    link = Phone(game.client, game.token).post(f"/g/{game.id}/seats/move", {"player": SECOND})
    yield "link", game, link.expect(303).headers["Location"]


def _in_play(game):
    seat = game.join(FIRST)
    yield from _tails("throw", seat, "", "/deeds", "/deeds?player=bank", "/rules")
    yield from _tails("banker", game, "/board", "/trade", "/pay", "/more", "/seats")
    yield from _tails("cards", seat, "/groups/31", "/groups/5", "/squares/32", "/squares/10")
    yield from _about_seats(game, seat)
    yield from _tails("banker", game, '/confirm?do={"type":"end"}')
    game.do("roll", FIRST, dice=[3, 4])
    yield from _tails("card", seat, "", "/card")
    game.do("card", FIRST, card="advance-39")
    yield from _tails("buy", seat, "")
    game.do("decline", FIRST)
    game.do("bid", SECOND, amount=123_456)
    yield from _tails("auction", game, "/board")
    yield from _tails("auction", seat, "")
    game.do("close_auction")
    game.do("offer_trade", SECOND, to=FIRST, give={"cash": 100_000}, take={"deeds": [5, 15]})
    game.do("transfer", **{"from": FIRST, "to": SECOND, "amount": 380_000, "note": "<i>" * 100})
    yield from _tails("debt", seat, "")
    yield "overlay", seat, game.post("/watch-link").expect(201).json["overlay"]
    yield from _tails("banker", game, "/overlay")
    game.do("challenge", SECOND, action=4, note="It was the other card " * 10)
    yield from _tails("dispute", game, "", "/history?kind=payment", "/statement?account=Bob")
    yield from _tails("dispute", game, "/deeds/39", "/actions/7", "/replay/7", "/correct")
    instead = json.dumps({"type": "card", "player": FIRST, "card": "chairman"})
    yield from _tails("what if", game, "/actions/4/what-if", f"/actions/4/what-if?do={instead}")
    game.do("undo", to=2)
    game.do("roll", FIRST, dice=[1, 2])
    yield from _tails("audit", game, "/audit")
    game.do("end")
    yield from _tails("ended", game, "")


def _afterwards(server):
    with closing(open_store(str(server.db))) as store:
        ledger, token = Ledger(store), new_token()
        group = ledger.groups.create(NAMES[0], token)
        for seed, cap in ((1, 60), (2, 2000)):
            table = BotGame(seed, {"edition": "superpoly", "players": NAMES})
            table.play(cap)
            game = RemoteGame(server.client, table.store_in(ledger, token, group).id, token)
    yield from _tails("finished", game, "/report", "/history", "/replay/300")
    yield from _pages(game, "/groups", f"/groups/{group.id}", f"/groups/{group.id}/tables")
    yield from _pages(game, f"/groups/{group.id}/games/{game.id}/leave-out")
    for name in NAMES[1:4]:
        yield from _pages(game, f"/groups/{group.id}/player?{urlencode({'name': name})}")
    yield "no such player", game, f"/groups/{group.id}/player?name=Nobody"
