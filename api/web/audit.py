"""An audit in the asker's language, which the API sends and its page shows."""

from flask import g

from api.presentation.audit import Audit, audit_view, notable_view
from api.services.records import audit_afresh
from api.web.context import services, tell_moments_of, voice


def audit_of(game_id: str, *, for_people: bool = False) -> Audit:
    audited = audit_afresh(services().ledger, game_id)
    g.edition = audited.edition
    # A record that fails its audit may not open, and its faults are best known by number.
    if for_people and audited.result.ok:
        tell_moments_of(services().ledger.open(game_id).timeline)
    return {
        **audit_view(voice(), audited.result),
        "head": audited.head,
        "receipt": str(audited.receipt),
        "notable": [notable_view(voice(), each) for each in audited.notable],
    }
