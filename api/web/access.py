"""From a token to what it may do in one game. Without a grant, nothing of a game is read."""

from dataclasses import dataclass

from flask import g, request
from werkzeug.utils import cached_property

from api.refusals import Unknown
from api.services.access import grant_in_force, lost_its_seat, need_banker
from api.web.context import services
from domain.commands import Actor
from domain.play.timeline import Timeline
from domain.refusals import NotYours
from domain.state.game import Game
from ledger.access.grants import Grant
from ledger.open_game import OpenGame


@dataclass
class Visit:
    """One request to one game. The game is opened only when needed: an audit does without."""

    game_id: str
    grant: Grant
    newest: bytes | None = None

    @classmethod
    def of(cls, game_id: str, token: str | None) -> "Visit":
        if not token:
            raise Unknown.TOKEN_NEEDED()
        site = services()
        found = site.ledger.seats.look_up(game_id, token)
        grant = found.grant
        # Programs rely on the codes that `grant_in_force` gives.
        is_page = not request.path.startswith("/api/")
        if grant is None and is_page and lost_its_seat(site, game_id, token):
            raise Unknown.SEAT_MOVED()
        if grant is None or grant.is_link or found.is_at_a_tournament:
            grant = grant_in_force(site, game_id, token, grant)
        return cls(game_id, grant, found.newest)

    @cached_property
    def open_game(self) -> OpenGame:
        open_game = services().ledger.open(self.game_id, self.newest)
        g.edition = open_game.timeline.game.edition
        return open_game

    @cached_property
    def timeline(self) -> Timeline:
        return self.open_game.timeline

    @cached_property
    def game(self) -> Game:
        return self.timeline.game

    @property
    def actor(self) -> Actor:
        actor = self.grant.actor_in(self.game)
        if actor is None:
            raise NotYours.WATCHING_ONLY()
        return actor

    def need_banker(self) -> None:
        need_banker(self.grant)
