"""For each type of action, a game in which its form is on the screen, and how it is filled in."""

from dataclasses import dataclass, field

BROWNS = [{"square": 1, "owner": "Ann"}, {"square": 3, "owner": "Ann"}]
BLUES = [{"square": square, "owner": "Bob"} for square in (37, 39)]
GIFT = {"type": "transfer", "from": "Bob", "to": "Cat", "amount": 5}
CHALLENGE = {"type": "challenge", "player": "Bob", "action": 3, "note": "No"}
OFFER = {"type": "offer_trade", "player": "Ann", "to": "Bob", "give": {"cash": 5}}
REFUND = {
    "type": "correct",
    "reason": "So",
    "payments": [{"payer": "bank", "payee": "Ann", "amount": 5}],
}


@dataclass(frozen=True)
class ActionForm:
    """`among` narrows the buttons of that type down, by a piece of their JSON."""

    tail: str = ""
    creation: dict = field(default_factory=dict)
    before: tuple = ()
    fields: dict = field(default_factory=dict)
    among: str = ""
    asks_first: bool = False
    seats: tuple = ()
    started: bool = True


def throw(*dice):
    return {"type": "roll", "player": "Ann", "dice": list(dice)}


def position(deeds=(), mode="full", rules="official", options=None, **ann):
    setup = {"deeds": list(deeds), "players": [{"name": "Ann", **ann}]}
    return {"mode": mode, "rules": rules, "options": options or {}, "setup": setup}


def built(deeds, buildings):
    return [deed | {"buildings": buildings} for deed in deeds]


def owing(amount):
    return ({"type": "transfer", "from": "Ann", "to": "Bob", "amount": amount},)


BANK = position(BLUES, "bank")
AUCTION = (throw(1, 2), {"type": "decline", "player": "Ann"})
PRISONER = position(mode="bank", in_jail=True, release_cards=2)
WATCHED = position(options={"second_approval": True})
# Twenty-nine of the thirty-two houses stand, and two players have room for more.
SHORTAGE = [
    *built(BROWNS, 0),
    *built(BLUES, 0),
    *({"square": s, "owner": "Cat", "buildings": 4} for s in (6, 8, 9, 11, 13, 14)),
    *({"square": s, "owner": "Cat", "buildings": n} for s, n in ((16, 2), (18, 2), (19, 1))),
]
PAY_OR_DRAW = {"kind": "pay_or_draw", "amount": 10}
DEALING = position(options={"side_deals": True})
LOAN = {"kind": "loan", "lender": "Ann", "borrower": "Bob", "amount": 100, "repay": 110}
LENDING = {"type": "trade", "player": "Ann", "to": "Bob", "terms": [LOAN]}
CASH = {"give.cash:number": "10"}

ACTION_FORMS = {
    "add_player": ActionForm(fields={"name:text": "Dan"}, started=False),
    "remove_player": ActionForm(
        creation=position(BROWNS), among='"Ann"', started=False, asks_first=True
    ),
    "reorder_seats": ActionForm(started=False),
    "start": ActionForm(started=False),
    "set_mode": ActionForm("/more"),
    "roll": ActionForm(among="[4,6]"),
    "buy": ActionForm(before=(throw(1, 2),)),
    "decline": ActionForm(before=(throw(1, 2),)),
    "bid": ActionForm(before=AUCTION, fields={"amount:number": "7"}, seats=("Bob",)),
    "close_auction": ActionForm(
        creation=position(BLUES), before=({"type": "resign", "player": "Bob"},)
    ),
    "card": ActionForm("/card?player=Ann&deck=chance", BANK, among='"speeding"'),
    "pay_fine": ActionForm(creation=PRISONER),
    "use_release_card": ActionForm(creation=PRISONER),
    "build": ActionForm("/deeds", position(BROWNS)),
    "sell_buildings": ActionForm("/groups/1", position(built(BROWNS, 3))),
    "mortgage": ActionForm("/groups/1", position(BROWNS), among=":1}"),
    "unmortgage": ActionForm("/groups/1", position([BROWNS[0] | {"mortgaged": True}])),
    "raise_cash": ActionForm(creation=position(BROWNS), before=owing(1510)),
    "offer_trade": ActionForm("/trade", fields=CASH),
    "trade": ActionForm("/trade", fields=CASH),
    "accept_trade": ActionForm(before=(OFFER,)),
    "reject_trade": ActionForm(before=(OFFER,)),
    "pay_with_deed": ActionForm(creation=position(BROWNS, rules="superpoly"), before=owing(1600)),
    "bankrupt": ActionForm(before=owing(1600), asks_first=True),
    "resign": ActionForm("/more", among='"Ann"', asks_first=True),
    "transfer": ActionForm("/pay", fields={"to:text": "Bob", "amount:number": "50"}),
    "end": ActionForm("/more", asks_first=True),
    "undo": ActionForm(before=(GIFT, GIFT)),
    "salary": ActionForm(creation=BANK),
    "rent": ActionForm(creation=BANK),
    "tax": ActionForm(creation=BANK),
    "free_parking": ActionForm(
        creation=position(mode="bank", options={"free_parking_pot": True, "free_parking_seed": 9})
    ),
    "go_to_jail": ActionForm(creation=BANK),
    "leave_jail": ActionForm(creation=PRISONER),
    "challenge": ActionForm(
        "/actions/3", before=(GIFT,), fields={"player:text": "Bob", "note:text": "No"}
    ),
    "dismiss": ActionForm(before=(GIFT, CHALLENGE)),
    "rewind": ActionForm(before=(GIFT, CHALLENGE), asks_first=True),
    "correct": ActionForm(
        "/correct",
        fields={
            "reason:text": "Miscounted",
            "payments[0].payer:text": "bank",
            "payments[0].payee:text": "Ann",
            "payments[0].amount:number": "70",
        },
        asks_first=True,
    ),
    "approve_ruling": ActionForm(creation=WATCHED, before=(REFUND,), seats=("Bob", "Cat")),
    "veto_ruling": ActionForm(creation=WATCHED, before=(REFUND,), seats=("Bob", "Cat")),
    "move": ActionForm(
        creation=position(options={"speed_die": True}, passed_go=True),
        before=(throw(4, 6) | {"speed": "bus"},),
    ),
    "claim_rent": ActionForm(
        creation=position(BLUES, options={"rent_must_be_claimed": True}, position=35),
        before=(throw(1, 3),),
    ),
    "pay_instead": ActionForm(
        before=(throw(3, 4), {"type": "card", "player": "Ann", "effect": PAY_OR_DRAW})
    ),
    "auction_building": ActionForm("/deeds", position(SHORTAGE), fields={"amount:number": "90"}),
    "amend_deed": ActionForm("/deeds/1", fields={"price:number": "70"}),
    "add_time": ActionForm("/more", creation={"options": {"time_limit_minutes": 60}}),
    "call_time": ActionForm("/more"),
    "catch_up": ActionForm("/ahead?stops=0-4&opened=2"),
    "name_game": ActionForm("/more", fields={"name:text": "Sunday"}),
    "pause": ActionForm("/paper"),
    "resume": ActionForm(before=({"type": "pause"},)),
    "change_rules": ActionForm("/rules?change=yes", among='"side_deals"'),
    "set_handicap": ActionForm(
        "/rules", fields={"salary:number": "300"}, among='"Ann"', started=False
    ),
    "repay": ActionForm(creation=DEALING, before=(LENDING, LENDING)),
    "release_deal": ActionForm(creation=DEALING, before=(LENDING,), asks_first=True),
    "set_clock": ActionForm("/more", fields={"minutes:number": "30"}),
}
