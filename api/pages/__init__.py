"""The pages: Jinja templates with real forms, which a few small scripts keep up to date.

`around_a_game` and `in_a_game` hold the routes, and the rest is what those share.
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
    uploads,
)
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

AROUND_A_GAME = (home, new_game, joining, importing, editions, uploads, groups, host)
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
    for module in (*AROUND_A_GAME, *IN_A_GAME):
        app.register_blueprint(module.pages)
