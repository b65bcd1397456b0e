"""What a heading may mean, from the words in it. Its cells have the last word."""

import re
from functools import lru_cache

from api.edition_files.currencies import is_currency
from api.edition_files.vocabulary import COUNTS, SCALES, SMALL_WORDS, column_headed
from api.i18n.folding import folded

LONGEST_HEADING = 60
HOTEL_RENT = "rent_hotel"

IDEAS = {
    "rent": "rent rents rental lloguer alquiler renta наем рента loyer loyers",
    "house": "house houses casa casas cases къща къщи maison maisons "
    "build building buildings built upgrade construction level lvl",
    "hotel": "hotel hotels хотел",
    "price": "price cost costs value buy buying purchase "
    "preu precio coste costo valor compra цена prix coût valeur achat",
    "mortgage": "mortgage morgage mortage hipoteca ипотека hypothèque",
    "amount": "amount tax fee pay payment",
    "owned": "own owned rr railroad railroads railway railways station stations utilities "
    "estació estacions estación estaciones гара гари gare gares",
    "name": "name label nom nombre име",
    "square": "position pos index idx id number num no nr order numéro",
    "kind": "kind type class category classe catégorie categoria категория",
    "group": "group set series monopoly family suit district neighbourhood neighborhood groupe",
    "colour": "colour color couleur hex",
    "place": "space square tile field cell location place board case spot",
    "deed": "deed property street land lot site title propriété terrain rue propiedad propietat",
    "bare": "base basic initial default unimproved undeveloped standard normal only alone nu",
    "": "a an w if is are for to one's each x du des avec par à",
}
_IDEAS = {folded(word): idea for idea, words in IDEAS.items() for word in words.split()}
_IDEAS |= dict.fromkeys(SMALL_WORDS, "")
_IDEAS |= {word: str(count) for count, words in enumerate(COUNTS, 1) for word in words.split()}
_IDEAS |= {str(count): str(count) for count in range(7)}

# The word for one thing often heads another: “Space” over kinds, “Type” over colours.
OR_ELSE = {
    "square": ("kind", "name"),
    "kind": ("group",),
    "group": ("colour",),
    "amount": ("price",),
}
DOUBLED = re.compile(r"set|monopol|group|grup|doubl|dobl|colou?r|full|complet", re.IGNORECASE)


@lru_cache(maxsize=1024)
def fields_headed(heading: str) -> tuple[str, ...]:
    """The likeliest first. A rent may be numbered up to `rent_6`, since some count from 1."""
    if not 0 < len(heading) < LONGEST_HEADING or SCALES.search(heading):
        return ()
    ideas = _ideas_in(heading)
    if ideas and ideas <= {"place", "deed"}:
        return ("square", "kind", "name") if "place" in ideas else ("name", "square")
    field = _field_of(ideas) or column_headed(heading)
    if field == "rent" and DOUBLED.search(heading):
        return ()
    return (field, *OR_ELSE.get(field, ())) if field else ()


def is_called_a_rent(heading: str) -> bool:
    return "rent" in folded(heading) or "rent" in _ideas_in(heading[:LONGEST_HEADING])


def _ideas_in(heading: str) -> set[str]:
    """“?” stands for any word that is not known."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"(?i)\bno[ _](?=house)", "0 ", heading))
    words = [word for word in re.findall(r"[0-9]+|[^\W0-9_]+", parted) if not is_currency(word)]
    # “3H” counts houses, and “Rent (H)” is the hotel's.
    short = {"h": "house" if any(map(str.isdigit, words)) else "hotel"}
    known = _IDEAS | short
    return {known.get(part, "?") for word in words for part in _parts(folded(word))} - {""}


def _parts(word: str) -> tuple[str, ...]:
    """In capitals, “RENTBUILD” no longer shows that it is two words."""
    pairs = ((word[:at], word[at:]) for at in range(3, len(word) - 2) if word not in _IDEAS)
    return next((pair for pair in pairs if all(map(_IDEAS.get, pair))), (word,))


def _field_of(ideas: set[str]) -> str | None:
    counts = {idea for idea in ideas if idea.isdigit()}
    rest = ideas - counts - {"place", "deed", "bare"}
    if "hotel" in rest:
        return HOTEL_RENT if rest <= {"hotel", "rent"} and counts <= {"1"} else None
    if len(counts) == 1 and rest - {"rent"} == {"owned"}:
        return f"owned_{min(counts)}"
    if counts:
        is_a_rent = len(counts) == 1 and rest and rest <= {"rent", "house"}
        return f"rent_{min(counts)}".removesuffix("_0") if is_a_rent else None
    for field, needed, optional in (
        ("mortgage", "mortgage", {"price", "amount"}),
        ("rent", "rent", {"price", "amount"}),
        ("house_cost", "house", {"price"}),
        ("price", "price", set()),
        ("amount", "amount", set()),
        ("group", "group", {"colour", "name", "square"}),
        ("colour", "colour", {"name"}),
        ("kind", "kind", set()),
        ("name", "name", set()),
        ("square", "square", set()),
    ):
        if needed in rest and rest <= {needed, *optional}:
            return field
    return None
