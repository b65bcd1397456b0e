"""A turning point in words: who paid whom, and for what."""

from api.i18n.voice import Voice
from api.presentation.wording.names import group_name
from api.presentation.wording.payments import PAYMENTS, PLAYER, side, why_briefly
from domain.money import BANK, POT
from domain.state.game import Game
from domain.text import phrase
from projections.stats.causes import Cause
from projections.stats.fortunes import Turning

PAST_DEBTS = {
    PLAYER: phrase("{payer} owed {payee} {amount}"),
    BANK: phrase("{payer} owed the bank {amount}"),
    POT: phrase("{payer} owed the pot {amount}"),
}
LAST_DEBTS = {
    PLAYER: phrase("{payer} went out owing {payee} {amount}"),
    BANK: phrase("{payer} went out owing the bank {amount}"),
    POT: phrase("{payer} went out owing the pot {amount}"),
}


def turning_text(voice: Voice, game: Game, turning: Turning) -> str:
    name, cause = turning.player, turning.cause
    if turning.square is not None:
        group = group_name(voice, game.edition.squares[turning.square])
        return voice.say("{player} completed “{name}”", player=name, name=group)
    if turning.amount is not None:
        return _swing_text(voice, name, turning.amount, cause)
    if cause:
        return _charge_text(voice, cause, LAST_DEBTS)
    return voice.say("{player} went out", player=name)


def _swing_text(voice: Voice, name: str, change: int, cause: Cause | None) -> str:
    blanks = {"player": name, "amount": abs(change)}
    if cause is None:
        said = phrase("{player} gained {amount} as deeds or debts changed, with no payment")
        if change < 0:
            said = phrase("{player} lost {amount} as deeds or debts changed, with no payment")
        return voice.say(said, **blanks)
    if cause.reason.kind == "building_sale" and change < 0:
        said = phrase("{player} lost {amount} by selling the bank buildings from {deeds}")
        return voice.say(said, deeds=voice.squares(cause.squares), **blanks)
    if len(cause.payers) > 1 or len(cause.payees) > 1:
        sides = dict.fromkeys((*cause.payers, *cause.payees))
        others = voice.players([voice.account(each) for each in sides if each != name])
        said = phrase("{player} gained {amount} from {players}")
        if change < 0:
            said = phrase("{player} lost {amount} to {players}")
        return f"{voice.say(said, players=others, **blanks)}: {_why(voice, cause)}"
    if cause.amount == abs(change):
        return _charge_text(voice, cause)
    said = phrase("{player} gained {amount}") if change > 0 else phrase("{player} lost {amount}")
    return f"{voice.say(said, **blanks)}. {_charge_text(voice, cause)}"


def _charge_text(voice: Voice, cause: Cause, debts: dict[str, str] = PAST_DEBTS) -> str:
    payer, payee = cause.payers[0], cause.payees[0]
    said = debts[side(payee)] if cause.owed else PAYMENTS[side(payer), side(payee)]
    return f"{voice.say(said, payer=payer, payee=payee, amount=cause.amount)}: {_why(voice, cause)}"


def _why(voice: Voice, cause: Cause) -> str:
    if cause.reason.kind == "trade" and cause.squares:
        return voice.say("a trade of {deeds}", deeds=voice.squares(cause.squares))
    return why_briefly(voice, [cause.reason])
