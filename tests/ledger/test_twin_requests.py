"""Two processes get the same form at once, and one ends while the other is half way."""

from itertools import count

import pytest

from api.services.new_games import load_new_game
from api.services.seats import Seating
from domain.editions.builtin import built_in
from ledger.access.grants import Grant
from tests.support.table import refused

GAME = "1" * 16


@pytest.mark.parametrize("reads_before", range(4))
def test_a_move_is_not_overtaken_by_its_own_twin(open_ledger, monkeypatch, reads_before):
    here, there = open_ledger(), open_ledger()
    here.create(load_new_game({"players": ["Ann", "Bob"]}), "bank", None, GAME)
    game = here.open(GAME).timeline.game
    ann = game.players["Ann"]
    here.seats.sit(GAME, "old phone", ann)
    shown = here.seats.holder_mark(GAME, ann)
    reads, query, answers = count(), here.store.query, []

    def move(ledger):
        seating = Seating(ledger, GAME, game, Grant(banker=True))
        form = {"asker": "bank", "holder_shown": shown, "with_bank": True}
        answers.append(seating.move_unless_overtaken("Ann", "link", **form))

    def query_with_the_twin_in_between(*arguments):
        if next(reads) == reads_before:
            move(there)
        return query(*arguments)

    monkeypatch.setattr(here.store, "query", query_with_the_twin_in_between)
    move(here)
    assert answers == [True, True]
    assert here.seats.grant(GAME, "link").is_for(ann)
    assert here.seats.was_shut_out(GAME, "old phone")


def test_an_edition_that_its_twin_deleted_is_gone_and_not_somebody_elses(open_ledger, monkeypatch):
    here, there = open_ledger(), open_ledger()
    saved, write = here.editions.add(built_in("classic-uk"), "ann"), here.store.write

    def write_after_the_twin(*statements):
        there.editions.delete(saved.id, "ann")
        return write(*statements)

    monkeypatch.setattr(here.store, "write", write_after_the_twin)
    with refused("no_such_edition"):
        here.editions.delete(saved.id, "ann")
