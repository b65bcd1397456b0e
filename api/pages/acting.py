"""A tap becomes an action: once, and only in the situation that was on the screen."""

import hashlib
import json

from flask import Blueprint, request

from api.pages.device import known_token
from api.pages.echoes import Tap, echo_of, entered_meanwhile
from api.pages.forms import filled_in, number
from api.pages.replies import Reply, go_to, way_back
from api.pages.screen import Screen, game_page
from api.presentation.wording.brief import briefly
from api.schemas.actions import load_command
from api.web.bodies import json_reply
from api.web.context import voice
from domain.bank.ending import End
from domain.bank.insolvency import GoBankrupt, Resign
from domain.bank.trades import AcceptTrade
from domain.commands import Command
from domain.lobby.creation import is_taken_over
from domain.lobby.seating import RemovePlayer
from domain.plain import plain_command
from domain.play.action import Action
from domain.play.moves import ANY_RANDOMNESS
from domain.play.situation import means_the_same, outdated
from domain.play.timeline import Timeline
from domain.refusals import Forbidden, Refusal
from domain.rulings.corrections import Correct
from domain.rulings.going_back import Rewind
from ledger.clock import now
from ledger.errors import Stale
from ledger.randomness import ServerRandomness
from projections.differences import cash_changes

pages = Blueprint("acting", __name__)

GRAVE = (GoBankrupt, Resign, End, Correct, Rewind)


class AskFirst(Exception):
    def __init__(self, repeats: Action | None = None) -> None:
        self.repeats = repeats


@game_page(pages, "/act", "POST")
def act(screen: Screen) -> Reply:
    shown = _shown()
    opened = min(request.form.get("opened", shown, type=int), shown)
    tap = _tap(screen, opened, confirmed="confirmed" in request.form)
    is_only_a_preview = not tap.confirmed and _is_grave(screen, tap.command)

    def check(timeline: Timeline) -> None:
        if isinstance(tap.command, AcceptTrade) and (
            refusal := outdated(timeline, timeline.game, tap.command.offer)
        ):
            raise refusal
        if echo := echo_of(timeline, tap):
            raise AskFirst(echo)
        if is_only_a_preview:
            # A refusal is better heard now, while the form is still filled in.
            timeline.decide(tap.command, tap.actor, ANY_RANDOMNESS)
            raise AskFirst()
        if not means_the_same(timeline, shown, tap.command, tap.actor):
            raise Stale.SCREEN_WAS_BEHIND()

    back, key = way_back(screen.home()), _key(tap, shown)
    try:
        action = screen.visit.open_game.act(
            tap.command, tap.actor, ServerRandomness(), key, check
        ).action
    except AskFirst as question:
        return go_to(_question(screen, tap.command, question.repeats, opened), asks=True)
    # The page tells the detail only of a tap that it was in doubt about.
    detail = _went_through(screen, action)
    if action.number <= screen.game.version:
        return go_to(back, entered=True, detail=detail)
    return go_to(back, detail=detail)


@game_page(pages, "/outcome")
def outcome(screen: Screen) -> Reply:
    """For a page that sent this form and heard nothing. Asking enters nothing."""
    shown = _shown()
    tap = _tap(screen, shown, confirmed=True)
    key = _key(tap, shown)
    for action in screen.timeline.actions[shown : screen.game.version]:
        if action.key == key:
            detail = _went_through(screen, action)
            return json_reply(
                {"entered": True, "location": way_back(screen.home()), "detail": detail}
            )
    if other := entered_meanwhile(screen.timeline, tap):
        beginning = voice().say("That did not go through, but this has since been entered:")
        detail = f"{beginning} {_told(other)}"
    else:
        detail = voice().say("That did not go through, and nothing was entered. Try it again.")
    return json_reply({"entered": False, "detail": detail})


@game_page(pages, "/confirm")
def confirm(screen: Screen) -> Reply:
    asked = request.args.get("asked", screen.game.version, type=int)
    screen.pin(asked=asked)
    tap, back = _tap(screen, asked, confirmed=True), way_back(screen.home())
    try:
        events, after = screen.timeline.decide(tap.command, tap.actor, ANY_RANDOMNESS)
    except Refusal as refusal:
        if not isinstance(refusal.kind, Forbidden) and asked == screen.game.version:
            raise
        # It has just been done, here or on another device.
        return go_to(back)
    done, repeats = echo_of(screen.timeline, tap), request.args.get("repeats", type=int)
    repeated = screen.timeline.action(repeats) if repeats else None
    opened = request.args.get("opened", asked, type=int)
    return screen.render(
        "confirm.html",
        command=tap.command,
        preview=Action(0, tap.command, tap.actor, now(), None, events),
        cash_changes=cash_changes(screen.game, after),
        repeats=repeated,
        is_own_repeat=repeated and (repeated.key or "").startswith(tap.device),
        done=done,
        overlooked=_overlooked(screen, tap.command, opened),
        once_more=_question(screen, tap.command, done, opened),
        back=back,
    )


def _shown() -> int:
    return number(request.values.get("version", ""))


def _tap(screen: Screen, opened: int, *, confirmed: bool = False) -> Tap:
    actor = screen.visit.actor
    device = _digest(f"{screen.id} {known_token()}")
    return Tap(load_command(filled_in(), actor), actor, device, opened, confirmed)


def _key(tap: Tap, shown: int) -> str:
    """The same tap on the same screen has the same key, however often it is sent."""
    return f"{tap.device}-{shown}-{_digest(_text(tap.command))}"


def _text(command: Command) -> str:
    return json.dumps(plain_command(command), ensure_ascii=False)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _is_grave(screen: Screen, command: Command) -> bool:
    if isinstance(command, RemovePlayer):
        # A name that was only typed is as quickly typed again.
        return is_taken_over(screen.game) or screen.game.player(command.name).name in screen.taken
    return isinstance(command, GRAVE)


def _overlooked(screen: Screen, command: Command, opened: int) -> list[Action]:
    """The play since a correction was filled in, if it says where tokens, deeds or the turn are."""
    if not isinstance(command, Correct):
        return []
    if not (command.players or command.deeds or command.turn or command.mid_turn or command.claims):
        return []
    since = screen.timeline.actions[max(opened, 0) : screen.game.version]
    return [each for each in reversed(since) if not screen.timeline.undone_by(each.number)]


def _question(screen: Screen, command: Command, repeats: Action | None, opened: int) -> str:
    return screen.url(
        "acting.confirm",
        do=_text(command),
        repeats=repeats and repeats.number,
        opened=opened,
        asked=screen.timeline.game.version,
        back=way_back(screen.home()),
    )


def _went_through(screen: Screen, action: Action) -> str:
    if screen.timeline.undone_by(action.number):
        return voice().say("That went through, and has since been taken back.")
    return f"{voice().say('That went through, once.')} {_told(action)}"


def _told(action: Action) -> str:
    return ". ".join(line.text for line in briefly(voice(), action)[:3])
