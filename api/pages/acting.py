"""A tap becomes an action: once, and only in the situation that was on the screen."""

import hashlib
import json
from datetime import datetime, timedelta

from flask import Blueprint, request

from api.pages.device import known_token
from api.pages.forms import filled_in, number
from api.pages.replies import Reply, go_to, way_back
from api.pages.screen import Screen, game_page
from api.schemas.actions import load_command
from domain import commands as c
from domain.events import DebtOpened, Event, Paid
from domain.plain import plain_command
from domain.play.action import Action
from domain.play.moves import ANY_LUCK
from domain.play.situation import means_the_same
from domain.play.timeline import Timeline
from domain.refusals import Forbidden, Refusal
from ledger.errors import Stale
from ledger.world import ServerLuck, now, stamp
from projections.differences import cash_changes

pages = Blueprint("acting", __name__)

GRAVE = (c.GoBankrupt, c.Resign, c.End, c.Correct, c.Rewind)
# The referee takes each of its own steps once. These can be said twice by two people.
REPORTS = (c.Transfer, c.ClaimSalary, c.PayRent, c.PayTax, c.TakePot, c.DrawCard)
A_MOMENT = timedelta(seconds=20)


class AskFirst(Exception):
    def __init__(self, repeats: Action | None = None) -> None:
        self.repeats = repeats


@game_page(pages, "/act", "POST")
def act(screen: Screen) -> Reply:
    actor = screen.visit.actor
    command = load_command(filled_in(), actor)
    shown, confirmed = number(request.form.get("version", "")), "confirmed" in request.form
    device = _digest(f"{screen.id} {known_token()}")

    def check(timeline: Timeline) -> None:
        is_only_a_preview = isinstance(command, GRAVE) and not confirmed
        if not is_only_a_preview and not means_the_same(timeline, shown, command, actor):
            raise Stale.SCREEN_WAS_BEHIND()
        if repeated := _repeated(timeline, command, actor, device, shown, confirmed=confirmed):
            raise AskFirst(repeated)
        if is_only_a_preview:
            # A refusal is better heard now, while the form is still filled in.
            timeline.decide(command, actor, ANY_LUCK)
            raise AskFirst()

    # The same tap on the same screen has the same key, however often it is sent.
    text = json.dumps(plain_command(command), ensure_ascii=False)
    key = f"{device}-{shown}-{_digest(text)}"
    back = way_back(screen.home())
    try:
        screen.visit.book.act(command, actor, ServerLuck(), key, check)
    except AskFirst as question:
        repeats = question.repeats.number if question.repeats else None
        return go_to(screen.url(".confirm", do=text, repeats=repeats, back=back))
    return go_to(back)


@game_page(pages, "/confirm")
def confirm(screen: Screen) -> Reply:
    actor = screen.visit.actor
    command = load_command(filled_in(), actor)
    try:
        events, after = screen.timeline.decide(command, actor, ANY_LUCK)
    except Refusal as refusal:
        if not isinstance(refusal.ground, Forbidden):
            raise
        # It has just been done, here or on another device.
        return go_to(way_back(screen.home()))
    repeats = request.args.get("repeats", type=int)
    return screen.render(
        "confirm.html",
        command=command,
        preview=Action(0, command, actor, now(), None, events),
        cash_changes=cash_changes(screen.game, after),
        repeats=screen.timeline.action(repeats) if repeats else None,
        back=way_back(screen.home()),
    )


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _repeated(
    timeline: Timeline,
    command: c.Command,
    actor: c.Actor,
    device: str,
    shown: int,
    *,
    confirmed: bool,
) -> Action | None:
    """The same payment from another device: a moment ago, or not yet on this screen."""
    game = timeline.game
    if not isinstance(command, REPORTS):
        return None
    if isinstance(command, c.DrawCard) and (game.mode == "full" or game.dice == "server"):
        return None
    charges = _charges(timeline.decide(command, actor, ANY_LUCK)[0])
    since = stamp(datetime.fromisoformat(now()) - A_MOMENT)
    for action in timeline.standing(game.version):
        if action.number <= shown and (confirmed or action.at < since):
            break
        is_own = (action.key or "").startswith(device) and action.number <= shown
        if not is_own and action.number > 1 and charges & _charges(action.events):
            return action
    return None


def _charges(events: tuple[Event, ...]) -> set[tuple[str, str, int]]:
    paid = {(e.payer, e.payee, e.amount) for e in events if isinstance(e, Paid)}
    return paid | {(e.debtor, e.creditor, e.owed) for e in events if isinstance(e, DebtOpened)}
