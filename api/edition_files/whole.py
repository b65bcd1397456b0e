"""A whole edition, from TOML as people type it or from the API's JSON."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from marshmallow import ValidationError

from api.edition_files.basing import remarks_on_scale, scale_of, without_stray_cards
from api.edition_files.bulk import PIECE, need_modest_shape
from api.edition_files.numbers import Numbers
from api.edition_files.remarks import (
    BadEdition,
    Misread,
    Place,
    Reading,
    Remark,
    at_path,
    of_the_file,
    path_of,
)
from api.i18n.voice import Voice
from api.schemas.editions import FORMAT, EditionSchema
from api.schemas.file_messages import file_complaints
from domain.editions.builtin import built_in
from domain.editions.edition import DECKS, Edition
from domain.editions.faults import faults_of, oddities_of
from domain.editions.inheriting import with_decks_of
from domain.editions.scaling import scaled
from domain.plain import Json
from domain.refusals import Refusal

KEYS = tuple(EditionSchema().fields)
TOML_LINE = re.compile(
    rf"^[^\S\n]*(\[\[?\s*(squares|chance|chest|colours)\b[^,;\t\n]*\]|({'|'.join(KEYS)})\s*=)", re.M
)
JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*(\{|\[\s*["0-9]|"[^"]*"\s*[,\]]|\]\s*$))')
ODD_SPACE = re.compile(r"[^\S \t\r\n]")
TEXT_KEYS = ("base", "id", "name", "currency", "rules", "kind", "group", "colours")
OF_THE_BASE = ("starting_cash", "salary", "jail_fine", "notes")


def is_whole_edition(text: str) -> bool:
    return bool(JSON_START.match(text) or TOML_LINE.search(text))


def read_whole(text: str, voice: Voice, scale: Fraction) -> Reading:
    """`scale` is for the sums that its base supplies."""
    need_modest_shape(text)
    data = _json(text) if JSON_START.match(text) else _toml(text)
    if isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise BadEdition(of_the_file(Misread.NEWER_FORMAT()))
    try:
        edition = EditionSchema().load(data)
    except ValidationError as error:
        faults = (at_path(path, message) for path, message in file_complaints(voice, error))
        raise BadEdition(*faults) from error
    if "base" not in data or "squares" not in data:
        return checked(edition)
    return _over_its_base(edition, data, scale)


def checked(edition: Edition) -> Reading:
    if faults := [at_path(path_of(each), each.remark) for each in faults_of(edition)]:
        raise BadEdition(*faults)
    return Reading(edition, [at_path(path_of(each), each.remark) for each in oddities_of(edition)])


def _over_its_base(edition: Edition, data: Json, scale: Fraction) -> Reading:
    base = built_in(data["base"])
    rest, decks = scaled(base, scale), [deck for deck in DECKS if deck not in data]
    sums = {key: getattr(rest, key) for key in OF_THE_BASE if key not in data}
    edition = with_decks_of(rest, replace(edition, **sums), decks)
    edition, remarks = without_stray_cards(rest, edition, decks)
    is_lending = decks or sums.keys() - {"notes"}
    found = scale_of([(edition.middle_price, base.middle_price)] if is_lending else [])
    warnings = [*remarks_on_scale(base, found, scale), *remarks, *checked(edition).warnings]
    return Reading(edition, warnings, found if found != 1 else None)


def _json(text: str) -> Json:
    try:
        data = json.loads(text)
    except ValueError as error:
        raise BadEdition(_bad_syntax(error)) from error
    if not isinstance(data, dict) or not data.keys() & {"base", "squares"}:
        raise BadEdition(of_the_file(Misread.OTHER_JSON()))
    return data


def _toml(text: str) -> Json:
    try:
        data: Json = _unquoted(tomllib.loads(_with_plain_spaces(text)))
    except ValueError as error:
        raise BadEdition(_bad_syntax(error), *_likely_slips(text, str(error))) from error
    return data


def _bad_syntax(error: ValueError) -> Remark:
    return of_the_file(Misread.BAD_SYNTAX(cause=str(error)[:200]))


def _with_plain_spaces(text: str) -> str:
    """Outside its quotes. Text that is pasted from a web page often has no-break ones."""
    either = re.compile(f"{PIECE.pattern} | (?P<space> {ODD_SPACE.pattern} )", PIECE.flags)
    return either.sub(
        lambda found: found[0] if found[0][0] in "\"'" else ODD_SPACE.sub(" ", found[0]), text
    )


def _unquoted(value: Any) -> Any:
    """A sum in quotes is read as a sheet's would be."""
    if isinstance(value, dict):
        return {key: each if key in TEXT_KEYS else _unquoted(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_unquoted, value))
    with suppress(Refusal):
        return Numbers().read(" ".join(value.split())) if isinstance(value, str) else value
    return value


def _likely_slips(text: str, cause: str) -> Iterator[Remark]:
    if not (place := re.search(r"at line ([0-9]+)", cause)):
        return
    line = text.split("\n")[int(place[1]) - 1]
    for sign, slip in (
        (r"=\s*[“”„‘’«]", Misread.CURLY_QUOTES),
        (
            r"=\s*([$£€]|[0-9]+[\s,.'’]?[0-9]*\s?[^\s#,}\]0-9]|[0-9]+[\s,][0-9])",
            Misread.LOOSE_NUMBER,
        ),
    ):
        if re.search(sign, line):
            yield of_the_file(Place.LINE(line=place[1], cause=slip()))
