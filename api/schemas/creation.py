"""Creating a game."""

from typing import get_args

from marshmallow import fields

from api.schemas import fields as f
from api.schemas.editions import EditionSchema
from domain.editions.builtin import BUILT_IN
from domain.editions.edition import HOTEL
from domain.editions.switches import (
    JAIL_THROWS,
    RULE_SETS,
    DiceSource,
    FinalScore,
    FirstPlayer,
    Mode,
)
from domain.limits import MAX_MINUTES, MAX_PLAYERS, MAX_SQUARES
from domain.lobby.creation import DeedSetup, PlayerSetup, Setup
from domain.lobby.seating import COLOURS

Options = f.schema(
    "Options",
    starting_cash=f.amount(),
    salary=f.cash(),
    jail_fine=f.cash(),
    first_player=f.one_of(get_args(FirstPlayer)),
    jail_pay_early=f.Flag(),
    jail_free_throws=f.whole(0, JAIL_THROWS),
    jailed_can_deal=f.Flag(),
    jailed_collects_rent=f.Flag(),
    build_on_own_turn=f.Flag(),
    trade_mortgaged=f.Flag(),
    pay_with_deeds=f.Flag(),
    closing_auction=f.whole(0, MAX_SQUARES),
    final_score=f.one_of(get_args(FinalScore)),
    free_parking_pot=f.Flag(),
    free_parking_seed=f.cash(),
    double_salary_on_go=f.Flag(),
    no_auctions=f.Flag(),
    second_approval=f.Flag(),
    show_risk=f.Flag(),
    no_buying_first_lap=f.Flag(),
    double_one_bonus=f.cash(),
    uneven_building=f.Flag(),
    unlimited_buildings=f.Flag(),
    income_tax_choice=f.Flag(),
    rent_must_be_claimed=f.Flag(),
    short_game=f.Flag(),
    time_limit_minutes=f.whole(0, MAX_MINUTES),
    speed_die=f.Flag(),
)
PlayerSetupSchema = f.schema(
    "PlayerSetup",
    PlayerSetup,
    name=f.name(required=True),
    cash=f.cash(),
    position=f.square(),
    in_jail=f.Flag(),
    jail_throws=f.whole(0, JAIL_THROWS - 1),
    release_cards=f.whole(0, 1000),
    passed_go=f.Flag(),
)
DeedSetupSchema = f.schema(
    "DeedSetup",
    DeedSetup,
    square=f.square(required=True),
    owner=f.name(allow_none=True),
    buildings=f.whole(0, HOTEL),
    mortgaged=f.Flag(),
)
SetupSchema = f.schema(
    "Setup",
    Setup,
    players=f.Items(fields.Nested(PlayerSetupSchema), 0, MAX_PLAYERS),
    deeds=f.Items(fields.Nested(DeedSetupSchema), 0, MAX_SQUARES),
    pot=f.cash(),
    closing_auction_held=f.Flag(),
)
Creation = f.schema(
    "Creation",
    edition=f.NameOrObject(
        EditionSchema,
        load_default="classic-us",
        metadata={"description": f"One of {', '.join(BUILT_IN)}, a saved id, or a whole edition."},
    ),
    rules=f.one_of(RULE_SETS),
    mode=f.one_of(get_args(Mode), load_default="full"),
    dice=f.one_of(get_args(DiceSource), load_default="table"),
    players=f.Items(f.name(), 0, MAX_PLAYERS),
    colours=fields.Dict(f.name(), f.one_of(COLOURS)),
    options=fields.Nested(Options),
    setup=fields.Nested(SetupSchema),
    group=f.secret(metadata={"description": "The link token of a group for the game."}),
)
