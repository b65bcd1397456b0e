"""Whether a tournament's record can be read, and its games are those that it drew."""

from dataclasses import dataclass

from domain.refusals import Refusal
from domain.tournaments.schedule import Schedule
from ledger.errors import Broken
from ledger.ledger import Ledger
from ledger.tournaments.replaying import draws_follow_the_seed, first_players


@dataclass(frozen=True)
class Verdict:
    """A draw that today's code would make otherwise is a note, and never a failure."""

    findings: list[Refusal]
    draw_follows_the_seed: bool


def damage_to(ledger: Ledger, tournament_id: str) -> Refusal | None:
    try:
        ledger.tournaments.read(tournament_id)
    except Refusal as refusal:
        if not isinstance(refusal.kind, Broken):
            raise
        return refusal
    return None


def audit_tournament(ledger: Ledger, tournament_id: str) -> Verdict:
    """Each of its games has an audit of its own."""
    if damage := damage_to(ledger, tournament_id):
        return Verdict([damage], draw_follows_the_seed=False)
    faults = _faults_at_tables(ledger, ledger.tournaments.get(tournament_id).schedule)
    return Verdict(faults, draws_follow_the_seed(ledger.tournaments, tournament_id))


def _faults_at_tables(ledger: Ledger, schedule: Schedule) -> list[Refusal]:
    faults = []
    for each in schedule.played:
        for table, game_id in enumerate(each.games, 1):
            names = [schedule.names[player] for player in each.table(table)]
            if table in each.typed_results:
                continue
            if not ledger.exists(game_id):
                faults.append(Broken.TABLE_LOST(number=each.number, table=table))
            elif first_players(ledger.store, game_id) != names:
                faults.append(Broken.TABLE_NOT_AS_DRAWN(number=each.number, table=table))
    return faults
