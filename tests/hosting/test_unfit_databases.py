"""A PostgreSQL that answers and still cannot be used, and one whose first host is silent."""

import secrets
import socket
from contextlib import closing

import pytest

from api.services.new_games import load_new_game
from domain.refusals import Refusal
from ledger.errors import CannotOpen
from ledger.ledger import Ledger
from ledger.storage import schema
from ledger.storage.address import open_store
from tests.hosting.test_copying_again import run

NEW = load_new_game({"players": ["Ann", "Боби"]})
END_SESSIONS = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{}'"


def name_of(url):
    return url.rpartition("/")[2]


@pytest.fixture
def url(postgres):
    url = postgres.new_database()
    open_store(url).close()
    return url


@pytest.fixture
def user(postgres, url):
    """A role that owns nothing and has been granted everything, and its URL."""
    role = f"user_{secrets.token_hex(4)}"
    postgres.sql(f"CREATE ROLE {role} LOGIN")
    postgres.sql(f"GRANT ALL ON ALL TABLES IN SCHEMA public TO {role}", name_of(url))
    return role, url.replace("bank@", f"{role}@")


def latin_database(postgres):
    name = f"latin_{secrets.token_hex(4)}"
    postgres.sql(f"CREATE DATABASE {name} ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0")
    return postgres.url(name)


def code_of(call):
    with pytest.raises(Refusal) as refused:
        call()
    return refused.value.code


def test_a_silent_first_host_is_waited_for_once(postgres, url):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        both = url.replace("@", f"@127.0.0.1:{silent.getsockname()[1]},")
        with closing(open_store(both)) as store:
            ledger = Ledger(store)
            game_id = ledger.create(NEW).id
            postgres.sql(END_SESSIONS.format(name_of(url)))
            assert ledger.all_games() == [game_id]
        silent.setblocking(False)
        silent.accept()[0].close()
        with pytest.raises(BlockingIOError):
            silent.accept()


def test_a_missing_right_is_named_when_met_and_at_the_start(postgres, url, user, caplog):
    role, as_user = user
    with closing(open_store(as_user)) as store:
        ledger = Ledger(store)
        ledger.create(NEW)
        postgres.sql(f"REVOKE INSERT ON boardbank_events FROM {role}", name_of(url))
        assert {code_of(lambda: ledger.create(NEW)) for _ in range(3)} == {"store_forbids"}
    assert caplog.messages == ["store_forbids: permission denied for table boardbank_events"]
    with pytest.raises(CannotOpen, match="no permission for: INSERT on boardbank_events"):
        open_store(as_user)


def test_a_user_who_may_no_longer_connect_is_named_in_the_log(postgres, url, user, caplog):
    role, as_user = user
    with closing(open_store(as_user)) as store:
        postgres.sql(f"ALTER ROLE {role} NOLOGIN")
        postgres.sql(END_SESSIONS.format(name_of(url)))
        assert code_of(Ledger(store).all_games) == "store_away"
    assert "is not permitted to log in" in caplog.text


def test_a_read_only_database_is_named_and_can_still_be_backed_up(postgres, url, caplog, tmp_path):
    with closing(open_store(url)) as store:
        ledger = Ledger(store)
        game_id = ledger.create(NEW).id
        postgres.sql(f"ALTER DATABASE {name_of(url)} SET default_transaction_read_only = on")
        postgres.sql(END_SESSIONS.format(name_of(url)))
        assert ledger.all_games() == [game_id]
        assert code_of(lambda: ledger.create(NEW)) == "store_read_only"
    assert "read-only transaction" in caplog.text
    with pytest.raises(CannotOpen, match="is read-only"):
        open_store(url)
    assert "1 added" in run("backup", tmp_path / "backup", "--db", url)


def test_a_narrow_encoding_is_refused_for_a_new_store_and_named_for_an_old_one(
    postgres, monkeypatch, caplog
):
    url = latin_database(postgres)
    with pytest.raises(CannotOpen, match="encoding LATIN1"):
        open_store(url)
    with monkeypatch.context() as patch:
        patch.setattr("ledger.storage.postgres_setup.WHOLE_ENCODINGS", ("LATIN1",))
        open_store(url).close()
    with closing(open_store(url)) as store:
        assert "encoding LATIN1" in caplog.text
        assert code_of(lambda: Ledger(store).groups.create("Клуб", "token")) == "store_encoding"


def test_a_table_that_was_dropped_is_no_outage(postgres, url, caplog):
    with closing(open_store(url)) as store:
        postgres.sql(f"DROP TABLE {schema.EDITIONS_TABLE}", name_of(url))
        assert code_of(lambda: Ledger(store).editions.made_by("token")) == "store_refuses"
    assert '"boardbank_editions" does not exist' in caplog.text
