"""The sheet that takes a game back to paper money."""

from flask import Blueprint, request

from api.pages.forms.reading import number
from api.pages.replies import Reply
from api.pages.screen import Screen, game_page
from projections.paper import pack_up

pages = Blueprint("packing_up", __name__)


@game_page(pages, "/paper")
def paper(screen: Screen) -> Reply:
    typed = request.args.get("of_each", "").strip()
    of_each = number(typed, "of_each") if typed else None
    return screen.render("paper.html", sheet=pack_up(screen.game, of_each), of_each=of_each)
