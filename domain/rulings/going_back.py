"""Undo and rewind. They take the whole timeline, so it is `Timeline` that carries them out."""

from dataclasses import dataclass

from domain.commands import BankerCommand, Command, Flaw, declare_command
from domain.events import Event, declare_event
from domain.fields import ActionNumber
from domain.state.game import Game


@declare_command("undo")
class Undo(Command):
    action: ActionNumber | None = None
    to: ActionNumber | None = None

    def flaw(self) -> Flaw | None:
        if self.action is not None and self.to is not None:
            return Flaw("Give either action or to, not both.")
        return None


@declare_command("rewind")
class Rewind(BankerCommand):
    dispute: ActionNumber


@dataclass(frozen=True, slots=True)
class GoingBack(Event):
    """`back_to` is the newest action that still stands."""

    actions: tuple[ActionNumber, ...]
    back_to: ActionNumber

    def apply(self, game: Game) -> None:
        raise ValueError("going back changes no state: the timeline rebuilds an earlier one")


@declare_event("actions_undone")
class ActionsUndone(GoingBack):
    pass


@declare_event("rewound", found_as="dispute")
class Rewound(GoingBack):
    dispute: ActionNumber
