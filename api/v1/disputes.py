"""Explaining an action, an account or a deed, and asking what if."""

from typing import TypedDict

from api.presentation.explanation import Explanation, explanation_view
from api.presentation.title import TitleLine, chain_of_title
from api.presentation.what_if import WhatIf, what_if_view
from api.presentation.wording.payments import payment_text
from api.schemas import queries
from api.schemas.actions import WhatIfQuestion, command_from
from api.v1.endpoint import GAME, endpoint
from api.web.access import Visit
from api.web.bodies import read_json
from api.web.context import voice
from domain.commands import Actor
from domain.play.what_if import what_if
from projections.disputes.statement import statement


class StatementLine(TypedDict):
    action: int
    text: str
    change: int
    balance: int


class Statement(TypedDict):
    lines: list[StatementLine]


class Title(TypedDict):
    lines: list[TitleLine]


@endpoint("GET", f"{GAME}/actions/<int(signed=True):number>", "table")
def explain_action(visit: Visit, number: int) -> Explanation:
    """Who entered an action and when, its events, and how each amount came about."""
    action = visit.timeline.action(number)
    lines = visit.open_game.lines_of(number)
    return explanation_view(voice(), visit.timeline, action, lines)


@endpoint("GET", f"{GAME}/statement", "table", query=queries.Account)
def get_statement(visit: Visit, player: str) -> Statement:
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


@endpoint("GET", f"{GAME}/title", "table", query=queries.OneDeed)
def get_title(visit: Visit, square: int) -> Title:
    """A deed's owners, prices, mortgages, buildings and rents."""
    visit.game.deed(square)
    lines = chain_of_title(voice(), visit.timeline, visit.game.version, square)
    return {"lines": lines}


@endpoint("POST", f"{GAME}/what-if", "table", body=WhatIfQuestion)
def ask_what_if(visit: Visit) -> WhatIf:
    """Replace an action, or drop it with null, and replay the later ones. Nothing is written."""
    asked = WhatIfQuestion().load(read_json())
    # A seat may wonder about anybody's action, and need not name itself.
    asker = Actor("banker", visit.grant.player)
    instead = command_from(asked["instead"], asker) if asked["instead"] else None
    result = what_if(visit.timeline, asked["action"], instead)
    return what_if_view(voice(), result, asked["action"])
