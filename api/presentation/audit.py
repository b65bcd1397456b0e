"""An audit as the API and its page give it."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from api.i18n.voice import Voice
from api.presentation.history import Actor, sentences
from domain.plain import plain
from domain.refusals import Refusal
from projections.audit import attention, verdicts


class Verdicts(TypedDict):
    """Null means that it could not be judged."""

    chain: bool
    books: bool | None
    rules: bool | None


class Finding(TypedDict):
    verdict: str
    severity: Literal["note", "failure"]
    code: str
    detail: str
    action: int | None
    position: int | None


class Notable(TypedDict):
    """`gains` says who has more cash for the changed throw or card, and how much."""

    kind: str
    action: int
    by: Actor
    sentences: list[str]
    first_entered: int | None
    first_sentences: list[str]
    gains: dict[str, int]


class Judgement(TypedDict):
    ok: bool
    verdicts: Verdicts
    findings: list[Finding]


class Audit(Judgement):
    head: str
    receipt: str
    notable: list[Notable]


def notable_view(voice: Voice, notable: attention.Notable) -> Notable:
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


def audit_view(voice: Voice, result: verdicts.Audit) -> Judgement:
    return {
        "ok": result.ok,
        "verdicts": {
            "chain": not result.chain,
            "books": _passed(result.books),
            "rules": _passed(result.rules),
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
            for name, found in result.verdicts.items()
            for finding in found or ()
        ],
    }


def _passed(findings: Sequence[Refusal] | None) -> bool | None:
    return None if findings is None else not findings
