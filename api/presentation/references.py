"""Plain data in a reply, with the name of its schema in the OpenAPI document."""

from typing import Annotated

from msgspec import Meta, Raw

from domain.plain import Json


def reference(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def _as(name: str) -> Meta:
    return Meta(extra_json_schema=reference(name))


StoredLine = Annotated[Raw, _as("StoredEvent")]
StoredEdition = Annotated[Json, _as("StoredEdition")]
StoredDealTerm = Annotated[Json, _as("StoredDealTerm")]
RecordedCommand = Annotated[Json, _as("RecordedCommand")]
OpenAction = Annotated[Json, _as("OpenAction")]
CorrectAction = Annotated[Json, _as("CorrectAction")]
Options = Annotated[Json, _as("Options")]
TradeSide = Annotated[Json, _as("TradeSide")]
Leg = Annotated[Json, _as("Leg")]
