"""What must hold of the organiser's tournaments. Each check yields what it finds wrong."""

from collections import defaultdict
from contextlib import closing

from domain.plain import plain_command
from domain.play.judging import OF_THE_CLOCK
from ledger.ledger import Ledger
from ledger.storage.address import open_store
from ledger.tournaments.tables import START
from tests.faults.organiser import FINAL, TABLE_SIZE
from tests.support.tournament import scheduled_games


def of_the_tournaments(organiser, cluster, tables):
    """The store is read first, since a server that is asked would deliver an order it had left."""
    yield from organiser.findings
    with closing(open_store(cluster.url)) as store:
        ledger = Ledger(store)
        named = _games_by_tournament(ledger, leaving_out={table.game.id for table in tables})
        for notes in organiser.tournaments:
            findings = [
                *_in_the_store(notes, ledger, named[notes.name]),
                *_on_the_servers(notes, cluster.servers),
            ]
            yield from (f"{notes.name} ({notes.id}): {finding}" for finding in findings)


def _games_by_tournament(ledger, leaving_out):
    """By the end of their names, which also finds a game that no tournament owns up to."""
    found = defaultdict(dict)
    for game_id in set(ledger.all_games()) - leaving_out:
        timeline = ledger.read(game_id)
        found[(timeline.game.name or "").rpartition(" · ")[2]][game_id] = timeline
    return found


def _in_the_store(notes, ledger, games):
    tournament = ledger.tournaments.read(notes.id)
    if [signed.key for signed in tournament.record[1:]] != notes.keys:
        yield "The acknowledged actions are not on its record exactly once and in order."
    acknowledged = sorted(table["game"] for tables in notes.rounds.values() for table in tables)
    stored = games, scheduled_games(tournament.schedule), ledger.tournaments.games_of(notes.id)
    if any(sorted(game_ids) != acknowledged for game_ids in stored):
        yield "The store does not have exactly one game for each table."
        return
    for each in tournament.schedule.played:
        if {games[game_id].action(START).at for game_id in each.games} != {each.started_at}:
            yield f"The games of round {each.number} did not start at the same instant."
    for game_id, timeline in games.items():
        played = timeline.actions[START:]
        orders = [plain_command(x.command) for x in played if isinstance(x.command, OF_THE_CLOCK)]
        if orders != notes.orders[game_id]:
            yield f"Game {game_id} did not get each order for the clock exactly once: {orders}"
        keys = [x.key for x in played if not isinstance(x.command, OF_THE_CLOCK)]
        if keys != notes.table_keys[game_id]:
            yield f"Game {game_id} does not have the organiser's actions exactly once."


def _on_the_servers(notes, servers):
    first, *others = [standings_on(server, notes) for server in servers]
    if any(other != first for other in others):
        yield "The servers give different standings."
    expected = _expected_standings(notes)
    found = {
        row["name"]: (row["rank"], row["points"], row["net_worth"], row["dropped"]) for row in first
    }
    if found != expected:
        yield f"The standings are {found}, and its results give {expected}."
    audit = servers[0].client.get(f"{notes.path}/audit", notes.token).expect(200).json
    if not (audit["ok"] and audit["draw_follows_the_seed"]):
        yield f"Its audit fails: {audit}"


def standings_on(server, notes):
    return server.client.get(notes.path, notes.token).expect(200).json["standings"]


def _expected_standings(notes):
    """Worked out without the projection. The final earns nothing, and puts its players first."""
    in_final, points, worth = (dict.fromkeys(notes.players, 0) for _ in range(3))
    for number, worths in notes.results:
        for place, name in enumerate(sorted(worths, key=worths.get, reverse=True)):
            if number == FINAL:
                in_final[name] = TABLE_SIZE - place
            else:
                points[name] += TABLE_SIZE - place
                worth[name] += worths[name]
    merits = {name: (in_final[name], points[name], worth[name]) for name in notes.players}
    ranks = {name: 1 + sum(x > own for x in merits.values()) for name, own in merits.items()}
    return {
        name: (ranks[name], points[name], worth[name], name in notes.dropped)
        for name in notes.players
    }
