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

from faults import checks
from faults.cluster import Cluster
from faults.planted import EXPECTED
from faults.tables import Table
from tests.support import postgres
from tests.support.client import API, HOST_KEY
from tests.support.server import BOARDBANK

MIX = (
    *(Cluster.kill_a_server, Cluster.drop_connections, Cluster.restart_the_database),
    *(Cluster.fail_over, Cluster.kill_a_server, Cluster.freeze_the_database),
    *(Cluster.drop_connections, Cluster.kill_a_server, Cluster.restart_the_database),
    Cluster.kill_a_server,
)
LAST_NEWS_SECONDS = 15


def arguments():
    parser = argparse.ArgumentParser(prog="make faults")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--plant", choices=EXPECTED, help="succeed only if this fault is found")
    return parser.parse_args()


def play_through(cluster, tables, faults, chance):
    stop, finals, over_at = threading.Event(), {}, []

    def final_of(table):
        # A stream that is still behind by now is the checks' to report.
        return 0 if over_at and time.monotonic() > over_at[0] else finals.get(table)

    with ThreadPoolExecutor(2 * len(tables)) as pool:
        players = [pool.submit(table.play, stop) for table in tables]
        followers = [pool.submit(t.follow, lambda t=t: final_of(t)) for t in tables]
        try:
            for number, fault in enumerate(faults, 1):
                time.sleep(chance.uniform(0.5, 2))
                print(f"{number:>4}  {fault.__name__.replace('_', ' ')}", flush=True)
                fault(cluster)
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


def run(asked):
    chance, program = Random(asked.seed), (BOARDBANK, "serve")
    if asked.plant:
        os.environ["PYTHONPATH"] = str(Path(__file__).parents[1])
        program = (sys.executable, "-m", "faults.planted", asked.plant, "serve")
    faults = list(islice(cycle(MIX), asked.faults))
    chance.shuffle(faults)
    with Cluster(program, chance) as cluster:
        group = cluster.servers[0].client.post(f"{API}/groups", {"name": "Club"}, HOST_KEY).json
        seeds = range(1000 * asked.seed, 1000 * asked.seed + asked.games)
        tables = [Table(seed, cluster.servers, group["link_token"]) for seed in seeds]
        play_through(cluster, tables, faults, chance)
        findings = [
            f"Game {table.game.id}: {finding}"
            for table in tables
            for finding in checks.of_a_table(table, cluster.servers)
        ]
        findings += checks.of_the_store(cluster, group)
    summarise(cluster, tables, faults)
    return findings


def summarise(cluster, tables, faults):
    counts = Counter(fault.__name__.replace("_", " ") for fault in faults)
    print(f"\n{len(faults)} faults: " + ", ".join(f"{name} × {n}" for name, n in counts.items()))
    actions = sum(len(table.acknowledged) for table in tables)
    won = sum(bool(table.bots.timeline.game.winners) for table in tables)
    retries = sum(table.retries for table in tables)
    print(f"{len(tables)} games, {won} of them won; {actions} actions and {retries} retries")
    print(f"slowest 503: {max(cluster.refusal_times, default=0):.1f} s")
    print(f"slowest recovery: {max(cluster.recovery_times, default=0):.1f} s")


def main():
    asked = arguments()
    if not postgres.is_installed():
        sys.exit(postgres.HOW_TO_GET_IT)
    findings = run(asked)
    print("\n".join(findings) or "Nothing was lost, repeated or out of order.")
    if asked.plant:
        caught = any(EXPECTED[asked.plant] in finding for finding in findings)
        print(f"The planted fault was {'found' if caught else 'MISSED'}.")
        sys.exit(not caught)
    sys.exit(bool(findings))


if __name__ == "__main__":
    main()
