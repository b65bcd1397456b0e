"""The draw and the standings of 500 players cost at most 15 times those of 50."""

import pickle
from collections import defaultdict
from functools import cache, partial
from itertools import count, islice
from random import Random
from statistics import median

from api.services.summaries import Summaries
from domain.limits import MAX_ENTRANTS, MAX_PLAYERS, MAX_ROUNDS
from domain.lobby.starting import Start
from domain.tournaments.draw import draw
from domain.tournaments.plan import PRESET
from ledger.clock import now
from ledger.mapper import encode_game
from ledger.tournaments.tables import START
from projections.competitions.tournament import results_of, standings
from tests.benchmarks.measuring import Figure, ledger_at, medians, ratio, scratch_db, seconds_of
from tests.support.client import RemoteGame
from tests.support.server import Server
from tests.support.simple_bots import BotGame
from tests.support.tournament import Cup, scheduled_games

SIZES = MANY, FEW = 500, 50
ROUNDS, TABLE_SIZE = 3, 4
AT_MOST = 15
SEEDS_OF_A_DRAW, SEEDS_OF_A_DAY = range(9), range(3)
ACTIONS = 300
POOL = 12
TURNS = 31


def figures():
    draws = [
        medians(*(drawing(size, seed) for size in SIZES), rounds=3) for seed in SEEDS_OF_A_DRAW
    ]
    yield compared("the draw", draws, at_most=AT_MOST)
    times = defaultdict(list)
    for seed in SEEDS_OF_A_DAY:
        for name, pair in a_day(seed):
            times[name].append(pair)
    yield compared("GET the standings, the last round in play", times["playing"], at_most=AT_MOST)
    yield compared("GET the standings, all games ended", times["ended"], at_most=AT_MOST)
    yield compared("the standings' projection alone", times["projection"], at_most=AT_MOST)
    yield compared("a player's page", times["page"])
    yield compared("starting a round", times["start"])
    for size in (TABLE_SIZE, MAX_PLAYERS):
        jobs = [drawing(MAX_ENTRANTS, seed, size, MAX_ROUNDS) for seed in SEEDS_OF_A_DAY]
        name = f"seconds to draw {MAX_ENTRANTS} players, {MAX_ROUNDS} rounds, tables of {size}"
        yield Figure(name, median(map(seconds_of, jobs)))


def compared(name, pairs, **target):
    many, few = map(median, zip(*pairs, strict=True))
    return ratio(f"{name}: {MANY} players / {FEW}", many, few, **target)


def drawing(players, seed, table_size=TABLE_SIZE, rounds=ROUNDS):
    return partial(draw, range(players), table_size, rounds, [], seed)


def a_day(seed):
    """A tournament of each size on one server. It yields what was timed, and the two times."""
    chance = Random(seed)
    with scratch_db() as db, ledger_at(db) as ledger, Server(db) as server:
        plan = {"rounds": ROUNDS, "table_size": TABLE_SIZE, "final_size": 0, "seed": seed}
        cups = [Cup(server.client, players=names("Player", size), **plan) for size in SIZES]
        pages = [own_page(cup) for cup in cups]
        for number in range(1, ROUNDS + 1):
            yield (
                "start",
                [seconds_of(partial(cup.do, "start_round", round=number)) for cup in cups],
            )
            games = [
                play(cup, table, ledger, chance) for cup in cups for table in cup.tables(number)
            ]
            if number == ROUNDS:
                yield "playing", medians(*(reading(cup, "playing") for cup in cups), rounds=TURNS)
                yield "page", medians(*pages, rounds=TURNS)
            for game in games:
                game.do("end")
            # The audit decides every action again, so it would notice a renaming gone wrong.
            assert games[0].get("/audit").json["ok"]
        yield "ended", medians(*(reading(cup, "ended") for cup in cups), rounds=TURNS)
        yield "projection", medians(*(projecting(cup, ledger) for cup in cups), rounds=TURNS)


def names(word, how_many):
    """All of one length, so that one can take another's place in a pickle."""
    return [f"{word} {number:03}" for number in range(how_many)]


@cache
def pool(players):
    """Games that the bots have played so far and not finished, from after their start."""
    seats = names("Sitter", players)

    def played(seed):
        table = BotGame(seed, {"players": seats, "options": PRESET})
        table.enter(Start(seats[0]))
        return table.play(ACTIONS)

    unfinished = (each for each in map(played, count()) if each.game.status != "ended")
    return [pickle.dumps(each.actions[START:]) for each in islice(unfinished, POOL)]


def play(cup, table, ledger, chance):
    """The table's game goes on as one of the pool did. Playing each anew would take minutes."""
    players, game_id, at = table["players"], table["game"], now()
    pickled = chance.choice(pool(len(players)))
    for seat, player in zip(names("Sitter", len(players)), players, strict=True):
        pickled = pickled.replace(seat.encode(), player.encode())
    opening = ledger.read(game_id).actions
    actions = [*opening, *(action._replace(at=at) for action in pickle.loads(pickled))]
    entries = encode_game(game_id, actions)
    ledger.store.append(entries[len(encode_game(game_id, opening)) :])
    return RemoteGame(cup.client, game_id, cup.organiser)


def reading(cup, status):
    """The first reading, which opens the games that are in play, is not timed."""
    assert {table["status"] for table in cup.tables(ROUNDS)} == {status}
    return lambda: cup.get(token=cup.link).expect(200)


def own_page(cup):
    headers = {"Cookie": f"boardbank={cup.phone(cup.state['players'][0])}"}
    return lambda: cup.client.get(f"{cup.page}/me", None, headers).expect(200)


def projecting(cup, ledger):
    schedule = ledger.tournaments.read(cup.id).schedule
    games = scheduled_games(schedule)
    ended = {each.id: each.result for each in Summaries(ledger).already_kept(games)}
    assert len(results_of(schedule, ended)) == len(games)
    return lambda: standings(schedule, results_of(schedule, ended))
