"""Explaining an action, an account or a deed, and asking what if."""

from msgspec import Raw

from api.presentation.explanation import explanation_view
from api.presentation.title import chain_of_title
from api.presentation.what_if import what_if_view
from api.presentation.wording.payments import payment_text
from api.schemas import queries, replies
from api.schemas.actions import WhatIf, command_from
from api.v1.endpoint import GAME, endpoint
from api.web.access import Visit
from api.web.bodies import read_json
from api.web.context import voice
from domain.commands import Actor
from domain.plain import Json, plain_command
from domain.play.what_if import what_if
from projections.drafts import correction_for
from projections.statement import statement


@endpoint("GET", f"{GAME}/actions/<int(signed=True):number>", "table", reply=replies.Explanation)
def explain_action(visit: Visit, number: int) -> Json:
    """Who entered an action and when, its events, and how each amount came about."""
    action = visit.timeline.action(number)
    events = [Raw(line) for line in visit.open_game.lines_of(number)]
    return explanation_view(voice(), visit.timeline, action) | {"events": events}


@endpoint("GET", f"{GAME}/statement", "table", query=queries.Account, reply=replies.Statement)
def get_statement(visit: Visit, player: str) -> Json:
    """Every payment of a player, the bank or the pot, with a running total."""
    lines = statement(visit.timeline, visit.game.version, visit.game.account(player))
    speaker = voice()
    return {
        "lines": [
            {
                "action": line.action,
                "text": payment_text(speaker, line.paid),
                "change": line.change,
                "balance": line.balance,
            }
            for line in lines
        ]
    }


@endpoint("GET", f"{GAME}/title", "table", query=queries.OneDeed, reply=replies.Title)
def get_title(visit: Visit, square: int) -> Json:
    """A deed's owners, prices, mortgages, buildings and rents."""
    visit.game.deed(square)
    lines = chain_of_title(voice(), visit.timeline, visit.game.version, square)
    return {"lines": [line._asdict() for line in lines]}


@endpoint("POST", f"{GAME}/what-if", "table", body=WhatIf, reply=replies.WhatIf)
def ask_what_if(visit: Visit) -> Json:
    """Replace an action, or drop it with null, and replay the later ones. Nothing is written."""
    asked = WhatIf().load(read_json())
    # A seat may wonder about anybody's action, and need not name itself.
    asker = Actor("banker", visit.grant.player)
    instead = command_from(asked["instead"], asker) if asked["instead"] else None
    result = what_if(visit.timeline, asked["action"], instead)
    draft = plain_command(correction_for(result, asked["action"]))
    return what_if_view(voice(), result) | {"correction": draft}
