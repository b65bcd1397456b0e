"""Many games at once, as tidy tables."""

from flask import Response

from api.presentation.exports.formats import CSV
from api.presentation.exports.tidy_files import ZIP
from api.schemas.queries import TablesQuery
from api.services.exports import Order
from api.services.groups import group_for
from api.v1.endpoint import GROUP, endpoint
from api.web.bodies import download_to_follow
from api.web.context import is_from_host, sent_token, services

MEDIA_TYPES = (ZIP, "text/csv")


@endpoint(
    "GET", f"{GROUP}/export", "organiser", query=TablesQuery, files=MEDIA_TYPES, is_streamed=True
)
def export_group(group_id: str, table: str | None, separator: str) -> Response:
    """For the organiser or the host: the group's games, players, throws, payments and deeds."""
    if is_from_host():
        services().ledger.groups.get(group_id)
    else:
        group_for(services(), group_id, sent_token(), organiser=True)
    return _reply(f"boardbank-group-{group_id}", Order(group_id, table, separator))


@endpoint("GET", "/export", "host", query=TablesQuery, files=MEDIA_TYPES, is_streamed=True)
def export_store(table: str | None, separator: str) -> Response:
    """The whole store's games, players, throws, payments and deeds."""
    return _reply("boardbank", Order(None, table, separator))


def _reply(name: str, order: Order) -> Response:
    if order.table:
        return download_to_follow(order, f"{name}-{order.table}.csv", CSV)
    return download_to_follow(order, f"{name}.zip", ZIP)
