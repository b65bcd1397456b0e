"""The refusals that are plainly about one field of a form.

One that is raised with a `field` names it itself. The rules know no forms, so theirs are here.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from flask import request

from api.refusals import Unknown
from api.web.bodies import IMPORT_PATHS
from domain.refusals import Forbidden, Invalid, NotYours, Refusal, RefusalKind
from domain.text import name_key
from ledger.errors import Missing, Taken
from ledger.transfer.gamefile import BadFile


class About(NamedTuple):
    """The one field that was sent under a name like `pattern`.

    With a `detail`, the one that holds that detail of the refusal, or whose row does in its `cell`.
    """

    pattern: str
    detail: str = ""
    cell: str = ""


NAME = About("name")
SUM_NOT_AFFORDED = About(r"(.+\.)?(amount|cash)", "amount")
STATE_OF_A_DEED = About(r".+\.(condition|buildings)", "square", "square")
CHANGED_RULE = About(r"options\.\w+")

FIELDS: dict[RefusalKind, About] = {
    Invalid.BLANK_NAME: NAME,
    Invalid.NAME_TOO_LONG: NAME,
    Invalid.UNPRINTABLE_NAME: NAME,
    Invalid.RESERVED_NAME: NAME,
    Forbidden.NAME_TAKEN: NAME,
    Forbidden.SAME_NAME: NAME,
    Taken.TOO_LATE_TO_JOIN: NAME,
    Taken.SEAT_TAKEN: NAME,
    Forbidden.COLOUR_TAKEN: About("colour"),
    Forbidden.BID_TOO_LOW: About("amount"),
    Forbidden.POT_TOO_SMALL: About("amount"),
    Forbidden.NOT_ENOUGH_CASH: SUM_NOT_AFFORDED,
    Forbidden.SHORT_OF_CASH: SUM_NOT_AFFORDED,
    Forbidden.ALREADY_OWNED: About("square"),
    NotYours.EFFECT_TOO_LARGE: About(r"effect\.\w+"),
    Invalid.PAYING_ONESELF: About(r"to|.+\.payee"),
    Invalid.REASON_NEEDED: About("reason|note"),
    Forbidden.SAME_RULES: CHANGED_RULE,
    Forbidden.BUILDINGS_BREAK_THE_RULE: CHANGED_RULE,
    Invalid.SEED_WITHOUT_POT: About(r"options\.free_parking_seed"),
    Invalid.TOO_MANY_RELEASE_CARDS: About(r".+\.release_cards"),
    Invalid.NOBODY_RESTS_THERE: About(r".+\.position", "square"),
    Invalid.PRISONER_ELSEWHERE: About(r".+\.position", "player", "name"),
    Invalid.THROWS_OUT_OF_JAIL: About(r".+\.jail_throws", "player", "name"),
    Invalid.SHORT_STAY_IN_JAIL: About(r".+\.jail_throws", "player", "name"),
    Invalid.UNOWNED_BUT_USED: About(r".+\.owner", "square", "square"),
    Invalid.BUILT_WITHOUT_GROUP: STATE_OF_A_DEED,
    Invalid.BUILT_BESIDE_MORTGAGE: STATE_OF_A_DEED,
    Invalid.BUILT_UNEVENLY: STATE_OF_A_DEED,
    Invalid.NO_FOURTH_HOUSE: STATE_OF_A_DEED,
    Invalid.NOT_A_STREET: STATE_OF_A_DEED,
    Invalid.SAME_PLAYER: About("into"),
    Missing.NO_SUCH_CODE: About("code"),
    Unknown.HOST_KEY_NEEDED: About("key"),
}


@contextmanager
def refusals_about(field: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise refusal.kind(**refusal.details, field=field) from None


def field_refused(refusal: Refusal) -> str | None:
    """None also if several fields could be meant."""
    if "field" in refusal.details:
        return str(refusal.details["field"])
    if isinstance(refusal.kind, BadFile):
        return "file"
    about = FIELDS.get(refusal.kind)
    # A visitor without the host key is refused before their upload is read, and it stays unread.
    if about is None or request.path in IMPORT_PATHS:
        return None
    sent = [
        (name.rpartition(":")[0] or name, typed)
        for name, values in request.values.lists()
        for typed in values
    ]
    fields = [(name, typed) for name, typed in sent if re.fullmatch(about.pattern, name)]
    if about.cell:
        cells = dict(sent)
        fields = [(x, cells.get(f"{x.rpartition('.')[0]}.{about.cell}", "")) for x, _ in fields]
    if about.detail:
        fields = [(x, typed) for x, typed in fields if _says(typed, refusal.details[about.detail])]
    if len(fields) > 1:
        fields = [(name, typed) for name, typed in fields if typed.strip()]
    return fields[0][0] if len(fields) == 1 else None


def _says(typed: str, detail: object) -> bool:
    if isinstance(detail, int):
        return re.sub(r"[^0-9]", "", typed) == str(detail)
    return name_key(typed) == name_key(str(detail))
