"""Who is winning, whether a trade is fair, what a deed is worth, and the game's analysis."""

from flask import Blueprint, Response, request

from api.pages.awaited import panel
from api.pages.forms.reading import filled_in, number
from api.pages.forms.trade_form import without_blank_rows
from api.pages.replies import Reply, go_to
from api.pages.screen import Screen, game_page
from api.refusals import Unasked
from api.schemas.actions import load_command
from api.services.analysis.analyst import Analyst, Unready, need_right_to_chances
from api.web.context import services
from domain.bank.trades import Trade, bargain_in
from domain.commands import BANKER
from domain.refusals import Invalid, Refusal
from projections.analysis.answers import Worth
from projections.analysis.positions import was_ended_early
from projections.appraisal import appraise

pages = Blueprint("chances", __name__)


def _analyst(screen: Screen) -> Analyst:
    need_right_to_chances(screen.visit.grant, screen.game)
    return services().analyst


def _gone(screen: Screen) -> Reply:
    """The game has moved on from what was asked about."""
    return Response() if "part" in request.args else go_to(screen.home())


@game_page(pages, "/chances")
def now(screen: Screen) -> Reply:
    found = _analyst(screen).chances(screen.visit.open_game, screen.game.version)
    return panel(screen.render, "bar" if "part" in request.args else "table", found)


@game_page(pages, "/chances/ending")
def ending(screen: Screen) -> Reply:
    if not was_ended_early(screen.game):
        return _gone(screen)
    found = _analyst(screen).chances(screen.visit.open_game, screen.game.version)
    return panel(screen.render, "ending" if "part" in request.args else "table", found)


@game_page(pages, "/chances/offers/<int:number>")
def offer(screen: Screen, number: int) -> Reply:
    for made in screen.game.offers:
        if made.offer == number:
            sides = made.player, made.to, made.give, made.take
            return _after(screen, Trade(*sides, made.others, made.legs, made.terms))
    return _gone(screen)


@game_page(pages, "/chances/trade")
def trade(screen: Screen) -> Reply:
    return _drafted(screen)


@game_page(pages, "/chances/trade", "POST")
def drafted_trade(screen: Screen) -> Reply:
    """The form of a large table is too long for an address. Nothing is stored."""
    return _drafted(screen)


def _drafted(screen: Screen) -> Reply:
    """Trying sums that leave no trace would find out anybody's hidden cash."""
    command = load_command(without_blank_rows(filled_in()), BANKER)
    if not isinstance(command, Trade):
        return _gone(screen)
    draft = bargain_in(screen.game, command)
    if any(draft.given_by(name).cash and not screen.sees_cash_of(name) for name in draft.parties):
        raise Unasked.CASH_IS_HIDDEN()
    return _after(screen, command)


def _after(screen: Screen, command: Trade) -> Reply:
    try:
        found = _analyst(screen).chances_after(screen.visit.open_game, command)
    except Refusal as refusal:
        if refusal.kind is Invalid.EMPTY_TRADE:
            return _gone(screen)
        raise screen.curtained(refusal) from None
    trade = bargain_in(screen.game, command)
    overpaying = [name for name in trade.parties if appraise(screen.game, trade, name).is_lopsided]
    return panel(screen.render, "trade", found, overpaying=overpaying)


@game_page(pages, "/chances/deeds/<int:square>")
def worth(screen: Screen, square: int) -> Reply:
    return _worth(screen, square)


@game_page(pages, "/chances/deeds", "POST")
def drafted_worth(screen: Screen) -> Reply:
    """With just the bank, the auction's form says which deed it is. Nothing is stored."""
    square = request.form.get("square:number")
    return _worth(screen, number(square)) if square else _gone(screen)


def _worth(screen: Screen, square: int) -> Reply:
    analyst, found = _analyst(screen), list[Worth]()
    if screen.game.deed(square).owner or not screen.bidders:
        return _gone(screen)
    for bidder in screen.bidders:
        answer = analyst.worth(screen.visit.open_game, bidder.name, square)
        if isinstance(answer, Unready):
            return panel(screen.render, "worth", answer)
        found.append(answer)
    return panel(screen.render, "worth", found)


@game_page(pages, "/analysis")
def analysis(screen: Screen) -> Reply:
    version = request.args.get("at", screen.game.version, type=int)
    found = _analyst(screen).analysis(screen.visit.open_game, version)
    then = screen.timeline.game_at(version)
    return panel(screen.render, "analysis", found, analysis=found, game=then)
