"""Sending a tap, confirming it, and asking what became of it."""

from flask import Blueprint, request

from api.pages.device import known_token
from api.pages.forms.drafts import forget_draft, keep_draft
from api.pages.forms.reading import filled_in, number
from api.pages.forms.trade_form import without_blank_rows
from api.pages.replies import Reply, go_to, sent_from, way_back
from api.pages.screen import Screen, game_page
from api.presentation.wording.brief import briefly
from api.schemas.actions import load_command
from api.services.safeguards import taps
from api.services.safeguards.echoes import Tap, echo_of, entered_meanwhile
from api.web.bodies import json_reply
from api.web.context import services, voice
from domain.bank.payments import Transfer
from domain.commands import Command
from domain.play.action import Action
from domain.refusals import Refusal
from projections.disputes.differences import cash_changes

pages = Blueprint("acting", __name__)


@game_page(pages, "/act", "POST")
def act(screen: Screen) -> Reply:
    shown = _shown()
    opened = min(request.form.get("opened", shown, type=int), shown)
    tap = _tap(screen, opened, confirmed="confirmed" in request.form)
    back = way_back(screen.home())
    try:
        action = taps.enter(services().ledger.seats, screen.visit.open_game, tap, shown)
    except taps.AskFirst as doubt:
        question = _question(screen, tap.command, doubt.repeats, opened)
        keep_draft(sent_from() or back, question)
        return go_to(question, asks=True)
    except Refusal as refusal:
        raise screen.curtained(refusal) from None
    forget_draft()
    # The page tells the detail only of a tap that it was in doubt about.
    detail = _went_through(screen, action)
    if action.number <= screen.game.version:
        return go_to(back, entered=True, detail=detail)
    return go_to(back, detail=detail)


@game_page(pages, "/outcome")
def outcome(screen: Screen) -> Reply:
    """For a page that sent this form and heard nothing. Asking enters nothing."""
    shown = _shown()
    tap = _tap(screen, shown, confirmed=True)
    if action := taps.entered_by(screen.timeline, tap, shown):
        forget_draft()
        detail = _went_through(screen, action)
        return json_reply({"entered": True, "location": way_back(screen.home()), "detail": detail})
    if other := entered_meanwhile(screen.timeline, tap):
        beginning = voice().say("That did not go through, but this has since been entered:")
        detail = f"{beginning} {_told(other)}"
    else:
        detail = voice().say("That did not go through, and nothing was entered. Try it again.")
    return json_reply({"entered": False, "detail": detail})


@game_page(pages, "/confirm")
def confirm(screen: Screen) -> Reply:
    asked = request.args.get("asked", screen.game.version, type=int)
    screen.pin(asked=asked)
    tap, back = _tap(screen, asked, confirmed=True), way_back(screen.home())
    rehearsal = taps.rehearse(screen.timeline, tap)
    if rehearsal is None:
        forget_draft()
        return go_to(back)
    done, repeats = echo_of(screen.timeline, tap), request.args.get("repeats", type=int)
    if done:
        forget_draft()
    repeated = screen.timeline.action(repeats) if repeats else None
    opened = request.args.get("opened", asked, type=int)
    return screen.render(
        "confirm.html",
        command=tap.command,
        preview=rehearsal.action,
        after=rehearsal.after,
        cash_changes=cash_changes(screen.game, rehearsal.after),
        repeats=repeated,
        is_own_repeat=repeated and tap.is_from_device_of(repeated),
        done=done,
        overlooked=taps.overlooked(screen.timeline, tap.command, opened),
        passed_over=taps.passed_over(screen.timeline, tap.command),
        follows_going_back=taps.follows_going_back(screen.timeline, tap.command),
        loan=isinstance(tap.command, Transfer) and taps.loan_meant_by(screen.game, tap.command),
        once_more=_question(screen, tap.command, done, opened),
        back=back,
        form_page=sent_from(),
    )


def _shown() -> int:
    return number(request.values.get("version", ""))


def _tap(screen: Screen, opened: int, *, confirmed: bool = False) -> Tap:
    actor = screen.visit.actor
    command = load_command(without_blank_rows(filled_in()), actor)
    device = taps.device_mark(screen.id, known_token())
    return Tap(command, actor, device, opened, confirmed)


def _question(screen: Screen, command: Command, repeats: Action | None, opened: int) -> str:
    return screen.url(
        "acting.confirm",
        do=taps.command_text(command),
        repeats=repeats and repeats.number,
        opened=opened,
        asked=screen.timeline.game.version,
        back=way_back(screen.home()),
        sent_from=sent_from(),
    )


def _went_through(screen: Screen, action: Action) -> str:
    if screen.timeline.undone_by(action.number):
        return voice().say("That went through, and has since been taken back.")
    return f"{voice().say('That went through, once.')} {_told(action)}"


def _told(action: Action) -> str:
    return ". ".join(line.text for line in briefly(voice(), action)[:3])
