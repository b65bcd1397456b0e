"""The screens of a game in play."""

from flask import Blueprint, request

from api.pages.device import known_token
from api.pages.forms.trade_form import term_rows
from api.pages.replies import Reply, go_to
from api.pages.screen import Screen, game_page
from api.web.context import services
from domain.bank.exchange import NOTHING, Bargain
from domain.bank.trades import TradeOffered
from domain.editions.edition import DECKS
from domain.money import BANK
from domain.state.pieces import Player

pages = Blueprint("playing", __name__)


@game_page(pages, "")
def play(screen: Screen) -> Reply:
    return _table(screen)


@game_page(pages, "/board")
def board(screen: Screen) -> Reply:
    return _table(screen)


def _table(screen: Screen) -> Reply:
    # The drawn board is the same for every game on its edition, so its links name only a square.
    if (number := request.args.get("square", type=int)) is not None and number >= 0:
        return go_to(screen.url("holdings.square", number=number))
    return screen.render("lobby.html" if screen.game.status == "lobby" else "play.html")


@game_page(pages, "/deeds")
def deeds(screen: Screen) -> Reply:
    owner = None if request.args.get("player") == BANK else screen.subject
    screen.pin(player=owner.name if owner else BANK)
    return screen.render("deeds.html", owner=owner)


@game_page(pages, "/trade")
def trade(screen: Screen) -> Reply:
    player = _begin_errand(screen)
    asked = screen.game.find_player(request.args.get("to", ""))
    if player is None or (asked and asked.bankrupt):
        return go_to(screen.home())
    others = screen.game.players_after(player.name)
    other = asked if asked and asked is not player else others[0]
    screen.pin(to=other.name)
    also = [x for x in others if x is not other and x.name in request.args.getlist("with")]
    parties, counters = [player, other, *also], request.args.get("counters", type=int)
    draft = _draft(screen, counters, [party.name for party in parties])
    return screen.render(
        "trade.html",
        player=player,
        others=others,
        other=other,
        parties=parties,
        draft=draft,
        counters=counters,
        term_rows=term_rows(draft.parties, draft.terms),
    )


def _draft(screen: Screen, counters: int | None, parties: list[str]) -> Bargain:
    """A counter-offer begins as the offer was made, even if that has been answered since."""
    events = screen.timeline.action(counters).events if counters else ()
    made = next((event for event in events if isinstance(event, TradeOffered)), None)
    legs, terms = (tuple(made.handovers), made.terms) if made else ((), ())
    return Bargain(None, parties[0], parties[1], NOTHING, NOTHING, tuple(parties[2:]), legs, terms)


@game_page(pages, "/pay")
def pay(screen: Screen) -> Reply:
    return _for_doer(screen, "pay.html")


@game_page(pages, "/card")
def card(screen: Screen) -> Reply:
    asked = request.args.get("deck")
    return _for_doer(screen, "card.html", deck=asked if asked in DECKS else DECKS[0])


@game_page(pages, "/utility/<int:square>")
def utility(screen: Screen, square: int) -> Reply:
    deed = screen.game.deed(square)
    return _for_doer(screen, "utility.html", deed=deed, card=request.args.get("card"))


@game_page(pages, "/auction")
def auction(screen: Screen) -> Reply:
    return _for_doer(screen, "auction.html")


@game_page(pages, "/tokens")
def tokens(screen: Screen) -> Reply:
    screen.visit.need_banker()
    return _for_doer(screen, "tokens.html")


@game_page(pages, "/more")
def more(screen: Screen) -> Reply:
    groups = services().ledger.groups
    mine = groups.of_token(known_token() or "")
    return screen.render("more.html", group=groups.of_game(screen.id), groups=mine)


@game_page(pages, "/rules")
def rules(screen: Screen) -> Reply:
    is_changing = "change" in request.args and screen.may_rule and screen.game.status != "ended"
    return screen.render("rules.html", is_changing=is_changing)


def _begin_errand(screen: Screen) -> Player | None:
    """None if nobody can act, or the player that the page was opened for has left the game."""
    player, asked = screen.doer, screen.game.find_player(request.args.get("player", ""))
    if player is None or (asked and asked.bankrupt):
        return None
    screen.pin(player=player.name)
    return player


def _for_doer(screen: Screen, template: str, **context: object) -> Reply:
    player = _begin_errand(screen)
    if player is None:
        return go_to(screen.home())
    return screen.render(template, player=player, **context)
