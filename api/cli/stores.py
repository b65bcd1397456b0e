"""Looking after a whole store: `backup`, `restore`, `copy`, `audit` and `delete`."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import click

from api.cli.common import (
    db_option,
    english,
    existing_store,
    one_line_errors,
    progress,
    scratch_file,
    show,
    store_to_read,
)
from api.services.summaries import Summaries
from domain.text import Plural
from ledger.errors import Missing
from ledger.ledger import Ledger
from ledger.storage.address import is_postgres, open_store
from ledger.storage.backup_files import copy_for_opening, make_self_contained
from ledger.storage.store import Store
from ledger.transfer.copying import (
    Carried,
    Parts,
    all_editions,
    all_groups,
    carry_edition,
    carry_game,
    carry_group,
)
from projections.audit.verdicts import audit as audit_game


def _carry_all(source: Store, target: Store, label: str, *, replace: bool = False) -> list[str]:
    """Say what was done, and return what is wrong. A damaged game is carried over as it is."""
    done: Counter[Carried] = Counter()
    faults, arrived = [], Ledger(target)
    # Listed first, so that the group of each is among those that are carried.
    game_ids, was_in_use = Ledger(source).all_games(), bool(arrived.newest_games(1))
    remarks = list(_carry_groups_and_editions(source, target, naming_new=was_in_use))
    for game_id in progress(game_ids, label):
        parts = Parts()
        done[carried := carry_game(source, target, game_id, replace=replace, parts=parts)] += 1
        remarks += _remarks(game_id, parts)
        if carried is Carried.DIFFERS:
            faults.append(
                f"{game_id}: The game that is there went another way, and was left alone."
            )
        elif carried is not Carried.GONE and (broken := arrived.check(game_id).faults):
            faults.append(f"{game_id}: {english().refusal(broken[0])}")
    counts = ", ".join(f"{count} {carried.value}" for carried, count in done.items())
    show(f"Games: {counts or 'none'}." + ("" if faults else " Every chain is whole."))
    for remark in remarks:
        show(remark)
    return faults


def _carry_groups_and_editions(source: Store, target: Store, *, naming_new: bool) -> Iterator[str]:
    for kind, ids, carry in (
        ("Group", all_groups(source), carry_group),
        ("Edition", all_editions(source), carry_edition),
    ):
        for each in ids:
            parts = Parts()
            if carry(source, target, each, parts) is Carried.ADDED and naming_new:
                yield f"{kind} {each}: Added."
            yield from _remarks(f"{kind} {each}", parts)


def _remarks(subject: str, parts: Parts) -> Iterator[str]:
    if parts.brought:
        yield f"{subject}: Brought up to date: {', '.join(parts.brought)}."
    if parts.kept:
        yield f"{subject}: Changed there, and kept: {', '.join(parts.kept)}."
    if parts.lost_its_banker:
        yield f"{subject}: It is left with no banker. Recover it on the host's page."


def _fail_on(faults: list[str]) -> None:
    for fault in faults:
        show(fault, err=True)
    if faults:
        raise click.exceptions.Exit(1)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@db_option
def backup(file: Path, db: str) -> None:
    """Write the whole store to FILE, even while games run. It holds join codes: keep it private."""
    if is_postgres(str(file)) or os.path.lexists(file):
        raise click.ClickException("Give the backup the name of a file that does not exist yet.")
    with (
        one_line_errors(),
        closing(store_to_read(db)) as source,
        scratch_file(file.parent) as draft,
    ):
        with closing(open_store(str(draft))) as target:
            faults = _carry_all(source, target, "Backing up")
        make_self_contained(draft)
        draft.replace(file)
    _fail_on(faults)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@db_option
@click.option("--replace", is_flag=True, help="Also take games back to where the backup has them.")
@click.option("--yes", is_flag=True, help="Do not ask before replacing.")
def restore(file: Path, db: str, replace: bool, yes: bool) -> None:
    """Bring back what the store lacks of a backup, even while games run."""
    if replace and not yes:
        click.confirm("Games in the backup lose all that was played since. Go on?", abort=True)
    with one_line_errors(), scratch_file() as copied:
        copy_for_opening(file, copied)
        with closing(open_store(str(copied))) as source, closing(open_store(db)) as target:
            faults = _carry_all(source, target, "Restoring", replace=replace)
    _fail_on(faults)


@click.command()
@click.argument("source")
@click.argument("target")
def copy(source: str, target: str) -> None:
    """Copy a whole store, with its seats, groups and editions, and verify every chain.

    SOURCE and TARGET are each a SQLite file or a postgresql:// URL. Run again, it brings what
    has changed, and keeps what was changed later in TARGET.
    """
    with (
        one_line_errors(),
        closing(store_to_read(source)) as old,
        closing(open_store(target)) as new,
    ):
        faults = _carry_all(old, new, "Copying")
    _fail_on(faults)


@click.command()
@db_option
def audit(db: str) -> None:
    """Check every game's chain and books. The exit code is 1 if any fails."""
    faults, failed = [], 0
    with one_line_errors(), closing(store_to_read(db)) as store:
        ledger = Ledger(store)
        game_ids = ledger.all_games()
        for game_id in progress(game_ids, "Auditing"):
            record = ledger.check(game_id)
            result = audit_game(record.timeline, record.faults)
            voice = english(record.timeline.game.edition if record.timeline else None)
            if not result.ok and ledger.exists(game_id):
                failed += 1
                found = [*result.chain, *(result.books or ())] or [Missing.NO_SUCH_GAME()]
                faults += [f"{game_id}: {voice.refusal(finding)}" for finding in found]
    show(f"Games that pass: {len(game_ids) - failed} of {len(game_ids)}.")
    _fail_on(faults)


@click.command()
@click.argument("game")
@db_option
@click.option("--yes", is_flag=True, help="Do not ask first.")
def delete(game: str, db: str, yes: bool) -> None:
    """Delete the game with this id for good."""
    with one_line_errors(), closing(existing_store(db)) as store:
        ledger = Ledger(store)
        found = Summaries(ledger).of_games([game]) if game.isalnum() and game.isascii() else []
        if not found:
            raise Missing.NO_SUCH_GAME()
        actions = english().say(Plural("{count} action", "{count} actions"), count=found[0].version)
        title = f" “{found[0].name}”" if found[0].name else ""
        show(f"{game}{title}: {', '.join(found[0].players)}, {actions}.")
        if not yes:
            click.confirm("Delete it for good?", abort=True)
        ledger.delete(game)
    show("Deleted.")
