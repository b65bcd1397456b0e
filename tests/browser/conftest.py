import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import FLAGS, HOST, HOW_TO_GET_IT, PHONE, Device, chromium_path
from tests.support.needs import missing
from tests.support.server import Server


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
