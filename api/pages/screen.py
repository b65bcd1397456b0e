"""One device's view of one game, as the templates ask for it."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import wraps
from itertools import islice
from typing import Any, NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, g, render_template, request, url_for
from werkzeug.utils import cached_property

from api.pages.device import known_token
from api.pages.links import join_link
from api.pages.replies import Reply
from api.presentation.preview import preview_text
from api.presentation.wording.brief import gist
from api.presentation.wording.sentences import sentence
from api.web.access import Visit
from api.web.context import services, tell_moments_of, voice
from domain.bank.bank_mode import ClaimSalary
from domain.bank.cards import CardDrawn
from domain.bank.cash import Paid
from domain.bank.checks import may_deal
from domain.bank.debts import DebtOpened
from domain.bank.dice import DiceThrown
from domain.commands import Command
from domain.lobby.starting import Start
from domain.play.action import Action
from domain.play.asking import Move, refusal_of
from domain.play.clock import time_left
from domain.play.judging import is_under_a_judge
from domain.play.moves import player_moves
from domain.referee.flow import TurnPassed
from domain.refusals import Forbidden, Refusal
from domain.rulings.going_back import GoingBack, Rewind, Undo
from domain.state.game import Game
from domain.state.pieces import Auction, Player
from ledger.access.grants import Grant
from ledger.access.seats import Invitation
from projections.analysis.answers import Analysis
from projections.analysis.positions import shows_chances

View = Callable[..., Reply]

# These pages are left once their form is sent, and Back leads to the same form again.
ERRANDS = {f"playing.{page}" for page in ("pay", "trade", "card", "utility", "auction", "more")}
HOMES = ("playing.play", "playing.board")
STEP_LOOKS_BACK = 50
ACTIONS_READ_ALOUD = 3


class UndoOffer(NamedTuple):
    action: int
    text: str
    allowed: bool


class Screen:
    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.id = visit.game_id
        self.game = visit.game
        self.timeline = visit.timeline
        tell_moments_of(self.timeline)
        self.is_banker = visit.grant.banker
        self.me = visit.grant.seat_in(self.game)
        self.actor = visit.grant.actor_in(self.game)
        self.may_rule = self.is_banker and not (
            self.actor and is_under_a_judge(self.game, self.actor)
        )
        # Somebody who leaves the shared screen for a trade or a deed comes back to it.
        self.shared = request.endpoint == "playing.board" or request.args.get("from") == "board"
        self.pinned: dict[str, Any] = {}
        if request.endpoint in ERRANDS:
            self.pin(opened=request.args.get("opened", self.game.version, type=int))
        self._moves: dict[str, list[Move]] = {}

    def render(self, template: str, **context: Any) -> str:
        known = {"screen": self, "game": self.game, "timeline": self.timeline}
        return render_template(template, **known | context)

    def url(self, endpoint: str, **arguments: Any) -> str:
        if self.shared and endpoint not in HOMES:
            arguments["from"] = "board"
        if self.chosen and endpoint not in HOMES:
            arguments["chosen"] = self.chosen.name
        if endpoint in ERRANDS:
            arguments["opened"] = self.game.version
        return url_for(endpoint, game_id=self.id, **arguments)

    def pin(self, **arguments: Any) -> None:
        """Write into the page's address whom and what it was opened for, so that no redraw,
        reload or Back chooses anew.
        """
        self.pinned |= arguments

    @property
    def address(self) -> str:
        if not self.pinned:
            return request.full_path.removesuffix("?")
        arguments = request.args.to_dict(flat=False) | self.pinned
        return f"{request.path}?{urlencode(arguments, doseq=True)}"

    def home(self, player: Player | None = None) -> str:
        endpoint = "playing.board" if self.shared else "playing.play"
        player = player or self.chosen
        return self.url(endpoint, player=player and player.name)

    @cached_property
    def chosen(self) -> Player | None:
        """With just the bank, whom the banker last tapped. Every other page leads back to them."""
        if self.game.mode != "bank" or not self.is_banker:
            return None
        argument = "player" if request.endpoint in HOMES else "chosen"
        return self.game.find_player(request.args.get(argument, ""))

    @cached_property
    def invitation(self) -> Invitation:
        return services().ledger.seats.invitation_of(self.id)

    @property
    def join_link(self) -> str:
        return join_link(self.invitation.join_code)

    @cached_property
    def taken(self) -> dict[str, Grant]:
        return services().ledger.seats.taken(self.id, self.game)

    def acts_for(self, player: Player) -> bool:
        return self.game.status == "playing" and (self.is_banker or player is self.me)

    def stands_in_for(self, player: Player) -> bool:
        """A banker's phone keeps out of the way of a player who has their own."""
        return not self.shared and player is not self.me and player.name in self.taken

    def answers_for(self, players: list[Player]) -> bool:
        """Whether any of them would look to this screen."""
        return any(x is self.me or (self.is_banker and x.name not in self.taken) for x in players)

    def sees_cash_of(self, name: str) -> bool:
        """Behind the curtain a phone shows only its own player's, and a shared screen nobody's."""
        if self.sees_all_cash or name not in self.game.players:
            return True
        return not self.shared and self.me is not None and self.me.name == name

    @property
    def sees_all_cash(self) -> bool:
        """The banker may have to count somebody's cash, and asks for that page by page."""
        return not self.game.hides_cash or (self.is_banker and "peek" in request.args)

    @property
    def shows_live_chances(self) -> bool:
        return self.game.rules.show_chances and self.game.status == "playing"

    @property
    def bidders(self) -> list[Player]:
        """Who would look to this screen for what a deed is worth to them."""
        if self.me and not self.shared:
            players = [self.me]
        else:
            players = [each for each in self.game.players.values() if each.name not in self.taken]
        return [
            x for x in players if self.acts_for(x) and not x.bankrupt and may_deal(self.game, x)
        ]

    @property
    def analysis(self) -> Analysis | None:
        """If it is ready, and the table may see it."""
        if not shows_chances(self.game):
            return None
        return services().analyst.ready_analysis(self.visit.open_game, self.game.version)

    def curtained(self, refusal: Refusal) -> Refusal:
        told = refusal.details
        if refusal.kind is not Forbidden.NOT_ENOUGH_CASH or self.sees_cash_of(told["player"]):
            return refusal
        return Forbidden.SHORT_OF_CASH(player=told["player"], amount=told["amount"])

    @cached_property
    def subject(self) -> Player | None:
        """Whom the page is about: the one asked for, this seat, or whoever just moved."""
        game = self.game
        if asked := game.find_player(request.args.get("player", "")) or self.chosen:
            return asked
        if self.me and not self.shared:
            return self.me
        name = game.debts[0].debtor if game.debts else game.turn
        return game.players[name] if name else next(iter(game.active_players), None)

    @property
    def purse_holder(self) -> Player | None:
        """Whose cash a player's screen keeps in view."""
        if self.me and not self.shared:
            return self.me
        return self.game.players[self.game.winners[0]] if self.game.winners else self.subject

    @property
    def is_choosing(self) -> bool:
        """With just the bank, the banker taps a player to act for them."""
        return self.game.mode == "bank" and self.is_banker and self.game.status == "playing"

    @property
    def doer(self) -> Player | None:
        """The subject, for a banker. A seat acts only for itself."""
        player = self.subject if self.is_banker else self.me
        if player and player.bankrupt and self.is_banker:
            player = self.game.active_players[0]
        return player if player and not player.bankrupt and self.acts_for(player) else None

    def moves(self, player: Player, *kinds: type[Command]) -> list[Move]:
        if not self.acts_for(player):
            return []
        if player.name not in self._moves:
            self._moves[player.name] = player_moves(self.game, player)
        return [move for move in self._moves[player.name] if isinstance(move.command, kinds)]

    def why_not(self, command: Command) -> str | None:
        refusal = refusal_of(self.game, command)
        return voice().refusal(self.curtained(refusal)) if refusal else None

    def preview(self, command: Command, game: Game | None = None) -> str:
        return preview_text(voice(), game or self.game, command)

    def rewound_to(self, rewind: Rewind) -> int:
        """The action that it would go back to, or the newest if its dispute is over."""
        numbers = {each.dispute: each.challenged - 1 for each in self.game.disputes}
        return numbers.get(rewind.dispute, self.game.version)

    @cached_property
    def step_mark(self) -> str:
        """It changes with the step that is awaited, and not with anybody's other business."""
        awaited = self.game.awaited
        if isinstance(awaited, Auction):
            return f"auction-{awaited.square}"
        recent = islice(self.timeline.standing(self.game.version), STEP_LOOKS_BACK)
        for action in recent:
            if any(isinstance(x, DiceThrown | CardDrawn | TurnPassed) for x in action.events):
                return f"{type(awaited).__name__}-{action.number}"
        return str(self.game.version)

    def latest(self, count: int) -> list[Action]:
        version = self.game.version
        return self.timeline.actions[max(version - count, 0) : version][::-1]

    @property
    def undo(self) -> UndoOffer | None:
        newest = next(self.timeline.standing(self.game.version))
        began_a_round = isinstance(newest.command, Start) and self.visit.grant.office
        if self.actor is None or newest.number == 1 or began_a_round:
            return None
        try:
            allowed = bool(self.timeline.undoable(Undo(), self.actor, self.game.version))
        except Refusal as refusal:
            if isinstance(refusal.kind, Forbidden):
                return None
            allowed = False
        return UndoOffer(newest.number, gist(voice(), newest), allowed)

    @property
    def sound(self) -> str:
        """Money in or out, for this seat or else for whoever acted."""
        [action] = self.latest(1)
        mine = self.me.name if self.me and not self.shared else None
        payments = [event for event in action.events if isinstance(event, Paid)]
        if not payments:
            return ""
        name = mine or getattr(action.command, "player", payments[0].payer)
        change = sum(paid.change_for(name) for paid in payments)
        return "in" if change > 0 else "out" if change < 0 else ""

    @property
    def payments_aloud(self) -> list[tuple[int, str]]:
        """Of the last few actions, since several can arrive in one redraw."""
        return [
            (action.number, sentence(voice(), event) or "")
            for action in reversed(self.latest(ACTIONS_READ_ALOUD))
            for event in action.events
            if action.number > 1 and isinstance(event, Paid | DebtOpened | GoingBack)
        ]

    @property
    def seconds_left(self) -> int | None:
        left = time_left(self.timeline, self.game, datetime.now(UTC))
        return None if left is None else round(left.total_seconds())

    def card_just_drawn(self, player: Player) -> CardDrawn | None:
        """In bank mode, a card whose move the player has yet to report."""
        for count, action in enumerate(self.timeline.standing(self.game.version)):
            first = action.events[0] if action.events else None
            if isinstance(first, CardDrawn) and first.player == player.name:
                return first
            if count or not isinstance(action.command, ClaimSalary):
                break
        return None


def game_page(pages: Blueprint, tail: str, method: str = "GET") -> Callable[[View], View]:
    """A page of one game. Its view gets a `Screen`, so it cannot forget to check access."""

    def register(view: View) -> View:
        @wraps(view)
        def serve(game_id: str, **arguments: Any) -> Reply:
            visit = Visit.of(game_id, known_token())
            g.game_id = game_id
            return view(Screen(visit), **arguments)

        pages.add_url_rule(f"/g/<game:game_id>{tail}", view_func=serve, methods=[method])
        return serve

    return register
