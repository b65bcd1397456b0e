"""Setting up a game, from the start or from one that began on paper."""

from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, g, render_template, request, url_for

from api.pages.choosing_a_board import labels_of, suggested_edition
from api.pages.device import MAX_COOKIE, own_token, remember, this_device
from api.pages.forms.drafts import keep_draft
from api.pages.forms.setup_form import HANDICAP_FIELDS, asked_game, fields_but
from api.pages.intentions import intended_id
from api.pages.replies import Reply, go_to, table_page
from api.presentation.wording.switches import SWITCH_FIELDS
from api.refusals import Malformed
from api.services.known_names import known_names
from api.services.new_games import create_once, load_new_game
from api.services.safeguards.slips import (
    need_sensible_switches,
    need_table_for_position,
    need_whole_position,
)
from api.web.context import services, voice
from domain.lobby import creation
from domain.lobby.creation import NewGame

pages = Blueprint("new_game", __name__)

CHOICES_COOKIE = "boardbank_choices"
# By field: the switches that hold money, which mean nothing on a board of another scale.
SUM_FIELDS = {f"options.{s.name}:number": s for s in SWITCH_FIELDS if s.kind == "sum"}


@pages.get("/new")
def form() -> Reply:
    if not services().is_open_to(this_device()):
        return go_to(url_for("host.games", back=request.full_path.removesuffix("?")))
    ledger, last = services().ledger, dict(parse_qsl(request.cookies.get(CHOICES_COOKIE, "")))
    editions = {each.id: each for each in ledger.editions.offered_to(own_token())}
    last_played = editions.get(last.get("edition:text", ""))
    asked = ledger.editions.find(request.args.get("edition", ""))
    shown = asked or last_played or suggested_edition()
    editions[shown.id] = shown
    if asked or not last_played:
        last |= {"edition:text": shown.id, "rules:text": shown.rules}
    scale = shown.starting_cash
    if last_played is None or last_played.starting_cash != scale:
        last = {name: value for name, value in last.items() if name not in SUM_FIELDS}
    groups = ledger.groups.of_token(own_token())
    names = known_names(services(), own_token(), groups, request.args.get("group"))
    return render_template(
        "new_game.html",
        editions=editions,
        labels=labels_of(editions.values()),
        groups=groups,
        names=names,
        last=last,
        scale=scale,
    )


@pages.post("/new")
def create() -> Reply:
    """The same form with other names or choices is another game."""
    # Werkzeug takes a body that it cannot read for an empty form, which would make a plain game.
    if request.content_length and not request.form:
        raise Malformed.BAD_REQUEST()
    ledger = services().ledger
    game_id = intended_id(f"game {fields_but('intention', 'screen', 'scale')}")
    if ledger.exists(game_id):
        return go_to(table_page(game_id))
    asked = asked_game()
    new = load_new_game(asked, ledger.editions)
    g.edition = new.created.edition
    need_sensible_switches(voice(), asked)
    if _has_sums_of_another_board(new):
        return _next_step(".ask_about_sums", fields_but("scale"))
    if "on_paper" in request.form:
        need_table_for_position(new)
        return _next_step(".position", fields_but("on_paper", "scale"))
    need_whole_position(new)
    create_once(services(), this_device(), own_token(), new, game_id, asked.get("group"))
    _remember_choices()
    return go_to(table_page(game_id))


def _next_step(endpoint: str, fields: list[tuple[str, str]]) -> Reply:
    keep_draft(url_for(".form"), url_for(endpoint))
    return go_to(f"{url_for(endpoint)}?{urlencode(fields)}")


def _has_sums_of_another_board(new: NewGame) -> bool:
    """`scale` is the starting cash of the board that the form showed beside its sums."""
    scale = str(new.created.edition.starting_cash)
    has_sums = any(request.form.get(field, "").strip() for field in (*SUM_FIELDS, *HANDICAP_FIELDS))
    return has_sums and request.form.get("scale", scale) != scale


@pages.get("/new/sums")
def ask_about_sums() -> Reply:
    own_token()
    new = load_new_game(asked_game(), services().ledger.editions)
    g.edition = new.created.edition
    typed = {field: s for field, s in SUM_FIELDS.items() if request.args.get(field, "").strip()}
    return render_template(
        "new_sums.html",
        created=new.created,
        typed=typed,
        handicaps=new.handicaps,
        sum_fields=[*typed, *HANDICAP_FIELDS],
    )


@pages.get("/new/position")
def position() -> Reply:
    own_token()
    game = creation.laid_out(load_new_game(asked_game(), services().ledger.editions))
    g.edition = game.edition
    return render_template("position.html", game=game)


def _remember_choices() -> None:
    """A position is no choice for next time, nor is a handicap: other people may sit there."""
    kept = ("edition:", "rules:", "mode:", "dice:", "group:", "options.")
    choices = urlencode(
        {name: v for name, v in request.form.items() if name.startswith(kept) and v}
    )
    if len(choices) < MAX_COOKIE:
        remember(CHOICES_COOKIE, choices)
