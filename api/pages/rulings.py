"""What if, and the correction that follows from it."""

from collections import Counter
from typing import cast

from flask import Blueprint, request

from api.pages.forms import filled_in
from api.pages.replies import Reply
from api.pages.screen import Screen, game_page
from api.presentation.what_if import shortfall_text
from api.schemas.actions import load_command
from api.web.context import voice
from domain.bank.bank_mode import ClaimSalary, LeaveJail, PayRent
from domain.bank.buildings import Build, SellBuildings
from domain.bank.cards import CardDrawn
from domain.bank.deeds import Buy
from domain.bank.insolvency import PayWithDeed
from domain.bank.jail import PayFine, UseReleaseCard
from domain.bank.mortgages import Mortgage, Unmortgage
from domain.bank.taxes import PayTax
from domain.bank.trades import AcceptTrade, RejectTrade
from domain.commands import BANKER, Command, PlayerCommand
from domain.plain import plain, plain_command
from domain.play.action import Action
from domain.play.moves import ANY_RANDOMNESS, player_moves
from domain.play.subjects import corrections_of, subject_of
from domain.play.what_if import WhatIf, what_if
from domain.referee.sales import Decline
from domain.referee.speed_die import MoveTo
from domain.rulings.corrections import Correct, ForgivenDebt
from domain.state.game import Game
from projections.differences import cash_difference, deed_changes
from projections.drafts import basis_of, correction_for, is_beyond_mending

pages = Blueprint("rulings", __name__)

DROP = {"type": "nothing"}
# A form costs more bytes than JSON, and the address of its preview has to hold it all.
MOST_DRAFTED_ROWS = 24
# One of these could have been entered in place of another of the same set.
ALIKE = (
    (Buy, Decline, PayRent, PayTax),
    (Build,),
    (MoveTo,),
    (SellBuildings, Mortgage),
    (Unmortgage,),
    (AcceptTrade, RejectTrade),
    (PayFine, UseReleaseCard, LeaveJail),
    (PayWithDeed,),
    (ClaimSalary,),
)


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
            others=_other_choices(before, action),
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
        forgiven=_debts_named(screen.game, draft.forgive),
        claims=plain(draft.claims),
        mid_turn=plain(draft.mid_turn),
    )


def _previewed(screen: Screen) -> Correct:
    """What was filled in before the preview, for whoever goes back to change it."""
    command = load_command(filled_in() | {"type": "correct"}, BANKER)
    screen.timeline.decide(command, screen.visit.actor, ANY_RANDOMNESS)
    return cast(Correct, command)


def _debts_named(game: Game, forgive: tuple[ForgivenDebt, ...]) -> set[int]:
    """Of two debts that look the same, a draft can mean just one."""
    left, found = Counter(forgive), set()
    for debt in game.debts:
        if left[named := ForgivenDebt(debt.debtor, debt.creditor, debt.amount)]:
            left[named] -= 1
            found.add(debt.id)
    return found


def _asked(screen: Screen, number: int) -> tuple[Command | None, WhatIf]:
    typed = filled_in()
    instead = None if typed == DROP else load_command(typed, BANKER)
    return instead, what_if(screen.timeline, number, instead)


def _other_choices(before: Game, action: Action) -> list[Command]:
    command = action.command
    kinds = next((kinds for kinds in ALIKE if isinstance(command, kinds)), ())
    if not isinstance(command, PlayerCommand):
        return []
    moves = player_moves(before, before.player(command.player))
    found = (move.command for move in moves if not move.needs and move.command != command)
    return [each for each in found if isinstance(each, kinds)]
