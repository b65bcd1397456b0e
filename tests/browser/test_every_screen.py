"""What must hold on every screen, in every language."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from api.i18n.languages import LANGUAGES
from api.web.context import LANGUAGE_COOKIE
from tests.support.browser import LAPTOP, NARROW_PHONE
from tests.support.screens import screens

pytestmark = pytest.mark.sweep

RULES_OF_LOOKS = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]
SERIOUS_FAULTS = """async (options) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], ...options });
  return violations
    .filter((each) => ["serious", "critical"].includes(each.impact))
    .map((each) => `${each.id}: ${each.nodes[0].html}`);
}"""
FAULTS = """() => {
  document.querySelectorAll("details").forEach((fold) => {
    fold.removeAttribute("name");
    fold.open = true;
  });
  const faults = [];
  for (const box of document.querySelectorAll("html, .scroller, .dock nav")) {
    if (box.scrollWidth > box.clientWidth) faults.push(`${box.tagName} scrolls sideways`);
  }
  const controls = "a:not(svg a), button, select, summary, textarea, input:not([type=hidden])";
  for (const control of document.querySelectorAll(controls)) {
    const { width, height } = (control.closest("label.chip") ?? control).getBoundingClientRect();
    if (width && Math.min(width, height) < 43.5) faults.push(`small: ${control.outerHTML}`);
  }
  if (document.querySelector("[onclick], i")) faults.push("a name or a note became markup");
  return faults;
}"""


def visit_all(phone, server, *languages):
    for name, holder, path in screens(server):
        for code in languages:
            phone.context.add_cookies([{"name": LANGUAGE_COOKIE, "value": code, "url": phone.root}])
            response = phone.hold(holder).page.goto(path)
            assert response.status == (404 if name == "/nowhere" else 200), name
            assert f'<html lang="{code}"' in response.text(), name
            yield f"{name} in {code}"
        # A page left open would follow the next changes to its game, and reload.
        phone.page.goto("about:blank")


def test_nothing_scrolls_sideways_or_is_too_small_to_tap_in_any_translation(device, server):
    phone, translations = device(NARROW_PHONE), [code for code in LANGUAGES if code != "en"]
    faults = {name: phone.page.evaluate(FAULTS) for name in visit_all(phone, server, *translations)}
    assert {name: found[:3] for name, found in faults.items() if found} == {}


def test_nor_in_english_where_axe_finds_no_serious_fault_in_light_or_dark(device, server):
    phone, axe, faults = device(NARROW_PHONE), Axe().axe_script, {}
    page = phone.page
    for name in visit_all(phone, server, "en"):
        page.evaluate(axe)
        faults[name] = page.evaluate(SERIOUS_FAULTS, {})
        page.emulate_media(color_scheme="dark")
        page.set_viewport_size(LAPTOP)
        faults[name] += page.evaluate(SERIOUS_FAULTS, {"runOnly": RULES_OF_LOOKS})
        page.emulate_media(color_scheme="light")
        page.set_viewport_size(NARROW_PHONE)
        faults[name] += page.evaluate(FAULTS)
    assert {name: found[:3] for name, found in faults.items() if found} == {}
