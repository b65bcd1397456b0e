"""How a sum came about, line by line."""

from dataclasses import dataclass

from api.i18n.voice import Voice
from api.presentation.wording.payments import reason_text, remark_on
from domain.bank.cash import Paid
from domain.bank.debts import DebtOpened
from domain.events import Event
from domain.money import Reason, Term, TermKind
from domain.text import phrase

TERMS: dict[TermKind, str] = {
    "stated": phrase("The sum first charged"),
    "salary": phrase("Salary"),
    "site_rent": phrase("Rent with no buildings"),
    "house_rent": phrase("Rent"),
    "hotel_rent": phrase("Rent"),
    "station_rent": phrase("Rent"),
    "utility_rate": phrase("Rent"),
    "card_rate": phrase("The card's rent"),
    "house_repairs": phrase("For each house"),
    "hotel_repairs": phrase("For each hotel"),
    "half_building_cost": phrase("Half the cost of each building"),
    "mortgage": phrase("The mortgage"),
    "interest": phrase("10% of the mortgage, rounded up"),
    "deed_handed_over": phrase("Less a deed handed over"),
    "tenth_of_worth": phrase("Cash, deeds and buildings"),
    "winning_bid": phrase("Winning bid"),
    "share_of_rent": phrase("Share of the rent"),
}


@dataclass(frozen=True)
class WorkingLine:
    text: str
    amount: int


def working_of(voice: Voice, event: Event) -> list[WorkingLine]:
    if isinstance(event, Paid):
        return _working(voice, event.reason, event.amount)
    if isinstance(event, DebtOpened):
        return _working(voice, event.reason, event.owed)
    return []


def _working(voice: Voice, reason: Reason, amount: int) -> list[WorkingLine]:
    if not reason.working:
        text = reason_text(voice, reason)
        return [WorkingLine(text[:1].upper() + text[1:], amount)]
    return [WorkingLine(_term_text(voice, term), term.each * term.times) for term in reason.working]


def _term_text(voice: Voice, term: Term) -> str:
    label = voice.say(TERMS[term.what])
    if term.because == "throw":
        return f"{label}: {remark_on(voice, term)}"
    if not term.what.endswith("repairs") and (remark := remark_on(voice, term)):
        label = f"{label}, {remark}"
    return f"{label}: {voice.money(term.each)} × {term.times}" if term.times != 1 else label
