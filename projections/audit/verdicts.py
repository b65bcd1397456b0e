"""The three verdicts together."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from domain.play.timeline import Timeline
from domain.refusals import Refusal
from projections.audit.books import check_books
from projections.audit.plausibility import check_plausibility
from projections.audit.second_opinion import check_rules

MAX_FINDINGS = 100


@dataclass(frozen=True)
class Audit:
    """The findings under each verdict. None means that it could not be judged."""

    chain: Sequence[Refusal]
    books: Sequence[Refusal] | None
    rules: Sequence[Refusal] | None

    @property
    def ok(self) -> bool:
        """Rules may be mended after a game was played, so the third verdict is only a note."""
        return not self.chain and self.books == []

    @property
    def verdicts(self) -> dict[str, Sequence[Refusal] | None]:
        return {"chain": self.chain, "books": self.books, "rules": self.rules}


def book_faults(timeline: Timeline) -> list[Refusal]:
    implausible = list(check_plausibility(timeline))
    return implausible or list(islice(check_books(timeline, timeline.game), MAX_FINDINGS))


def audit(timeline: Timeline | None, chain_faults: Sequence[Refusal]) -> Audit:
    if timeline is None:
        return Audit(chain_faults, None, None)
    books = book_faults(timeline)
    # The rules assume a possible position, which unbalanced books do not promise.
    rules = (
        None if books else list(islice(check_rules(timeline, timeline.game.version), MAX_FINDINGS))
    )
    return Audit(chain_faults, books, rules)
