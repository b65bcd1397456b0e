"""The audit's page. It trusts nothing in memory, and must open even if the game no longer does."""

from flask import Blueprint, g, render_template, url_for

from api.pages.device import known_token
from api.pages.replies import Reply
from api.web.access import Visit
from api.web.audit import audit_of
from api.web.bodies import download
from api.web.context import services

pages = Blueprint("auditing", __name__)


@pages.get("/g/<game:game_id>/audit")
def audit(game_id: str) -> Reply:
    Visit.of(game_id, known_token())
    g.game_id = game_id
    return render_template(
        "records/audit.html",
        audit=audit_of(game_id, for_people=True),
        link=lambda endpoint, **more: url_for(endpoint, game_id=game_id, **more),
    )


@pages.get("/g/<game:game_id>/receipt")
def receipt(game_id: str) -> Reply:
    Visit.of(game_id, known_token())
    text = f"{services().ledger.open(game_id).receipt}\n"
    return download(text, f"boardbank-{game_id}-receipt.txt", "text/plain; charset=utf-8")
