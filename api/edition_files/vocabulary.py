"""The words for a sheet's columns and kinds of square, in our four languages.

The first word of each language is the one that a template uses.
"""

import re
from functools import lru_cache

from api.edition_files.currencies import is_currency
from api.i18n.folding import folded
from domain.editions.edition import SquareKind

ORDER = ("en", "ca", "es", "bg")
RENTS = ("rent", "rent_1", "rent_2", "rent_3", "rent_4", "rent_hotel")
# For a sheet whose stations and utilities have columns of their own for their rents.
OWNED = ("owned_1", "owned_2", "owned_3", "owned_4")
TEMPLATE = ("square", "name", "kind", "group", "price", "house_cost", *RENTS)

COLUMNS: dict[str, tuple[str, str, str, str]] = {
    "square": (
        "square, number, position, no, nr, n, #, space, index, order",
        "casella, número, núm, posició, ordre",
        "casilla, posición, nº, orden",
        "поле, номер, №, позиция, квадрат, квадратче",
    ),
    "name": ("name, title", "nom", "nombre", "име, наименование, название"),
    "kind": ("kind, type", "tipus, mena", "tipo, clase", "вид, тип"),
    "group": (
        "group, colour group, color group, set",
        "grup, grup de color",
        "grupo, grupo de color",
        "група, цветова група",
    ),
    "price": (
        "price, cost, purchase price",
        "preu, preu de compra",
        "precio, coste, costo, precio de compra",
        "цена, покупна цена",
    ),
    "house_cost": (
        "house_cost, house price, cost of a house, price of a house, building cost, house",
        "preu casa, cost casa, casa",
        "precio casa, coste casa, costo casa",
        "цена на къща, къща",
    ),
    "rent": (
        "rent, base rent, site rent, rent with no houses, rent unbuilt",
        "lloguer, lloguer base, lloguer sense cases",
        "alquiler, renta, alquiler base, renta base, alquiler sin casas",
        "наем, рента, основен наем, базов наем, наем без къщи",
    ),
    "mortgage": (
        "mortgage, mortgage value",
        "hipoteca, valor hipotecari, valor d'hipoteca",
        "hipoteca, valor hipotecario",
        "ипотека, ипотечна стойност",
    ),
    "colour": ("colour, color", "color", "color", "цвят"),
}

KINDS: dict[SquareKind, tuple[str, str, str, str]] = {
    "go": ("go, start", "sortida, inici", "salida, inicio", "старт, начало"),
    "street": ("street, property", "carrer, propietat", "calle, propiedad, solar", "улица, имот"),
    "station": (
        "station, railroad, railway, railway station, train station",
        "estació, ferrocarril, estació de tren",
        "estación, estación de tren",
        "гара, жп гара, железопътна гара, станция",
    ),
    "utility": (
        "utility, utilities, company",
        "companyia, servei, serveis, servei públic, serveis públics, companyia de serveis",
        "compañía, servicio, servicios, servicio público, servicios públicos, "
        "compañía de servicios",
        "комунална услуга, комунални услуги, услуга, комунална компания, компания, предприятие, "
        "комунално дружество, комунално предприятие, комунални",
    ),
    "tax": ("tax, taxes", "impost, impostos, taxa", "impuesto, impuestos, tasa", "данък, такса"),
    "chance": ("chance", "sort, sorpresa", "suerte", "шанс, късмет"),
    "chest": (
        "chest, community chest",
        "caixa, cofre, caixa de comunitat, comunitat",
        "caja, caja de comunidad, arca comunal, comunidad",
        "каса, обществена каса, обществен трезор, трезор, банка, сандък",
    ),
    "jail": ("jail, prison, just visiting", "presó", "cárcel, prisión", "затвор"),
    "go_to_jail": (
        "go_to_jail, go to prison",
        "ves a la presó, aneu a la presó, anar a la presó, a la presó",
        "ve a la cárcel, vete a la cárcel, vaya a la cárcel, ir a la cárcel, a la cárcel",
        "отиди в затвора, отиваш в затвора, отивай в затвора, отидете в затвора, върви в затвора, "
        "в затвора",
    ),
    "free_parking": (
        "free_parking, parking",
        "aparcament gratuït, aparcament, pàrquing gratuït, parking gratuït, pàrquing",
        "aparcamiento gratuito, aparcamiento, parking gratuito, estacionamiento gratuito",
        "безплатен паркинг, свободен паркинг, паркинг",
    ),
}

# Looser words, and those of the other built-in boards' languages.
MORE_KINDS: dict[SquareKind, str] = {
    "go": "départ, los, via, partenza",
    "street": "streets, properties, lot, estate, real estate, land, site, rue, terrain, propriété, "
    "straße, grundstück, strada, terreno, straat",
    "station": "stations, railroads, rail, rr, train, transport, airport, halt, "
    "gare, bahnhof, stazione",
    "utility": "util, works, waterworks, electric, electricity, "
    "compagnie, service public, werk, società, nutsbedrijf",
    "tax": "toll, impôt, impôts, taxe, steuer, tassa, belasting",
    "chance": "luck, ereignis, ereignisfeld, imprevisti, kans",
    "chest": "community, cc, caisse, caisse de communauté, gemeinschaft, gemeinschaftsfeld, "
    "probabilità, algemeen fonds, общински",
    "jail": "gaol, lock-up, visiting, gefängnis, prigione, gevangenis",
    "go_to_jail": "to jail, arrest, police, allez en prison, gehe in das gefängnis, in prigione, "
    "naar de gevangenis",
    "free_parking": "parc gratuit, frei parken, posteggio gratuito, vrij parkeren",
}

HOTELS = ("hotel", "hotel", "hotel", "хотел")
HOUSES = "(?:houses?|cas[ae]s?|къщ[аи])?"
COUNTS = ("one un una една", "two dos dues две", "three tres три", "four quatre cuatro четири")
# “Número de la casilla” and “Square name” mean what they would without these.
OF_THE_SQUARE = ("square", "casella", "casilla", "поле", "полето")
SMALL_WORDS = (
    *("of", "the", "per", "with", "de", "d", "del", "el", "la", "l", "por", "amb", "con"),
    *("на", "за", "при", "с", "със"),
)
# With one of these in its heading, a column's figures are not the sums themselves.
SCALES = re.compile(r"\b(?:[km]|thousands?|mil\w*|хил\w*|млн|мил\w*)\b|000", re.IGNORECASE)


@lru_cache(maxsize=1024)
def _key(text: str) -> str:
    words = (folded(word) for word in re.split(r"[\s_'’-]+", text))
    return "".join(word for word in words if word not in SMALL_WORDS)


def _keys(languages: tuple[str, ...]) -> list[str]:
    return [
        key(word) for words in languages for word in words.split(", ") for key in (_key, folded)
    ]


_COLUMNS = {key: column for column, each in COLUMNS.items() for key in _keys(each)}
_KINDS = {key: kind for kind, each in KINDS.items() for key in _keys((*each, MORE_KINDS[kind]))}
_COUNTS = {word: str(count) for count, words in enumerate(COUNTS, 1) for word in words.split()}
_RENT = f"(?:{'|'.join(_keys(COLUMNS['rent']))})"
_BUILT_RENT = re.compile(
    f"{_RENT}?(?:{HOUSES}([0-5]){HOUSES}|(?:1|an?)?(?:{'|'.join(HOTELS)})){_RENT}?"
)


def column_headed(text: str) -> str | None:
    """A remark in brackets or a currency, as in “Price (€)”, is no part of a heading."""
    if SCALES.search(text):
        return None
    words = re.split(r"[\s_'’,]+", re.sub(r"\(.*\)", "", text))
    plain = [
        word for word in words if word and word not in ("in", "en", "в") and not is_currency(word)
    ]
    bare = [word for word in plain if folded(word) not in (*OF_THE_SQUARE, "un", "una", "една")]
    counted = [_COUNTS.get(folded(word), word) for word in plain]
    for reading in (text, *map(" ".join, (plain, counted, bare))):
        if (key := _key(reading)) in _COLUMNS:
            return _COLUMNS[key]
        if not key.isdigit() and (built := _BUILT_RENT.fullmatch(key)):
            return RENTS[int(built[1] or 5)]
    return None


def kind_called(text: str) -> SquareKind | None:
    return _KINDS.get(_key(text))


def kind_named_in(name: str) -> SquareKind | None:
    """By the longest run of its words that is a kind: “Luxury Tax”, “Go to jail now”."""
    words = re.findall(r"\w+", name)[:8]
    runs = (
        " ".join(words[start : start + length])
        for length in range(len(words), 0, -1)
        for start in range(len(words) - length + 1)
    )
    # “Via Roma” and “Los Angeles” are no start.
    return next((kind for kind in map(kind_called, runs) if kind not in (None, "go")), None)


def heading_of(column: str, language: str) -> str:
    place = ORDER.index(language)
    if column in RENTS[1:]:
        built = column.removeprefix("rent_").replace("hotel", HOTELS[place])
        return heading_of("rent", language) + ("_" if language == "en" else " ") + built
    return COLUMNS[column][place].partition(",")[0] if column in COLUMNS else column


def word_for(kind: SquareKind, language: str) -> str:
    return KINDS[kind][ORDER.index(language)].partition(",")[0]
