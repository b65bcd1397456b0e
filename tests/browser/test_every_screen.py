"""What must hold on every screen, in every language."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from api.i18n.languages import LANGUAGES
from api.web.context import LANGUAGE_COOKIE
from tests.support.browser import LAPTOP, NARROW_PHONE
from tests.support.screens import screens

pytestmark = pytest.mark.sweep

ERRORS = {"/nowhere": 404, "shut out of a game": 401, "shut out of a group": 404}
VIOLATIONS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.map((each) => `${each.id}: ${each.nodes[0].html}`);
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
            assert response.status == ERRORS.get(name, 200), name
            assert f'<html lang="{code}"' in response.text(), name
            yield f"{name} in {code}"
        # A page left open would follow the next changes to its game, and reload.
        phone.page.goto("about:blank")


def test_nothing_scrolls_sideways_or_is_too_small_to_tap_in_any_language(device, server):
    phone = device(NARROW_PHONE)
    faults = {name: phone.page.evaluate(FAULTS) for name in visit_all(phone, server, *LANGUAGES)}
    assert {name: found[:3] for name, found in faults.items() if found} == {}


@pytest.mark.parametrize(("size", "scheme"), [(NARROW_PHONE, "light"), (LAPTOP, "dark")])
def test_no_rule_of_axe_is_broken(device, server, size, scheme):
    phone, axe, faults = device(size, color_scheme=scheme), Axe().axe_script, {}
    for name in visit_all(phone, server, "en"):
        phone.page.evaluate(axe)
        faults[name] = phone.page.evaluate(VIOLATIONS)
    assert {name: found[:3] for name, found in faults.items() if found} == {}
