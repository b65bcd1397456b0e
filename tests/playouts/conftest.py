import pytest

from projections.analysis.estimates import Estimator
from projections.playouts.engine import CompiledEngine


@pytest.fixture(scope="session")
def engine():
    return CompiledEngine(2)


@pytest.fixture(scope="session")
def estimator(engine):
    return Estimator(engine, 400)
