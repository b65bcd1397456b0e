"""The page for an error. One that only shuts a device out also offers the ways back in."""

from contextlib import suppress

from flask import Response, render_template, request, url_for
from werkzeug.exceptions import RequestEntityTooLarge

from api.pages.device import is_host
from api.pages.replies import way_back
from api.refusals import Barred, Unknown
from api.web.context import is_reading, services
from api.web.problems import Problem
from domain.refusals import NotYours
from ledger.errors import Missing, Taken

# By a problem's code: what the device could not get into.
SHUT_OUT_OF = {
    kind.name.lower(): what
    for what, kinds in {
        "game": (
            Unknown.TOKEN_NEEDED,
            Unknown.TOKEN_UNKNOWN,
            Unknown.SEAT_MOVED,
            NotYours.OTHER_GAMES_TOKEN,
            Missing.LINK_USED,
            Missing.NO_SUCH_CODE,
            Missing.NO_SUCH_GAME,
            Taken.JOINING_LOCKED,
        ),
        "bank": (NotYours.BANKER_ONLY,),
        "group": (Unknown.GROUP_LINK_NEEDED, Missing.NO_SUCH_GROUP, Barred.ORGANISER_ONLY),
        "tournament": (
            Unknown.TOURNAMENT_LINK_NEEDED,
            Missing.NO_SUCH_TOURNAMENT,
            Barred.OFFICIALS_ONLY,
            Barred.TOURNAMENT_ORGANISER_ONLY,
        ),
        "edition": (Missing.NO_SUCH_EDITION, NotYours.NOT_YOUR_EDITION),
        "host": (Unknown.HOST_KEY_NEEDED,),
    }.items()
    for kind in kinds
}


def problem_page(problem: Problem) -> Response:
    if problem.code == "no_such_game" and (tournament := _its_tournament()):
        return Response(status=303, headers={"Location": tournament})
    if what := SHUT_OUT_OF.get(problem.code):
        page = render_template(
            "shut_out.html",
            problem=problem,
            what=what,
            back=_destination(),
            reclaim=_reclaiming(problem),
        )
    else:
        page = render_template("problem.html", problem=problem)
    # A page that could not be read tries again by itself. A form would be sent twice.
    again = {"Refresh": "2"} if problem.status == 503 and is_reading() else {}
    return Response(page, problem.status, problem.headers | again)


def _its_tournament() -> str | None:
    """For a table whose round was called off."""
    game_id = (request.view_args or {}).get("game_id")
    found = game_id and services().ledger.tournaments.of_game(game_id)
    return url_for("running.overview", tournament_id=found) if found else None


def _destination() -> str:
    """Where the person was going. A link that failed, or a form, is no place to return to."""
    about = request.view_args or {}
    if not is_reading() or "secret" in about or "code" in about:
        with suppress(RequestEntityTooLarge):
            return way_back("")
        return ""
    path = url_for(request.endpoint or "", **about)
    return f"{path}?{request.query_string.decode('latin-1')}".removesuffix("?")


def _reclaiming(problem: Problem) -> str | None:
    """The address of the form by which the host gets straight in."""
    about = request.view_args or {}
    if not is_host() or request.blueprint == "host" or problem.code == "no_such_game":
        return None
    if "tournament_id" in about and services().ledger.tournaments.exists(about["tournament_id"]):
        return url_for("host.recover_tournament", tournament_id=about["tournament_id"])
    if "group_id" in about:
        return url_for("host.recover_group", group_id=about["group_id"])
    return url_for("host.recover", game_id=about["game_id"]) if "game_id" in about else None
