"""Raising cash in one action, and a plan for a debtor to accept."""

from domain.bank.buildings import sell_buildings
from domain.bank.debts import raisable
from domain.bank.mortgages import mortgage
from domain.commands import PlayerCommand, decides, declare_command
from domain.events import Events
from domain.fields import Deeds
from domain.refusals import Invalid
from domain.state.game import Game
from domain.state.pieces import Deed, Player


@declare_command("raise_cash")
class RaiseCash(PlayerCommand):
    sell: Deeds = ()
    mortgage: Deeds = ()


@decides(RaiseCash)
def raise_cash(game: Game, player: Player, command: RaiseCash) -> Events:
    if not command.sell and not command.mortgage:
        raise Invalid.NOTHING_TO_RAISE()
    if command.sell:
        yield from sell_buildings(game, player, command.sell)
    for square in command.mortgage:
        yield from mortgage(game, player, square)


def plan_to_raise(game: Game, player: Player) -> RaiseCash | None:
    """Cover all of a player's debts, or else the oldest, giving up buildings last.

    A mortgage costs a tenth to reverse, and a sold building half its price.
    """
    debts = [debt.amount for debt in game.debts if debt.debtor == player.name]
    if not debts or (most := raisable(game, player)) < debts[0]:
        return None
    missing = (sum(debts) if most >= sum(debts) else debts[0]) - player.cash
    draft = game.copy()
    deeds = draft.deeds_of(player)
    sell: list[int] = []
    mortgages: list[int] = []
    while missing > 0 or draft.exceeds_supply:
        deed = None if draft.exceeds_supply else _next_mortgage(draft, deeds, missing)
        if deed:
            deed.mortgaged = True
            mortgages.append(deed.square)
            missing -= deed.face.mortgage
        else:
            street = _next_sale(draft, deeds, sell)
            street.buildings = street.level - 1
            sell.append(street.square)
            missing -= street.building_refund
    return RaiseCash(player.name, tuple(sell), tuple(mortgages))


def _next_mortgage(game: Game, deeds: list[Deed], missing: int) -> Deed | None:
    free = [
        deed
        for deed in deeds
        if not deed.mortgaged and not any(other.buildings for other in game.group(deed))
    ]
    choices = [deed for deed in free if not game.has_whole_group(deed)] or free
    if enough := [deed for deed in choices if deed.face.mortgage >= missing]:
        return min(enough, key=lambda deed: deed.face.mortgage)
    return max(choices, key=lambda deed: deed.face.mortgage, default=None)


def _next_sale(game: Game, deeds: list[Deed], sold: list[int]) -> Deed:
    """The building that gives up the least rent for its refund, among those that sell evenly."""
    choices = [
        deed
        for deed in deeds
        if deed.buildings and deed.buildings == max(o.buildings for o in game.group(deed))
    ]
    if game.exceeds_supply:
        # A hotel was broken up in a shortage: go on with its group until the houses suffice.
        begun = {other for square in sold for other in game.edition.groups[square]}
        choices = [deed for deed in choices if deed.square in begun]

    def rent_lost(deed: Deed) -> float:
        rents = deed.face.rents
        return (rents[deed.buildings] - rents[deed.level - 1]) / max(deed.building_refund, 1)

    return min(choices, key=rent_lost)
