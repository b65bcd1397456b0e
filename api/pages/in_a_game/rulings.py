"""What if, and the correction that follows from it."""

from typing import cast

from flask import Blueprint, request

from api.pages.forms import filled_in
from api.pages.replies import Reply
from api.pages.screen import Screen, game_page
from api.presentation.what_if import shortfall_text
from api.schemas.actions import load_command
from api.services.what_if import debts_named, other_choices
from api.web.context import voice
from domain.bank.cards import CardDrawn
from domain.commands import BANKER, Command
from domain.plain import plain, plain_command
from domain.play.asking import ANY_RANDOMNESS
from domain.play.subjects import corrections_of, subject_of
from domain.play.what_if import WhatIf, what_if
from domain.rulings.corrections import Correct
from projections.disputes.differences import cash_difference, deed_changes
from projections.disputes.drafts import basis_of, correction_for, is_beyond_mending

pages = Blueprint("rulings", __name__)

DROP = {"type": "nothing"}
# A form costs more bytes than JSON, and the address of its preview has to hold it all.
MOST_DRAFTED_ROWS = 24


@game_page(pages, "/actions/<int:number>/what-if")
def wonder(screen: Screen, number: int) -> Reply:
    action = screen.timeline.standing_action(number)
    if "do" not in request.args:
        before = screen.timeline.game_at(max(number - 1, 1))
        drawn = next((event for event in action.events if isinstance(event, CardDrawn)), None)
        return screen.render(
            "records/instead.html",
            action=action,
            entered=plain_command(action.command),
            before=before,
            deck=drawn.deck if drawn else None,
            others=other_choices(before, action),
            drop=DROP,
        )
    instead, result = _asked(screen, number)
    basis = basis_of(result)
    return screen.render(
        "records/what_if.html",
        action=action,
        instead=instead,
        result=result,
        cash_changes=cash_difference(result),
        deed_changes=deed_changes(result.was, result.would_be),
        shortfall=shortfall_text(voice(), result),
        dropped=basis.dropped,
        can_be_drafted=not is_beyond_mending(basis),
    )


@game_page(pages, "/correct")
def correct(screen: Screen) -> Reply:
    screen.visit.need_banker()
    timeline, number = screen.timeline, request.args.get("action", type=int)
    draft, corrections = Correct(""), []
    if "resumed" in request.args:
        draft = _previewed(screen)
    elif number is not None:
        subject = subject_of(timeline, timeline.standing_action(number).number)
        corrections = corrections_of(timeline, subject, screen.game.version)
        draft = Correct("", subject)
        if "do" in request.args:
            draft = correction_for(_asked(screen, number)[1], subject, MOST_DRAFTED_ROWS)
    return screen.render(
        "records/correct.html",
        action=timeline.action(draft.action) if draft.action else None,
        draft=draft,
        corrections=corrections if draft.action in screen.game.corrected else [],
        forgiven=debts_named(screen.game, draft.forgive),
        claims=plain(draft.claims),
        mid_turn=plain(draft.mid_turn),
    )


def _previewed(screen: Screen) -> Correct:
    """What was filled in before the preview, for whoever goes back to change it."""
    command = load_command(filled_in() | {"type": "correct"}, BANKER)
    screen.timeline.decide(command, screen.visit.actor, ANY_RANDOMNESS)
    return cast(Correct, command)


def _asked(screen: Screen, number: int) -> tuple[Command | None, WhatIf]:
    typed = filled_in()
    instead = None if typed == DROP else load_command(typed, BANKER)
    return instead, what_if(screen.timeline, number, instead)
