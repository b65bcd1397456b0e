"""Text that is safe to show on one line."""

import unicodedata

# These would turn round the text that follows.
DIRECTION_OVERRIDES = frozenset(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))


def is_printable(text: str) -> bool:
    categories = {unicodedata.category(character) for character in text}
    return not (categories & {"Cc", "Cs", "Zl", "Zp"} or DIRECTION_OVERRIDES.intersection(text))
