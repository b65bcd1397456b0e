"""Offers, counter-offers, and the agreement of every party."""

from dataclasses import replace
from typing import Annotated, Literal, TypeVar

from domain.bank.deals.terms import Terms, spelled
from domain.bank.exchange import NOTHING, Bargain, Legs, Others, Side, carry_out, need_possible
from domain.commands import Actor, PlayerCommand, decides, declare_command
from domain.events import Event, Events, declare_event
from domain.fields import ActionNumber, PlayerName
from domain.refusals import Forbidden, Invalid, NotYours
from domain.shapes import Mark
from domain.state.game import Game
from domain.state.pieces import Player

B = TypeVar("B", bound=Bargain)
OfferEnd = Literal["rejected", "withdrawn", "replaced", "lapsed", "countered"]


@declare_command("offer_trade")
class OfferTrade(PlayerCommand):
    """`counters` is an open offer that this one answers, and closes."""

    to: PlayerName
    give: Side = NOTHING
    take: Side = NOTHING
    others: Others = ()
    legs: Legs = ()
    terms: Terms = ()
    counters: ActionNumber | None = None


@declare_command("trade")
class Trade(OfferTrade):
    """A trade that all have agreed at the table, entered by the banker in one go."""

    def need_seat_allowed(self, game: Game, seat: Actor) -> None:
        raise NotYours.BANKER_ONLY()


@declare_command("accept_trade")
class AcceptTrade(PlayerCommand):
    offer: ActionNumber


@declare_command("reject_trade")
class RejectTrade(PlayerCommand):
    offer: ActionNumber


@declare_event("trade_offered", found_as="trade")
class TradeOffered(Bargain):
    """The one that the state keeps also says who has `accepted` it so far."""

    offer: ActionNumber
    accepted: Annotated[tuple[PlayerName, ...], Mark.NOT_SEARCHED] = ()

    @property
    def undecided(self) -> tuple[str, ...]:
        return tuple(name for name in self.parties[1:] if name not in self.accepted)

    def apply(self, game: Game) -> None:
        game.offers += (self,)


@declare_event("offer_accepted", found_as="trade")
class OfferAccepted(Event):
    """By one party, while another has yet to answer."""

    offer: ActionNumber
    player: PlayerName
    maker: PlayerName

    def apply(self, game: Game) -> None:
        game.offers = tuple(
            replace(each, accepted=(*each.accepted, self.player))
            if each.offer == self.offer
            else each
            for each in game.offers
        )


@declare_event("trade_agreed", found_as="trade")
class TradeAgreed(Bargain):
    """`offer` is None for a trade that the banker entered in one go."""

    def apply(self, game: Game) -> None:
        game.offers = tuple(each for each in game.offers if each.offer != self.offer)


@declare_event("offer_closed", found_as="trade")
class OfferClosed(Event):
    """`to` is whoever answered, if anybody did."""

    offer: ActionNumber
    player: PlayerName
    to: PlayerName
    cause: OfferEnd

    def apply(self, game: Game) -> None:
        game.offers = tuple(each for each in game.offers if each.offer != self.offer)


def bargain_in(game: Game, command: OfferTrade) -> Bargain:
    """With its names as the game spells them."""

    def name(typed: str) -> str:
        return game.active_player(typed).name

    return Bargain(
        None,
        name(command.player),
        name(command.to),
        command.give,
        command.take,
        tuple(map(name, command.others)),
        tuple(replace(x, giver=name(x.giver), receiver=name(x.receiver)) for x in command.legs),
        tuple(spelled(game, term) for term in command.terms),
    )


def _as(kind: type[B], offer: int | None, trade: Bargain) -> B:
    sides = (trade.player, trade.to, trade.give, trade.take)
    return kind(offer, *sides, trade.others, trade.legs, trade.terms)


@decides(OfferTrade)
def offer_trade(game: Game, command: OfferTrade) -> Events:
    new = _as(TradeOffered, game.version, bargain_in(game, command))
    need_possible(game, new)
    yield from _close_countered(game, new.player, command.counters)
    for offer in game.offers:
        is_to_the_same = offer.to == new.to or set(offer.parties) == set(new.parties)
        if offer.player == new.player and is_to_the_same:
            yield close_offer(offer, "replaced")
    yield new


@decides(Trade)
def trade_at_once(game: Game, command: Trade) -> Events:
    trade = _as(TradeAgreed, None, bargain_in(game, command))
    need_possible(game, trade)
    yield from _close_countered(game, trade.player, command.counters)
    yield from _exchange(game, trade)


def _close_countered(game: Game, name: str, number: int | None) -> Events:
    if number is not None:
        offer = _offer_with(game, name, number)
        is_own = name == offer.player
        yield close_offer(offer, "replaced") if is_own else close_offer(offer, "countered", name)


@decides(AcceptTrade)
def accept_trade(game: Game, player: Player, command: AcceptTrade) -> Events:
    offer = _offer_with(game, player.name, command.offer)
    if player.name in offer.accepted:
        raise Forbidden.ALREADY_ACCEPTED(player=player.name)
    if player.name not in offer.undecided:
        raise Forbidden.OFFER_FOR_ANOTHER(player=offer.undecided[0])
    need_possible(game, offer)
    if len(offer.undecided) > 1:
        yield OfferAccepted(offer.offer, player.name, offer.player)
    else:
        yield from _exchange(game, _as(TradeAgreed, offer.offer, offer))


@decides(RejectTrade)
def reject_trade(game: Game, player: Player, command: RejectTrade) -> Events:
    offer = _offer_with(game, player.name, command.offer)
    if player.name == offer.player:
        yield close_offer(offer, "withdrawn")
    else:
        yield close_offer(offer, "rejected", player.name)


def close_offer(offer: TradeOffered, cause: OfferEnd, by: str | None = None) -> OfferClosed:
    return OfferClosed(offer.offer, offer.player, by or offer.to, cause)


def _offer_with(game: Game, party: str, number: int) -> TradeOffered:
    for offer in game.offers:
        if offer.offer == number and party not in offer.parties:
            raise Forbidden.OFFER_FOR_ANOTHER(player=offer.undecided[0])
        if offer.offer == number:
            return offer
    if number >= game.version:
        raise Invalid.UNKNOWN_ACTION(number=number, limit=game.version - 1)
    raise Forbidden.OFFER_NOT_OPEN(action=number)


def _exchange(game: Game, trade: TradeAgreed) -> Events:
    yield trade
    for offer in game.offers:
        if offer.substance == trade.substance:
            yield close_offer(offer, "lapsed")
    yield from carry_out(game, trade)
