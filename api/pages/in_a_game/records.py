"""Looking into the record: history, statements, titles, explanations, replay and audit."""

from typing import Any

from flask import Blueprint, request

from api.pages.forms import number
from api.pages.replies import Reply
from api.pages.screen import Screen, game_page
from api.presentation.explanation import explain, sequels
from api.presentation.title import chain_of_title
from api.presentation.wording.reasons import REASONS
from api.schemas import queries
from api.services.records import search_in
from api.web.context import voice
from domain.money import BANK
from domain.text import phrase
from projections.disputes.differences import cash_changes, changed_squares
from projections.disputes.statement import statement
from projections.history import find
from projections.stats.report import report_on

pages = Blueprint("records", __name__)

ACTIONS_A_PAGE = 60
LINES_A_PAGE = 500
SELDOM_SOUGHT = ("opening_cash", "deed_change", "pot_seed", "pot_closed", "correction", "advance")
KINDS: dict[Any, str] = {
    "payment": phrase("Any payment"),
    **{kind: words.heading for kind, words in REASONS.items() if kind not in SELDOM_SOUGHT},
    "roll": phrase("Throws"),
    "jail": phrase("Jail"),
    "debt": phrase("Debts"),
    "deal": phrase("Side deals"),
    "catch_up": phrase("Catching up"),
    "dispute": phrase("Disputes and rulings"),
    "undo": phrase("Undos"),
}
FILTERS = ("player", "square", "kind", "min_amount", "max_amount")


@game_page(pages, "/history")
def history(screen: Screen) -> Reply:
    typed = {name: request.args[name] for name in FILTERS if request.args.get(name, "").strip()}
    sums = {name: number(typed[name]) for name in typed if name.endswith("amount")}
    asked = queries.HistoryQuery(only=FILTERS).load(typed | sums)
    after = request.args.get("after", type=int)
    search = search_in(screen.game, asked)
    page = find(screen.timeline, search, after, ACTIONS_A_PAGE, newest_first=True)
    return screen.render("records/history.html", page=page, typed=typed, kinds=KINDS)


@game_page(pages, "/statement")
def account(screen: Screen) -> Reply:
    name = screen.game.account(request.args.get("account", BANK))
    lines = statement(screen.timeline, screen.game.version, name)[::-1]
    skip = max(request.args.get("skip", 0, type=int), 0)
    return screen.render(
        "records/statement.html",
        account=name,
        lines=lines[skip : skip + LINES_A_PAGE],
        older=skip + LINES_A_PAGE if len(lines) > skip + LINES_A_PAGE else None,
    )


@game_page(pages, "/deeds/<int:square>")
def title(screen: Screen, square: int) -> Reply:
    deed = screen.game.deed(square)
    lines = chain_of_title(voice(), screen.timeline, screen.game.version, square)
    return screen.render("records/title.html", deed=deed, lines=lines)


@game_page(pages, "/actions/<int:number>")
def action(screen: Screen, number: int) -> Reply:
    found = screen.timeline.action(number)
    return screen.render(
        "records/action.html",
        action=found,
        explained=explain(voice(), screen.timeline, found),
        sequels=sequels(screen.timeline, found),
    )


@game_page(pages, "/replay/<int:number>")
def replay(screen: Screen, number: int) -> Reply:
    timeline = screen.timeline
    then, before = timeline.game_at(number), timeline.game_at(max(number - 1, 1))
    return screen.render(
        "records/replay.html",
        action=timeline.action(number),
        then=then,
        cash_changes=cash_changes(before, then),
        marked=changed_squares(before, then),
    )


@game_page(pages, "/report")
def report(screen: Screen) -> Reply:
    return screen.render("report/page.html", report=report_on(screen.timeline, screen.game))
