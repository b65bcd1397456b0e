"""Every command, event and rule. They are found in the topics' modules, and listed nowhere."""

from importlib import import_module
from pkgutil import iter_modules

from domain import bank, lobby, referee, rulings
from domain.bank import deals
from domain.commands import DECLARED_COMMANDS, DECLARED_RULES
from domain.events import DECLARED_EVENTS

TOPICS = [
    import_module(module.name)
    for package in (bank, deals, referee, lobby, rulings)
    for module in iter_modules(package.__path__, f"{package.__name__}.")
]

COMMANDS = dict(sorted(DECLARED_COMMANDS.items()))
EVENTS = dict(sorted(DECLARED_EVENTS.items()))
RULES = dict(DECLARED_RULES)
