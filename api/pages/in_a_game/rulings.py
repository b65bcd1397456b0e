"""What if, and the correction that follows from it."""

from dataclasses import replace

from flask import Blueprint, request

from api.pages.forms.reading import filled_in
from api.pages.replies import Reply, go_to
from api.pages.screen import Screen, game_page
from api.presentation.what_if import changed_actions, shortfall_text
from api.schemas.actions import load_command
from api.services.mending.entering_again import Offers, offers_for
from api.services.mending.remedies import draft_for, going_back_for
from api.services.mending.what_if import debts_named, other_choices, other_throwers
from api.services.safeguards.taps import command_text
from api.web.context import voice
from domain.bank.cards import CardDrawn
from domain.commands import BANKER, Command
from domain.plain import plain, plain_command
from domain.play.action import Action
from domain.play.subjects import corrections_of, subject_of
from domain.play.what_if import WhatIf, beyond_the_stop, what_if
from domain.rulings.corrections import Correct
from domain.rulings.going_back import Undo
from projections.disputes.differences import cash_difference, deed_changes
from projections.disputes.drafts import basis_of
from projections.disputes.taken_back import TakenBack, is_throw, taken_back

pages = Blueprint("rulings", __name__)

DROP = {"type": "nothing"}


@game_page(pages, "/actions/<int:number>/what-if")
def wonder(screen: Screen, number: int) -> Reply:
    if screen.timeline.undone_by(screen.timeline.action(number).number):
        # Back leads here after going back, and so does another screen that was left open.
        return go_to(screen.url("records.action", number=number))
    action = screen.timeline.standing_action(number)
    if "do" in request.args:
        return _what_if(screen, action)
    before = screen.timeline.game_at(max(number - 1, 1))
    throwers = other_throwers(before, action)
    thrower = before.find_player(request.args.get("thrower", ""))
    if thrower and thrower in throwers:
        return screen.render(
            "records/other_thrower.html",
            action=action,
            thrower=thrower,
            going_back=going_back_for(screen.timeline, action),
        )
    drawn = next((event for event in action.events if isinstance(event, CardDrawn)), None)
    return screen.render(
        "records/instead.html",
        action=action,
        entered=plain_command(action.command),
        before=before,
        deck=drawn.deck if drawn else None,
        others=other_choices(before, action),
        throwers=throwers,
        drop=DROP,
    )


def _what_if(screen: Screen, action: Action) -> Reply:
    instead, result = _asked(screen, action.number)
    basis, going_back = basis_of(result), going_back_for(screen.timeline, action)
    following = instead
    if instead is None and is_throw(action) and action.number != result.story[-1].number:
        # The next throw that is entered would count as the right one in its place.
        going_back = going_back._replace(undo=going_back.undo and Undo(to=action.number))
        following = Undo(action=action.number)
    return screen.render(
        "records/what_if.html",
        action=action,
        instead=instead,
        result=result,
        basis=basis,
        changes=changed_actions(voice(), beyond_the_stop(screen.timeline, basis), action.number),
        cash_changes=cash_difference(basis),
        deed_changes=deed_changes(basis.was, basis.would_be),
        shortfall=shortfall_text(voice(), result),
        draft=draft_for(screen.timeline, result, action.number, screen.actor or BANKER),
        going_back=going_back,
        afterwards=_entering(screen, following) if following else screen.home(),
    )


def _entering(screen: Screen, command: Command) -> str:
    """The question that follows going back, which will be the game's next action."""
    return screen.url(
        "acting.confirm",
        do=command_text(command),
        asked=screen.game.version + 1,
        back=screen.home(),
        gone_back="yes",
    )


@pages.app_template_global()
def to_enter_again(screen: Screen) -> tuple[TakenBack, Offers | None]:
    """For the play screen. No offers means that there is nothing to show this device."""
    left = taken_back(screen.timeline, screen.game.version)
    if screen.actor is None or screen.game.status != "playing" or not (left.waiting or left.passed):
        return left, None
    return left, offers_for(screen.timeline, left, screen.actor)


@game_page(pages, "/correct")
def correct(screen: Screen) -> Reply:
    screen.visit.need_banker()
    timeline, number = screen.timeline, request.args.get("action", type=int)
    draft, corrections = Correct(""), []
    if number is not None:
        subject = subject_of(timeline, timeline.standing_action(number).number)
        corrections = corrections_of(timeline, subject, screen.game.version)
        draft = Correct("", subject)
        if "do" in request.args:
            instead, result = _asked(screen, number)
            drafted = draft_for(timeline, result, subject, screen.visit.actor).correction
            if drafted is None:
                asked = command_text(instead) if instead else request.args["do"]
                return go_to(screen.url("rulings.wonder", number=number, do=asked))
            draft = replace(drafted, reason=voice().say("It was entered wrongly"))
    return screen.render(
        "records/correct.html",
        action=timeline.action(draft.action) if draft.action else None,
        draft=draft,
        corrections=corrections if draft.action in screen.game.corrected else [],
        forgiven=debts_named(screen.game, draft.forgive),
        claims=plain(draft.claims),
        mid_turn=plain(draft.mid_turn),
    )


def _asked(screen: Screen, number: int) -> tuple[Command | None, WhatIf]:
    typed = filled_in()
    instead = None if typed == DROP else load_command(typed, BANKER)
    return instead, what_if(screen.timeline, number, instead)
