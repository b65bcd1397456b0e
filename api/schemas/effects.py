"""A card's effect."""

from collections.abc import Callable
from functools import partial
from typing import Any

from api.schemas import fields as f
from domain.editions.edition import EFFECT_FIELDS, Effect
from domain.limits import MAX_RENT_FACTOR, MAX_SQUARES

FIELDS: dict[str, Callable[..., Any]] = {
    "square": f.square,
    "steps": partial(f.whole, 1, MAX_SQUARES),
    "factor": partial(f.whole, 1, MAX_RENT_FACTOR),
    "multiplier": f.amount,
    "amount": f.amount,
    "house": f.cash,
    "hotel": f.cash,
}
EFFECTS: dict[str, Any] = {
    kind: f.schema(
        f"{f.title_case(kind)}Effect",
        Effect,
        kind=f.one_of([kind], required=True),
        **{name: FIELDS[name](required=True) for name in names},
    )
    for kind, names in EFFECT_FIELDS.items()
}


def effect(**options: Any) -> f.Tagged:
    return f.Tagged("kind", EFFECTS, **options)
