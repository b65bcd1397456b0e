"""Every action's fields, in one table that both reads requests and documents them."""

from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields

from api.schemas import fields as f
from api.schemas.effects import effect
from domain import commands as c
from domain.editions.edition import DECKS, HOTEL
from domain.editions.switches import JAIL_THROWS, Mode
from domain.limits import MAX_MINUTES, MAX_PLAYERS, MAX_SQUARES
from domain.lobby.seating import COLOURS
from domain.money import ReasonKind
from domain.plain import Json
from domain.referee.throws import DOUBLES_ALLOWED
from domain.refusals import NotYours
from domain.rulings.corrections import MAX_PAYMENTS
from domain.text import name_key

Side = f.schema(
    "TradeSide", c.Side, cash=f.cash(), deeds=f.squares(0), release_cards=f.whole(0, 1000)
)
TRADE = {"to": f.name(required=True), "give": fields.Nested(Side), "take": fields.Nested(Side)}
ONE_SQUARE = {"square": f.square(required=True)}
MANY_SQUARES = {"squares": f.squares(1, required=True)}
OFFER = {"offer": f.action_number(required=True)}
SIDES = {"payer": f.name(required=True), "payee": f.name(required=True)}
# A rent or a repair bill is a multiple of a sum, so a debt can pass the limit on those.
LARGEST_DEBT = 10**18
Debt = f.schema("ForgivenDebt", c.Payment, **SIDES, amount=f.whole(1, LARGEST_DEBT, required=True))
Payment = f.schema(
    "Payment",
    c.Payment,
    **SIDES,
    amount=f.amount(required=True),
    kind=f.one_of(get_args(ReasonKind)),
    square=f.square(),
    action=f.action_number(),
    back=f.Flag(),
    in_kind=f.Flag(),
)
DeedFix = f.schema(
    "DeedFix",
    c.DeedFix,
    square=f.square(required=True),
    owner=f.name(),
    buildings=f.whole(0, HOTEL),
    mortgaged=f.Flag(),
)
PlayerFix = f.schema(
    "PlayerFix",
    c.PlayerFix,
    name=f.name(required=True),
    position=f.square(),
    in_jail=f.Flag(),
    jail_throws=f.whole(0, JAIL_THROWS - 1),
    release_cards=f.whole(0, 1000),
    passed_go=f.Flag(),
)
ClaimFix = f.schema(
    "ClaimFix",
    c.ClaimFix,
    player=f.name(required=True),
    owner=f.name(required=True),
    square=f.square(required=True),
    amount=f.whole(0, LARGEST_DEBT, required=True),
)
LARGEST_THROW = 6 + 6 + 3
MidTurn = f.schema(
    "MidTurn",
    c.MidTurn,
    player=f.name(required=True),
    throw_due=f.Flag(),
    doubles=f.whole(0, DOUBLES_ALLOWED),
    total=f.whole(0, LARGEST_THROW),
    tycoon=f.Flag(),
    awaiting=f.one_of(get_args(c.StepKind)),
    deck=f.one_of(DECKS),
    amount=f.whole(0, LARGEST_DEBT),
    choices=f.Items(f.whole(1, MAX_SQUARES), 0, MAX_SQUARES),
    auctions=f.squares(0),
)

FIELDS: dict[str, dict[str, Any]] = {
    "add_player": {"name": f.name(required=True), "colour": f.one_of(COLOURS)},
    "remove_player": {"name": f.name(required=True)},
    "reorder_seats": {"order": f.Items(f.name(), 1, MAX_PLAYERS, required=True)},
    "start": {"first": f.name()},
    "set_mode": {
        "mode": f.one_of(get_args(Mode), required=True),
        "positions": fields.Dict(f.name(), f.square()),
        "next": f.name(),
    },
    "roll": {"dice": f.dice(), "speed": f.SpeedDie()},
    "buy": {"square": f.square(), "amount": f.amount()},
    "decline": {},
    "bid": {"amount": f.amount(required=True)},
    "close_auction": {"winner": f.name(), "amount": f.amount()},
    "card": {"deck": f.one_of(DECKS), "card": f.name(), "effect": effect()},
    "pay_fine": {},
    "use_release_card": {},
    "build": MANY_SQUARES,
    "sell_buildings": MANY_SQUARES,
    "mortgage": ONE_SQUARE,
    "unmortgage": ONE_SQUARE,
    "raise_cash": {"sell": f.squares(0), "mortgage": f.squares(0)},
    "offer_trade": TRADE,
    "trade": TRADE,
    "accept_trade": OFFER,
    "reject_trade": OFFER,
    "pay_with_deed": ONE_SQUARE,
    "bankrupt": {},
    "resign": {},
    "transfer": {
        "payer": f.name(required=True, data_key="from"),
        "payee": f.name(required=True, data_key="to"),
        "amount": f.amount(required=True),
        "note": f.note(allow_none=True),
    },
    "end": {},
    "undo": {"action": f.action_number(), "to": f.action_number()},
    "salary": {"on_go": f.Flag()},
    "rent": {**ONE_SQUARE, "dice": f.dice(), "speed": f.SpeedDie(), "card": f.name()},
    "tax": {**ONE_SQUARE, "choice": f.one_of(get_args(c.TaxChoice))},
    "free_parking": {},
    "go_to_jail": {},
    "leave_jail": {},
    "challenge": {"action": f.action_number(required=True), "note": f.note(required=True)},
    "dismiss": {"dispute": f.action_number(required=True), "note": f.note()},
    "rewind": {"dispute": f.action_number(required=True)},
    "correct": {
        "reason": f.note(required=True),
        "action": f.action_number(),
        "payments": f.Items(fields.Nested(Payment), 0, MAX_PAYMENTS),
        "forgive": f.Items(fields.Nested(Debt), 0, MAX_PAYMENTS),
        "deeds": f.Items(fields.Nested(DeedFix), 0, MAX_SQUARES),
        "players": f.Items(fields.Nested(PlayerFix), 0, MAX_PLAYERS),
        "turn": f.name(),
        "mid_turn": fields.Nested(MidTurn),
        "claims": f.Items(fields.Nested(ClaimFix), 0, MAX_SQUARES),
    },
    "approve_ruling": {},
    "veto_ruling": {},
    "move": ONE_SQUARE,
    "claim_rent": {"square": f.square()},
    "pay_instead": {},
    "auction_building": {
        **ONE_SQUARE,
        "winner": f.name(required=True),
        "amount": f.amount(required=True),
    },
    "amend_deed": {
        **ONE_SQUARE,
        "price": f.amount(),
        "mortgage": f.cash(),
        "house_cost": f.amount(),
        "rents": f.Items(f.cash(), 1, HOTEL + 1),
    },
    "call_time": {},
    "set_clock": {"minutes": f.whole(0, MAX_MINUTES, required=True)},
}
EITHER_OR = {"card": ("card", "effect"), "undo": ("action", "to")}
BOTH_OR_NEITHER = {"close_auction": ("winner", "amount")}


def _schema(kind: str) -> type[Schema]:
    player = {} if kind == "transfer" else {"player": f.name()}
    tag = f.one_of([kind], required=True)
    return f.schema(f"{f.title_case(kind)}Action", type=tag, **player, **FIELDS[kind])


ACTIONS = {kind: _schema(kind) for kind in FIELDS}
ACTION = f.Tagged("type", ACTIONS)
WhatIf = f.schema(
    "WhatIfQuestion",
    action=f.action_number(required=True),
    instead=f.Tagged("type", ACTIONS, load_default=None),
)


def load_command(body: Json, actor: c.Actor) -> c.Command:
    return command_from(ACTION.deserialize(body), actor)


def command_from(loaded: Json, actor: c.Actor) -> c.Command:
    """A seat need not name its own player."""
    data = dict(loaded)
    kind, player = data.pop("type"), data.pop("player", None)
    _need_fitting_fields(kind, data)
    command: Any = c.COMMANDS[kind]
    if issubclass(command, c.PlayerCommand):
        data["player"] = actor.player if player is None else player
        if data["player"] is None:
            raise ValidationError({"player": ["Say which player does this."]})
    elif player and actor.role == "seat" and name_key(player) != name_key(actor.player or ""):
        raise NotYours.NOT_YOUR_SEAT(player=actor.player)
    made: c.Command = command(**data)
    return made


def _need_fitting_fields(kind: str, data: Json) -> None:
    if kind in EITHER_OR and all(name in data for name in EITHER_OR[kind]):
        raise ValidationError("Give either {} or {}, not both.".format(*EITHER_OR[kind]))
    for payment in data.get("payments", ()):
        if not payment.kind and payment != c.Payment(payment.payer, payment.payee, payment.amount):
            raise ValidationError(
                {"payments": ["Give a kind with square, action, back or in_kind."]}
            )
    if sum(name in data for name in BOTH_OR_NEITHER.get(kind, ())) == 1:
        raise ValidationError("Give both {} and {}, or neither.".format(*BOTH_OR_NEITHER[kind]))
