"""From the set-up form, and the position that may follow it, to what the API takes."""

from collections.abc import Iterator

from flask import request

from api.pages.forms.field_errors import note_field
from api.pages.forms.reading import filled_in, listed_at, number, read_fields
from api.pages.forms.refused_fields import refusals_about
from api.pages.replies import SENT_FROM
from api.refusals import LeftBlank
from domain.limits import MAX_PLAYERS
from domain.lobby.seating import new_name, new_title
from domain.plain import Json
from domain.refusals import Invalid
from domain.text import name_key

# By field: the form's row, and which of that player's sums it is.
HANDICAP_FIELDS = {
    f"handicap.{row}.{kind}": (row, kind)
    for row in range(MAX_PLAYERS)
    for kind in ("starting_cash", "salary")
}


def asked_game() -> Json:
    asked, names = filled_in(), _names_by_row()
    _need_good_names(names)
    colours = zip(names, request.values.getlist("colour"), strict=False)
    asked["players"] = [name for name in names if name]
    asked["colours"] = {name: colour for name, colour in colours if name}
    if handicaps := _handicaps(names):
        asked["handicaps"] = handicaps
    setup = {"players": _rows(asked, "placed"), "deeds": _rows(asked, "held")}
    if any(setup.values()) and isinstance(asked.setdefault("setup", {}), dict):
        # A deed that was left as it is has nothing but its square.
        setup["deeds"] = [_with_condition(deed) for deed in setup["deeds"] if len(deed) > 1]
        asked["setup"] |= {name: listed_at(f"setup.{name}", x) for name, x in setup.items()}
    return asked


def fields_but(*left_out: str) -> list[tuple[str, str]]:
    """With each name in its row, so that it is the same form whether it was typed or ticked.

    After Back, the names that were typed have become suggestions, and are ticked as well.
    """
    left_out += ("name", "known", SENT_FROM)
    others = [pair for pair in request.form.items(multi=True) if pair[0] not in left_out]
    return [("name", name) for name in _names_by_row()] + others


def _names_by_row() -> list[str]:
    """Without a script, a suggested name is only ticked. It then takes the next empty row."""
    typed = [name.strip() for name in request.values.getlist("name")]
    ticked = _not_among(request.values.getlist("known"), typed)
    return [name or next(ticked, "") for name in typed] + list(ticked)


def _need_good_names(names: list[str]) -> None:
    """The rules would refuse the same, but could not say in which row."""
    for row, name in enumerate(names):
        with refusals_about(f"name.{row}"):
            if name and name_key(new_name(name)) in map(name_key, names[:row]):
                raise Invalid.REPEATED_NAME(name=name)
    if title := request.values.get("name:text", "").strip():
        with refusals_about("name:text"):
            new_title(title)


def _not_among(names: list[str], others: list[str]) -> Iterator[str]:
    keys = set(map(name_key, others))
    return (name for name in names if name_key(name) not in keys)


def _handicaps(names: list[str]) -> list[Json]:
    by_row: dict[int, Json] = {}
    for field, amount in read_fields(dict.fromkeys(HANDICAP_FIELDS, "number")).items():
        row, kind = HANDICAP_FIELDS[field]
        if row >= len(names) or not names[row]:
            raise LeftBlank.HANDICAP_FOR_NOBODY(number=row + 1, field=field)
        by_row.setdefault(row, {"name": names[row]})[kind] = amount
    for index, row in enumerate(by_row):
        note_field(f"handicaps.{index}", f"handicap.{row}")
    return list(by_row.values())


def _rows(asked: Json, name: str) -> list[Json]:
    """Anything but rows stays where it is, for the schema to refuse."""
    rows = asked.get(name)
    is_rows = isinstance(rows, list) and all(isinstance(row, dict) for row in rows)
    return list(asked.pop(name)) if is_rows else []


def _with_condition(deed: Json) -> Json:
    """A deed is built on or mortgaged, never both, so the form has one field for the two."""
    condition = str(deed.pop("condition", 0))
    deed |= {"mortgaged": True} if condition == "mortgaged" else {"buildings": number(condition)}
    return deed
