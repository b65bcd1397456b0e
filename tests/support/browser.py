"""Real Chromium, on a made-up host name over plain http, as a phone on home Wi-Fi has it."""

import os
import re
import shutil
import time
from pathlib import Path

from api.services.safeguards.echoes import SECOND_TAP_SECONDS

HOST = "bank.test"
OTHER_HOST = "next-week.test"
PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 360, "height": 640}
PHONE_ON_ITS_SIDE = {"width": 844, "height": 390}
TABLET = {"width": 820, "height": 1180}
NARROW_PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1280, "height": 800}
EVERY_SIZE = (SMALL_PHONE, PHONE, TABLET, LAPTOP)
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP {OTHER_HOST} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
HOW_TO_GET_IT = (
    "Chromium is not installed: `apt install chromium-headless-shell`, or set BOARDBANK_CHROMIUM"
)
LAYOUT_CHECKS = Path(__file__).with_name("layout.js").read_text("utf-8")

# Nobody here taps twice by accident, so the pause after a redraw is cut short.
NO_SETTLING = """
const later = window.setTimeout;
window.setTimeout = (job, ms, ...rest) => later(job, ms === 350 ? 0 : ms, ...rest);
"""


def chromium_path():
    # The whole browser draws toolbars for every device, which makes the tests much slower.
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    return os.environ.get("BOARDBANK_CHROMIUM") or next(
        filter(None, map(shutil.which, names)), None
    )


class Device:
    """One browser with its own cookies. It counts its taps, and keeps its script errors."""

    def __init__(self, browser, port, size=PHONE, *, settling=False, **options):
        self.root = f"http://{HOST}:{port}"
        self.context = browser.new_context(viewport=size, base_url=self.root, **options)
        self.context.set_default_timeout(20_000)
        if not settling:
            self.context.add_init_script(NO_SETTLING)
        self.page = self.context.new_page()
        self.taps = 0
        self._last_throw = None
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._heard)

    def wipe(self):
        """It keeps its process and its cached files, which are most of a short test's work."""
        self.page.goto("/healthz")
        self.page.evaluate("localStorage.clear(); sessionStorage.clear()")
        session = self.context.new_cdp_session(self.page)
        session.send("Page.resetNavigationHistory")
        session.detach()
        self.context.clear_cookies()

    def _heard(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def hold(self, game):
        """Take the place of the token's holder, without the steps of joining."""
        self.context.add_cookies([{"name": "boardbank", "value": game.token, "url": self.root}])
        self.game_path = f"/g/{game.id}"
        return self

    def open(self, tail=""):
        self.page.goto(self.game_path + tail)
        return self

    def control(self, name, within="body"):
        """A button or a link, by the beginning of its text."""
        text = re.compile(rf"^\s*{re.escape(name)}")
        found = self.page.locator(within).locator("button, a:not(svg a), summary, label.chip")
        return found.filter(has_text=text).filter(visible=True).first

    def tap(self, name, within="body"):
        self.press(self.control(name, within))

    def press(self, locator):
        self.taps += 1
        locator.click()
        self.page.locator("body:not(.sending)").wait_for()
        self.page.wait_for_load_state()

    def throw(self, first, second):
        if self._last_throw == {first, second}:
            # Real dice take a moment, and the same ones sooner are asked about.
            time.sleep(SECOND_TAP_SECONDS)
        self._last_throw = {first, second}
        self.press(self.page.locator(f'[data-dice="{min(first, second)}{max(first, second)}"]'))

    def fill(self, label, text):
        self.page.get_by_label(label).filter(visible=True).first.fill(str(text))

    def upload(self, content, name="ours.csv"):
        self.page.goto("/editions")
        file = {"name": name, "mimeType": "text/csv", "buffer": content}
        self.page.locator('[name="file"]').set_input_files(file)
        with self.page.expect_event("load"):
            self.page.locator("#upload button.primary").click()

    def wait_for(self, version):
        self.page.locator(f'#pulse[data-version="{version}"]').wait_for(state="attached")

    def sees(self, text, within="body"):
        self.page.locator(within).get_by_text(text).filter(visible=True).first.wait_for()
        return True

    def wait_for_panels(self):
        unfilled = '[data-awaits]:not([aria-busy="false"])'
        self.page.locator(unfilled).first.wait_for(state="detached", timeout=90_000)

    def layout_faults(self, *checks, of=None):
        """By the names of the checks in `layout.js`."""
        if not self.page.evaluate("'layout' in window"):
            self.page.evaluate(LAYOUT_CHECKS)
        asking = "([checks, of]) => checks.flatMap((check) => layout[check](of))"
        return self.page.evaluate(asking, [checks, of])

    def cash_of(self, name):
        return self.page.locator(".player", has_text=name).locator(".cash b")
