"""What must hold on every screen, in every language."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from api.i18n.languages import LANGUAGES
from api.web.context import LANGUAGE_COOKIE
from tests.support.browser import EVERY_SIZE, LAPTOP, NARROW_PHONE
from tests.support.screens import screens
from tests.support.sheets import SHEETS

pytestmark = pytest.mark.sweep

ERRORS = {
    "/nowhere": 404,
    "shut out of a game": 401,
    "shut out of a group": 404,
    "no such player": 404,
}
VIOLATIONS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.map((each) => `${each.id}: ${each.nodes[0].html}`);
}"""
UNFOLD = """() => document.querySelectorAll("details").forEach((fold) => {
  fold.removeAttribute("name");
  fold.open = true;
})"""
MARKUP_FROM_NAMES = "[onclick], i"
UNSURE_SHEET = (SHEETS / "millions.csv").read_bytes().replace(b"price", b"Kaufpreis")
UNSURE_SHEET = UNSURE_SHEET.replace(b"free_parking", b"Idle")


def visit_all(phone, server, *languages):
    for name, holder, path in screens(server):
        for code in languages:
            phone.context.add_cookies([{"name": LANGUAGE_COOKIE, "value": code, "url": phone.root}])
            response = phone.hold(holder).page.goto(path)
            assert response.status == ERRORS.get(name, 200), name
            assert f'<html lang="{code}"' in response.text(), name
            phone.wait_for_panels()
            yield f"{name} in {code}"
        # A page left open would follow the next changes to its game, and reload.
        phone.page.goto("about:blank")
    for code in languages:
        phone.context.add_cookies([{"name": LANGUAGE_COOKIE, "value": code, "url": phone.root}])
        phone.upload(UNSURE_SHEET)
        yield f"a sheet's menus in {code}"


def layout_faults(screen, name):
    assert screen.page.locator(MARKUP_FROM_NAMES).count() == 0, name
    screen.page.evaluate(UNFOLD)
    for size in EVERY_SIZE:
        screen.page.set_viewport_size(size)
        if found := screen.layout_faults("sideways", "brokenWords", "coveredNames", "smallTargets"):
            yield f"{name}, {size['width']} wide: {found[:3]}"


def axe_faults(screen, name, axe):
    screen.page.evaluate(axe)
    for size, scheme in ((LAPTOP, "dark"), (NARROW_PHONE, "light")):
        screen.page.set_viewport_size(size)
        screen.page.emulate_media(color_scheme=scheme)
        if found := screen.page.evaluate(VIOLATIONS):
            yield f"{name}, {scheme}: {found[:3]}"


def test_in_english_no_rule_of_axe_is_broken_and_the_layout_holds(device, server):
    screen, axe, faults = device(reduced_motion="reduce"), Axe().axe_script, []
    for name in visit_all(screen, server, "en"):
        faults += [*axe_faults(screen, name, axe), *layout_faults(screen, name)]
    assert not faults, "\n".join(faults)


def test_nothing_scrolls_sideways_is_broken_or_is_too_small_to_tap_in_any_other_language(
    device, server
):
    screen, faults = device(reduced_motion="reduce"), []
    for name in visit_all(screen, server, *(code for code in LANGUAGES if code != "en")):
        faults += layout_faults(screen, name)
    assert not faults, "\n".join(faults)
