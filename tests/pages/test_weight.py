from tests.benchmarks.pages import weight
from tests.support.screens_in_play import steps


def test_no_step_of_the_most_crowded_table_loads_more_than_150_kb(client):
    """In Bulgarian, whose letters take two bytes."""
    weights = {name: weight(holder, tail, "bg").value for name, holder, tail in steps(client)}
    assert 100 < max(weights.values()) <= 150, weights
