"""Chances of winning, now and after an action, and a game's analysis."""

from api.presentation.analysis import (
    ChancesAfterReply,
    ChancesReply,
    WholeAnalysis,
    analysis_view,
    chances_after_view,
    chances_view,
)
from api.schemas import queries
from api.schemas.actions import ChancesQuestion, command_from
from api.services.analysis.analyst import Unready, need_right_to_chances
from api.v1.endpoint import GAME, endpoint
from api.web.access import Visit
from api.web.bodies import read_json
from api.web.context import services, voice
from domain.commands import Actor


@endpoint("GET", f"{GAME}/chances", "table", query=queries.StateQuery)
def get_chances(visit: Visit, at: int | None = None) -> ChancesReply | Unready:
    """Each player's chance of winning if all played on like the bots, now or after action `at`."""
    need_right_to_chances(visit.grant, visit.game)
    found = services().analyst.chances(visit.open_game, at or visit.game.version)
    return found if isinstance(found, Unready) else chances_view(voice(), found)


@endpoint("POST", f"{GAME}/chances", "table", body=ChancesQuestion)
def ask_chances_after(visit: Visit) -> ChancesAfterReply | Unready:
    """The chances as they would be after an action, and a trade's fairness. Nothing is written."""
    need_right_to_chances(visit.grant, visit.game)
    asked = ChancesQuestion().load(read_json())
    # A seat may wonder about anybody's action, and need not name itself.
    command = command_from(asked["action"], Actor("banker", visit.grant.player))
    found = services().analyst.chances_after(visit.open_game, command)
    return found if isinstance(found, Unready) else chances_after_view(voice(), found)


@endpoint("GET", f"{GAME}/analysis", "table", query=queries.StateQuery)
def get_analysis(visit: Visit, at: int | None = None) -> WholeAnalysis | Unready:
    """The chances after each action, graded decisions, and each player's luck and play."""
    need_right_to_chances(visit.grant, visit.game)
    found = services().analyst.analysis(visit.open_game, at or visit.game.version)
    return found if isinstance(found, Unready) else analysis_view(voice(), visit.timeline, found)
