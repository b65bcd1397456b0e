"""The pages: Jinja templates with real forms, which a few small scripts keep up to date."""

from flask import Flask

from api.pages import acting, home, host, joining, new_game, playing, seats
from api.pages.templating import set_up_templates


def add_pages(app: Flask) -> None:
    set_up_templates(app)
    for module in (home, new_game, joining, playing, acting, seats, host):
        app.register_blueprint(module.pages)
