"""What a card does, in our own words."""

import re

from api.i18n.voice import Voice
from domain.editions.edition import Effect, EffectKind
from domain.text import phrase

EFFECTS: dict[EffectKind, str] = {
    "advance": phrase("Move on to {square}"),
    "back": phrase("Move back {steps}"),
    "back_to": phrase("Move back to {square}"),
    "nearest_station": phrase("Next station, rent × {factor}"),
    "nearest_utility": phrase("Next utility, throw × {multiplier}"),
    "jail": phrase("Straight to jail"),
    "release": phrase("Release card"),
    "collect": phrase("Receive {amount}"),
    "pay": phrase("Pay {amount}"),
    "pay_or_draw": phrase("Pay {amount}, or draw from the other deck"),
    "collect_each": phrase("Receive {amount} from everyone"),
    "pay_each": phrase("Pay everyone {amount}"),
    "repairs": phrase("Repairs: {amount} a house, {other_amount} a hotel"),
}

# Enough to tell apart the built-in cards that pay the same sum.
HINTS = {
    "dividend": phrase("dividend"),
    "loan": phrase("loan"),
    "speeding": phrase("traffic fine"),
    "chairman": phrase("election"),
    "bank-error": phrase("bank's mistake"),
    "shares": phrase("shares"),
    "holiday": phrase("holiday"),
    "tax-refund": phrase("tax back"),
    "insurance": phrase("insurance"),
    "consultancy": phrase("advice"),
    "contest": phrase("prize"),
    "inheritance": phrase("inheritance"),
    "doctor": phrase("doctor"),
    "hospital": phrase("hospital"),
    "school": phrase("school"),
    "birthday": phrase("birthday"),
}
# These only repeat what the card does.
MERE_KEY = re.compile(f"(?:{'|'.join(EFFECTS).replace('_', '[_-]')})(?:[_-][0-9]+)?")


def effect_text(voice: Voice, effect: Effect) -> str:
    return voice.say(
        EFFECTS[effect.kind],
        square=effect.square,
        steps=effect.steps,
        factor=effect.factor,
        multiplier=effect.multiplier,
        amount=effect.amount or effect.house,
        other_amount=effect.hotel,
    )


def card_hint(voice: Voice, card_id: str | None) -> str:
    """A name that somebody gave a card is shown, and a mere key such as `back-3` is not."""
    if card_id in HINTS:
        return voice.say(HINTS[card_id])
    return "" if card_id is None or MERE_KEY.fullmatch(card_id) else card_id


def card_text(voice: Voice, card_id: str | None, effect: Effect) -> str:
    text, hint = effect_text(voice, effect), card_hint(voice, card_id)
    return f"{text} ({hint})" if hint else text
