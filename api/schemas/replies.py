"""The replies, for the OpenAPI document. A test holds real replies against them."""

from typing import Any

from marshmallow import Schema, fields

from api.schemas import fields as f
from api.schemas.creation import Options


def text(**options: Any) -> fields.String:
    return fields.String(required=True, **options)


def number(**options: Any) -> fields.Integer:
    return fields.Integer(required=True, **options)


def flag(**options: Any) -> fields.Boolean:
    return fields.Boolean(required=True, **options)


def one(kind: type[Schema], **options: Any) -> fields.Nested:
    return fields.Nested(kind, required=True, **options)


def many(item: Any) -> fields.List[Any]:
    return fields.List(fields.Nested(item) if isinstance(item, type) else item, required=True)


def anything(description: str, **options: Any) -> fields.Dict:
    return fields.Dict(required=True, metadata={"description": description}, **options)


def events() -> fields.List[Any]:
    return many(anything("A stored event, with game, position, action, type, v and hash."))


FieldError = f.schema("FieldError", field=text(), message=text())
Problem = f.schema(
    "Problem",
    type=text(),
    title=text(),
    status=number(),
    code=text(),
    detail=text(),
    errors=fields.List(fields.Nested(FieldError)),
)
Opened = f.schema("Opened", id=text(), banker_token=text(), join_code=text())
Joined = f.schema("Joined", id=text(), token=text())
Move = f.schema(
    "Move",
    action=anything("An action to post as it is, once the fields in `needs` are added."),
    cost=number(),
    proceeds=number(),
    needs=many(text()),
)
Awaiting = f.schema(
    "Awaiting",
    what=f.one_of(
        ["roll", "buy", "auction", "card", "rent_roll", "debt", "move", "tax"], required=True
    ),
    player=fields.String(),
    square=fields.Integer(),
    deck=fields.String(),
    or_pay=fields.Integer(),
)
Player = f.schema(
    "Player",
    name=text(),
    colour=text(),
    cash=number(),
    position=number(),
    in_jail=flag(),
    jail_throws=number(),
    release_cards=number(),
    passed_go=flag(),
    bankrupt=flag(),
    net_worth=number(),
    actions=many(Move),
)
Deed = f.schema(
    "Deed", square=number(), owner=text(allow_none=True), buildings=number(), mortgaged=flag()
)
State = f.schema(
    "State",
    id=text(),
    version=number(),
    status=f.one_of(["lobby", "playing", "ended"], required=True),
    mode=text(),
    dice=text(),
    edition=text(),
    rules=text(),
    options=one(Options),
    first=text(allow_none=True),
    turn=text(allow_none=True),
    awaiting=one(Awaiting, allow_none=True),
    players=many(Player),
    deeds=many(Deed),
    bank=one(f.schema("Bank", houses=number(), hotels=number(), pot=number())),
    debts=many(f.schema("Debt", debtor=text(), creditor=text(), amount=number())),
    auctions=many(f.schema("Auction", square=number(), bidder=text(allow_none=True), bid=number())),
    offers=many(anything("An open offer: offer, player, to, give and take.")),
    claims=many(anything("Rent that its owner may claim: player, square, owner and amount.")),
    ends_at=text(allow_none=True),
    time_up=flag(),
    risk=anything("Of the awaited throw, if `show_risk` is on.", allow_none=True),
    disputes=many(anything("An open challenge: dispute, player, challenged and note.")),
    proposed_ruling=anything("A ruling that waits, and its approvers.", allow_none=True),
    banker_actions=many(Move),
    winners=many(text()),
)
Outcome = f.schema("Outcome", version=number(), events=events(), state=one(State))
Events = f.schema("Events", events=events(), next=number(allow_none=True))
Actor = f.schema("Actor", role=text(), player=fields.String())
ENTRY = {
    "action": number(),
    "type": text(),
    "at": text(),
    "by": one(Actor),
    "sentences": many(text()),
    "undone_by": number(allow_none=True),
}
HistoryEntry = f.schema("HistoryEntry", **ENTRY)
Explained = f.schema(
    "Explained",
    text=text(),
    amount=number(allow_none=True),
    working=many(f.schema("WorkingLine", text=text(), amount=number())),
    rule=text(allow_none=True),
)
Explanation = f.schema(
    "Explanation",
    **ENTRY,
    command=anything("The action as it was entered."),
    events=events(),
    explanation=many(Explained),
    sequels=many(number()),
)
StatementLine = f.schema(
    "StatementLine", action=number(), text=text(), change=number(), balance=number()
)
Statement = f.schema("Statement", lines=many(StatementLine))
Title = f.schema(
    "Title", lines=many(f.schema("TitleLine", action=number(), text=text(), is_rent=flag()))
)
WhatIf = f.schema(
    "WhatIf",
    cash_difference=anything("For each player, what would have been less what was."),
    deeds=many(anything("A deed that differs: square, was and would_be.")),
    stopped_at=number(allow_none=True),
    stopped_because=text(allow_none=True),
    corrected_by=many(number()),
    shortfall=text(allow_none=True),
    correction=anything("A `correct` action that makes up the difference, once given a reason."),
)
History = f.schema("History", actions=many(HistoryEntry), next=number(allow_none=True))
Verdicts = f.schema(
    "Verdicts", chain=flag(), books=flag(allow_none=True), rules=flag(allow_none=True)
)
Finding = f.schema(
    "Finding",
    verdict=text(),
    severity=text(),
    code=text(),
    detail=text(),
    action=number(allow_none=True),
    position=number(allow_none=True),
)
Notable = f.schema(
    "Notable",
    kind=text(),
    action=number(),
    by=one(Actor),
    sentences=many(text()),
    first_entered=number(allow_none=True),
    first_sentences=many(text()),
    gains=anything("Who has more cash for the changed throw or card, and how much."),
)
Audit = f.schema(
    "Audit",
    ok=flag(),
    head=text(),
    receipt=text(),
    verdicts=one(Verdicts),
    findings=many(Finding),
    notable=many(Notable),
)
Edition = f.schema(
    "Edition", edition=anything("The squares, cards and sums that the game is played with.")
)
Editions = f.schema("Editions", editions=many(f.schema("EditionName", id=text(), name=text())))
Saved = f.schema(
    "SavedEdition",
    id=text(),
    token=text(),
    edition=anything("What was understood."),
    warnings=many(FieldError),
)
Deleted = f.schema("Deleted", deleted=text())
PackUp = f.schema(
    "PackUp",
    bundles=many(anything("A player's or the pot's cash: account, cash, notes, short and odd.")),
    opening_deal=many(anything("value and count.")),
    box_is_known=flag(),
)
Seat = f.schema("Seat", player=text(), taken=flag(), banker=flag())
Seats = f.schema("Seats", join_code=text(), locked=flag(), seats=many(Seat))
Summary = f.schema(
    "Summary",
    id=text(),
    status=text(),
    edition=text(allow_none=True),
    version=number(),
    players=many(text()),
    winners=many(text()),
    created_at=text(allow_none=True),
    last_action_at=text(allow_none=True),
    result=anything(
        "Of a finished game: places, scores, net worths, the largest rent.", allow_none=True
    ),
)
Games = f.schema("Games", games=many(Summary), next=text(allow_none=True))
PlayerStats = f.schema(
    "PlayerStats",
    name=text(),
    place=number(),
    bankrupt=flag(),
    score=number(),
    net_worth=number(),
    cash=number(),
    rent_paid=number(),
    rent_received=number(),
    income=anything("By kind. Income less spending is the cash."),
    spending=anything("By kind."),
    times_jailed=number(),
    dice=anything("throws, faces, doubles, p_value, verdict and times.", allow_none=True),
    luck=anything("total, spread, rent_paid, rent_received and other.", allow_none=True),
)
SquareStats = f.schema(
    "SquareStats",
    square=number(),
    name=text(),
    landings=number(allow_none=True),
    expected_share=fields.Float(required=True, allow_none=True),
)
INVESTMENT = "squares, invested, earned, returned and paid_off_at."
Stats = f.schema(
    "Stats",
    version=number(),
    status=text(),
    winners=many(text()),
    story=many(text()),
    minutes=number(),
    throws=number(allow_none=True),
    leader=text(allow_none=True),
    led_since=number(allow_none=True),
    players=many(PlayerStats),
    squares=many(SquareStats),
    over_time=many(anything("An action, with each player's net_worth and cash.")),
    turning_points=many(anything("A bankruptcy, a completed group or a large swing.")),
    flows=many(anything("payer, payee and amount.")),
    deeds=many(anything(INVESTMENT)),
    groups=many(anything(INVESTMENT)),
    deals=many(anything("A trade or an auction, with each side's share.")),
    luck_over_time=fields.List(fields.Dict(), required=True, allow_none=True),
    does_not_hold=many(text()),
    awards=many(anything("kind, player, amount, action, square and in_kind.")),
)
GroupName = f.schema("GroupName", id=text(), name=text())
NewGroup = f.schema("NewGroup", id=text(), link_token=text(), organiser_token=text())
Standings = f.schema(
    "Standings",
    id=text(),
    name=text(),
    games=number(),
    players=many(anything("name, games, wins, average_place, rating, ratings and ahead_of.")),
    records=many(anything("kind, player, value, currency and at.")),
)
