"""WebKitGTK's MiniBrowser on a virtual screen, driven through its WebDriver."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from tests.support.client import Client
from tests.support.needs import missing
from tests.support.programs import DriverError, running
from tests.support.server import free_port
from tests.support.waiting import wait_for

HOW_TO_GET_IT = "WebKit is not installed: `apt install webkit2gtk-driver xvfb`"
# The toolbar's buttons would keep the window wider than a phone.
SLIM_TOOLBAR = "button, entry { min-width: 0; padding: 0; margin: 0; }"

# This driver can neither read the console nor run a script ahead of the page's own. So we listen
# from our first look at a page, and miss what it threw while loading.
KEEP_ERRORS = """
if (location.protocol === "http:" && !window.keepError) {
  window.keepError = (error) => {
    sessionStorage.testErrors = `${sessionStorage.testErrors ?? ""}${error}\\n`;
  };
  addEventListener("error", (event) => keepError(event.message));
  addEventListener("unhandledrejection", (event) => keepError(event.reason));
  addEventListener("securitypolicyviolation", (event) => keepError(event.violatedDirective));
}
"""


@contextmanager
def webkit(home, port, size):
    program = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    if not (program and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        missing(HOW_TO_GET_IT)
    capabilities = {
        "webkitgtk:browserOptions": {"binary": str(program), "args": ["--automation"]},
        # WebKit cannot map a host name, but it does not look up one that it hands to a proxy.
        "proxy": {"proxyType": "manual", "httpProxy": f"127.0.0.1:{port}"},
    }
    settings = home / ".config" / "gtk-3.0"
    settings.mkdir(parents=True)
    (settings / "gtk.css").write_text(SLIM_TOOLBAR)
    with virtual_screen(home) as display:
        driver = Client(free_port())
        command = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={driver.port}"]
        with running(command, home, {"DISPLAY": display, "NO_AT_BRIDGE": "1"}):
            wait_for(lambda: driver.get("/status"))
            yield WebKit(driver, capabilities, size)


@contextmanager
def virtual_screen(home):
    """One for each browser, or they would take the focus and the pointer from each other."""
    reading, writing = os.pipe()
    command = ["Xvfb", "-displayfd", str(writing), "-screen", "0", "1920x1200x24", "-noreset"]
    with open(reading) as pipe, running(command, home, pass_fds=[writing]):
        os.close(writing)
        yield f":{int(pipe.readline())}"


class WebKit:
    def __init__(self, driver, capabilities, size):
        self._driver = driver
        self._session = "/session"
        session = self._send("", {"capabilities": {"alwaysMatch": capabilities}})
        self._session += f"/{session['sessionId']}"
        self._resize(size)

    def _send(self, path, body=None):
        reply = self._driver.request("GET" if body is None else "POST", self._session + path, body)
        value = reply.json["value"]
        if reply.status != 200:
            raise DriverError(f"{value['error']}: {value['message']}")
        return value

    def _resize(self, size):
        wait_for(lambda: self.evaluate("innerHeight > 1 && innerWidth === outerWidth"))
        toolbar = self.evaluate("outerHeight - innerHeight")
        self._send("/window/rect", size | {"height": size["height"] + toolbar})
        wait_for(lambda: self.evaluate("({width: innerWidth, height: innerHeight})") == size)

    def go(self, address):
        self._send("/url", {"url": address})

    def evaluate(self, expression):
        script = f"{KEEP_ERRORS}return {expression}"
        return self._send("/execute/sync", {"script": script, "args": []})

    def perform(self, actions):
        self._send("/actions", {"actions": actions})

    def screenshot(self):
        return self._send("/screenshot")

    def errors(self):
        return self.evaluate("window.keepError && sessionStorage.testErrors || ''").splitlines()
