"""A card as it reads at a glance: an icon, a figure, and the colour of where it leads."""

from typing import Literal, NamedTuple

from api.i18n.voice import Voice
from api.presentation.wording.cards import effect_text
from domain.editions.edition import NEAREST, Card, Deck, Edition, Effect, EffectKind, Square

ORDER: tuple[EffectKind, ...] = (
    *("advance", "back_to", "back", "nearest_station", "nearest_utility", "jail", "release"),
    *("collect", "collect_each", "pay", "pay_or_draw", "pay_each", "repairs"),
)


class CardFace(NamedTuple):
    """Where `words` is blank, the card's own name tells it from others of the same sum."""

    tone: Literal["moves", "jails", "pays-in", "pays-out"]
    icon: str
    figure: str = ""
    words: str = ""
    square: Square | None = None


def in_order(deck: Deck) -> list[Card]:
    def place(card: Card) -> tuple[int, int, int]:
        return ORDER.index(card.effect.kind), card.effect.square, card.effect.amount

    return sorted(deck.cards, key=place)


def card_face(voice: Voice, edition: Edition, effect: Effect, start: int | None) -> CardFace:
    """`start` is where the token stands, if the ledger knows."""
    gain, loss = f"+{voice.money(effect.amount)}", voice.money(-effect.amount)
    match effect.kind:
        case "collect":
            return CardFace("pays-in", "pay", gain)
        case "collect_each":
            return CardFace("pays-in", "everyone", gain, voice.say("from everyone"))
        case "pay":
            return CardFace("pays-out", "pay", loss)
        case "pay_or_draw":
            return CardFace("pays-out", "pay", loss, voice.say("or the other deck"))
        case "pay_each":
            return CardFace("pays-out", "everyone", loss, voice.say("to everyone"))
        case "repairs":
            hotel = voice.say("a house, {amount} a hotel", amount=effect.hotel)
            return CardFace("pays-out", "repairs", voice.money(-effect.house), hotel)
        case "jail":
            return CardFace("jails", "go_to_jail", words=effect_text(voice, effect))
        case "release":
            return CardFace("jails", "release", words=effect_text(voice, effect))
    return _move_face(voice, edition, effect, start)


def _move_face(voice: Voice, edition: Edition, effect: Effect, start: int | None) -> CardFace:
    if effect.kind in ("advance", "back_to"):
        square = edition.squares[effect.square]
        arrow = "onward" if effect.kind == "advance" else "backward"
        is_plain = square.kind == "street" or effect.kind == "back_to"
        return CardFace("moves", arrow if is_plain else square.kind, "", square.name, square)
    reached = None
    if start is not None:
        reached = edition.squares[(start + edition.steps_by(effect, start)) % len(edition.squares)]
    if effect.kind == "back":
        words = effect_text(voice, effect)
        return CardFace("moves", "backward", str(effect.steps), words, reached)
    is_station = effect.kind == "nearest_station"
    words = voice.say("Next station") if is_station else voice.say("Next utility")
    times = voice.language.number(effect.factor or effect.multiplier)
    return CardFace("moves", NEAREST[effect.kind], f"×{times}", words, reached)
