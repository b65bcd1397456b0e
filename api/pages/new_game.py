"""Setting up a game, from the start or from one that began on paper."""

from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, g, render_template, request, url_for

from api.context import services, voice
from api.pages.device import count_new_game, is_host, own_token, remember
from api.pages.forms import filled_in, number
from api.pages.replies import Reply, go_to
from api.schemas.creation import load_new_game
from domain.editions.switches import CLASHING, NEED_THROWS
from domain.lobby import creation
from domain.plain import Json
from domain.refusals import Forbidden, Nonsense
from projections.wording.switches import SWITCHES

pages = Blueprint("new_game", __name__)

CHOICES_COOKIE = "boardbank_choices"
MAX_COOKIE = 3500


@pages.get("/new")
def form() -> Reply:
    if services().settings.require_host_key and not is_host():
        return go_to(url_for("host.games"))
    ledger, last = services().ledger, dict(parse_qsl(request.cookies.get(CHOICES_COOKIE, "")))
    editions = {each.id: each for each in ledger.editions.offered_to(own_token())}
    if asked := ledger.editions.find(request.args.get("edition", "")):
        editions[asked.id] = asked
        last |= {"edition:text": asked.id, "rules:text": asked.rules}
    groups = ledger.groups.of_token(own_token())
    return render_template("new_game.html", editions=editions, groups=groups, last=last)


@pages.post("/new")
def create() -> Reply:
    asked, ledger = _asked(), services().ledger
    new = load_new_game(asked, ledger.editions)
    g.edition = new.created.edition
    _need_sense(asked)
    if "on_paper" in request.form:
        if len(new.players) < 2:
            raise Forbidden.TOO_FEW_PLAYERS(limit=2)
        creation.create(new)
        chosen = [pair for pair in request.form.items(multi=True) if pair[0] != "on_paper"]
        return go_to(f"{url_for('.position')}?{urlencode(chosen)}")
    count_new_game()
    group = ledger.groups.opened_by(own_token(), asked["group"]) if "group" in asked else None
    opened = ledger.create(new, own_token(), group)
    _remember_choices()
    page = "playing.board" if request.form.get("screen") == "wide" else "playing.play"
    return go_to(url_for(page, game_id=opened.id))


@pages.get("/new/position")
def position() -> Reply:
    game = creation.laid_out(load_new_game(_asked(), services().ledger.editions))
    g.edition = game.edition
    return render_template("position.html", game=game)


def _asked() -> Json:
    asked = filled_in()
    rows = zip(request.values.getlist("name"), request.values.getlist("colour"), strict=False)
    named = [(name.strip(), colour) for name, colour in rows if name.strip()]
    asked |= {"players": [name for name, _ in named], "colours": dict(named)}
    setup = {"players": _rows(asked, "placed"), "deeds": _rows(asked, "held")}
    if any(setup.values()) and isinstance(asked.setdefault("setup", {}), dict):
        # A deed that was left as it is has nothing but its square.
        setup["deeds"] = [_with_condition(deed) for deed in setup["deeds"] if len(deed) > 1]
        asked["setup"] |= setup
    return asked


def _rows(asked: Json, name: str) -> list[Json]:
    """Anything but rows stays where it is, for the schema to refuse."""
    rows = asked.get(name)
    is_rows = isinstance(rows, list) and all(isinstance(row, dict) for row in rows)
    return list(asked.pop(name)) if is_rows else []


def _with_condition(deed: Json) -> Json:
    """A deed is built on or mortgaged, never both, so the form has one field for the two."""
    condition = str(deed.pop("condition", 0))
    if condition == "mortgaged":
        return deed | {"mortgaged": True}
    return deed | {"buildings": number(condition)}


def _need_sense(asked: Json) -> None:
    """The API takes these, since a switch that cannot apply does no harm. Here it is a slip."""
    chosen = {name for name, value in asked.get("options", {}).items() if value}
    labels = {name: voice().say(SWITCHES[name].label) for name in chosen}
    for name in NEED_THROWS:
        if name in chosen and asked.get("mode") == "bank":
            raise Nonsense.IDLE_SWITCH(name=labels[name])
    for one, other in CLASHING:
        if {one, other} <= chosen:
            raise Nonsense.SWITCHES_CLASH(name=labels[one], other_name=labels[other])


def _remember_choices() -> None:
    """A position is no choice for next time."""
    kept = ("edition:", "rules:", "mode:", "dice:", "group:", "options.")
    choices = urlencode(
        {name: v for name, v in request.form.items() if name.startswith(kept) and v}
    )
    if len(choices) < MAX_COOKIE:
        remember(CHOICES_COOKIE, choices)
