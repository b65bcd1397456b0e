"""A game that was played in memory, put into a running server's store."""

from contextlib import closing

from ledger.ledger import Ledger, new_game_id
from ledger.mapper import encode_game
from ledger.storage.address import open_store
from tests.support.client import RemoteGame


def stored(server, actions):
    with closing(open_store(str(server.db))) as store:
        opened = Ledger(store).add_game(encode_game(new_game_id(), actions))
    return RemoteGame(server.client, opened.id, opened.banker_token, opened.join_code)
