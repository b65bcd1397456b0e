"""One event changes its shape, and the games that have the old one live on."""

import json

import pytest
from eventsourcing.persistence import StoredEvent

from api.services.gamefiles import import_game
from domain.bank.cash import Paid
from domain.bank.payments import Transfer
from domain.commands import BANKER
from domain.refusals import Refusal
from ledger.ledger import Ledger
from ledger.mapper import mapper
from ledger.randomness import ServerRandomness
from projections.audit.verdicts import audit
from tests.support.simple_bots import BotGame
from tests.support.tampering import rehashed


def sum_becomes_amount(state):
    state["amount"] = state.pop("sum")


def export(ledger, game_id):
    return [bytes(row.state) for row in ledger.store.all_rows(game_id)]


@pytest.fixture
def upgrade(monkeypatch):
    def upgrading():
        monkeypatch.setattr(Paid, "class_version", 2)
        monkeypatch.setattr(Paid, "upcast_v1_v2", sum_becomes_amount, raising=False)
        mapper.cache_clear()

    yield upgrading
    mapper.cache_clear()


def store_with_sums(ledger, game_id):
    """As a version would have written it whose `paid` had a `sum` in place of its `amount`."""
    rows = ledger.store.all_rows(game_id)
    lines = rehashed(
        row.state.replace(b'"amount":', b'"sum":', row.topic == "paid.1") for row in rows
    )
    rows = [type(r)(game_id, at, r.topic, lines[at - 1]) for at, r in enumerate(rows, 1)]
    ledger.store.write(("DELETE FROM boardbank_events", ()))
    ledger.store.add_rows(rows)
    return lines


def test_an_old_event_is_upcast_through_opening_audit_export_and_import(
    ledger, open_ledger, upgrade
):
    table = BotGame(1)
    table.play(30)
    game_id = table.store_in(ledger).id
    old_lines = store_with_sums(ledger, game_id)
    with pytest.raises(Refusal, match="NOT_JSON"):
        Ledger(ledger.store).open(game_id)

    upgrade()
    ledger = open_ledger()
    open_game = Ledger(ledger.store).open(game_id)
    assert open_game.timeline.game == table.timeline.game
    outcome = open_game.act(Transfer("bank", "Ann", 7), BANKER, ServerRandomness())
    versions = [(each["type"], each["v"]) for each in map(json.loads, outcome.lines)]
    assert versions == [("paid", 2), ("action_recorded", 1)]
    file = export(ledger, game_id)
    assert file == old_lines + outcome.lines

    for _ in ("as stored", "as imported"):
        record = ledger.check(game_id)
        assert audit(record.timeline, record.faults).ok
        assert Ledger(ledger.store).open(game_id).timeline.game == outcome.game
        ledger.delete(game_id)
        import_game(ledger, b"\n".join(file))
        assert export(ledger, game_id) == file


def test_an_old_event_that_its_upcast_cannot_read_is_named(upgrade):
    upgrade()
    for topic, code in (("paid.1", "not_json"), ("paid.3", "unknown_event")):
        with pytest.raises(Refusal) as refused:
            mapper().to_domain_event(StoredEvent("game", 9, topic, b"{}"))
        assert (refused.value.code, refused.value.details["position"]) == (code, 9)
