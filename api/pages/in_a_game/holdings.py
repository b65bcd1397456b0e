"""The cards of one group, and of one square."""

from flask import Blueprint

from api.pages.replies import Reply
from api.pages.screen import Screen, game_page
from api.presentation.drawing.groups import sorted_into_places
from domain.commands import Command

pages = Blueprint("holdings", __name__)


@game_page(pages, "/groups/<int:square>")
def group(screen: Screen, square: int) -> Reply:
    game = screen.game
    deeds = game.group(first := game.deed(square))
    holders = [x for x in game.active_players if any(deed.owner == x.name for deed in deeds)]
    acted_for = [holder for holder in holders if screen.acts_for(holder)]
    can_build = acted_for and first.face.takes_buildings and game.has_whole_group(first)
    moves = (move for holder in acted_for for move in screen.moves(holder, Command))
    return screen.render(
        "group.html",
        group=deeds,
        owner=acted_for[0] if len(acted_for) == 1 else screen.subject,
        builder=acted_for[0] if can_build else None,
        moves=sorted_into_places(deeds, moves),
    )


@game_page(pages, "/squares/<int:number>")
def square(screen: Screen, number: int) -> Reply:
    return screen.render("square.html", square=screen.game.square(number))
