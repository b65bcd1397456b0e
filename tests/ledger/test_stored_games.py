"""Stores that earlier versions wrote. They are never made again: later versions must open them."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from api.services.gamefiles import import_game
from domain.commands import BANKER, JUDGE
from domain.rulings.going_back import Undo
from domain.state.deals import Immunity, Loan, RentShare
from ledger.kept_texts import KeptTexts
from ledger.ledger import Ledger
from ledger.randomness import ServerRandomness
from ledger.storage.address import open_store
from ledger.storage.schema import ANALYSES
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
        assert (
            open_game.act(
                Undo(), JUDGE if game.rules.judged else BANKER, ServerRandomness()
            ).game.version
            == kept["version"] + 1
        )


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


def imported(ledger, name):
    content = gzip.decompress((STORED / f"{name}.jsonl.gz").read_bytes())
    game_id = import_game(ledger, content).id
    record = ledger.check(game_id)
    assert audit(record.timeline, record.faults).ok
    return record.timeline.game


def test_a_game_file_of_the_first_release_opens_and_has_none_of_what_came_since(ledger):
    game = imported(ledger, "first-release")
    assert [player.cash for player in game.players.values()] == [308, 545, 261, 453]
    assert (game.version, game.name, game.paused, game.deals) == (300, None, False, ())
    assert (game.rules.side_deals, game.rules.hide_cash) == (False, False)


def test_a_game_file_with_side_deals_opens_with_them(ledger):
    game = imported(ledger, "real-table")
    assert [game.net_worth(player) for player in game.active_players] == [1200, 4212, 2169]
    assert (game.name, game.paused, game.players["Mia"].salary) == ("Round 262", True, 300)
    assert game.deals[1:] == (
        Loan(8, "bank", "Mia", repay=25, laps=2),
        Immunity(9, "Mia", (1, 8), landings=2, used=1),
        RentShare(10, "Mia", (1, 8), percent=10),
    )


def test_a_stored_rematch_and_an_editions_devices_open_whole(tmp_path):
    [kept] = kept_in("format-5").values()
    with closing(open_store(str(unpacked("format-5", tmp_path)))) as store:
        ledger = Ledger(store)
        rematch = ledger.rematches.of(kept["id"])
        game = ledger.open(rematch).timeline.game
        assert ledger.seats.grant(rematch, "Mia's phone").seat_in(game).cash == 2000
        assert ledger.groups.of_game(rematch).name == "Sundays"
        [edition] = ledger.editions.made_by("the second maker's token")
        assert edition in ledger.editions.offered_to("a player's token")
        assert ledger.editions.made_by("a player's token") == []


def test_a_stored_analysis_is_read_by_the_version_that_made_it_and_by_no_other(tmp_path):
    [kept] = kept_in("format-6").values()
    with closing(open_store(str(unpacked("format-6", tmp_path)))) as store:
        assert Ledger(store).open(kept["id"]).timeline.game.rules.show_chances
        texts = [KeptTexts(store, ANALYSES, made_by).of_games([kept["id"]]) for made_by in (1, 2)]
    assert json.loads(texts[0][kept["id"]])["version"] == kept["version"]
    assert texts[1] == {kept["id"]: None}
