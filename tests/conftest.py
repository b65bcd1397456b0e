import pytest

from api.serving.garbage_collection import tune_garbage_collection
from ledger.ledger import Ledger
from ledger.storage.address import open_store
from tests.support import postgres as pg
from tests.support.browser import HOST
from tests.support.needs import missing
from tests.support.server import Server


def pytest_collection_modifyitems(items):
    """The longest go first, so that no worker is left alone with one at the end."""
    items.sort(key=lambda item: item.path.stem not in ("test_every_screen", "test_whole_games"))


def pytest_collection_finish():
    tune_garbage_collection()


@pytest.fixture(scope="session")
def postgres():
    if not pg.is_installed():
        missing(pg.HOW_TO_GET_IT)
    cluster = pg.Postgres()
    yield cluster
    cluster.remove()


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, tmp_path):
    """The address of an empty store, of each kind in turn."""
    if request.param == "sqlite":
        return str(tmp_path / "games.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def open_ledger(db):
    """Each call opens the store anew, as another process would."""
    stores = []

    def opening():
        stores.append(open_store(db))
        return Ledger(stores[-1])

    yield opening
    for store in stores:
        store.close()


@pytest.fixture
def ledger(open_ledger):
    return open_ledger()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by the tests that neither stop it nor use up its rate limits."""
    with Server(tmp_path_factory.mktemp("shared") / "games.db", "--allow-host", HOST) as running:
        yield running


@pytest.fixture
def client(server):
    return server.client
