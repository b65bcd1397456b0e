"""A second copy, or a restore, when seats, groups and editions have changed on either side."""

import time
from contextlib import closing
from dataclasses import replace

import pytest
from click.testing import CliRunner

from api.cli import main
from api.services.gamefiles import import_game
from api.services.new_games import load_new_game
from domain.commands import BANKER
from domain.editions.builtin import built_in
from domain.lobby.starting import Start
from ledger.access.joining import join
from ledger.ledger import Ledger
from ledger.randomness import ServerRandomness
from ledger.storage import schema
from ledger.storage.address import open_store
from ledger.storage.store import Store
from tests.hosting.test_stores import contents
from tests.support.table import refused

GAME, GROUP, EDITION = "1" * 16, "2" * 16, "3" * 16
TOKENS = ("bank", "ann", "bob", "ann's new", "bob's new", "cat", "tv")


class Side(Ledger):
    def __init__(self, db):
        super().__init__(open_store(str(db)))
        self.db = str(db)

    def stock(self):
        group = self.groups.create("Club", "organiser", GROUP)
        self.groups.merge(group, "Anne", "Ann")
        self.editions.add(built_in("superpoly"), "maker", EDITION)
        self.create(load_new_game({"players": ["Ann", "Bob", "Cat"]}), "bank", group, GAME)
        self.sit("ann", "Ann")
        self.sit("bob", "Bob")

    def player(self, name):
        return self.open(GAME).timeline.game.players[name]

    def sit(self, token, name):
        self.seats.sit(GAME, token, self.player(name))

    def move(self, name, token):
        self.seats.move(GAME, self.player(name), token)

    def rename_edition(self, name):
        self.editions.change(EDITION, replace(built_in("superpoly"), name=name), "maker")

    @property
    def group(self):
        return self.groups.opened_by("organiser")

    @property
    def places(self):
        grants = {token: self.seats.grant(GAME, token) for token in TOKENS}
        return {token: grant.player for token, grant in grants.items() if grant}


def run(*arguments):
    done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def copy(source, target):
    return run("copy", source.db, target.db)


@pytest.fixture
def sides(db, tmp_path):
    """A SQLite store, and its copy in a store of each kind."""
    source, target = Side(tmp_path / "source.db"), Side(db)
    with closing(source.store), closing(target.store):
        source.stock()
        copy(source, target)
        yield source, target


def change_everything(side):
    side.move("Ann", "ann's new")
    side.sit("cat", "Cat")
    side.seats.hand_bank_to(GAME, side.player("Bob"))
    side.seats.watch(GAME, "tv", has_code=True)
    side.seats.lock(GAME, locked=True)
    side.groups.admit(GROUP, "member")
    side.groups.merge(side.group, "Anne", None)
    side.groups.merge(side.group, "Bobby", "Bob")
    side.groups.drop_game(side.group, GAME)
    side.rename_edition("Ours")


def test_a_second_copy_brings_every_change_though_no_action_is_new(sides):
    source, target = sides
    change_everything(source)
    assert copy(source, target).splitlines() == [
        "Games: 1 brought up to date. Every chain is whole.",
        f"Group {GROUP}: Brought up to date: members, merged names.",
        f"Edition {EDITION}: Brought up to date: contents.",
        f"{GAME}: Brought up to date: seats, lock or join code, place in a group.",
    ]
    assert "ann" not in target.places
    assert contents(target.db) == contents(source.db)
    assert copy(source, target) == "Games: 1 already there. Every chain is whole.\n"


def test_a_copy_keeps_what_changed_in_the_target_and_a_copy_back_brings_it(sides):
    source, target = sides
    change_everything(target)
    before = contents(target.db)
    assert f"{GAME}: Changed there, and kept: seats, lock" in copy(source, target)
    assert contents(target.db) == before
    copy(target, source)
    assert contents(source.db) == before


def test_an_edition_that_was_reclaimed_on_either_side_keeps_all_its_makers(sides):
    source, target = sides
    source.editions.add_maker(EDITION, "laptop")
    target.editions.add_maker(EDITION, "tablet")
    assert f"Edition {EDITION}: Brought up to date: devices." in copy(source, target)
    for token in ("maker", "laptop", "tablet"):
        assert [each.id for each in target.editions.made_by(token)] == [EDITION]
    assert "Edition" not in copy(source, target)


def test_phones_that_were_shut_out_on_either_side_are_all_out(sides):
    source, target = sides
    source.move("Ann", "ann's new")
    target.move("Bob", "bob's new")
    # A later change to the shut-out phone's own grant does not bring it back.
    target.seats.stand_up(GAME, "ann", target.player("Ann"))
    target.sit("ann", "Ann")
    copy(source, target)
    assert target.places == {"bank": None, "ann's new": "Ann", "bob's new": "Bob"}


def test_a_seat_or_a_name_that_was_given_on_both_sides_goes_by_the_later(sides):
    for first, second in (sides, sides[::-1]):
        link = f"link {first.db}"
        first.move("Ann", link)
        first.groups.merge(first.group, "Bob", "Bobby")
        time.sleep(0.005)  # Changes are timed to the millisecond.
        second.move("Ann", f"later {link}")
        second.groups.merge(second.group, "Bobby", "Bob")
        copy(*sides)
        target = sides[1]
        assert not target.seats.grant(GAME, link)
        assert target.seats.grant(GAME, f"later {link}").player == "Ann"
        assert target.groups.merged_names(target.group) == {"anne": "Ann", "bobby": "Bob"}
        copy(*sides[::-1])
        for side in sides:
            side.groups.merge(side.group, "Bobby", None)


def test_a_game_that_was_imported_again_keeps_none_of_its_old_tokens(sides):
    source, target = sides
    file = b"\n".join(row.state for row in source.store.all_rows(GAME))
    source.delete(GAME)
    code = import_game(source, file, "cat").join_code
    copy(target, source)
    copy(source, target)
    for side in sides:
        assert (side.places, side.seats.invitation_of(GAME).join_code) == ({"cat": None}, code)


def test_replacing_takes_the_actions_back_and_lets_no_shut_out_phone_in(sides, tmp_path):
    _, live = sides
    run("backup", tmp_path / "backup", "--db", live.db)
    live.open(GAME).act(Start("Ann"), BANKER, ServerRandomness())
    live.move("Ann", "ann's new")
    assert "1 replaced" in run(
        "restore", tmp_path / "backup", "--db", live.db, "--replace", "--yes"
    )
    assert live.open(GAME).timeline.game.version == 1
    assert live.places == {"bank": None, "bob": "Bob", "ann's new": "Ann"}


@pytest.mark.parametrize("was_moved", [False, True])
def test_whoever_joined_a_lobby_after_its_backup_can_join_again(sides, tmp_path, was_moved):
    _, live = sides
    invitation = live.seats.invitation_of(GAME)
    run("backup", tmp_path / "backup", "--db", live.db)
    join(live, invitation, "zed", "Zed")
    if was_moved:
        live.move("Zed", "zed's link")
    run("restore", tmp_path / "backup", "--db", live.db, "--replace", "--yes")
    join(live, invitation, "zed's new", "Zed")
    assert live.seats.grant(GAME, "zed's new").is_for(live.player("Zed"))
    with refused("seat_taken"):
        join(live, invitation, "zed", "Zed")


def test_a_game_is_read_at_one_moment(sides, monkeypatch):
    target, source = sides
    paged_rows, changes = Store.paged_rows, [lambda: source.move("Ann", "ann's new")]

    def with_a_change_in_between(*arguments):
        rows = list(paged_rows(*arguments))
        while changes:
            changes.pop()()
        return rows

    monkeypatch.setattr(Store, "paged_rows", with_a_change_in_between)
    copy(source, target)
    assert ("ann" in source.places, "ann" in target.places) == (False, True)


@pytest.mark.parametrize("changed", ["source", "target"])
def test_stores_of_format_3_go_by_whose_seats_changed_more_often(tmp_path, monkeypatch, changed):
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:3])
        patch.setattr(schema, "FORMAT", 3)
        with closing((old := Side(tmp_path / changed)).store):
            old.stock()
            [other] = {"source", "target"} - {changed}
            old.store.query("VACUUM INTO ?", str(tmp_path / other))
            old.move("Ann", "ann's new")
            old.seats.lock(GAME, locked=True)
    run("copy", tmp_path / "source", tmp_path / "target")
    with closing((target := Side(tmp_path / "target")).store):
        assert target.places == {"bank": None, "bob": "Bob", "ann's new": "Ann"}
        assert target.seats.invitation_of(GAME).locked
