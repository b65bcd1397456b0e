"""Trades and side deals as sentences, and the rule behind each."""

from api.i18n.voice import Voice
from domain.bank.deals.loans import LoanClosed, LoanLapCounted, LoanMade, LoanPassed
from domain.bank.deals.rights import ImmunityGranted, RightEnded, ShareGranted
from domain.bank.deals.terms import DealTerm
from domain.bank.exchange import Bargain, Leg, Side
from domain.bank.rent import RentWaived
from domain.bank.trades import OfferAccepted, OfferClosed, TradeOffered
from domain.events import Event
from domain.money import BANK
from domain.state.deals import Immunity, Loan, SideDeal
from domain.text import Plural, phrase
from projections.stats.side_deals import SideDealStats

OFFER_ENDS = {
    "rejected": phrase("{to} turned down {player}'s offer"),
    "withdrawn": phrase("{player} withdrew the offer to {to}"),
    "replaced": phrase("{player} replaced the earlier offer to {to}"),
    "lapsed": phrase("{player}'s offer to {to} lapsed"),
    "countered": phrase("{to} answered {player}'s offer with another"),
}
LOAN_ENDS = {
    "repaid": phrase("{player} chose to pay back a loan"),
    "due": phrase("{player}'s loan fell due"),
    "lapsed": phrase("{player}'s loan lapsed, with {amount} unpaid"),
    "released": phrase("The {amount} that {player} had to pay back was forgiven"),
}
RIGHT_ENDS = {
    "immunity": phrase("{player}'s free landings on {deeds} ended"),
    "share": phrase("{player}'s share of the rent of {deeds} ended"),
}
LOAN_RULE = phrase(
    "A loan counts against its borrower and for its lender, and can be paid back at any time."
)
RULES: dict[type[Event], str] = {
    LoanMade: LOAN_RULE,
    LoanLapCounted: LOAN_RULE,
    LoanPassed: phrase(
        "When a lender leaves the game, their loans go to whoever gets their deeds."
    ),
    RightEnded: phrase(
        "Such a deal ends when the deed changes hands, or its holder leaves or gives it up."
    ),
    OfferAccepted: phrase(
        "A trade happens whole, once every party has accepted it, or not at all."
    ),
}


def side_text(voice: Voice, side: Side) -> str:
    items = [voice.square(square) for square in side.deeds]
    if side.release_cards:
        said = Plural("a release card", "{count} release cards")
        items.append(voice.say(said, count=side.release_cards))
    if side.cash:
        items.append(voice.money(side.cash))
    return voice.listing(items) if items else voice.say("nothing")


def leg_text(voice: Voice, leg: Leg) -> str:
    things = side_text(voice, leg.side)
    return voice.say(
        "{player} gives {to} {things}", player=leg.giver, to=leg.receiver, things=things
    )


def term_text(voice: Voice, term: DealTerm) -> str:
    if term.kind == "immunity":
        return _immunity_text(voice, term.visitor, term.squares, term.landings)
    if term.kind == "share":
        return _share_text(voice, term.partner, term.squares, term.percent)
    lending = voice.say(
        "{player} lends {to} {amount}, for {other_amount} back",
        player=term.lender,
        to=term.borrower,
        amount=term.amount,
        other_amount=term.repay,
    )
    return f"{lending}, {_date_text(voice, term.borrower, term.laps)}"


def deal_text(voice: Voice, deal: SideDeal) -> str:
    """What is left of it."""
    if isinstance(deal, Loan):
        said = phrase("{player} has {amount} to pay back to {to}")
        if deal.holder == BANK:
            said = phrase("{player} has {amount} to pay back to the bank")
        owing = voice.say(said, player=deal.borrower, amount=deal.repay, to=deal.holder)
        return f"{owing}, {_date_text(voice, deal.borrower, deal.laps)}"
    if isinstance(deal, Immunity):
        left = deal.landings and deal.landings - deal.used
        return _immunity_text(voice, deal.holder, deal.squares, left)
    return _share_text(voice, deal.holder, deal.squares, deal.percent)


def struck_text(voice: Voice, deal: SideDealStats) -> str:
    if deal.kind == "immunity":
        return _immunity_text(voice, deal.holder, deal.squares, deal.landings)
    if deal.kind == "share":
        return _share_text(voice, deal.holder, deal.squares, deal.percent or 0)
    sides, sums = (deal.holder, deal.borrower or ""), (deal.amount or 0, deal.repay or 0)
    return term_text(voice, DealTerm("loan", *sides, *sums, deal.laps))


def _date_text(voice: Voice, borrower: str, laps: int | None) -> str:
    if laps is None:
        return voice.say("with no date")
    said = Plural(
        "due after {player}'s next salary", "due after {count} more salaries for {player}"
    )
    return voice.say(said, player=borrower, count=laps)


def _immunity_text(voice: Voice, name: str, squares: tuple[int, ...], landings: int | None) -> str:
    deeds = voice.squares(squares)
    if landings is None:
        return voice.say("{player} lands free on {deeds}, for good", player=name, deeds=deeds)
    said = Plural(
        "{player} has {count} free landing on {deeds}",
        "{player} has {count} free landings in all on {deeds}",
    )
    return voice.say(said, player=name, deeds=deeds, count=landings)


def _share_text(voice: Voice, name: str, squares: tuple[int, ...], percent: int) -> str:
    said = phrase("{player} gets {share} of the rent of {deeds}")
    share = voice.per_cent(percent / 100)
    return voice.say(said, player=name, share=share, deeds=voice.squares(squares))


def deal_sentence(voice: Voice, event: Event) -> str | None:
    match event:
        case Bargain():
            return _trade_text(voice, event)
        case OfferAccepted(player=player, maker=maker):
            said = phrase("{player} accepted {to}'s offer, which waits for the others")
            return voice.say(said, player=player, to=maker)
        case OfferClosed(player=player, to=to, cause=cause):
            return voice.say(OFFER_ENDS[cause], player=player, to=to)
        case ImmunityGranted(visitor=visitor, squares=squares, landings=landings):
            return _immunity_text(voice, visitor, squares, landings)
        case ShareGranted(partner=partner, squares=squares, percent=percent):
            return _share_text(voice, partner, squares, percent)
        case RightEnded(kind=kind, holder=holder, squares=squares):
            return voice.say(RIGHT_ENDS[kind], player=holder, deeds=voice.squares(squares))
        case RentWaived(cause="immunity"):
            return _free_landing_text(voice, event)
    return _loan_sentence(voice, event)


def _trade_text(voice: Voice, trade: Bargain) -> str:
    """The terms of one that is agreed are told by the events that follow it."""
    is_offer = isinstance(trade, TradeOffered)
    if not (trade.others or trade.legs or trade.terms):
        said = phrase("{player} and {to} traded {give} for {take}")
        if is_offer:
            said = phrase("{player} offered {to} {give} for {take}")
        give, take = side_text(voice, trade.give), side_text(voice, trade.take)
        return voice.say(said, player=trade.player, to=trade.to, give=give, take=take)
    things = [leg_text(voice, leg) for leg in trade.handovers]
    opening = voice.say("{names} struck a deal", names=voice.listing(trade.parties))
    if is_offer:
        things += [term_text(voice, term) for term in trade.terms]
        names = voice.listing(trade.parties[1:])
        opening = voice.say("{player} offered {names} a deal", player=trade.player, names=names)
    return f"{opening}: {'; '.join(things)}" if things else opening


def _free_landing_text(voice: Voice, waived: RentWaived) -> str:
    if waived.landings is None:
        said = phrase("No rent: {player} lands free on {square}")
        return voice.say(said, player=waived.player, square=waived.square)
    counted = Plural(
        "No rent: {player}'s one free landing",
        "No rent: {number} of {player}'s {count} free landings",
    )
    return voice.say(counted, player=waived.player, number=waived.used, count=waived.landings)


def _loan_sentence(voice: Voice, event: Event) -> str | None:
    match event:
        case LoanMade(deal, lender, borrower, _, repay, laps):
            return deal_text(voice, Loan(deal, lender, borrower, repay, laps))
        case LoanLapCounted(borrower=player, repay=repay, laps=laps):
            loan = voice.say("{player} has {amount} to pay back", player=player, amount=repay)
            return f"{loan}, {_date_text(voice, player, laps)}"
        case LoanPassed(borrower=player, repay=repay, lender=lender):
            said = phrase("The {amount} that {player} has to pay back now goes to {to}")
            if lender == BANK:
                said = phrase("The {amount} that {player} has to pay back now goes to the bank")
            return voice.say(said, player=player, amount=repay, to=lender)
        case LoanClosed(borrower=player, repay=repay, cause=cause):
            return voice.say(LOAN_ENDS[cause], player=player, amount=repay)
    return None
