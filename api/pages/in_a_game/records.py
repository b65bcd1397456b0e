"""Looking into the record: history, statements, titles, explanations, replay and audit."""

from flask import Blueprint, request

from api.pages.forms.history_form import asked_filters
from api.pages.replies import Reply
from api.pages.screen import Screen, game_page
from api.presentation.explanation import explain, sequels
from api.presentation.title import chain_of_title
from api.web.context import voice
from domain.money import BANK, POT
from projections.analysis.answers import Swing
from projections.disputes.differences import cash_changes, changed_squares
from projections.disputes.statement import statement
from projections.history import find
from projections.stats.fortunes import Turning
from projections.stats.report import Statistics, report_on

pages = Blueprint("records", __name__)

ACTIONS_A_PAGE = 60
LINES_A_PAGE = 500
MOVES_NEARBY = 15


@game_page(pages, "/history")
def history(screen: Screen) -> Reply:
    filters, after = asked_filters(screen.game), request.args.get("after", type=int)
    page = find(screen.timeline, filters.search, after, ACTIONS_A_PAGE, newest_first=True)
    return screen.render("records/history.html", page=page, filters=filters)


@game_page(pages, "/statement")
def account(screen: Screen) -> Reply:
    name = screen.game.account(request.args.get("account", BANK))
    version = screen.game.version
    lines = statement(screen.timeline, version, name)[::-1]
    skip = max(request.args.get("skip", 0, type=int), 0)
    has_pot = screen.game.rules.free_parking_pot or statement(screen.timeline, version, POT)
    return screen.render(
        "records/statement.html",
        accounts=[*screen.game.players, BANK, *([POT] if has_pot else [])],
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
    with Statistics.of(timeline, version := screen.game.version) as statistics:
        turnings = statistics.fortunes.turnings_above(screen.game.edition.salary)
    analysis = screen.analysis
    key_moments: list[Swing | Turning] = [*(analysis.moments if analysis else ()), *turnings]
    key_moments.sort(key=lambda each: each.action)
    return screen.render(
        "records/replay.html",
        nearby=timeline.actions[
            max(number - 1 - MOVES_NEARBY, 0) : min(number + MOVES_NEARBY, version)
        ],
        turnings=key_moments,
        analysis=analysis,
        earlier=next((each for each in reversed(key_moments) if each.action < number), None),
        later=next((each for each in key_moments if each.action > number), None),
        action=timeline.action(number),
        then=then,
        cash_changes=cash_changes(before, then),
        marked=changed_squares(before, then),
    )


@game_page(pages, "/report")
def report(screen: Screen) -> Reply:
    found = report_on(screen.timeline, screen.game)
    return screen.render("report/page.html", report=found, analysis=screen.analysis)
