"""Creating a game."""

from typing import get_args

from marshmallow import fields

from api.schemas import fields as f
from api.schemas.derived import field_for, schema_of
from api.schemas.editions import EditionSchema
from domain.editions.builtin import BUILT_IN
from domain.editions.switches import RULE_SETS, DiceSource, Mode, Rules
from domain.limits import MAX_PLAYERS
from domain.lobby.creation import Setup
from domain.lobby.handicaps import Handicap
from domain.lobby.seating import COLOURS
from domain.shapes import fields_of

Options = f.schema("Options", **{each.name: field_for(each.shape) for each in fields_of(Rules)})
# A tournament's games are described by these too.
GAME_FIELDS = {
    "edition": f.NameOrObject(
        EditionSchema,
        load_default="classic-us",
        metadata={"description": f"One of {', '.join(BUILT_IN)}, a saved id, or a whole edition."},
    ),
    "rules": f.one_of(RULE_SETS),
    "mode": f.one_of(get_args(Mode), load_default="full"),
    "dice": f.one_of(get_args(DiceSource), load_default="table"),
    "options": fields.Nested(Options),
}
Creation = f.schema(
    "Creation",
    **GAME_FIELDS,
    players=f.Items(f.name(), 0, MAX_PLAYERS),
    colours=fields.Dict(f.name(), f.one_of(COLOURS)),
    name=f.name(),
    handicaps=f.Items(fields.Nested(schema_of(Handicap)), 0, MAX_PLAYERS),
    setup=fields.Nested(schema_of(Setup)),
    group=f.secret(metadata={"description": "The link token of a group for the game."}),
)
