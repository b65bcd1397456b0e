"""The ledger and the board disagree: tap the thing that is wrong, and put that alone right.

Each small form leads to the preview of a correction. None of them stores anything.
"""

from dataclasses import replace
from typing import cast
from urllib.parse import urlencode

from flask import Blueprint, request
from marshmallow import ValidationError

from api.pages.forms.drafts import keep_draft
from api.pages.forms.field_errors import Mistyped, about_the_form, form_errors, form_problem
from api.pages.forms.reading import filled_in, number
from api.pages.forms.refused_forms import with_errors
from api.pages.replies import Reply, go_to
from api.pages.screen import Screen, game_page
from api.schemas.actions import load_command
from api.services.safeguards.taps import command_text
from api.web.context import voice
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
    errors, opened = [], _opened(screen)
    if "do" in request.args and _sum_has_moved(screen):
        moved = voice().say("That sum has changed since this form was opened. Check it again.")
        errors, opened = form_errors(_wrong_sum(moved)), screen.game.version
    elif "do" in request.args:
        try:
            question = _preview(screen, _correction(screen, mended))
        except (Refusal, ValidationError) as error:
            errors = form_errors(error) or [about_the_form(form_problem(error).detail)]
        else:
            keep_draft(request.path, question)
            return go_to(question)
    screen.pin(opened=opened)
    page = screen.render(f"disagreeing/{template}.html", action=action, **thing)
    if not errors:
        return page
    if marked := with_errors(page, errors, request.path):
        return marked
    # The button that was pressed is no longer on the page.
    return screen.render(f"disagreeing/{template}.html", action=action, errors=errors, **thing)


def _wrong_sum(message: str) -> Mistyped:
    return Mistyped({"should_be": [message]})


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
    wanted = number(request.args.get("should_be", ""), "should_be")
    other = request.args.get("other", BANK)
    if wanted == cash:
        raise _wrong_sum(voice().say("The ledger already has {amount} there.", amount=cash))
    if abs(wanted - cash) > MAX_SUM:
        raise _wrong_sum(voice().say("One correction moves at most {amount}.", amount=MAX_SUM))
    payer, payee = (other, account) if wanted > cash else (account, other)
    payment = {"payer": payer, "payee": payee, "amount": abs(wanted - cash)}
    # Without a kind, it would wait behind the payer's debt, and leave the cash as it is.
    is_in_debt = any(debt.debtor == payer for debt in game.debts)
    return payment | {"kind": "correction"} if is_in_debt else payment


def _opened(screen: Screen) -> int:
    return request.args.get("opened", screen.game.version, type=int)


def _preview(screen: Screen, correction: Correct) -> str:
    typed = urlencode({name: text for name, text in request.args.items() if name != "do"})
    return screen.url(
        "acting.confirm",
        do=command_text(correction),
        opened=_opened(screen),
        asked=screen.game.version,
        back=screen.home(),
        sent_from=f"{request.path}?{typed}",
    )
