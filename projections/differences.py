"""How two states of a game differ, and the correction that would make up for it."""

from collections import Counter
from typing import NamedTuple

from domain.commands import Correct, DeedFix, Payment, PlayerFix
from domain.editions.switches import counts_laps
from domain.money import BANK, POT
from domain.plain import Json
from domain.play.what_if import WhatIf
from domain.state.game import Game
from domain.state.pieces import Deed, Player
from projections.wording.voice import Voice


class DeedChange(NamedTuple):
    before: Deed
    after: Deed


def cash_changes(before: Game, after: Game) -> dict[str, int]:
    def cash(game: Game, name: str) -> int:
        return game.players[name].cash if name in game.players else 0

    return {name: cash(after, name) - cash(before, name) for name in before.players | after.players}


def _condition(deed: Deed) -> tuple[str | None, int, bool]:
    return deed.owner, deed.buildings, deed.mortgaged


def deed_changes(before: Game, after: Game) -> list[DeedChange]:
    pairs = (DeedChange(deed, after.deeds[square]) for square, deed in before.deeds.items())
    return [pair for pair in pairs if _condition(pair.before) != _condition(pair.after)]


def changed_squares(before: Game, after: Game) -> set[int]:
    moved = {
        player.position
        for name, player in after.players.items()
        if name in before.players and before.players[name].position != player.position
    }
    return moved | {change.after.square for change in deed_changes(before, after)}


def what_if_view(voice: Voice, result: WhatIf) -> Json:
    """It says nothing of who would have won: people would have played differently."""

    def described(deed: Deed) -> Json:
        return dict(zip(("owner", "buildings", "mortgaged"), _condition(deed), strict=True))

    return {
        "cash_difference": cash_changes(result.was, result.would_be),
        "deeds": [
            {"square": was.square, "was": described(was), "would_be": described(would_be)}
            for was, would_be in deed_changes(result.was, result.would_be)
        ],
        "stopped_at": result.stopped_at,
        "stopped_because": voice.refusal(result.obstacle) if result.obstacle else None,
    }


def correction_for(result: WhatIf, now: Game, number: int) -> Correct:
    """A draft for the banker. A deed or a token that has changed since is left alone."""
    was, would_be = result.was, result.would_be
    owed_then, owed_instead = _debts(was), _debts(would_be)
    spared = owed_then - owed_instead
    forgiven = spared & _debts(now)
    due = Counter(cash_changes(was, would_be) | {POT: would_be.pot - was.pot})
    for debts, sign in ((owed_instead - owed_then, 1), (spared - forgiven, -1)):
        for debt in debts.elements():
            due.update({debt.payee: sign * debt.amount, debt.payer: -sign * debt.amount})
    still_here = {POT, *(player.name for player in now.active_players)}
    return Correct(
        reason="",
        action=number,
        payments=_settling({name: sum_ for name, sum_ in due.items() if name in still_here}),
        forgive=tuple(forgiven.elements()),
        deeds=tuple(
            DeedFix(instead.square, instead.owner or BANK, instead.buildings, instead.mortgaged)
            for then, instead in deed_changes(was, would_be)
            if _condition(then) == _condition(now.deeds[then.square])
        ),
        players=tuple(_player_fixes(now, would_be)) if result.stopped_at is None else (),
        turn=would_be.turn if result.stopped_at is None and would_be.turn != now.turn else None,
    )


def _debts(game: Game) -> Counter[Payment]:
    return Counter(Payment(debt.debtor, debt.creditor, debt.amount) for debt in game.debts)


def _settling(due: dict[str, int]) -> tuple[Payment, ...]:
    """Few payments that give each account what it is due. The bank makes up the rest."""
    due = due | {BANK: -sum(due.values())}
    payments = []
    while any(due.values()):
        payer, payee = min(due, key=due.__getitem__), max(due, key=due.__getitem__)
        amount = min(-due[payer], due[payee])
        payments.append(Payment(payer, payee, amount))
        due[payer] += amount
        due[payee] -= amount
    return tuple(payments)


def _player_fixes(now: Game, would_be: Game) -> list[PlayerFix]:
    laps = counts_laps(now.rules)

    def unless_same(player: Player, other: Player) -> PlayerFix:
        cards = len(other.release_cards)
        return PlayerFix(
            player.name,
            other.position if other.position != player.position else None,
            other.in_jail if other.in_jail != player.in_jail else None,
            release_cards=cards if cards != len(player.release_cards) else None,
            passed_go=other.passed_go if laps and other.passed_go != player.passed_go else None,
        )

    players = [player for player in now.active_players if player.name in would_be.players]
    fixes = (unless_same(player, would_be.players[player.name]) for player in players)
    return [fix for fix in fixes if fix != PlayerFix(fix.name)]
