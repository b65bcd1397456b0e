"""Auditing a game's record, and searching it."""

from typing import Any, NamedTuple

from domain.editions.edition import Edition
from domain.state.game import Game
from ledger.ledger import Ledger
from ledger.transfer.gamefile import Receipt
from projections.audit.attention import Notable, notable_actions
from projections.audit.verdicts import Audit, audit
from projections.history import Search


class Audited(NamedTuple):
    """`edition` is None if not even the game's first action can be read."""

    result: Audit
    notable: list[Notable]
    head: str
    receipt: Receipt
    edition: Edition | None


def audit_afresh(ledger: Ledger, game_id: str) -> Audited:
    """Actions are pointed out only in books that balance."""
    record = ledger.check(game_id)
    timeline = record.timeline
    result = audit(timeline, record.faults)
    return Audited(
        result,
        notable_actions(timeline) if timeline and result.books == [] else [],
        record.head,
        Receipt(game_id, record.length, record.head),
        timeline.game.edition if timeline else None,
    )


def search_in(game: Game, filters: dict[str, Any]) -> Search:
    """A player or a square that the game lacks is refused."""
    if "player" in filters:
        filters["player"] = game.account(filters["player"])
    if "square" in filters:
        game.square(filters["square"])
    return Search(**filters)
