"""Text that is safe to show on one line, and names that only look different."""

import re
import unicodedata
from dataclasses import dataclass

# These would turn round the text that follows.
DIRECTION_OVERRIDES = re.compile(r"[\u202a-\u202e\u2066-\u2069]")
# Letters and signs that are drawn as a gap or as nothing, depending on the font.
FILLERS = re.compile(r"[\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159]")
# Unicode's default ignorable code points, and the other format characters that have no shape.
_IGNORABLE = (
    r"[\xad\u034f\u061c\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    r"\ufe00-\ufe0f\ufeff\ufff0-\ufffb\U00013430-\U0001343f\U0001bca0-\U0001bca3"
    r"\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
# After a black flag, tags do show: they say whose flag it is.
_FLAG = r"\U0001f3f4[\U000e0061-\U000e007a]+\U000e007f"
_INVISIBLE = re.compile(f"({_FLAG})|{_IGNORABLE}|{FILLERS.pattern}")


def is_printable(text: str) -> bool:
    categories = {unicodedata.category(character) for character in text}
    return not (categories & {"Cc", "Cs", "Zl", "Zp"} or DIRECTION_OVERRIDES.search(text))


def without_overrides(text: str) -> str:
    return text if text.isascii() else DIRECTION_OVERRIDES.sub("", text)


def visible(text: str) -> str:
    return text if text.isascii() else _INVISIBLE.sub(r"\1", text)


def spelling_key(name: str) -> str:
    """No two players of any stored game have the same one."""
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def name_key(name: str) -> str:
    """Two names with the same key look like the same name."""
    return spelling_key(visible(name)) or spelling_key(name)


def phrase(text: str) -> str:
    """Marks a sentence for translation, where it is not said at once."""
    return text


@dataclass(frozen=True)
class Plural:
    """Marks a sentence whose form goes by its blank `count`, in each language's own way."""

    one: str
    many: str
