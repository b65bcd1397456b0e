"""From a request's body to a command. The schemas both read requests and document them."""

from marshmallow import Schema, ValidationError

from api.schemas import fields as f
from api.schemas.derived import field_for, members_of
from domain.bank.payments import Transfer
from domain.commands import Actor, Command, PlayerCommand
from domain.fields import ActionNumber
from domain.lobby.creation import Create
from domain.plain import Json
from domain.refusals import NotYours
from domain.shapes import shape_of
from domain.text import name_key
from domain.topics import COMMANDS


def _schema(command: type[Command]) -> type[Schema]:
    """Any action may say who enters it, but for a transfer, which has its two sides instead."""
    name, members = command.type_name, members_of(command)
    members.pop("player", None)
    if command is Transfer:
        members["payer"].required = False
    else:
        members = {"player": f.name(), **members}
    tag = f.one_of([name], required=True)
    return f.schema(f"{f.title_case(name)}Action", type=tag, **members)


ACTIONS = {name: _schema(command) for name, command in COMMANDS.items() if command is not Create}
ACTION = f.Tagged("type", ACTIONS)
WhatIfQuestion = f.schema(
    "WhatIfQuestion",
    action=field_for(shape_of(ActionNumber), required=True),
    instead=f.Tagged("type", ACTIONS, load_default=None),
)
ChancesQuestion = f.schema("ChancesQuestion", action=f.Tagged("type", ACTIONS, required=True))


def load_command(body: Json, actor: Actor) -> Command:
    return command_from(ACTION.deserialize(body), actor)


def command_from(loaded: Json, actor: Actor) -> Command:
    """A seat need not name its own player."""
    data = dict(loaded)
    kind, named = COMMANDS[data.pop("type")], data.pop("player", None)
    is_a_players = issubclass(kind, PlayerCommand)
    if is_a_players:
        data["player"] = actor.player if named is None else named
    elif kind is Transfer and data.setdefault("payer", actor.player) is None:
        raise ValidationError({"from": [f.MISSING]})
    command = kind(**data)
    if flaw := command.flaw():
        raise ValidationError({flaw.field: [flaw.message]} if flaw.field else flaw.message)
    if is_a_players:
        if data["player"] is None:
            raise ValidationError({"player": ["Say which player does this."]})
    elif named and actor.role == "seat" and name_key(named) != name_key(actor.player or ""):
        raise NotYours.NOT_YOUR_SEAT(player=actor.player)
    return command
