"""We got ahead: the throws that nobody entered, tapped in as the squares where they ended.

The address holds the draft. `stops=0-3~1-5-buy.no` is the first seat on square 3, and then the
second on square 5, without buying it.
"""

import re
from functools import partial
from typing import Any

from flask import Blueprint, request
from marshmallow import ValidationError

from api.pages.replies import Reply
from api.pages.screen import Screen, game_page
from api.presentation.drawing.board import has_room_to_tap
from api.services.mending.drafted_stops import Draft, meanwhile, still_missing
from api.services.mending.proposals import Tapped, in_reach, plan_for, totals_in
from api.web.context import voice
from domain.limits import MAX_STOPS
from domain.refusals import Refusal
from domain.state.game import Game
from projections.disputes.differences import cash_changes

pages = Blueprint("catching_up", __name__)
pages.add_app_template_global(has_room_to_tap)

CHANGE = r"-(?:(?:passed_go|buy|fine)\.(?:yes|no)|total\.(?:[2-9]|1[0-5])|choice\.(?:flat|percent))"
STOP = re.compile(rf"([0-9])-([0-9]{{1,2}})((?:{CHANGE})*)")
FLAGS = {"yes": True, "no": False}


@game_page(pages, "/ahead")
def ahead(screen: Screen) -> Reply:
    screen.visit.need_banker()
    game, draft = screen.game, _draft_asked(screen.game)
    if draft.stops:
        screen.pin(opened=draft.opened)
    since = meanwhile(screen.timeline, game.version, draft)
    render = partial(screen.render, "ahead.html", draft=draft, link=partial(_link, screen))
    if since:
        missing, differing = still_missing(draft, since.entered, game.version)
        return render(plan=None, meanwhile=since, still_missing=missing, differing=differing)
    try:
        plan = plan_for(game, draft.stops, draft.turn)
        mover = plan.after.active_player(draft.mover or plan.in_turn)
    except Refusal as obstacle:
        return render(plan=None, meanwhile=None, obstacle=obstacle)
    return render(
        plan=plan,
        mover=mover,
        in_reach=in_reach(game, mover),
        totals=totals_in(game),
        most_stops=MAX_STOPS,
        has_room=len(draft.stops) < MAX_STOPS and plan.after.status == "playing",
        cash_changes=cash_changes(game, plan.after),
    )


def _draft_asked(game: Game) -> Draft:
    asked = request.args
    texts = asked["stops"].split("~") if asked.get("stops") else []
    if len(texts) > MAX_STOPS:
        raise ValidationError(
            voice().say(
                "One catch-up has at most {limit} stops. Enter these, and then the rest.",
                limit=MAX_STOPS,
            )
        )
    opened = asked.get("opened", game.version, type=int) if texts else game.version
    stops = tuple(_stop_from(game, text) for text in texts)
    return Draft(min(max(opened, 1), game.version), stops, asked.get("mover"), asked.get("turn"))


def _stop_from(game: Game, text: str) -> Tapped:
    found, names = STOP.fullmatch(text), list(game.players)
    if not found or int(found[1]) >= len(names):
        raise ValidationError(voice().say("The stops in this address cannot be read. Start again."))
    changes: dict[str, Any] = {}
    for name, value in (change.split(".") for change in found[3].split("-")[1:]):
        changes[name] = int(value) if value.isdigit() else FLAGS.get(value, value)
    return Tapped(names[int(found[1])], int(found[2]), **changes)


def _stop_text(game: Game, stop: Tapped) -> str:
    parts = [str(list(game.players).index(stop.player)), str(stop.square)]
    for name, value in stop._asdict().items():
        if name in Tapped._field_defaults and value is not None:
            parts.append(f"{name}.{'yes' if value is True else value or 'no'}")
    return "-".join(parts)


def _link(screen: Screen, draft: Draft, anchor: str | None = None) -> str:
    """Unless told otherwise, it keeps the last stop in view, with the squares beneath it."""
    return screen.url(
        "catching_up.ahead",
        stops="~".join(_stop_text(screen.game, stop) for stop in draft.stops) or None,
        mover=draft.mover,
        turn=draft.turn,
        opened=draft.opened if draft.stops else None,
        _anchor=anchor or (f"stop-{len(draft.stops) - 1}" if draft.stops else None),
    )
