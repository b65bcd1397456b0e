import pytest

from tests.support.server import Server


@pytest.fixture(scope="session")
def postgres_server(postgres):
    with Server(postgres.new_database()) as running:
        yield running


@pytest.fixture(params=["server", "postgres_server"], ids=["sqlite", "postgresql"])
def each_server(request):
    """A shared server on each kind of store in turn."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def each_client(each_server):
    return each_server.client


@pytest.fixture
def game(client):
    """Ann and Bob under the official rules, with Ann to throw, as the banker sees it."""
    return client.new_game()
