"""Carrying out what an organiser or a judge asks for, once."""

import secrets
from dataclasses import dataclass

from api.i18n.voice import Voice
from api.presentation.wording.tournaments import game_name
from api.services.site import Services
from api.services.tournaments.access import need_official, need_organiser
from api.services.tournaments.results import current, day_of
from domain.commands import Actor
from domain.tournaments import actions
from domain.tournaments.clock import at_a_table
from domain.tournaments.refusals import NotNow
from ledger.clock import now
from ledger.errors import Reused
from ledger.randomness import ServerRandomness
from ledger.tournaments import tables
from ledger.tournaments.aggregate import Tournament
from ledger.tournaments.application import Also
from ledger.tournaments.passes import Pass
from projections.competitions.tournament import ranking_for, unfinished


def act(
    site: Services, held: Pass, action: actions.TournamentAction, key: str | None, voice: Voice
) -> None:
    """The `voice` names the games of a round that starts."""
    by = need_official(held)
    if not action.is_open_to_judges:
        need_organiser(held)
    before = current(site, held.tournament_id)
    if isinstance(action, actions.ClockOrder) and action.table:
        game_id = before.schedule.begun_round(action.round).game_at(action.table)
        if not site.ledger.exists(game_id):
            raise NotNow.TABLE_HAS_NO_GAME()
        site.ledger.open(game_id).act(at_a_table(action), by, ServerRandomness(), key)
        return
    site.ledger.tournaments.change(before.id, _Asking(site, action, by, key, voice).decide)
    if isinstance(action, actions.CallOffRound) and before.schedule.current:
        for game_id in before.schedule.current.games:
            if not site.ledger.exists(game_id):
                site.ledger.note_deleted(game_id)
    # This takes an order for the clock to the tables.
    current(site, before.id)


def need_no_result_since(tournament: Tournament, version: int, typed: actions.EnterResult) -> None:
    """For a form that was opened at that version, whose sender has not seen what came since."""
    since = [
        each.action
        for each in tournament.record[version:]
        if isinstance(each.action, actions.EnterResult)
        and (each.action.round, each.action.table) == (typed.round, typed.table)
    ]
    if since and typed not in since:
        raise NotNow.RESULT_CAME_MEANWHILE()


@dataclass(frozen=True)
class _Asking:
    site: Services
    action: actions.TournamentAction
    by: Actor
    key: str | None
    voice: Voice

    def decide(self, tournament: Tournament) -> Also | None:
        for signed in tournament.record if self.key else ():
            if signed.key == self.key and signed.action != self.action:
                raise Reused.KEY_REUSED()
            if signed.key == self.key:
                return None
        at = now()
        also = self._carry_out(tournament, at)
        tournament.sign(self.action, self.by, at, self.key)
        return also

    def _carry_out(self, tournament: Tournament, at: str) -> Also | None:
        ledger = self.site.ledger
        match self.action:
            case actions.AddEntrant(name=name):
                tournament.add_player(name)
            case actions.DropEntrant(name=name):
                tournament.drop_player(name)
            case actions.RenameEntrant(name=name, to=to):
                tournament.rename_player(name, to)
            case actions.ChangePlan():
                tournament.change_plan(self.action)
            case actions.SeatRound(round=number):
                tournament.seat_round(number, self._ranking(tournament, number))
            case actions.StartRound(round=number):
                return self._start(tournament, number, at)
            case actions.CallOffRound(round=number):
                return tables.call_off_round(ledger, tournament, number)
            case actions.EnterResult(round=number):
                tournament.enter_result(self.action)
                return lambda: tables.regroup(ledger, tournament, number)
            case actions.WithdrawResult(round=number, table=table):
                tournament.withdraw_result(number, table)
                return lambda: tables.regroup(ledger, tournament, number)
            case actions.ClockOrder():
                tournament.order_clock(self.action, self.by, at, secrets.token_hex(12))
        return None

    def _start(self, tournament: Tournament, number: int, at: str) -> Also:
        ranking = self._ranking(tournament, number)
        if tournament.schedule.upcoming is None:
            tournament.seat_round(number, ranking)
        tournament_name, plan = tournament.name, tournament.schedule.plan

        def titling(table: int) -> str:
            return game_name(self.voice, tournament_name, plan, number, table)

        return tables.start_round(self.site.ledger, tournament, titling, self.by, at)

    def _ranking(self, tournament: Tournament, number: int) -> list[int]:
        """For the next round, once every table before it has a result."""
        schedule = tournament.schedule
        schedule.need_next(number)
        results = day_of(self.site, tournament).results
        for each in schedule.played:
            if missing := unfinished(each, results):
                listed = ", ".join(map(str, missing))
                raise NotNow.RESULTS_MISSING(number=each.number, tables=listed)
        return ranking_for(schedule, results, number)
