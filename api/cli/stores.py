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
from api.services.tournaments.auditing import audit_tournament, damage_to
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
from ledger.transfer.tournaments import StoredTournament, carry_tournament
from projections.audit.verdicts import audit as audit_game


def _carry_all(source: Store, target: Store, label: str, *, replace: bool = False) -> list[str]:
    """Say what was done, and return what is wrong. A damaged game is carried over as it is."""
    done: Counter[Carried] = Counter()
    faults, leaving, arrived = [], Ledger(source), Ledger(target)
    # Each is read before what it names: a tournament names games, and a game its group.
    tournaments = [StoredTournament.of(source, each) for each in leaving.tournaments.all_ids()]
    game_ids, was_in_use = leaving.all_games(), bool(arrived.newest_games(1))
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
    show(f"Games: {_counted(done)}." + ("" if faults else " Every chain is whole."))
    for remark in remarks:
        show(remark)
    return faults + _carry_tournaments(tournaments, arrived, replace=replace)


def _counted(done: Counter[Carried]) -> str:
    return ", ".join(f"{count} {carried.value}" for carried, count in done.items()) or "none"


def _carry_tournaments(
    found: list[StoredTournament], arrived: Ledger, *, replace: bool
) -> list[str]:
    done: Counter[Carried] = Counter()
    faults: list[str] = []
    remarks: list[str] = []
    for each in found:
        parts, subject = Parts(), f"Tournament {each.id}"
        done[carried := carry_tournament(each, arrived.store, parts, replace=replace)] += 1
        remarks += _remarks(subject, parts)
        if carried is Carried.DIFFERS:
            faults.append(f"{subject}: The one that is there went another way, and was left alone.")
        elif carried is not Carried.GONE and (fault := damage_to(arrived, each.id)):
            faults.append(f"{subject}: {english().refusal(fault)}")
    for line in (f"Tournaments: {_counted(done)}.", *remarks) if found else ():
        show(line)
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
    """Copy a whole store, with its groups, editions and tournaments, and verify every chain.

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
    """Check every game's chain and books, and every tournament. The exit code is 1 if any fails."""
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
        faults += _audit_tournaments(ledger)
    _fail_on(faults)


def _audit_tournaments(ledger: Ledger) -> list[str]:
    verdicts = {each: audit_tournament(ledger, each) for each in ledger.tournaments.all_ids()}
    if verdicts:
        passed = sum(not verdict.findings for verdict in verdicts.values())
        show(f"Tournaments that pass: {passed} of {len(verdicts)}.")
    for each, verdict in verdicts.items():
        if not verdict.findings and not verdict.draw_follows_the_seed:
            show(f"Tournament {each}: This version would draw otherwise from its seed.")
    return [
        f"Tournament {each}: {english().refusal(finding)}"
        for each, verdict in verdicts.items()
        for finding in verdict.findings
    ]


@click.command()
@click.argument("game")
@db_option
@click.option("--yes", is_flag=True, help="Do not ask first.")
def delete(game: str, db: str, yes: bool) -> None:
    """Delete the game with this id for good, or the tournament with all its games."""
    with one_line_errors(), closing(existing_store(db)) as store:
        ledger = Ledger(store)
        if not (game.isalnum() and game.isascii()):
            raise Missing.NO_SUCH_GAME()
        is_tournament = ledger.tournaments.exists(game)
        show(_tournament_line(ledger, game) if is_tournament else _game_line(ledger, game))
        if not yes:
            click.confirm("Delete it for good?", abort=True)
        (ledger.delete_tournament if is_tournament else ledger.delete)(game)
    show("Deleted.")


def _game_line(ledger: Ledger, game_id: str) -> str:
    for found in Summaries(ledger).of_games([game_id]):
        actions = english().say(Plural("{count} action", "{count} actions"), count=found.version)
        title = f" “{found.name}”" if found.name else ""
        return f"{game_id}{title}: {', '.join(found.players)}, {actions}."
    raise Missing.NO_SUCH_GAME()


def _tournament_line(ledger: Ledger, tournament_id: str) -> str:
    count = len(ledger.tournaments.games_of(tournament_id))
    games = english().say(Plural("{count} game", "{count} games"), count=count)
    name = ledger.tournaments.name_of(tournament_id)
    return f"{tournament_id} “{name}”: a tournament, with {games}."
