"""One device's view of one tournament, as the templates ask for it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import Blueprint, g, render_template, url_for
from werkzeug.utils import cached_property

from api.pages.device import known_token
from api.pages.links import site_root
from api.pages.replies import Reply
from api.presentation.tournament import TournamentRound, TournamentState
from api.services.tournaments.access import pass_for
from api.services.tournaments.results import Day, current, day_of
from api.web.context import services
from ledger.tournaments.passes import Pass

View = Callable[..., Reply]

TOURNAMENT = "/tournaments/<game:tournament_id>"


class Hall:
    def __init__(self, held: Pass) -> None:
        self.held = held
        self.id = held.tournament_id
        self.tournament = current(services(), self.id)
        self.schedule = self.tournament.schedule
        self.plan = self.schedule.plan
        self.version = len(self.tournament.record)
        self.is_official = held.official is not None
        g.edition = self.tournament.game.edition

    def render(self, template: str, **context: Any) -> str:
        return render_template(f"tournaments/{template}.html", hall=self, plan=self.plan, **context)

    def url(self, endpoint: str, **arguments: Any) -> str:
        return url_for(endpoint, tournament_id=self.id, **arguments)

    @property
    def home(self) -> str:
        return self.url("running.overview" if self.is_official else "attending.own_day")

    @property
    def join_link(self) -> str:
        return site_root() + url_for("attending.scan", code=self.held.join_code)

    @cached_property
    def day(self) -> Day:
        return day_of(services(), self.tournament)

    def state(self, *, in_public: bool = False) -> TournamentState:
        return self.day.state(for_official=self.is_official and not in_public)


def round_in_view(state: TournamentState) -> TournamentRound:
    """The latest that is being played, or else the one to come, or else the last that was."""
    playing = [each for each in state.all_rounds if each.status == "playing"]
    if playing:
        return playing[-1]
    return state.round(state.next_round) or state.all_rounds[-1]


def tournament_page(
    pages: Blueprint, tail: str, method: str = "GET", needs: Callable[[Pass], object] | None = None
) -> Callable[[View], View]:
    """A page of one tournament. Its view gets a `Hall`, so it cannot forget to check access."""

    def register(view: View) -> View:
        @wraps(view)
        def serve(tournament_id: str, **arguments: Any) -> Reply:
            held = pass_for(services(), tournament_id, known_token())
            if needs:
                needs(held)
            return view(Hall(held), **arguments)

        pages.add_url_rule(f"{TOURNAMENT}{tail}", view_func=serve, methods=[method])
        return serve

    return register
