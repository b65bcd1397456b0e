"""The names of an edition's parts."""

from domain.editions import edition
from domain.text import phrase

KINDS = {
    "street": phrase("Street"),
    "station": phrase("Station"),
    "utility": phrase("Utility"),
    "tax": phrase("Tax"),
    "chance": phrase("Card from the first deck"),
    "chest": phrase("Card from the second deck"),
    "go": phrase("Start"),
    "jail": phrase("Jail"),
    "go_to_jail": phrase("To jail"),
    "free_parking": phrase("Free parking"),
}

COLUMNS = {
    "square": phrase("Number of the square"),
    "name": phrase("Name"),
    "kind": phrase("Kind"),
    "group": phrase("Group"),
    "colour": phrase("Colour of the group"),
    "price": phrase("Price"),
    "mortgage": phrase("Mortgage value"),
    "house_cost": phrase("Price of a house"),
    "amount": phrase("Sum of a tax"),
}
# The figures that are not money.
COUNTS = ("houses", "hotels", "copies", "steps", "factor", "dealt", "in_box")

FIGURES = {
    "starting_cash": phrase("Starting cash"),
    "salary": phrase("Salary"),
    "jail_fine": phrase("Jail fine"),
    "houses": phrase("Houses in the box"),
    "hotels": phrase("Hotels in the box"),
}

EFFECTS = {
    "collect": phrase("Receive a sum"),
    "pay": phrase("Pay a sum"),
    "pay_or_draw": phrase("Pay a sum, or draw from the other deck"),
    "collect_each": phrase("Receive a sum from everyone"),
    "pay_each": phrase("Pay everyone a sum"),
    "repairs": phrase("Repairs"),
    "advance": phrase("Move on to a square"),
    "back_to": phrase("Move back to a square"),
    "back": phrase("Move back"),
    "nearest_station": phrase("Next station"),
    "nearest_utility": phrase("Next utility"),
    "jail": phrase("Straight to jail"),
    "release": phrase("Release card"),
}

EFFECT_FIELDS = {
    "square": phrase("Square"),
    "amount": phrase("Sum"),
    "steps": phrase("How many squares"),
    "factor": phrase("Times the rent"),
    "multiplier": phrase("Times the throw"),
    "house": phrase("For each house"),
    "hotel": phrase("For each hotel"),
}


def effects_with(field: str) -> list[str]:
    return [kind for kind, fields in edition.EFFECT_FIELDS.items() if field in fields]
