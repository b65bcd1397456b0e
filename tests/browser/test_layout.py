"""At the most crowded table, on four sizes of screen, in every language."""

import pytest

from api.i18n.languages import LANGUAGES
from tests.support.browser import EVERY_SIZE, LAPTOP, TABLET
from tests.support.screens_in_play import steps

pytestmark = pytest.mark.sweep

NEXT_STEP = "#step :is(h2, button, .button, .chip, input:not([type=radio])), #claims button"
# With just the bank any of 28 deeds may be next. The list starts in view, and may scroll.
BANK_STEP = ".salary, #step :is(h2, .at-hand > *, .tile:first-child)"
OWN_CASH = "#purse .cash"
ALL_CASH = "#players .cash"


def wanted_in_view(name, size):
    step = BANK_STEP if name.startswith("just the bank") else NEXT_STEP
    if not name.endswith("shared"):
        return [step, OWN_CASH]
    # On a phone the shared screen is the board, for which the players scroll away.
    return [step, ALL_CASH] if size in (TABLET, LAPTOP) else [] if step == BANK_STEP else [step]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_next_step_and_the_cash_are_in_view_and_nothing_is_broken_or_covered(
    device, client, language
):
    screen, faults = device(locale=language, reduced_motion="reduce"), {}
    for name, holder, tail in steps(client):
        screen.hold(holder).open(tail).wait_for_panels()
        for size in EVERY_SIZE:
            screen.page.set_viewport_size(size)
            found = screen.layout_faults(
                "sideways", "brokenWords", "coveredNames", "cutSums", "smallTargets"
            )
            for selector in wanted_in_view(name, size):
                found += screen.layout_faults("outOfView", of=selector)
            if found:
                faults[f"{name}, {size['width']} wide"] = found[:3]
        # A page left open would follow the next changes to its game.
        screen.page.goto("about:blank")
    assert faults == {}
