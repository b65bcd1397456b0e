"""The words for a sheet's columns and kinds of square, in our four languages.

The first word of each language is the one that a template uses.
"""

import re
import unicodedata

from domain.editions.edition import SquareKind

ORDER = ("en", "ca", "es", "bg")
RENTS = ("rent", "rent_1", "rent_2", "rent_3", "rent_4", "rent_hotel")

COLUMNS: dict[str, tuple[str, str, str, str]] = {
    "square": (
        "square, number, square number, position, no, nr, n, #, space, index",
        "casella, número, núm, posició",
        "casilla, posición, nº",
        "поле, номер, №, позиция, квадрат, квадратче",
    ),
    "name": ("name, square name, title", "nom", "nombre", "име, наименование, название"),
    "kind": ("kind, type", "tipus, mena", "tipo, clase", "вид, тип"),
    "group": (
        "group, colour group, color group, set",
        "grup, grup de color",
        "grupo, grupo de color",
        "група, цветова група",
    ),
    "price": ("price, cost", "preu", "precio, coste, costo", "цена"),
    "house_cost": (
        "house_cost, house price, cost of a house, price per house, building cost, house",
        "preu casa, preu de la casa, preu de casa, preu per casa, cost casa, cost de la casa, "
        "cost de casa, cost per casa, casa",
        "precio casa, precio de la casa, precio de casa, precio por casa, coste casa, "
        "coste de la casa, coste de casa, coste por casa, costo casa, costo de casa",
        "цена на къща, цена къща, цена за къща, къща",
    ),
    "rent": ("rent, base rent, site rent", "lloguer", "alquiler, renta", "наем, рента"),
    "mortgage": (
        "mortgage, mortgage value",
        "hipoteca, valor hipotecari",
        "hipoteca, valor hipotecario",
        "ипотека",
    ),
    "colour": ("colour, color", "color", "color", "цвят"),
}

KINDS: dict[SquareKind, tuple[str, str, str, str]] = {
    "go": ("go, start", "sortida", "salida", "старт, начало"),
    "street": ("street, property", "carrer, propietat", "calle, propiedad, solar", "улица, имот"),
    "station": (
        "station, railroad, railway, railway station",
        "estació, ferrocarril",
        "estación",
        "гара, жп гара, станция",
    ),
    "utility": (
        "utility, company",
        "companyia, servei, servei públic, companyia de serveis",
        "compañía, servicio, servicio público, compañía de servicios",
        "комунална услуга, комунални услуги, услуга, комунална компания, компания, предприятие",
    ),
    "tax": ("tax", "impost, taxa", "impuesto, tasa", "данък, такса"),
    "chance": ("chance", "sort, sorpresa", "suerte", "шанс, късмет"),
    "chest": (
        "chest, community chest",
        "caixa, cofre, caixa de comunitat, caixa de la comunitat, comunitat",
        "caja, caja de comunidad, caja de la comunidad, arca comunal, comunidad",
        "каса, обществена каса, обществен трезор, трезор, банка, сандък",
    ),
    "jail": ("jail, prison, just visiting", "presó", "cárcel, prisión", "затвор"),
    "go_to_jail": (
        "go_to_jail, go to prison",
        "ves a la presó, vés a la presó, aneu a la presó, anar a la presó, a la presó",
        "ve a la cárcel, vaya a la cárcel, ir a la cárcel, a la cárcel",
        "отиди в затвора, отиваш в затвора, отивай в затвора, отидете в затвора, в затвора",
    ),
    "free_parking": (
        "free_parking, parking",
        "aparcament gratuït, aparcament, pàrquing gratuït, pàrquing",
        "aparcamiento gratuito, aparcamiento, parking gratuito, estacionamiento gratuito",
        "безплатен паркинг, свободен паркинг, паркинг",
    ),
}

HOTELS = ("hotel", "hotel", "hotel", "хотел")
WITH = "(?:with|amb|con|със|с)?(?:an?|un)?"
HOUSES = "(?:houses?|cas[ae]s?|къщ[аи])?"


def folded(text: str) -> str:
    """Without case, accents, spacing or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if letter.isalnum() or letter == "#").lower()


def _words(languages: tuple[str, ...]) -> list[str]:
    return [folded(word) for words in languages for word in words.split(", ")]


_COLUMNS = {word: column for column, each in COLUMNS.items() for word in _words(each)}
_KINDS = {word: kind for kind, each in KINDS.items() for word in _words(each)}
_RENT = f"(?:{'|'.join(_words(COLUMNS['rent']))})"
_BUILT_RENT = re.compile(
    f"{_RENT}?{WITH}(?:{HOUSES}([0-5]){HOUSES}|1?(?:{'|'.join(HOTELS)})){_RENT}?"
)


def column_headed(text: str) -> str | None:
    """A unit in brackets, as in “Price (€)”, is no part of a heading."""
    for word in (folded(text), folded(re.sub(r"\(.*\)", "", text))):
        if word in _COLUMNS:
            return _COLUMNS[word]
        if not word.isdigit() and (built := _BUILT_RENT.fullmatch(word)):
            return RENTS[int(built[1] or 5)]
    return None


def kind_called(text: str) -> SquareKind | None:
    return _KINDS.get(folded(text))


def heading_of(column: str, language: str) -> str:
    place = ORDER.index(language)
    if column in RENTS[1:]:
        built = column.removeprefix("rent_").replace("hotel", HOTELS[place])
        return heading_of("rent", language) + ("_" if language == "en" else " ") + built
    return COLUMNS[column][place].partition(",")[0]


def word_for(kind: SquareKind, language: str) -> str:
    return KINDS[kind][ORDER.index(language)].partition(",")[0]
