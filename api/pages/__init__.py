"""The pages: Jinja templates with real forms, which a few small scripts keep up to date.

`around_a_game`, `in_a_game` and `at_a_tournament` hold the routes. The rest is what those share.
"""

from flask import Flask

from api.pages.around_a_game import (
    editions,
    groups,
    home,
    host,
    importing,
    joining,
    new_game,
    seasons,
    uploads,
)
from api.pages.at_a_tournament import arranging, attending, officials, running, showing
from api.pages.in_a_game import (
    acting,
    auditing,
    catching_up,
    chances,
    disagreeing,
    holdings,
    overlay,
    packing_up,
    playing,
    records,
    rematch,
    rulings,
    seat_requests,
    seats,
)
from api.pages.templating import set_up_templates

AROUND_A_GAME = (home, new_game, joining, importing, editions, uploads, groups, seasons, host)
AT_A_TOURNAMENT = (arranging, running, officials, attending, showing)
IN_A_GAME = (
    playing,
    holdings,
    packing_up,
    acting,
    seats,
    seat_requests,
    rematch,
    records,
    chances,
    rulings,
    disagreeing,
    catching_up,
    auditing,
    overlay,
)


def add_pages(app: Flask) -> None:
    set_up_templates(app)
    for module in (*AROUND_A_GAME, *IN_A_GAME, *AT_A_TOURNAMENT):
        app.register_blueprint(module.pages)
