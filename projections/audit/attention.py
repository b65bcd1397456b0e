"""What a suspicious player would want to see. None of it is wrong in itself."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from domain.bank.amending import DeedAmended
from domain.bank.cards import CardDrawn
from domain.bank.cash import Paid
from domain.bank.deals.loans import LoanClosed
from domain.bank.deals.rights import RightEnded
from domain.bank.debts import DebtOpened
from domain.bank.dice import DiceThrown
from domain.bank.ending import ClockSet, TimeAdded
from domain.bank.trades import TradeAgreed
from domain.commands import Actor
from domain.lobby.handicaps import HandicapSet
from domain.lobby.starting import Start
from domain.money import BANK, POT
from domain.play.action import Action
from domain.play.timeline import Timeline
from domain.referee.catching_up import CaughtUp
from domain.rulings.changing_rules import RulesChanged
from domain.rulings.corrections import Corrected
from domain.rulings.disputes import ChallengeDismissed
from domain.rulings.going_back import ActionsUndone, Rewound
from domain.text import name_key

Kind = Literal[
    "luck_changed",
    "free_payment",
    "card_by_effect",
    "ruling",
    "undo",
    "rules_changed",
    "handicap",
    "caught_up",
    "side_deal",
]
# Once undone these say nothing about anybody, and the undo is listed.
ONLY_IF_IT_STANDS = ("handicap", "caught_up", "side_deal")
RULINGS = (Corrected, ChallengeDismissed, Rewound, DeedAmended, ClockSet, TimeAdded)


class Notable(NamedTuple):
    kind: Kind
    action: Action
    by: Actor
    first_entered: Action | None = None
    gains: tuple[tuple[str, int], ...] = ()


def notable_actions(timeline: Timeline) -> list[Notable]:
    """Changed luck comes first."""
    actions = timeline.actions[: timeline.game.version]
    found = (Notable(kind, each, each.by) for each in actions if (kind := _kind(each)))
    rest = [
        each
        for each in found
        if each.kind not in ONLY_IF_IT_STANDS or not timeline.undone_by(each.action.number)
    ]
    return [*_changed_luck(timeline, actions), *rest]


def _kind(action: Action) -> Kind | None:
    for event in action.events:
        match event:
            case Paid(payer=payer) if payer in (BANK, POT) and event.reason.kind == "transfer":
                return "free_payment"
            case CardDrawn(card=None):
                return "card_by_effect"
            case ActionsUndone():
                return "undo"
            case RulesChanged():
                return "rules_changed"
            case HandicapSet():
                return "handicap"
            case CaughtUp():
                return "caught_up"
            case TradeAgreed(terms=terms) if terms:
                return "side_deal"
            case LoanClosed(cause="released") | RightEnded(cause="released"):
                return "side_deal"
        if isinstance(event, RULINGS) and not isinstance(action.command, Start):
            return "ruling"
    return None


def _luck(action: Action) -> object:
    """What fell, in a form that is equal when the same fell."""
    for event in action.events:
        if isinstance(event, DiceThrown):
            return sorted(event.dice), event.speed
        if isinstance(event, CardDrawn):
            return event.effect
    return None


def _changed_luck(timeline: Timeline, actions: list[Action]) -> Iterator[Notable]:
    """A player's Nth throw or card is set beside whatever was their Nth before an undo."""
    counts: dict[int, Counter[str]] = {0: Counter()}
    entered: dict[str, list[Action]] = defaultdict(list)
    for action in actions:
        counts[action.number] = counted = counts[timeline.built_on(action)]
        if (luck := _luck(action)) is None:
            continue
        player = name_key(getattr(action.command, "player", ""))
        counts[action.number] = counted + Counter([player])
        place = counted[player]
        first = entered[player][place] if place < len(entered[player]) else None
        entered[player][place : place + 1] = [action]
        if first and _luck(first) != luck:
            undo = timeline.undone_by(first.number) or action
            yield Notable("luck_changed", action, undo.by, first, _gains(first, action))
            # From here on it is another game, and its later throws repeat nothing.
            for name, throws in entered.items():
                del throws[counts[action.number][name] :]


def _gains(first: Action, second: Action) -> tuple[tuple[str, int], ...]:
    gains = _takings(second)
    gains.subtract(_takings(first))
    return tuple((name, gain) for name, gain in (+gains).items() if name not in (BANK, POT))


def _takings(action: Action) -> Counter[str]:
    takings: Counter[str] = Counter()
    for event in action.events:
        if isinstance(event, Paid) and event.debt is None:
            takings.update({event.payee: event.amount, event.payer: -event.amount})
        elif isinstance(event, DebtOpened):
            takings.update({event.creditor: event.owed, event.debtor: -event.owed})
    return takings
