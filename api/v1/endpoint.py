"""A route, declared once: who may call it, what it reads, and what the documentation says."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import (
    Any,
    Generic,
    Literal,
    NamedTuple,
    TypedDict,
    TypeVar,
    get_args,
    get_origin,
    get_type_hints,
)

from flask import Response, request
from marshmallow import Schema

from api.refusals import Barred, Malformed, Unknown
from api.schemas.fields import Items, Tagged, schema
from api.services.analysis.analyst import Unready
from api.services.tournaments.access import need_official, need_organiser, pass_for
from api.web.access import Visit
from api.web.bodies import json_reply
from api.web.context import is_from_host, sent_token, services
from domain.refusals import NotYours
from ledger.ledger import Opened
from ledger.tournaments.passes import Pass

PREFIX = "/api/v1"
GAME = "/games/<game:game_id>"
GROUP = "/groups/<game:group_id>"
EDITION = "/editions/<edition:edition_id>"
TOURNAMENT = "/tournaments/<game:tournament_id>"
MAX_KEY = 255

# At a tournament, a `director` is its organiser, and an `official` is one or a judge.
AtATournament = Literal["guest", "official", "director"]
Access = Literal["anyone", "table", "banker", "group", "organiser", "maker", "host", AtATournament]
NoQuery = schema("NoQuery")

T = TypeVar("T")


class WithHeaders(NamedTuple, Generic[T]):
    body: T
    headers: dict[str, str]


class Deleted(TypedDict):
    deleted: str


class NewGroup(TypedDict):
    id: str
    link_token: str
    organiser_token: str


class OpenedTournament(TypedDict):
    id: str
    organiser_token: str
    link_token: str
    join_code: str


@dataclass
class Endpoint:
    """`view` gets the query's fields as keywords, and is called only for those who may ask.

    It also gets a `visit` for `table` and `banker`, the token as `maker` for `maker`, and the
    caller's pass as `held` at a tournament.
    """

    method: str
    path: str
    access: Access
    view: Callable[..., Any]
    status: int = 200
    # The media types of a reply that is a file. Any other reply is described by the view's type.
    files: tuple[str, ...] = ()
    body: type[Schema] | Tagged | tuple[str, ...] | None = None
    query: type[Schema] = NoQuery
    headers: tuple[str, ...] = ()
    is_streamed: bool = False

    @property
    def name(self) -> str:
        return self.view.__name__

    @property
    def reply(self) -> Any:
        """None for a file."""
        returned = get_type_hints(self.view)["return"]
        if returned is Response:
            return None
        is_wrapped = get_origin(returned) is WithHeaders or self.may_be_unready
        return get_args(returned)[0] if is_wrapped else returned

    @property
    def has_etag(self) -> bool:
        return self.method == "GET" and not self.is_streamed

    @property
    def may_be_unready(self) -> bool:
        return Unready in get_args(get_type_hints(self.view)["return"])

    @cached_property
    def _query_reader(self) -> Schema:
        return self.query()

    def _read_query(self) -> Any:
        known, given = self._query_reader.fields, request.args
        lists = {name: given.getlist(name) for name in given if isinstance(known.get(name), Items)}
        return self._query_reader.load(given.to_dict() | lists)

    def serve(self, **arguments: Any) -> Response:
        if self.access == "host":
            need_host()
        elif self.access == "maker":
            arguments["maker"] = _maker_of(arguments["edition_id"])
        elif self.access in ("table", "banker"):
            arguments["visit"] = visit = Visit.of(arguments.pop("game_id"), sent_token())
            if self.access == "banker":
                visit.need_banker()
        elif self.access in get_args(AtATournament):
            arguments["held"] = held = pass_for(
                services(), arguments.pop("tournament_id"), sent_token()
            )
            if self.access == "official":
                need_official(held)
            elif self.access == "director":
                need_organiser(held)
        if request.query_string or self.query is not NoQuery:
            arguments |= self._read_query()
        reply = self.view(**arguments)
        if isinstance(reply, Unready):
            return json_reply(reply, 202, {"Retry-After": "1"})
        if isinstance(reply, WithHeaders):
            return json_reply(reply.body, self.status, reply.headers)
        return reply if isinstance(reply, Response) else json_reply(reply, self.status)


def endpoint(
    method: str, path: str, access: Access, **described: Any
) -> Callable[[Callable[..., Any]], Endpoint]:
    return partial(Endpoint, method, path, access, **described)


def opened_reply(opened: Opened) -> WithHeaders[Opened]:
    return WithHeaders(opened, {"Location": f"{PREFIX}/games/{opened.id}"})


def checked_key(key: str | None) -> str | None:
    if key is not None and not (0 < len(key) <= MAX_KEY and key.isascii() and key.isprintable()):
        raise Malformed.BAD_KEY(limit=MAX_KEY)
    return key


def opened_tournament(held: Pass, organiser_token: str) -> OpenedTournament:
    return {
        "id": held.tournament_id,
        "organiser_token": organiser_token,
        "link_token": held.link_token,
        "join_code": held.join_code,
    }


def _maker_of(edition_id: str) -> str:
    given, editions = sent_token(), services().ledger.editions
    if not given:
        raise Unknown.MAKER_NEEDED()
    edition = editions.get(edition_id)
    if all(own.id != edition.id for own in editions.made_by(given)):
        raise NotYours.NOT_YOUR_EDITION()
    return given


def need_host() -> None:
    if is_from_host():
        return
    given = sent_token()
    if given and services().ledger.seats.games_of(given, limit=1):
        raise Barred.HOST_ONLY()
    raise Unknown.HOST_KEY_NEEDED()
