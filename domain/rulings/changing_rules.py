"""A table that changes its mind about a house rule."""

from dataclasses import dataclass, fields, replace
from typing import Any, get_type_hints

from domain.bank.cash import pay
from domain.bank.taxes import TaxAwaited
from domain.commands import IN_PLAY, BankerCommand, decides, declare_command
from domain.editions.switches import SWITCHES, Rules
from domain.events import Event, Events, declare_event
from domain.money import BANK, POT, Reason
from domain.refusals import Forbidden, Invalid, Refusal
from domain.state.game import Game
from domain.state.soundness import need_sound_deeds


def _with_any_of_the_switches(kind: type) -> type:
    hints = get_type_hints(Rules, include_extras=True)
    kind.__annotations__ = {name: hint | None for name, hint in hints.items()}
    for name in hints:
        setattr(kind, name, None)
    return dataclass(frozen=True, slots=True)(kind)


@_with_any_of_the_switches
class RuleChanges:
    """The fields of `Rules`. None leaves a switch as it is."""


@declare_command("change_rules")
class ChangeRules(BankerCommand):
    options: RuleChanges


@declare_event("rules_changed")
class RulesChanged(Event):
    was: Rules
    now: Rules

    @property
    def switches(self) -> list[str]:
        names = (field.name for field in fields(Rules))
        return [name for name in names if getattr(self.was, name) != getattr(self.now, name)]

    def apply(self, game: Game) -> None:
        game.rules = self.now


@decides(ChangeRules, "lobby", *IN_PLAY)
def change_rules(game: Game, options: RuleChanges) -> Events:
    """Deals that were struck and rent that may be claimed outlast the rule that allowed them."""
    change = RulesChanged(game.rules, _changed(game.rules, options))
    if not change.switches:
        raise Forbidden.SAME_RULES()
    for name in change.switches:
        if SWITCHES[name].fixed:
            raise Invalid.RULE_IS_FIXED(name=name)
    if change.now.free_parking_seed and not change.now.free_parking_pot:
        raise Invalid.SEED_WITHOUT_POT()
    _need_fitting_position(replace(game, rules=change.now), change)
    yield change
    if change.was.free_parking_pot and not change.now.free_parking_pot:
        yield from pay(POT, BANK, game.pot, Reason("pot_closed"))
    elif "free_parking_seed" in change.switches and not game.pot:
        yield from pay(BANK, POT, change.now.free_parking_seed, Reason("pot_seed"))


def _changed(rules: Rules, options: RuleChanges) -> Rules:
    named: dict[str, Any] = {
        name: value for name in SWITCHES if (value := getattr(options, name)) is not None
    }
    if named.get("free_parking_pot") is False:
        named.setdefault("free_parking_seed", 0)
    return replace(rules, **named)


def _need_fitting_position(after: Game, change: RulesChanged) -> None:
    if isinstance(after.step, TaxAwaited) and not change.now.income_tax_choice:
        raise after.step.reminder()
    for debt in after.debts:
        if debt.creditor == POT and "free_parking_pot" in change.switches:
            raise Forbidden.DEBT_OPEN(player=debt.debtor, amount=debt.amount)
    try:
        need_sound_deeds(after)
    except Refusal as refusal:
        raise Forbidden.BUILDINGS_BREAK_THE_RULE(cause=refusal) from refusal
