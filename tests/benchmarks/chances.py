"""How well the chances come true, and how well the bots play. Nothing here is timed."""

from projections.analysis.estimates import Estimator
from projections.playouts.engine import CompiledEngine
from tests.benchmarks.measuring import Figure
from tests.support.judging import POSITIONS, calibration, errors_on, share_won_against_simple_bots

CALIBRATION_GAMES, MIXED_GAMES = 3000, 200


def figures():
    engine = CompiledEngine(2)
    estimator = Estimator(engine)
    if POSITIONS.exists():
        lines = POSITIONS.read_text("utf-8").splitlines()
        for name, part in (("all", lines), ("odd lines", lines[::2]), ("even lines", lines[1::2])):
            ours, of_net_worth = errors_on(estimator, part)
            detail = f"{ours:.3f} against {of_net_worth:.3f}"
            label = f"error / that of the best power of net worth, {name}"
            yield Figure(label, ours / of_net_worth, detail, at_most=0.45)
    for band in calibration(engine, estimator, CALIBRATION_GAMES):
        detail = f"{band.cases} cases, {band.errors_off:.1f} standard errors off"
        yield Figure(f"% that won, of those given {band.said:.1%}", 100 * band.won, detail)
    for players, haggles in ((2, True), (4, True), (2, False), (4, False)):
        share = share_won_against_simple_bots(MIXED_GAMES, players, haggles)
        error = (share * (1 - share) / MIXED_GAMES) ** 0.5
        label = f"a bot's wins at a table of {players}, {'with' if haggles else 'without'} haggling"
        yield Figure(label, share, f"±{error:.2f}, where an equal wins {1 / players}")
