"""What the built-in boards are called, whom each is suggested to, and what to beware of."""

from collections.abc import Iterable

from api.i18n.voice import Voice
from domain.editions.edition import Edition
from domain.text import phrase

NAMES = {
    phrase("Classic (US)"),
    phrase("Classic (London)"),
    phrase("Classic (Madrid)"),
    phrase("Classic (Bulgarian)"),
    phrase("Classic (Paris)"),
    phrase("Classic (Germany)"),
    phrase("Classic (Italy)"),
    phrase("Classic (Netherlands)"),
}
BOARD_OF_LANGUAGE = {
    **dict.fromkeys(("en-gb", "en-ie", "en-au", "en-nz", "en-in"), "classic-uk"),
    "en": "classic-us",
    "ca": "superpoly",
    "es": "classic-es",
    "bg": "classic-bg",
    "fr": "classic-fr",
    "de": "classic-de",
    "it": "classic-it",
    "nl": "classic-nl",
}

DERIVED = phrase("Its prices and cards are derived from the classic board, not read from a box.")
ONE_STREET_DIFFERS = phrase("Published lists differ on one street's rents, so check your box.")
CAUTIONS = {
    "classic-fr": phrase("Its streets' names come from published lists, so check your box."),
    "classic-de": ONE_STREET_DIFFERS,
    "classic-nl": ONE_STREET_DIFFERS,
    "classic-it": phrase("Published lists differ on eleven streets' rents, so check your box."),
    "classic-es": phrase("Only one published list gives its rents with houses, so check your box."),
    "classic-bg": phrase("Its streets' names are made up."),
}


def board_name(voice: Voice, name: str) -> str:
    return voice.language.translate(name) if name in NAMES else name


def caution_text(voice: Voice, edition: Edition) -> str:
    sentences = (DERIVED, CAUTIONS.get(edition.id)) if edition.derived else ()
    return " ".join(map(voice.say, filter(None, sentences)))


def board_suggested(tags: Iterable[str]) -> str:
    """For a device's languages, such as `de-AT`, the most wanted first."""
    wanted = (each for tag in tags for each in (tag.lower(), tag.lower().partition("-")[0]))
    return next(filter(None, map(BOARD_OF_LANGUAGE.get, wanted)), "classic-us")
