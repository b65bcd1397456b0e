"""An action as the story tells it: who, which deed and what sum, and what a throw missed."""

from itertools import islice

from api.i18n.voice import Voice
from api.presentation.wording.brief import briefly, from_the_chief
from api.presentation.wording.deals import side_text
from api.presentation.wording.names import group_name
from domain.bank.cash import Paid
from domain.bank.claims import RentClaimable
from domain.bank.debts import DebtOpened
from domain.bank.deeds import DeedBought
from domain.bank.dice import DiceThrown
from domain.bank.exchange import NOTHING, Side
from domain.bank.rent import rent_term, why_no_rent
from domain.bank.trades import TradeAgreed
from domain.events import Event
from domain.play.action import Action
from domain.play.timeline import Timeline
from domain.randomness import HIGHEST_THROW
from domain.referee.movement import TokenMoved
from domain.referee.sales import PurchaseOffered
from domain.state.game import Game
from domain.state.pieces import Deed, Player
from domain.text import phrase

MOST_LINES = 2


def action_text(voice: Voice, timeline: Timeline, number: int) -> str:
    action, game = timeline.action(number), timeline.game_at(number)
    chief = (text for event in action.events if (text := _event_text(voice, game, event)))
    told = list(islice(chief, 1)) or _lines(voice, action)
    if missed := _missed(voice, timeline.game_at(timeline.built_on(action)), action):
        told.append(missed)
    if number in timeline.game.corrected:
        told.append(voice.say("That was corrected later"))
    return ". ".join(told)


def _lines(voice: Voice, action: Action) -> list[str]:
    lines = briefly(voice, action._replace(events=from_the_chief(action.events)))
    telling = [line for line in lines if not _is_salary(line.event)] or lines
    return [line.text for line in telling[:MOST_LINES]]


def _is_salary(event: Event) -> bool:
    return isinstance(event, Paid) and event.reason.kind == "salary"


def _event_text(voice: Voice, game: Game, event: Event) -> str | None:
    """`game` is as the event's action left it."""
    match event:
        case TradeAgreed(others=(), legs=(), terms=()):
            return _trade_text(voice, game, event)
        case PurchaseOffered(player=player, square=square):
            said = phrase("{player} landed on {deeds}, for sale at {amount}")
            deeds = _deeds_text(voice, game, (square,), player)
            return voice.say(said, player=player, deeds=deeds, amount=game.deeds[square].face.price)
        case DeedBought(player=player, square=square, price=price):
            deeds = _deeds_text(voice, game, (square,), player)
            return voice.say(
                "{player} got {deeds} for {amount}", player=player, deeds=deeds, amount=price
            )
        case Paid(player, owner, amount, reason, debt=None) | DebtOpened(
            _, player, owner, amount, reason
        ) if reason.kind == "rent":
            return _rent_text(voice, player, owner, reason.square, amount)
        case RentClaimable(player, square, owner, reason):
            return _rent_text(voice, player, owner, square, reason.total)
    return None


def _rent_text(voice: Voice, player: str, owner: str, square: int | None, amount: int) -> str:
    said = phrase("{player} landed on {square}, and owed {to} {amount} in rent")
    return voice.say(said, player=player, square=square, to=owner, amount=amount)


def _trade_text(voice: Voice, game: Game, trade: TradeAgreed) -> str:
    """The side that gave deeds comes first."""
    sides = [(trade.player, trade.give), (trade.to, trade.take)]
    (giver, given), (taker, returned) = sorted(
        sides, key=lambda side: (not side[1].deeds, side[1] == NOTHING)
    )
    said = phrase("{player} gave {to} {things} in return for {other_things}")
    if returned == NOTHING:
        said = phrase("{player} gave {to} {things} for nothing")
    elif returned == Side(returned.cash) and given.deeds:
        said = phrase("{player} sold {to} {things} for {other_things}")
    things, other_things = _goods(voice, game, given, taker), _goods(voice, game, returned, giver)
    return voice.say(said, player=giver, to=taker, things=things, other_things=other_things)


def _goods(voice: Voice, game: Game, side: Side, receiver: str) -> str:
    rest = Side(side.cash, (), side.release_cards)
    items = [_deeds_text(voice, game, side.deeds, receiver)] if side.deeds else []
    return voice.listing([*items, *([side_text(voice, rest)] if rest != NOTHING else [])])


def _deeds_text(voice: Voice, game: Game, squares: tuple[int, ...], receiver: str) -> str:
    """With the colour group that they complete, if they do."""
    deeds = voice.squares(squares)
    for deed in (game.deeds[square] for square in squares):
        rest = (other for other in game.group(deed) if other.square not in squares)
        if deed.face.kind == "street" and all(other.owner == receiver for other in rest):
            name = group_name(voice, deed.face)
            return voice.say("{deeds} (completing “{name}”)", deeds=deeds, name=name)
    return deeds


def _missed(voice: Voice, before: Game, action: Action) -> str | None:
    """What else the throw could have led to: a rent above a salary, or a deed worth having."""
    moved = next((each for each in action.events if isinstance(each, TokenMoved)), None)
    if moved is None or not isinstance(action.events[0], DiceThrown):
        return None
    player, lap = before.players[moved.player], len(before.edition.squares)
    squares = ((player.position + steps) % lap for steps in range(2, HIGHEST_THROW + 1))
    ahead = [before.deeds[square] for square in squares if square in before.deeds]
    if dearest := _dearest(before, player, ahead):
        if _rent(before, player, before.deeds.get(moved.square)) > before.rules.salary:
            return None
        said = phrase("That missed {square}, with its rent of {amount}")
        return voice.say(said, square=dearest.square, amount=_rent(before, player, dearest))
    for_sale = [deed for deed in ahead if deed.owner is None]
    if not for_sale or any(deed.square == moved.square for deed in for_sale):
        return None
    best = max(for_sale, key=lambda deed: _share_held(before, player, deed))
    deeds = _deeds_text(voice, before, (best.square,), player.name)
    return voice.say("That missed {deeds}, which was for sale", deeds=deeds)


def _rent(game: Game, visitor: Player, deed: Deed | None) -> int:
    is_due = deed and deed.buildings and not why_no_rent(game, visitor, deed)
    return rent_term(game, deed, 0).each if deed and is_due else 0


def _dearest(game: Game, visitor: Player, deeds: list[Deed]) -> Deed | None:
    dear = (deed for deed in deeds if _rent(game, visitor, deed) > game.rules.salary)
    return max(dear, key=lambda deed: _rent(game, visitor, deed), default=None)


def _share_held(game: Game, player: Player, deed: Deed) -> float:
    """Of its group, once the player has it."""
    group = game.group(deed)
    return (1 + sum(other.owner == player.name for other in group)) / len(group)
