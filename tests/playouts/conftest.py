import pytest

from projections.playouts.engine import CompiledEngine


@pytest.fixture(scope="session")
def engine():
    return CompiledEngine(2)
