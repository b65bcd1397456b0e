"""Parts of a page that are drawn once, and then given to whoever asks for the same."""

import threading
from collections.abc import Callable, Hashable
from functools import lru_cache

from jinja2.runtime import Macro

from api.pages.screen import Screen
from api.web.context import language_code, time_zone

# A table's devices all ask within a moment of its action, so a few tables' worth will do.
MOST_KEPT = 128

_kept: dict[Hashable, str] = {}
_keeping = threading.Lock()


def drawn_once(macro: Macro, *arguments: Hashable) -> str:
    """For a macro that depends on nothing but its arguments and the language."""
    return _drawn(language_code(), macro, *arguments)


@lru_cache(maxsize=2048)
def _drawn(_language: str, macro: Macro, *arguments: Hashable) -> str:
    return macro(*arguments)


def same_for_the_table(screen: Screen, *name: Hashable, caller: Callable[[], str]) -> str:
    """For a `call` block that depends on nothing but the game, the locale and its name."""
    key = (screen.timeline, screen.game.version, language_code(), time_zone(), name)
    if (drawn := _kept.get(key)) is None:
        drawn = caller()
        with _keeping:
            _kept[key] = drawn
            if len(_kept) > MOST_KEPT:
                del _kept[next(iter(_kept))]
    return drawn
