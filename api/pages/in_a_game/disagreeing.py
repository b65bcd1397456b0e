"""The ledger and the board disagree: tap the thing that is wrong, and put that alone right.

Each small form leads to the preview of a correction. None of them stores anything.
"""

from dataclasses import replace
from typing import cast
from urllib.parse import urlencode

from flask import Blueprint, request
from marshmallow import ValidationError

from api.pages.forms import filled_in, number
from api.pages.replies import Reply, go_to
from api.pages.screen import Screen, game_page
from api.schemas.actions import load_command
from api.services.safeguards.taps import command_text
from api.web.context import voice
from api.web.problems import problem_for
from domain.commands import BANKER
from domain.limits import MAX_SUM
from domain.money import BANK, POT
from domain.plain import Json
from domain.play.asking import ANY_RANDOMNESS
from domain.refusals import Forbidden, Refusal
from domain.rulings.corrections import Correct
from domain.state.game import Game

pages = Blueprint("disagreeing", __name__)


@game_page(pages, "/disagree")
def disagree(screen: Screen) -> Reply:
    screen.visit.need_banker()
    if screen.game.status != "playing":
        raise Forbidden.GAME_OVER() if screen.game.status == "ended" else Forbidden.NOT_STARTED()
    mended = request.args.get("action", type=int)
    action = screen.timeline.action(mended) if mended is not None else None
    template, thing = _thing(screen.game)
    fault, opened = None, _opened(screen)
    if "do" in request.args and _sum_has_moved(screen):
        fault = voice().say("That sum has changed since this form was opened. Check it again.")
        opened = screen.game.version
    elif "do" in request.args:
        try:
            return go_to(_preview(screen, _correction(screen, mended)))
        except (Refusal, ValidationError) as error:
            fault = problem_for(error, voice()).for_people
    screen.pin(opened=opened)
    return screen.render(f"disagreeing/{template}.html", action=action, fault=fault, **thing)


def _thing(game: Game) -> tuple[str, dict[str, object]]:
    asked = request.args
    if "token" in asked:
        return "token", {"player": game.active_player(asked["token"])}
    if "deed" in asked:
        return "deed", {"deed": game.deed(number(asked["deed"]))}
    if "cash" in asked:
        account, cash = _account(game)
        return "cash", {"account": account, "cash": cash}
    return "turn" if "turn" in asked else "debts" if "debts" in asked else "things", {}


def _account(game: Game) -> tuple[str, int]:
    if game.account(request.args["cash"]) == POT:
        return POT, game.pot
    player = game.active_player(request.args["cash"])
    return player.name, player.cash


def _sum_has_moved(screen: Screen) -> bool:
    """What was counted before a payment would take that payment back."""
    if "cash" not in request.args:
        return False
    account, cash = _account(screen.game)
    then = screen.timeline.game_at(min(max(_opened(screen), 1), screen.game.version))
    if account == POT:
        return then.pot != cash
    return account not in then.players or then.players[account].cash != cash


def _correction(screen: Screen, mended: int | None) -> Correct:
    typed = filled_in() | {"type": "correct"}
    if "cash" in request.args:
        typed["payments"] = [_making_up(screen.game)]
    command = replace(cast(Correct, load_command(typed, BANKER)), action=mended)
    screen.timeline.decide(command, screen.visit.actor, ANY_RANDOMNESS)
    return command


def _making_up(game: Game) -> Json:
    """The payment that brings an account to the sum that was typed."""
    account, cash = _account(game)
    wanted, other = number(request.args.get("should_be", "")), request.args.get("other", BANK)
    if wanted == cash:
        raise ValidationError(voice().say("The ledger already has {amount} there.", amount=cash))
    if abs(wanted - cash) > MAX_SUM:
        raise ValidationError(voice().say("One correction moves at most {amount}.", amount=MAX_SUM))
    payer, payee = (other, account) if wanted > cash else (account, other)
    payment = {"payer": payer, "payee": payee, "amount": abs(wanted - cash)}
    # Without a kind, it would wait behind the payer's debt, and leave the cash as it is.
    is_in_debt = any(debt.debtor == payer for debt in game.debts)
    return payment | {"kind": "correction"} if is_in_debt else payment


def _opened(screen: Screen) -> int:
    return request.args.get("opened", screen.game.version, type=int)


def _preview(screen: Screen, correction: Correct) -> str:
    return screen.url(
        "acting.confirm",
        do=command_text(correction),
        opened=_opened(screen),
        asked=screen.game.version,
        back=screen.home(),
        form=urlencode({name: text for name, text in request.args.items() if name != "do"}),
    )
