"""A tournament as it stands, with the games of its tables."""

from dataclasses import dataclass

from api.presentation.tournament import TournamentState, TournamentView
from api.services.site import Services
from domain.play.timeline import Timeline
from domain.refusals import Refusal
from ledger.errors import Broken, Missing
from ledger.tournaments.aggregate import Tournament
from ledger.tournaments.tables import deliver_orders
from projections.competitions.tournament import Results, is_finished, results_of
from projections.summary import Result


@dataclass(frozen=True)
class Day:
    """A game that has neither `ended` nor is `running` is deleted or damaged."""

    tournament: Tournament
    results: Results
    ended: dict[str, Result]
    running: dict[str, Timeline]

    @property
    def is_over(self) -> bool:
        return is_finished(self.tournament.schedule, self.results)

    def state(self, *, for_official: bool) -> TournamentState:
        view = TournamentView(self.tournament, self.results, self.ended, self.running, for_official)
        return view.state()


def current(site: Services, tournament_id: str) -> Tournament:
    tournament = site.ledger.tournaments.get(tournament_id)
    if tournament.undelivered:
        deliver_orders(site.ledger, tournament)
        return site.ledger.tournaments.get(tournament_id)
    return tournament


def day_of(site: Services, tournament: Tournament) -> Day:
    """Only the games that are still running are opened, which also calls their time."""
    game_ids = [game for each in tournament.schedule.played for game in each.games_that_count]
    ended = {x.id: x.result for x in site.summaries.already_kept(game_ids) if x.result}
    running = {}
    for game_id in game_ids:
        timeline = None if game_id in ended else timeline_if_whole(site, game_id)
        if timeline is None:
            continue
        if timeline.game.status == "ended" and (result := site.summaries.remake(game_id).result):
            ended[game_id] = result
        else:
            running[game_id] = timeline
    return Day(tournament, results_of(tournament.schedule, ended), ended, running)


def timeline_if_whole(site: Services, game_id: str) -> Timeline | None:
    try:
        return site.ledger.open(game_id).timeline
    except Refusal as refusal:
        if not isinstance(refusal.kind, Broken | Missing):
            raise
        return None
