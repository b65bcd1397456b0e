"""A seat is moved by a form that two processes get at once."""

from itertools import count

import pytest

from api.services.new_games import load_new_game
from api.services.seats import Seating
from ledger.access.grants import Grant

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
