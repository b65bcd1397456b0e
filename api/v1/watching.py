"""A game's link that only watches."""

from typing import TypedDict

from flask import url_for

from api.v1.endpoint import GAME, Deleted, endpoint
from api.web.access import Visit
from api.web.context import services


class WatchLink(TypedDict):
    """`token` reads the game. `overlay` and `stream` are paths that hold it, and need no header."""

    token: str
    overlay: str
    stream: str


@endpoint("POST", f"{GAME}/watch-link", "banker", status=201)
def make_watch_link(visit: Visit) -> WatchLink:
    """The link that only watches. A game has one, and its rematch has the same."""
    secret = services().ledger.watch_links.make(visit.game_id)
    return {
        "token": secret,
        "overlay": url_for("overlay.show", secret=secret),
        "stream": url_for("v1.stream_game", game_id=visit.game_id, watch=secret),
    }


@endpoint("DELETE", f"{GAME}/watch-link", "banker")
def withdraw_watch_link(visit: Visit) -> Deleted:
    """Its streams end at once, and it opens no game any more. The next link is a new one."""
    services().ledger.watch_links.withdraw(visit.game_id)
    return {"deleted": "watch-link"}
