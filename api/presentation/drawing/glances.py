"""An action as one line of pictures: who did what, the deeds that changed hands, and the sums."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from api.i18n.voice import Voice
from api.presentation.drawing.illustrated import Illustrator, Part, parts_of
from api.presentation.wording.brief import from_the_chief, run_text, runs_of
from api.presentation.wording.cards import effect_text
from api.presentation.wording.payments import owing_text, reason_text
from api.presentation.wording.rulings import voice_for
from api.presentation.wording.sentences import winners_text
from domain.bank.bank_mode import LandingReported
from domain.bank.cards import CardDrawn
from domain.bank.cash import Paid
from domain.bank.claims import RentClaimable
from domain.bank.debts import DebtOpened
from domain.bank.deeds import DeedBought, DeedPlaced, DeedTransferred
from domain.bank.dice import DiceThrown
from domain.bank.ending import GameEnded
from domain.bank.jail import Jailed
from domain.bank.rent import RentWaived
from domain.bank.trades import TradeAgreed, TradeOffered
from domain.events import Event
from domain.lobby.starting import DeedDealt
from domain.money import BANK, POT
from domain.play.action import Action
from domain.referee.movement import TokenMoved
from domain.referee.throws import MoveHeld, StayedInJail
from domain.rulings.corrections import Corrected

E = TypeVar("E", bound=Event)
SPACE = Part("words", " ")


class Change(NamedTuple):
    players: list[str]
    amount: int


class Glance(NamedTuple):
    """`gains` are the deeds that somebody got, unless the headline names them."""

    headline: Sequence[Part]
    remarks: list[str]
    gains: dict[str, list[int]]
    changes: list[Change]


def glance(voice: Voice, action: Action) -> Glance:
    events, voice = action.events, voice_for(voice, action.by)
    headline = _headline(Illustrator.like(voice), from_the_chief(events))
    named = {square for part in headline if part.kind == "squares" for square in part.value}
    return Glance(headline, list(_remarks(voice, events)), _gains(events, named), changes(events))


def _all(events: Sequence[Event], kind: type[E]) -> list[E]:
    return [event for event in events if isinstance(event, kind)]


def _headline(voice: Illustrator, events: Sequence[Event]) -> Sequence[Part]:
    match next(iter(events), None):
        case DiceThrown(player=player) as thrown:
            return [Part("player", player), SPACE, Part("dice", thrown), *_way(voice, events)]
        case LandingReported(player=player, square=square):
            return [Part("player", player), SPACE, Part("squares", (square,))]
        case CardDrawn(player=player, deck=deck, effect=effect):
            way = [Part("words", f"{voice.deck(deck)} →"), *_way(voice, events)]
            told = way if _all(events, TokenMoved) else parts_of(effect_text(voice, effect))
            return [Part("player", player), SPACE, Part("icon", deck), SPACE, *told]
        case Paid(payer=payer, payee=payee, reason=reason) | DebtOpened(_, payer, payee, _, reason):
            player = payee if payer in (BANK, POT) else payer
            return [Part("player", player), Part("words", f": {reason_text(voice, reason)}")]
        case TradeAgreed(parties=parties):
            return parts_of(voice.say("{names} struck a deal", names=voice.players(parties)))
        case TradeOffered(player=player, parties=parties):
            names = voice.players(parties[1:])
            return parts_of(
                voice.say("{player} offered {names} a deal", player=player, names=names)
            )
    texts = (run_text(voice, run) for run in runs_of(events))
    return parts_of(next(filter(None, texts), ""))


def _way(voice: Voice, events: Sequence[Event]) -> Iterator[Part]:
    for event in events:
        if isinstance(event, TokenMoved):
            yield from (SPACE, Part("squares", (event.square,)))
        elif isinstance(event, Jailed):
            yield from (SPACE, Part("icon", "jail"), Part("words", f" {voice.say('To jail')}"))
        elif isinstance(event, StayedInJail):
            yield Part("words", f" {voice.say('Stays in jail')}")


def _remarks(voice: Voice, events: Sequence[Event]) -> Iterator[str]:
    settled = {paid.debt for paid in _all(events, Paid)}
    debts = [debt for debt in _all(events, DebtOpened) if debt.debt not in settled]
    if len(debts) == 1:
        yield owing_text(voice, debts[0].debtor, debts[0].creditor, debts[0].owed)
    elif debts:
        yield voice.say("{amount} owed", amount=sum(debt.owed for debt in debts))
    if _all(events, MoveHeld):
        yield voice.say("Jail fine")
    for claim in _all(events, RentClaimable):
        yield voice.say("{amount} to claim", amount=claim.reason.total)
    if any(waived.cause not in ("own", "unowned") for waived in _all(events, RentWaived)):
        yield voice.say("No rent")
    for ended in _all(from_the_chief(tuple(events))[1:], GameEnded):
        yield winners_text(voice, ended.winners)


def _gains(events: Sequence[Event], named: set[int]) -> dict[str, list[int]]:
    gains = defaultdict(list)
    for event in events:
        match event:
            case (
                DeedTransferred(square=square, receiver=owner)
                | DeedPlaced(square=square, owner=owner)
                | DeedBought(square=square, player=owner)
                | DeedDealt(square=square, player=owner)
            ) if square not in named:
                gains[owner or BANK].append(square)
    return dict(gains)


def changes(events: Sequence[Event]) -> list[Change]:
    """Each player's net sum. A move's salary stands apart, and so does a settled debt."""
    is_move, is_ruling = bool(_all(events, TokenMoved)), bool(_all(events, Corrected))
    sums: Counter[tuple[str, bool]] = Counter()
    for paid in _all(events, Paid):
        is_apart = not is_ruling and (bool(paid.debt) or (is_move and paid.reason.kind == "salary"))
        sums[paid.payer, is_apart] -= paid.amount
        sums[paid.payee, is_apart] += paid.amount
    alike = defaultdict(list)
    for (name, _), amount in sums.items():
        if amount and name not in (BANK, POT):
            alike[amount].append(name)
    return [Change(players, amount) for amount, players in alike.items()]
