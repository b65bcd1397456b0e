"""The editions on a device's menus, and the one that it starts with."""

from collections import Counter
from collections.abc import Iterable

from flask import request

from api.i18n.languages import LANGUAGES
from api.pages.filters import moment_text
from api.presentation.wording.boards import board_name, board_suggested
from api.web.context import LANGUAGE_COOKIE, services, voice
from domain.editions.builtin import built_in
from domain.editions.edition import Edition


def suggested_edition() -> Edition:
    """A language that was chosen here counts first, in the device's own variety of it."""
    tags = [tag for tag, quality in request.accept_languages if quality]
    chosen = request.cookies.get(LANGUAGE_COOKIE, "")
    if chosen in LANGUAGES:
        tags = [*(tag for tag in tags if tag.startswith(chosen)), chosen]
    return built_in(board_suggested(tags))


def labels_of(editions: Iterable[Edition]) -> dict[str, str]:
    """By id. Those that share a name also say when they were saved."""
    labels = {each.id: board_name(voice(), each.name) for each in editions}
    uses = Counter(label.casefold() for label in labels.values())
    for edition_id, label in labels.items():
        if uses[label.casefold()] > 1 and (at := services().ledger.editions.saved_at(edition_id)):
            labels[edition_id] = f"{label} · {moment_text(at)}"
    return labels
