"""A list of names as it comes from a spreadsheet, a message or a page."""

import re

Line = tuple[int, str]

LIST_MARK = re.compile(r"^(?:[0-9]{1,3}[.)]|[-*•–] )\s*")
# A name can begin with a number too, so this counts only if every line has one.
BARE_NUMBER = re.compile(r"^[0-9]{1,3}:? ")
ADDRESS = re.compile(r"\S+@\S+\.\S+")
HEADINGS = frozenset(
    {"name", "names", "player", "players"}
    | {"nombre", "jugador", "jugadores", "nom", "jugadors", "име", "играч", "играчи"}
)


def pasted_lines(text: str) -> list[Line]:
    """Each name with the number of its line. A gap among them is a name that is blank."""
    rows = text.removeprefix("\ufeff").splitlines()
    lines = [(number, _without_addresses(row)) for number, row in enumerate(rows, 1)]
    named = [(number, name) for number, name in lines if name]
    if named and _is_a_heading(rows[named[0][0] - 1]):
        named = named[1:]
    if len(named) == 1:
        return [(named[0][0], name) for name in re.split("[,;]", named[0][1].strip(",;"))]
    if named and not _is_double_spaced([number for number, _ in named]):
        named = lines[named[0][0] - 1 : named[-1][0]]
    is_numbered = all(BARE_NUMBER.match(name) or LIST_MARK.match(name) for _, name in named if name)
    marks = re.compile(f"{LIST_MARK.pattern}|{BARE_NUMBER.pattern}") if is_numbered else LIST_MARK
    return [(number, marks.sub("", name)) for number, name in named]


def _without_addresses(row: str) -> str:
    """A spreadsheet's column of e-mail addresses must not reach the projector."""
    cells = [cell for cell in row.split("\t") if not ADDRESS.fullmatch(cell.strip())]
    return " ".join(" ".join(cells).split())


def _is_a_heading(row: str) -> bool:
    return any(cell.strip(" :").casefold() in HEADINGS for cell in row.split("\t"))


def _is_double_spaced(numbers: list[int]) -> bool:
    return len(numbers) > 2 and numbers == list(range(numbers[0], numbers[-1] + 1, 2))
