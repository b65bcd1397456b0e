from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import FLAGS, HOST, HOW_TO_GET_IT, PHONE, Device, chromium_path
from tests.support.firefox import firefox
from tests.support.needs import missing
from tests.support.other_browsers import OtherDevice
from tests.support.server import Server
from tests.support.webkit import webkit


@pytest.fixture(scope="session")
def chromium():
    if not chromium_path():
        missing(HOW_TO_GET_IT)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path / "games.db", "--allow-host", HOST) as running:
        yield running


@pytest.fixture
def device(chromium, server):
    """Opens a new browser. A script error or a breach of the content policy fails the test."""
    opened = []

    def opening(size=PHONE, at=server, **options):
        opened.append(Device(chromium, at.port, size, **options))
        return opened[-1]

    yield opening
    for each in opened:
        each.context.close()
    assert [error for each in opened for error in each.errors] == []


@pytest.fixture(params=[firefox, webkit])
def other_device(request, server, tmp_path_factory):
    """Opens a new browser, of each engine in turn. A script error fails the test."""
    opened = []
    with ExitStack() as browsers:

        def opening(size=PHONE, at=server):
            starting = request.param(tmp_path_factory.mktemp("browser"), at.port, size)
            opened.append(OtherDevice(browsers.enter_context(starting), at))
            return opened[-1]

        yield opening
        assert [error for each in opened for error in each.errors] == []
