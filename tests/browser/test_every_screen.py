"""What must hold on every screen, in every language."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from api.languages import LANGUAGES
from tests.support.browser import LAPTOP, NARROW_PHONE
from tests.support.screens import screens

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


def visit_all(phone, server):
    for name, holder, path in screens(server):
        response = phone.hold(holder).page.goto(path)
        assert response.status == (404 if name == "/nowhere" else 200), name
        yield name
        # A page left open would follow the next changes to its game, and reload.
        phone.page.goto("about:blank")


@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_scrolls_sideways_or_is_too_small_to_tap(device, server, language):
    phone = device(NARROW_PHONE, locale=language)
    faults = {name: phone.page.evaluate(FAULTS) for name in visit_all(phone, server)}
    assert {name: found[:3] for name, found in faults.items() if found} == {}


@pytest.mark.parametrize(("size", "scheme"), [(NARROW_PHONE, "light"), (LAPTOP, "dark")])
def test_axe_finds_no_serious_fault(device, server, size, scheme):
    phone, axe, faults = device(size, color_scheme=scheme), Axe(), []
    for name in visit_all(phone, server):
        faults += [
            (name, violation["id"], violation["nodes"][0]["html"])
            for violation in axe.run(phone.page).response["violations"]
            if violation["impact"] in ("serious", "critical")
        ]
    assert faults == []
