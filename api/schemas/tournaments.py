"""Tournaments and seasons."""

from marshmallow import ValidationError, fields

from api.schemas import fields as f
from api.schemas.creation import GAME_FIELDS
from api.schemas.derived import field_for, members_of
from domain.limits import MAX_ENTRANTS, MAX_PLAYERS, MAX_POINTS, MAX_SCORING_RANKS, MAX_SEED
from domain.plain import Json
from domain.shapes import fields_of
from domain.tournaments.actions import ACTIONS, TournamentAction
from domain.tournaments.plan import Plan

NewTournament = f.schema(
    "NewTournament",
    name=f.name(load_default="Tournament"),
    players=fields.List(
        fields.String(),
        required=True,
        metadata={"description": f"From 2 to {MAX_ENTRANTS} names. A fault is named by its line."},
    ),
    **{each.name: field_for(each.shape) for each in fields_of(Plan)},
    seed=f.whole(0, MAX_SEED, metadata={"description": "The same seed gives the same draw."}),
    preset=f.Flag(
        load_default=True,
        metadata={"description": "The tournament's switches, under any `options` that are given."},
    ),
    **GAME_FIELDS,
)
TOURNAMENT_ACTION = f.Tagged(
    "type",
    {
        name: f.schema(
            f"{f.title_case(name)}InTournament",
            type=f.one_of([name], required=True),
            **members_of(kind),
        )
        for name, kind in ACTIONS.items()
    },
)
Named = f.schema("Named", name=f.name(required=True))
SeasonChoice = f.schema(
    "SeasonChoice",
    group=f.secret(required=True),
    season=f.secret(required=True),
    organiser_token=f.secret(required=True, metadata={"description": "That of the group."}),
)


def _need_known_zone(name: str) -> None:
    if name not in f.known_zones():
        raise ValidationError("Name a time zone such as Europe/Madrid.")


SeasonFields = f.schema(
    "SeasonFields",
    name=f.name(required=True),
    starts=fields.Date(required=True),
    ends=fields.Date(required=True),
    time_zone=fields.String(validate=_need_known_zone),
    points=f.Items(f.whole(0, MAX_POINTS), 0, MAX_PLAYERS),
    tournament_points=f.Items(f.whole(0, MAX_POINTS), 0, MAX_SCORING_RANKS),
)


def load_tournament_action(body: Json) -> TournamentAction:
    loaded = TOURNAMENT_ACTION.deserialize(body)
    return ACTIONS[loaded.pop("type")](**loaded)
