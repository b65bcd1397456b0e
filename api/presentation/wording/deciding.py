"""The moments and the decisions of an analysis, in sentences with people, deeds and sums."""

from api.i18n.voice import Voice
from api.presentation.wording.brief import briefly, from_the_chief
from api.presentation.wording.chances import chance_text
from api.presentation.wording.deals import side_text
from api.presentation.wording.names import group_name
from domain.bank.cash import Paid
from domain.bank.claims import RentClaimable
from domain.bank.debts import DebtOpened
from domain.bank.deeds import DeedBought
from domain.bank.dice import DiceThrown
from domain.bank.exchange import Side
from domain.bank.rent import rent_term, why_no_rent
from domain.bank.trades import TradeAgreed
from domain.events import Event
from domain.play.action import Action
from domain.play.timeline import Timeline
from domain.randomness import HIGHEST_THROW
from domain.referee.movement import TokenMoved
from domain.referee.sales import PurchaseOffered
from domain.state.game import Game
from domain.text import phrase
from projections.analysis.answers import Decision, Grade, Swing

GRADES: dict[Grade, str] = {
    "blunder": phrase("Blunder"),
    "mistake": phrase("Mistake"),
    "inaccuracy": phrase("Inaccuracy"),
    "good": phrase("Good move"),
    "excellent": phrase("Excellent move"),
}
BETTER = {
    "refuse": phrase("Better: turn it down."),
    "stop": phrase("Better: stop bidding sooner."),
    "buy": phrase("Better: buy it."),
    "decline": phrase("Better: let it go to auction, or leave it."),
    "build": phrase("Better: build on {deeds}."),
    "mortgage": phrase("Better: mortgage {deeds}."),
    "unmortgage": phrase("Better: lift the mortgage on {deeds}."),
    "sell_buildings": phrase("Better: sell buildings on {deeds}."),
    "pay_with_deed": phrase("Better: pay with {deeds}."),
    "move": phrase("Better: move to {deeds}."),
    "pay_fine": phrase("Better: pay the fine."),
    "use_release_card": phrase("Better: use the release card."),
    "claim_rent": phrase("Better: claim the rent."),
    "nothing": phrase("Better: leave things as they were."),
}
BETTER_WITH_A_SUM = {
    "refuse": phrase("Better: turn it down, or ask about {amount} more."),
    "stop": phrase("Better: stop bidding at about {amount}."),
    "bid": phrase("Better: bid up to about {amount}."),
}
MOST_LINES = 2


def swing_text(voice: Voice, timeline: Timeline, swing: Swing) -> str:
    said = phrase("{player}'s chance rose from {before} to {after}.")
    if swing.after < swing.before:
        said = phrase("{player}'s chance fell from {before} to {after}.")
    game = timeline.game_at(swing.action)
    is_open = not (game.players[swing.player].bankrupt or game.winners)
    before, after = (
        chance_text(voice, swing.before),
        chance_text(voice, swing.after, is_open=is_open),
    )
    change = voice.say(said, player=swing.player, before=before, after=after)
    return f"{_action_text(voice, timeline, swing.action)}. {change}"


def decision_text(voice: Voice, timeline: Timeline, decision: Decision) -> str:
    if decision.kind == "wait":
        return voice.say("{player} left something undone before a throw", player=decision.player)
    if decision.kind == "pass":
        before = timeline.game_at(timeline.built_on(timeline.action(decision.action)))
        said = phrase("{player} let {square} go at auction")
        passed = voice.say(said, player=decision.player, square=before.auctions[0].square)
        return f"{passed}. {_action_text(voice, timeline, decision.action)}"
    return _action_text(voice, timeline, decision.action)


def better_text(voice: Voice, decision: Decision) -> str:
    better = decision.better
    if better is None:
        return ""
    said = (better.amount and BETTER_WITH_A_SUM.get(better.kind)) or BETTER.get(better.kind)
    deeds = voice.squares(list(dict.fromkeys(better.squares)))
    return voice.say(said, deeds=deeds, amount=better.amount) if said else ""


def _action_text(voice: Voice, timeline: Timeline, number: int) -> str:
    action, game = timeline.action(number), timeline.game_at(number)
    for event in action.events:
        if text := _event_text(voice, game, event):
            return text
    lines = briefly(voice, action._replace(events=from_the_chief(action.events)))
    told = [line.text for line in lines if not _is_salary(line.event)][:MOST_LINES]
    if missed := _missed_rent(voice, timeline.game_at(timeline.built_on(action)), action):
        told = [*told[:1], missed]
    return ". ".join(told or [line.text for line in lines[:MOST_LINES]])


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
        sides, key=lambda side: (not side[1].deeds, side[1] == Side())
    )
    said = phrase("{player} gave {to} {things} in return for {other_things}")
    if returned == Side():
        said = phrase("{player} gave {to} {things} for nothing")
    elif returned == Side(returned.cash) and given.deeds:
        said = phrase("{player} sold {to} {things} for {other_things}")
    things, other_things = _goods(voice, game, given, taker), _goods(voice, game, returned, giver)
    return voice.say(said, player=giver, to=taker, things=things, other_things=other_things)


def _goods(voice: Voice, game: Game, side: Side, receiver: str) -> str:
    rest = Side(side.cash, (), side.release_cards)
    items = [_deeds_text(voice, game, side.deeds, receiver)] if side.deeds else []
    return voice.listing([*items, *([side_text(voice, rest)] if rest != Side() else [])])


def _deeds_text(voice: Voice, game: Game, squares: tuple[int, ...], receiver: str) -> str:
    """With the colour group that they complete, if they do."""
    deeds = voice.squares(squares)
    for deed in (game.deeds[square] for square in squares):
        rest = (other for other in game.group(deed) if other.square not in squares)
        if deed.face.kind == "street" and all(other.owner == receiver for other in rest):
            name = group_name(voice, deed.face)
            return voice.say("{deeds} (completing “{name}”)", deeds=deeds, name=name)
    return deeds


def _missed_rent(voice: Voice, before: Game, action: Action) -> str | None:
    """The highest that a throw could have run into, if it is more than a salary."""
    thrown = next((each for each in action.events if isinstance(each, DiceThrown)), None)
    if thrown is None or not any(isinstance(each, TokenMoved) for each in action.events):
        return None
    player, lap = before.players[thrown.player], len(before.edition.squares)
    ahead = (
        before.deeds.get((player.position + steps) % lap) for steps in range(2, HIGHEST_THROW + 1)
    )
    rents = {
        deed.square: rent_term(before, deed, 0).each
        for deed in ahead
        if deed and deed.buildings and not why_no_rent(before, player, deed)
    }
    square = max(rents, key=rents.__getitem__, default=None)
    if square is None or rents[square] <= before.rules.salary:
        return None
    return voice.say(
        "That missed {square}, with its rent of {amount}", square=square, amount=rents[square]
    )
