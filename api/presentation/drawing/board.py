"""Where each square lies on a drawn board of any length. The board is 1000 units a side."""

import textwrap
from functools import lru_cache
from typing import NamedTuple

from domain.editions.edition import Edition, Square

SIDE = 1000
DEPTH = 135
BAND = 26
MARGIN = 26
CORNER_NAME = 42
FONT = 14.5
LETTER_WIDTH = 0.59
SLIM = "fijlrtI.,' "
NARROW = 60
# On the smallest board that is drawn to be tapped, a square of this width is 44 pixels.
FINGER = 80
PAWN = 44
# From a pawn's middle to its point, and to the line between two that stand abreast.
POINT = 30
ABREAST = 20
PARKING_DEPTH = 48
NEUTRAL = "#5d6b66"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def middle(self) -> tuple[int, int]:
        return round(self.x + self.width / 2), round(self.y + self.height / 2)

    @property
    def outline(self) -> str:
        """As a path. Whole numbers keep the page light, and neighbours still meet."""
        left, top = round(self.x), round(self.y)
        return f"M{left} {top}H{round(self.x + self.width)}V{round(self.y + self.height)}H{left}z"

    def spots(self, count: int, size: float) -> list[tuple[float, float]]:
        """The corners of `count` marks in a row along the box, overlapping if they must."""
        room = max(self.width, self.height) - size - 4
        step = min(size + 1, room / max(count - 1, 1))
        offsets = [(index - (count - 1) / 2) * step for index in range(count)]
        x, y = (centre - size / 2 for centre in self.middle)
        if self.width >= self.height:
            return [(round(x + offset), round(y)) for offset in offsets]
        return [(round(x), round(y + offset)) for offset in offsets]

    def emblem(self, share: float) -> tuple[tuple[float, float], int]:
        """The corner and the size of one mark that fills this share of it."""
        size = round(share * (min(self.width, self.height) - 6))
        return self.spots(1, size)[0], size


class TextLine(NamedTuple):
    text: str
    offset: int
    squeezed_to: float | None


class Cell(NamedTuple):
    """From the middle of the board outwards: `band`, `body` and `rim`."""

    box: Box
    band: Box
    rim: Box
    body: Box
    lines: tuple[TextLine, ...]
    turned: bool
    side: int
    is_corner: bool

    def parking(self, count: int) -> list[tuple[float, float]]:
        """The middles of its pawns: above a corner's name, or on the felt beside the square."""
        if self.is_corner:
            upper = min(count, 2) if count <= 4 else -(-count // 2)
            rows = [(upper, 46)] if count <= 2 else [(upper, 25), (count - upper, 67)]
            lines = ((Box(self.box.x, self.box.y + down, DEPTH, 0), n) for n, down in rows)
            return [
                (x + PAWN / 2, y + PAWN / 2) for line, n in lines for x, y in line.spots(n, PAWN)
            ]
        along = _turned(self.box, -self.side % 4).middle[0]
        rows_needed = -(-count // 2)
        step = min(PAWN - 6, PARKING_DEPTH / max(rows_needed - 1, 1))
        # Beside a corner, they keep clear of the pawns of the next side.
        clear = DEPTH + PAWN + 12 + (ABREAST if count > 1 else 0)
        along = min(max(along, clear), SIDE - clear)
        spots: list[tuple[float, float]] = []
        for place in range(count):
            row, column = divmod(place, 2)
            is_alone = place == count - 1 and column == 0
            x = along if is_alone else along + ABREAST * (2 * column - 1)
            spots.append(_turned(Box(x, SIDE - DEPTH - POINT - row * step, 0, 0), self.side).middle)
        return spots


def colour_of(edition: Edition, square: Square) -> str:
    return edition.colours.get(square.group or "", NEUTRAL)


def is_dark(colour: str) -> bool:
    """Whether white reads better on it than black, by WCAG's relative luminance."""
    red, green, blue = ((int(colour[at : at + 2], 16) / 255) ** 2.2 for at in (1, 3, 5))
    return bool(0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.18)


def cells(edition: Edition) -> list[Cell]:
    return _cells(tuple(square.name for square in edition.squares))


@lru_cache(maxsize=64)
def lane(edition: Edition) -> str:
    """Where a pawn passes each square, for the script that moves it."""
    return " ".join(f"{x:.0f},{y:.0f}" for cell in cells(edition) for x, y in cell.parking(1))


def has_room_to_tap(edition: Edition) -> bool:
    return all(min(cell.box.width, cell.box.height) >= FINGER for cell in cells(edition))


@lru_cache(maxsize=64)
def _cells(names: tuple[str, ...]) -> list[Cell]:
    corners = [side * len(names) // 4 for side in range(5)]
    found = []
    for side in range(4):
        between = corners[side + 1] - corners[side] - 1
        width = (SIDE - 2 * DEPTH) / between
        for place in range(between + 1):
            left = SIDE - DEPTH - place * width
            found.append(_cell(names[corners[side] + place], side, left, width if place else DEPTH))
    return found


def _cell(name: str, side: int, left: float, width: float) -> Cell:
    """Laid out on the bottom side, where play begins, and then turned into place."""
    top = SIDE - DEPTH
    box, band, rim, body = (
        _turned(Box(left, y, width, height), side)
        for y, height in (
            (top, DEPTH),
            (top, BAND),
            (SIDE - MARGIN, MARGIN),
            (top + BAND, DEPTH - BAND - MARGIN),
        )
    )
    if left == top:
        rim = box._replace(height=MARGIN - 4)
        band = box._replace(y=box.y + rim.height, height=62)
        body = box._replace(y=box.y + DEPTH - CORNER_NAME, height=CORNER_NAME)
    turned = body.width < NARROW
    along, across = (body.height, body.width) if turned else (body.width, body.height)
    return Cell(
        box, band, rim, body, tuple(_lines(name, along - 6, across)), turned, side, left == top
    )


def _turned(box: Box, quarters: int) -> Box:
    for _ in range(quarters):
        box = Box(SIDE - box.y - box.height, box.x, box.height, box.width)
    return Box(*(round(number, 1) for number in box))


def _lines(name: str, along: float, across: float) -> list[TextLine]:
    letters, height = int(along / (FONT * LETTER_WIDTH)), FONT * 1.15
    most = max(min(int(across / height), 4), 1)
    wrapped = textwrap.wrap(name, letters + 1, break_long_words=False) or [""]
    if len(wrapped) > most:
        wrapped[most - 1 :] = [" ".join(wrapped[most - 1 :])]
    longest = int(letters * 1.7)
    return [
        TextLine(
            text if len(text) <= longest else text[: longest - 1] + "…",
            round((index - (len(wrapped) - 1) / 2) * height),
            round(along, 1) if _width(text) > along else None,
        )
        for index, text in enumerate(wrapped)
    ]


def _width(text: str) -> float:
    """A guess, since the font is the reader's."""
    return FONT * LETTER_WIDTH * sum(0.6 if letter in SLIM else 1.1 for letter in text)
