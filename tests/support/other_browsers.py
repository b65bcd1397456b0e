"""A device with Firefox or WebKit, which Playwright can drive only in builds of its own."""

import base64
import json
import time
from contextlib import suppress
from pathlib import Path

from tests.support.browser import HOST
from tests.support.client import HOST_KEY, RemoteGame
from tests.support.programs import DriverError
from tests.support.waiting import GIVE_UP_SECONDS

IN_THE_PAGE = Path(__file__).with_suffix(".js").read_text()
CONTROLS = "button, a, summary, label:has([type=radio], [type=checkbox])"


def retried(attempt, what):
    """The first result that is true."""
    deadline = time.monotonic() + GIVE_UP_SECONDS
    while True:
        try:
            if outcome := attempt():
                return outcome
        except DriverError as error:
            outcome = error
        if time.monotonic() > deadline:
            raise TimeoutError(f"Could not {what}: {outcome}")
        time.sleep(0.03)


class OtherDevice:
    """One browser with its own cookies. Before it taps or reads, it waits until it shows the
    game's newest version, and checks that nothing scrolls sideways.
    """

    def __init__(self, browser, server):
        self._browser = browser
        self._server = server

    @property
    def errors(self):
        return self._browser.errors()

    def run(self, script):
        """The body of an async function, which returns something that JSON can hold."""
        call = f"(async () => {{ {script}\n }})().then((value) => JSON.stringify(value ?? null))"
        return json.loads(self._browser.evaluate(call))

    def screenshot(self, path):
        self._catch_up()
        Path(path).write_bytes(base64.b64decode(self._browser.screenshot()))

    def go(self, path):
        self._browser.go(f"http://{HOST}:{self._server.port}{path}")
        self._catch_up()

    def tap(self, name, within="body"):
        """A button or a link, by the beginning of its text."""
        self.press(CONTROLS, within, name)

    def throw(self, first, second):
        self.press(f'[data-dice="{first}{second}"]')

    def press(self, selector, within="body", text=""):
        what = f"tap {text or selector}"
        self._look()
        retried(lambda: self._click(selector, within, text, what), what)
        self._look()

    def fill(self, label, text):
        """An empty field, by the beginning of its label."""
        self.press("label, input", text=label)
        keys = [{"type": way, "value": key} for key in text for way in ("keyDown", "keyUp")]
        self._browser.perform([{"type": "key", "id": "keyboard", "actions": keys}])
        retried(lambda: self._call("typed") == text, f"type {text} as {label}")

    def texts(self, selector):
        self._look()
        return self._call("texts", selector)

    def text(self, selector="body"):
        return " ".join(self.texts(selector))

    def _call(self, function, *arguments):
        return self.run(f"{IN_THE_PAGE}\nreturn {function}(...{json.dumps(arguments)});")

    def _click(self, selector, within, text, what):
        place = self._call("aim", selector, within, text)
        steps = [
            {"type": "pointerMove", "duration": 0, **place},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        # The driver may complain of the page that the click has left. Only the page can tell.
        with suppress(DriverError):
            self._browser.perform([{"type": "pointer", "id": "mouse", "actions": steps}])
        [has_landed] = retried(lambda: [self._call("hasLanded")], what)
        return has_landed

    def _catch_up(self):
        retried(lambda: self._call("isReady", self._newest_version()), "catch up")

    def _newest_version(self):
        if game_id := self._call("gameId"):
            return str(RemoteGame(self._server.client, game_id, HOST_KEY).state["version"])
        return None

    def _look(self):
        self._catch_up()
        too_wide = self._call("scrollingSideways")
        assert not too_wide, f"{self.run('return document.title')} scrolls sideways: {too_wide}"
