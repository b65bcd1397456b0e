"""`boardbank simulate`."""

import sys
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click
from marshmallow import ValidationError

from api.cli.common import english, one_line_errors, show, show_json, show_table, started_engine
from api.cli.editions import edition_at
from api.presentation.wording.names import street_group_name
from api.schemas.creation import Options
from api.schemas.messages import complaints
from domain.commands import BANKER
from domain.editions.builtin import BUILT_IN
from domain.editions.edition import Edition
from domain.editions.switches import RULE_SETS, rules_for
from domain.limits import MAX_PLAYERS, MIN_PLAYERS
from domain.lobby.creation import GameCreated, NewGame, laid_out
from domain.lobby.starting import Start
from domain.plain import Json
from domain.play.asking import ANY_RANDOMNESS
from domain.play.decide import decide
from domain.state.game import Game

if TYPE_CHECKING:
    from projections.analysis.simulating import Figure, Simulation
    from projections.playouts.engine import Engine

MOST_GAMES = 10_000_000
# In play-outs of a live bar.
USUAL_GAMES, BATCH = 10, 5


def _options(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> Json:
    typed: Json = {}
    for option in given:
        name, is_whole, value = (part.strip() for part in option.partition("="))
        if not is_whole:
            raise click.BadParameter(f"write it as NAME=VALUE, such as {name}=true")
        flags = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
        is_number = value.isascii() and value.isdigit() and len(value) < 20
        typed[name] = int(value) if is_number else flags.get(value.lower(), value)
    try:
        options: Json = Options().load(typed)
    except ValidationError as error:
        found = (f"{name}: {message}" for name, message in complaints(english(), error))
        raise click.BadParameter(" ".join(found)) from error
    return options


@click.command()
@click.option(
    "--edition",
    default="classic-us",
    show_default=True,
    help=f"One of {', '.join(BUILT_IN)}, or an edition file.",
)
@click.option("--rules", type=click.Choice(list(RULE_SETS)), help="By default, the edition's own.")
@click.option(
    "--option",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_options,
    help="A switch, such as free_parking_pot=true. The same games are also played without it.",
)
@click.option(
    "--players", default=4, show_default=True, type=click.IntRange(MIN_PLAYERS, MAX_PLAYERS)
)
@click.option("--games", type=click.IntRange(1, MOST_GAMES), help="By default, 20,000.")
@click.option("--seed", default=1, show_default=True, type=click.IntRange(0, 2**32 - 1))
@click.option("--json", "as_json", is_flag=True, help="Print every figure as JSON.")
def simulate(
    edition: str,
    rules: str | None,
    options: Json,
    players: int,
    games: int | None,
    seed: int,
    as_json: bool,
) -> None:
    """Let bots play many games, to see what a rule or a board does."""
    box = edition_at(edition)
    with one_line_errors():
        lobbies = [_lobby(box, rules or box.rules, each, players) for each in (options, {})]
    engine = started_engine()
    games = games or USUAL_GAMES * engine.usual_play_outs
    found = [_play(engine, lobby, games, seed) for lobby in lobbies[: 2 if options else 1]]
    if as_json:
        show_json(vars(found[0]) | {"without_options": found[1] if options else None})
        return
    show(f"{box.name}, {lobbies[0].rule_set} rules, {players} bots. Games: {games:,}.\n")
    headings = [("", "with the options", "without")] if options else []
    columns = [dict(_rows(each)) for each in found]
    show_table([*headings, *((name, *(each[name] for each in columns)) for name in columns[0])])
    show(f"\nA game that has not ended after {found[0].most_rounds} rounds goes by net worth.")
    show("Each ± is a standard error. People may play otherwise than our bots.")


def _lobby(edition: Edition, rule_set: str, options: Json, players: int) -> Game:
    created = GameCreated(edition, rule_set, rules_for(edition, rule_set, options), "full", "table")
    names = tuple(f"Seat {number}" for number in range(1, players + 1))
    lobby = laid_out(NewGame(created, names))
    # The rules say whether such a game can begin.
    decide(lobby, Start(names[0]), BANKER, ANY_RANDOMNESS)
    return lobby


def _play(engine: "Engine", lobby: Game, games: int, seed: int) -> "Simulation":
    from projections.analysis.simulating import Simulator

    simulator, seconds, batch = Simulator(lobby), 0.0, BATCH * engine.usual_play_outs
    with click.progressbar(length=games, label="Playing", file=sys.stderr, show_pos=True) as bar:
        for first in range(0, games, batch):
            began = time.perf_counter()
            outcomes = engine.play(simulator.table, seed, range(first, min(first + batch, games)))
            seconds += time.perf_counter() - began
            simulator.count(outcomes)
            bar.update(len(outcomes))
    return simulator.result(seconds)


def _rows(found: "Simulation") -> Iterator[tuple[str, str]]:
    yield "Games that end", _share(found.ended)
    yield "Rounds, on average", f"{found.rounds.value:.1f} ±{found.rounds.error:.1f}"
    yield "Rounds, the median", str(found.median_rounds)
    yield "Throws a game", f"{found.throws_a_game.value:.1f} ±{found.throws_a_game.error:.1f}"
    for seat, share in enumerate(found.win_shares, 1):
        yield f"Wins of seat {seat}", _share(share)
    for each in found.groups:
        yield f"{street_group_name(english(), each.group)}: completed", _share(each.completed)
        yield f"{street_group_name(english(), each.group)}: its first owner wins", _share(each.wins)


def _share(figure: "Figure | None") -> str:
    return f"{figure.value:.1%} ±{100 * figure.error:.1f}" if figure else "never"
