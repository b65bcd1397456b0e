"""Which rule answers a command.

A rule is a generator of events, and refuses by raising. Those that can be offered as moves,
`raise_cash` apart, make their checks before their first event, which is how `moves` can ask them
without changing anything.
"""

from itertools import chain

from domain import commands as c
from domain.bank import (
    amending,
    buildings,
    claims,
    ending,
    insolvency,
    jail,
    mortgages,
    payments,
    raising,
    trades,
)
from domain.bank import bank_mode as reports
from domain.bank.cards import pay_instead
from domain.events import Event, Events
from domain.limits import MAX_DEBTS
from domain.lobby import seating
from domain.randomness import Randomness
from domain.referee import cards, flow, modes, movement, sales, speed_die, throws
from domain.refusals import Forbidden, NotYours
from domain.rulings import disputes
from domain.state.evolve import enact
from domain.state.game import Game
from domain.state.pieces import Player

# Leaving or ending a game is never refused for the debts that it opens.
WAYS_OUT = (c.GoBankrupt, c.Resign, c.End, c.CallTime)


def decide(
    game: Game, command: c.Command, actor: c.Actor, randomness: Randomness
) -> tuple[tuple[Event, ...], Game]:
    """The events of the next action and the state that they lead to. `game` stays as it is."""
    need_authority(game, command, actor)
    draft = game.copy()
    draft.version += 1
    events = enact(draft, chain(rule_for(draft, command, actor, randomness), flow.carry_on(draft)))
    if len(draft.debts) > max(len(game.debts), MAX_DEBTS) and not isinstance(command, WAYS_OUT):
        raise Forbidden.TOO_MANY_DEBTS(limit=MAX_DEBTS)
    return events, draft


def need_authority(game: Game, command: c.Command, actor: c.Actor) -> None:
    if actor.role != "seat":
        return
    if isinstance(command, c.BankerCommand | c.Trade):
        raise NotYours.BANKER_ONLY()
    takes_own_seat = game.status == "lobby" and getattr(command, "name", None) == actor.player
    if isinstance(command, c.AddPlayer) and not takes_own_seat:
        raise NotYours.BANKER_ONLY()
    if isinstance(command, c.PlayerCommand) and game.player(command.player).name != actor.player:
        raise NotYours.NOT_YOUR_SEAT(player=actor.player)


def rule_for(game: Game, command: c.Command, actor: c.Actor, randomness: Randomness) -> Events:
    if game.status == "ended":
        raise Forbidden.GAME_OVER()
    if isinstance(command, c.AddPlayer):
        return seating.add_player(game, command.name, command.colour)
    if isinstance(command, c.AmendDeed):
        return amending.amend_deed(game, command)
    if game.status == "lobby":
        return _lobby_rule(game, command, randomness)
    if ruling := _dispute_rule(game, command, actor):
        return ruling
    if not isinstance(command, c.PlayerCommand):
        return _table_rule(game, command, actor)
    player = game.active_player(command.player)
    mode_rule = _referee_rule if game.mode == "full" else _report_rule
    return (
        _property_rule(game, player, command)
        or _hardship_rule(game, player, command)
        or mode_rule(game, player, command, actor, randomness)
    )


def _lobby_rule(game: Game, command: c.Command, randomness: Randomness) -> Events:
    match command:
        case c.RemovePlayer():
            return seating.remove_player(game, game.player(command.name))
        case c.ReorderSeats():
            return seating.reorder_seats(game, command.order)
        case c.Start():
            return seating.start(game, command.first, randomness)
    raise Forbidden.NOT_STARTED()


def _dispute_rule(game: Game, command: c.Command, actor: c.Actor) -> Events | None:
    match command:
        case c.Challenge():
            return disputes.challenge(game, command)
        case c.Dismiss() | c.Correct():
            return disputes.rule(game, command, actor)
        case c.Approve():
            return disputes.approve(game, actor)
        case c.Veto():
            return disputes.veto(game, actor)
    return None


def _table_rule(game: Game, command: c.Command, actor: c.Actor) -> Events:
    match command:
        case c.Transfer():
            return payments.transfer(game, command, actor)
        case c.CloseAuction() if game.mode == "bank":
            raise Forbidden.NEEDS_FULL_MODE()
        case c.CloseAuction():
            return sales.close_auction(game, command)
        case c.SetMode():
            return modes.set_mode(game, command)
        case c.End():
            return ending.end_game(game, "banker")
        case c.CallTime():
            return ending.call_time(game)
        case c.SetClock():
            return ending.set_clock(command.minutes)
        case c.AuctionBuilding():
            return buildings.auction_building(game, command)
    raise Forbidden.ALREADY_STARTED()


def _property_rule(game: Game, player: Player, command: c.Command) -> Events | None:
    match command:
        case c.Mortgage():
            return mortgages.mortgage(game, player, command.square)
        case c.Unmortgage():
            return mortgages.unmortgage(game, player, command.square)
        case c.Build():
            return buildings.build(game, player, command.squares)
        case c.SellBuildings():
            return buildings.sell_buildings(game, player, command.squares)
        case c.Trade():
            return trades.trade_at_once(game, player, command)
        case c.OfferTrade():
            return trades.offer_trade(game, player, command)
        case c.AcceptTrade():
            return trades.accept_trade(game, player, command.offer)
        case c.RejectTrade():
            return trades.reject_trade(game, player, command.offer)
    return None


def _hardship_rule(game: Game, player: Player, command: c.Command) -> Events | None:
    match command:
        case c.PayFine():
            return jail.pay_fine(game, player)
        case c.UseReleaseCard():
            return jail.use_release_card(game, player)
        case c.PayInstead():
            return pay_instead(game, player)
        case c.RaiseCash():
            return raising.raise_cash(game, player, command)
        case c.PayWithDeed():
            return insolvency.pay_with_deed(game, player, command.square)
        case c.GoBankrupt():
            return insolvency.go_bankrupt(game, player)
        case c.Resign():
            return insolvency.resign(game, player)
    return None


def _referee_rule(
    game: Game, player: Player, command: c.Command, actor: c.Actor, randomness: Randomness
) -> Events:
    match command:
        case c.Roll():
            return throws.roll(game, player, command, randomness)
        case c.MoveTo():
            return speed_die.move_to(game, player, command.square)
        case c.ClaimRent():
            return claims.claim_rent(game, player, command.square)
        case c.PayTax() if game.rules.income_tax_choice:
            return movement.choose_tax(game, player, command)
        case c.Buy():
            return sales.buy(game, player, command)
        case c.Decline():
            return sales.decline(game, player)
        case c.Bid():
            return sales.bid(game, player, command.amount)
        case c.DrawCard():
            return cards.draw(game, player, command, actor, randomness)
    raise Forbidden.NEEDS_BANK_MODE()


def _report_rule(
    game: Game, player: Player, command: c.Command, actor: c.Actor, randomness: Randomness
) -> Events:
    match command:
        case c.ClaimSalary():
            return reports.salary(game, player, on_go=bool(command.on_go))
        case c.Buy():
            return reports.buy(game, player, command)
        case c.PayRent():
            return reports.rent(game, player, command, randomness)
        case c.DrawCard():
            return reports.card(game, player, command, actor, randomness)
        case c.PayTax():
            return reports.tax(game, player, command)
        case c.TakePot():
            return reports.free_parking(game, player)
        case c.GoToJail():
            return reports.go_to_jail(player)
        case c.LeaveJail():
            return reports.leave_jail(game, player)
    raise Forbidden.NEEDS_FULL_MODE()
