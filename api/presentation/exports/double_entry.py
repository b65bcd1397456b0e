"""The payments as a Beancount ledger, which closes by asserting every balance."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date, timedelta

from api.i18n.voice import Voice
from api.presentation.exports.tables import payments
from api.presentation.wording.deals import deal_text
from api.presentation.wording.payments import payment_text
from domain.money import BANK, POT
from domain.play.timeline import Timeline
from domain.state.game import Game

# Not the edition's currency, so that it can never be added to real money.
COMMODITY = "PLAY"


def as_beancount(voice: Voice, timeline: Timeline, game: Game) -> str:
    return "\n".join(_lines(voice, timeline, game)) + "\n"


def _lines(voice: Voice, timeline: Timeline, game: Game) -> Iterator[str]:
    paid = list(payments(timeline, game))
    days = [date.fromisoformat(action.at[:10]) for action in timeline.actions[: game.version]]
    # Somebody who left the lobby was paid, and paid back, too.
    names = dict.fromkeys([*game.players, *(each.payee for _, each in paid)])
    accounts = {name: _account(number, name) for number, name in enumerate(names, 1)}
    accounts |= {BANK: "Equity:Bank", POT: "Assets:Pot"}

    yield f'option "title" {_quoted(game.edition.name)}'
    yield f'option "operating_currency" "{COMMODITY}"\n'
    for name, account in accounts.items():
        yield f"{min(days)} open {account} {COMMODITY}\n  name: {_quoted(name)}"
    for action, each in paid:
        yield f"\n{days[action.number - 1]} * {_quoted(payment_text(voice, each))}"
        yield f'  action: {action.number}\n  kind: "{each.reason.booked_as}"'
        if each.reason.mends:
            yield f"  corrects: {each.reason.mends}"
        if each.reason.deal:
            yield f"  deal: {each.reason.deal}"
        yield f"  {accounts[each.payee]}  {each.amount} {COMMODITY}"
        yield f"  {accounts[each.payer]}  {-each.amount} {COMMODITY}"

    balances = {name: player.cash for name, player in game.players.items()} | {POT: game.pot}
    balances[BANK] = -sum(balances.values())
    yield ""
    for deal in game.deals:
        yield f"{max(days)} note {accounts[deal.holder]} {_quoted(deal_text(voice, deal))}"
    # Beancount checks a balance at the start of its day.
    closing = max(days) + timedelta(days=1)
    for name, account in accounts.items():
        yield f"{closing} balance {account}  {balances.get(name, 0)} {COMMODITY}"


def _account(number: int, name: str) -> str:
    letters = re.sub(r"[^A-Za-z0-9]", "", unicodedata.normalize("NFKD", name))
    return f"Assets:Players:P{number}" + (f"-{letters}" if letters else "")


def _quoted(text: str) -> str:
    one_line = re.sub(r"[\x00-\x1f]", " ", text)
    return '"' + one_line.replace("\\", "\\\\").replace('"', '\\"') + '"'
