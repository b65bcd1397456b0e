"""Payments, debts and their reasons as sentences."""

from collections.abc import Sequence

from api.i18n.voice import HOUSES, Voice
from api.presentation.wording.cards import card_hint
from api.presentation.wording.reasons import REASONS
from domain.bank.cash import Paid
from domain.bank.debts import DebtOpened
from domain.bank.payments import Payment
from domain.money import BANK, POT, Reason, ReasonKind, Term
from domain.rulings.rebooking import reason_for
from domain.text import Plural, phrase, without_overrides

PLAYER = "player"

# A sentence for each pair, since other languages join “the bank” to the word before it.
PAYMENTS = {
    (PLAYER, PLAYER): phrase("{payer} paid {payee} {amount}"),
    (PLAYER, BANK): phrase("{payer} paid the bank {amount}"),
    (PLAYER, POT): phrase("{payer} put {amount} into the pot"),
    (BANK, PLAYER): phrase("The bank paid {payee} {amount}"),
    (BANK, POT): phrase("The bank put {amount} into the pot"),
    (POT, PLAYER): phrase("{payee} took {amount} from the pot"),
    (POT, BANK): phrase("The bank took {amount} from the pot"),
}
DEBTS = {
    PLAYER: phrase("{debtor} owes {creditor} {amount}"),
    BANK: phrase("{debtor} owes the bank {amount}"),
    POT: phrase("{debtor} owes the pot {amount}"),
}
# Away from their sentence, a rent and a card need more words.
ON_THEIR_OWN: dict[ReasonKind, str] = {
    kind: words.in_a_sentence for kind, words in REASONS.items()
} | {
    "rent": phrase("rent for {square}"),
    "card": phrase("a card"),
}


def side(account: str) -> str:
    return account if account in (BANK, POT) else PLAYER


def payment_text(voice: Voice, paid: Paid) -> str:
    sentence = PAYMENTS[side(paid.payer), side(paid.payee)]
    said = voice.say(sentence, payer=paid.payer, payee=paid.payee, amount=paid.amount)
    return f"{said}: {reason_text(voice, paid.reason)}"


def owing_text(voice: Voice, debtor: str, creditor: str, amount: int) -> str:
    return voice.say(DEBTS[side(creditor)], debtor=debtor, creditor=creditor, amount=amount)


def debt_text(voice: Voice, debt: DebtOpened) -> str:
    said = owing_text(voice, debt.debtor, debt.creditor, debt.owed)
    return f"{said}: {reason_text(voice, debt.reason)}"


def reason_text(voice: Voice, reason: Reason) -> str:
    if reason.note:
        return without_overrides(reason.note)
    if reason.books:
        return _corrected_text(voice, reason)
    parts = [voice.say(REASONS[reason.kind].in_a_sentence, square=reason.square, deck=reason.deck)]
    parts += [card_hint(voice, reason.card)]
    parts += [remark_on(voice, term) for term in reason.working]
    return ", ".join(part for part in parts if part)


def why_briefly(voice: Voice, reasons: Sequence[Reason]) -> str:
    """For a label under one sum, which may be that of several payments."""
    reason, *others = reasons
    if others:
        kinds = dict.fromkeys(each.kind for each in reasons)
        return " · ".join(voice.say(REASONS[kind].heading) for kind in kinds)
    if reason.note or reason.books:
        return reason_text(voice, reason)
    return voice.say(ON_THEIR_OWN[reason.kind], square=reason.square)


def drafted_text(voice: Voice, payment: Payment) -> str:
    """Without its sum, which the banker may yet change."""
    payer, payee = voice.account(payment.payer), voice.account(payment.payee)
    sides = voice.say("{payer} to {payee}", payer=payer, payee=payee)
    return f"{sides}: {reason_text(voice, reason_for(payment, None))}"


def _corrected_text(voice: Voice, reason: Reason) -> str:
    if reason.booked_as == "correction" and not reason.back:
        return voice.say(REASONS["correction"].in_a_sentence)
    said = phrase("correction, for {what}")
    if reason.back:
        said = phrase("correction, taking back {what}")
    return voice.say(said, what=voice.say(ON_THEIR_OWN[reason.booked_as], square=reason.square))


def houses_text(voice: Voice, count: int) -> str:
    return voice.say(HOUSES, count=count)


def remark_on(voice: Voice, term: Term) -> str:
    match term:
        case Term(because="whole_group"):
            return voice.say("whole group")
        case Term(because="on_go"):
            return voice.say("doubled for landing on {square}", square=0)
        case Term(because="card"):
            return voice.say("× {factor} by the card", factor=term.times)
        case Term(because="throw"):
            return voice.say("{amount} × a throw of {total}", amount=term.each, total=term.times)
        case Term(what="house_rent", count=int(count)):
            return houses_text(voice, count)
        case Term(what="hotel_rent"):
            return voice.say("hotel")
        case Term(what="station_rent", count=int(count)) if count > 1:
            return voice.say(Plural("{count} station", "{count} stations"), count=count)
        case Term(what="tenth_of_worth", count=worth):
            return voice.say("10% of {amount}", amount=worth)
        case Term(what="share_of_rent", count=int(percent)):
            return voice.per_cent(percent / 100)
        case Term(what="house_repairs"):
            return voice.say("repairs to houses")
        case Term(what="hotel_repairs"):
            return voice.say("repairs to hotels")
    return ""
