"""An audit as the API and its page give it."""

from api.i18n.voice import Voice
from api.presentation.history import sentences
from domain.plain import Json, plain
from projections.audit.attention import Notable
from projections.audit.verdicts import Audit


def notable_view(voice: Voice, notable: Notable) -> Json:
    first = notable.first_entered
    return {
        "kind": notable.kind,
        "action": notable.action.number,
        "by": plain(notable.by),
        "sentences": sentences(voice, notable.action),
        "first_entered": first.number if first else None,
        "first_sentences": sentences(voice, first) if first else [],
        "gains": dict(notable.gains),
    }


def audit_view(voice: Voice, result: Audit) -> Json:
    verdicts = result.verdicts
    return {
        "ok": result.ok,
        "verdicts": {
            name: None if found is None else not found for name, found in verdicts.items()
        },
        "findings": [
            {
                "verdict": name,
                "severity": "note" if name == "rules" else "failure",
                "code": finding.code,
                "detail": voice.refusal(finding),
                "action": finding.details.get("number"),
                "position": finding.details.get("position"),
            }
            for name, found in verdicts.items()
            for finding in found or ()
        ],
    }
