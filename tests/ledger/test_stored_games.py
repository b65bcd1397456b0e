"""Stores that earlier versions wrote. They are never made again: later versions must open them."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from domain.commands import BANKER
from domain.rulings.going_back import Undo
from ledger.ledger import Ledger
from ledger.randomness import ServerRandomness
from ledger.storage.address import open_store
from ledger.transfer.copying import Carried, carry_game
from projections.audit.verdicts import audit

STORED = Path(__file__).parents[1] / "stored"


def kept_in(name):
    return json.loads((STORED / f"{name}.json").read_text(encoding="utf-8"))


def unpacked(name, folder):
    path = folder / "games.db"
    path.write_bytes(gzip.decompress((STORED / f"{name}.db.gz").read_bytes()))
    return path


GAMES = [
    pytest.param(path.stem, game, id=f"{path.stem}-{name}")
    for path in sorted(STORED.glob("*.json"))
    for name, game in kept_in(path.stem).items()
]


@pytest.mark.parametrize(("name", "kept"), GAMES)
def test_a_stored_game_opens_whole_and_plays_on(name, kept, tmp_path):
    path = unpacked(name, tmp_path)
    with closing(sqlite3.connect(path)) as connection:
        [(found,)] = connection.execute("SELECT version FROM boardbank_format")
    assert name == f"format-{found}"

    with closing(open_store(str(path))) as store:
        ledger = Ledger(store)
        open_game = ledger.open(kept["id"])
        game = open_game.timeline.game
        assert (game.version, list(game.winners)) == (kept["version"], kept["winners"])
        past = open_game.timeline.game_at(kept["at"])
        assert {name: player.cash for name, player in past.players.items()} == kept["cash"]
        assert [[d.owner, d.buildings, d.mortgaged] for d in past.deeds.values()] == kept["deeds"]

        record = ledger.check(kept["id"])
        assert record.head == kept["head"]
        assert audit(record.timeline, record.faults).ok
        assert ledger.seats.grant(kept["id"], kept["banker_token"]).banker
        assert ledger.seats.invitation_for(kept["join_code"]).game_id == kept["id"]
        assert open_game.act(Undo(), BANKER, ServerRandomness()).game.version == kept["version"] + 1


def test_a_stored_group_and_edition_open_whole(tmp_path):
    with closing(open_store(str(unpacked("format-3", tmp_path)))) as store:
        ledger = Ledger(store)
        group = ledger.groups.opened_by("the organiser's token")
        assert (group.name, group.is_organiser) == ("Club Núria", True)
        assert ledger.groups.merged_names(group) == {"боби": "Bob"}
        for game in kept_in("format-3").values():
            assert ledger.groups.of_game(game["id"]).id == group.id
        [edition] = ledger.editions.made_by("the maker's token")
        assert (len(edition.squares), edition.name) == (24, "Our own box")


def test_a_stored_change_of_seats_still_counts_in_a_copy(tmp_path):
    """The format 4 store is a copy of the other's first game, with Bob's seat moved twice."""
    [kept] = kept_in("format-4").values()
    (tmp_path / "old").mkdir()
    with (
        closing(open_store(str(unpacked("format-3", tmp_path / "old")))) as old,
        closing(open_store(str(unpacked("format-4", tmp_path)))) as new,
    ):
        assert carry_game(old, new, kept["id"]) is Carried.KEPT
        assert carry_game(new, old, kept["id"]) is Carried.EXTENDED
        seats = Ledger(old).seats
        assert seats.grant(kept["id"], "Bob's old phone") is None
        assert seats.grant(kept["id"], "Bob's new phone").player == "Bob"
        assert seats.invitation_of(kept["id"]).locked
