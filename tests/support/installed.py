"""Play a bots' game to its winner through an installed `boardbank`, which is the argument."""

import sys
import tempfile
from pathlib import Path

from api.demo.playing import PLAYERS, BotGame
from domain.plain import plain_command
from tests.support.server import Server


def main(program):
    played = BotGame(seed=0).play(5000)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "games.db"), program=(program, "serve")) as server,
    ):
        game = server.client.new_game(players=PLAYERS, start=False)
        for action in played.actions[1:]:
            game.act(plain_command(action.command)).expect(201)
        assert game.state["winners"] == list(played.game.winners) != []
        assert game.get("/audit").json["ok"]
        server.client.get("/api/v1/docs/").expect(200)
    print(f"{program} played {played.game.version} actions to a winner")


if __name__ == "__main__":
    main(sys.argv[1])
