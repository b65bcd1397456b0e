import argparse
import os
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from random import Random

from tests.faults import checks
from tests.faults.chores import Chores
from tests.faults.cluster import Cluster, PostgresCluster
from tests.faults.organiser import FINAL, Organiser
from tests.faults.planted import EXPECTED
from tests.faults.tables import Table
from tests.faults.tournament_checks import of_the_tournaments
from tests.support import postgres
from tests.support.client import API, HOST_KEY
from tests.support.server import BOARDBANK

MIX = (
    *("kill_a_server", "drop_connections", "restart_the_database"),
    *("fail_over", "kill_a_server", "freeze_the_database"),
    *("drop_connections", "kill_a_server", "restart_the_database"),
    "kill_a_server",
)
# One of each for every whole MIX.
CHORES = ("copy_the_store", "restore_a_backup", "take_a_busy_game_back")
CLUSTERS = {"postgresql": PostgresCluster, "sqlite": Cluster}
LAST_NEWS_SECONDS = 15


def arguments():
    parser = argparse.ArgumentParser(prog="make faults")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--store", choices=CLUSTERS, help="only this one, in place of both")
    parser.add_argument("--plant", choices=EXPECTED, help="succeed only if this fault is found")
    return parser.parse_args()


def play_through(cluster, tables, organiser, faults, chance):
    stop, finals, over_at = threading.Event(), {}, []
    chores = Chores(cluster, tables, organiser.tournaments if organiser else [], chance)

    def final_of(table):
        # A stream that is still behind by now is the checks' to report.
        return 0 if over_at and time.monotonic() > over_at[0] else finals.get(table)

    with ThreadPoolExecutor(2 * len(tables) + 1) as pool:
        players = [pool.submit(table.play, stop) for table in tables]
        if organiser:
            players.append(pool.submit(organiser.play, stop))
        followers = [pool.submit(t.follow, lambda t=t: final_of(t)) for t in tables]
        try:
            for number, fault in enumerate(faults, 1):
                time.sleep(chance.uniform(0.5, 2))
                print(f"{number:>4}  {fault.replace('_', ' ')}", flush=True)
                if fault in CHORES:
                    chores.do(fault)
                else:
                    getattr(cluster, fault)()
            time.sleep(1)
        finally:
            stop.set()
            try:
                for player in players:
                    player.result()
                finals |= {table: table.game.state["version"] for table in tables}
            finally:
                over_at.append(time.monotonic() + LAST_NEWS_SECONDS)
        for follower in followers:
            follower.result()


def faults_for(store, count):
    """On SQLite, only those that need no database server."""
    mixed = [fault for fault in islice(cycle(MIX), count) if hasattr(CLUSTERS[store], fault)]
    return [*mixed, *CHORES * (count // len(MIX))]


def run(asked, store):
    print(f"\nOn {store}:")
    chance, program = Random(asked.seed), (BOARDBANK, "serve")
    if asked.plant:
        os.environ["PYTHONPATH"] = str(Path(__file__).parents[2])
        program = (sys.executable, "-m", "tests.faults.planted", asked.plant, "serve")
    faults = faults_for(store, asked.faults)
    chance.shuffle(faults)
    with CLUSTERS[store](program, chance) as cluster:
        group = cluster.servers[0].client.post(f"{API}/groups", {"name": "Club"}, HOST_KEY).json
        seeds = range(1000 * asked.seed, 1000 * asked.seed + asked.games)
        tables = [Table(seed, cluster.servers, group["link_token"]) for seed in seeds]
        # A planted fault is for the tables' checks to find, with no help from a tournament's.
        organiser = None if asked.plant else Organiser(asked.seed, cluster.servers)
        play_through(cluster, tables, organiser, faults, chance)
        findings = [
            f"Game {table.game.id}: {finding}"
            for table in tables
            for finding in checks.of_a_table(table, cluster.servers)
        ]
        if organiser:
            findings += of_the_tournaments(organiser, cluster, tables)
        findings += checks.of_the_store(cluster, group, organiser.tournaments if organiser else [])
    summarise(cluster, tables, organiser, faults)
    return findings


def summarise(cluster, tables, organiser, faults):
    counts = Counter(fault.replace("_", " ") for fault in faults)
    print(f"\n{len(faults)} faults: " + ", ".join(f"{name} × {n}" for name, n in counts.items()))
    actions = sum(len(table.acknowledged) for table in tables)
    won = sum(bool(table.bots.timeline.game.winners) for table in tables)
    retries = sum(table.retries for table in tables)
    print(f"{len(tables)} games, {won} of them won; {actions} actions and {retries} retries")
    if organiser:
        tournaments = organiser.tournaments
        finished = sum(number == FINAL for each in tournaments for number, _ in each.results)
        rounds = sum(len(each.rounds) for each in tournaments)
        print(
            f"{len(tournaments)} tournaments, {finished} of them finished; "
            f"{rounds} rounds started and {organiser.retries} retries"
        )
    if cluster.recovery_times:
        print(f"slowest 503: {max(cluster.refusal_times):.1f} s")
        print(f"slowest recovery: {max(cluster.recovery_times):.1f} s")


def main():
    asked = arguments()
    if not postgres.is_installed():
        sys.exit(postgres.HOW_TO_GET_IT)
    only = asked.store or (asked.plant and "postgresql")
    findings = [
        finding for store in ([only] if only else CLUSTERS) for finding in run(asked, store)
    ]
    print("\n".join(findings) or "Nothing was lost, repeated or out of order.")
    if asked.plant:
        caught = any(EXPECTED[asked.plant] in finding for finding in findings)
        print(f"The planted fault was {'found' if caught else 'MISSED'}.")
        sys.exit(not caught)
    sys.exit(bool(findings))


if __name__ == "__main__":
    main()
