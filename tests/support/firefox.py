"""A stock Firefox, driven through the WebDriver BiDi that it has built in."""

import json
import re
import shutil
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.support.browser import HOST
from tests.support.needs import missing
from tests.support.programs import DriverError, running
from tests.support.waiting import GIVE_UP_SECONDS, wait_for

HOW_TO_GET_IT = "Firefox is not installed: `apt install firefox-esr`"
PREFERENCES = {
    "network.dns.localDomains": HOST,
    "network.proxy.type": 0,
    "dom.security.https_first": False,
    # Firefox turns most of its own traffic off when it is driven, but only once it has started.
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
# Without the first, a release build ignores `services.settings.server`.
ENVIRONMENT = {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1", "MOZ_CRASHREPORTER_DISABLE": "1"}


@contextmanager
def firefox(home, port, size):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or missing(HOW_TO_GET_IT)
    profile = home / "profile"
    profile.mkdir()
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port=0"]

    def addresses():
        return re.findall(r"BiDi listening on (\S+)\n", (home / "log").read_text())

    with running([*command, "about:blank"], home, ENVIRONMENT):
        wait_for(addresses)
        address = f"{addresses()[0]}/session"
        patience = {"open_timeout": GIVE_UP_SECONDS, "ping_interval": None}
        with connect(address, proxy=None, max_size=None, **patience) as socket:
            yield Firefox(socket, size)


class Firefox:
    def __init__(self, socket, size):
        self._socket = socket
        self._numbers = count()
        self._errors = []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._tab = self._send("browsingContext.create", type="tab")["context"]
        self._send("browsingContext.setViewport", context=self._tab, viewport=size)

    def _send(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(GIVE_UP_SECONDS))).get("id") != number:
            if message.get("params", {}).get("level") == "error":
                self._errors.append(message["params"]["text"])
        if message["type"] == "error":
            raise DriverError(f"{message['error']}: {message['message']}")
        return message["result"]

    def go(self, address):
        self._send("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def evaluate(self, expression):
        target = {"context": self._tab}
        reply = self._send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        if reply["type"] == "exception":
            raise DriverError(reply["exceptionDetails"]["text"])
        return reply["result"]["value"]

    def perform(self, actions):
        self._send("input.performActions", context=self._tab, actions=actions)

    def screenshot(self):
        return self._send("browsingContext.captureScreenshot", context=self._tab)["data"]

    def errors(self):
        # What was logged is read on the way to an answer.
        self._send("session.status")
        return self._errors
