"""`boardbank verify` and `boardbank replay`, which read an exported game with no server."""

import json
import sys
from gettext import ngettext
from pathlib import Path

import click
from msgspec import to_builtins

from api.cli.common import english, one_line_errors, read_file, show
from api.i18n.voice import Voice
from api.limits import IMPORT_LIMIT
from api.presentation.history import sentences
from api.presentation.state import state_view
from api.presentation.wording.sentences import deed_text
from api.services.gamefiles import read_sound_game
from domain.play.timeline import Timeline
from domain.refusals import Refusal
from domain.state.game import Game
from ledger.transfer.gamefile import RECEIPT, Receipt, as_text
from projections.audit.second_opinion import check_rules


@click.command()
@click.argument("file")
@click.option("--receipt", metavar="R", help="A receipt, a file that holds one, or a bare hash.")
def verify(file: str, receipt: str | None) -> None:
    """Check an exported game. The exit code is 0 if it is sound, and 1 if not."""
    content = read_file(file, IMPORT_LIMIT)
    try:
        game = read_sound_game(content)
        if receipt is not None:
            game.file.need_to_lead_to(_receipt_in(receipt))
    except Refusal as refusal:
        show(f"Not sound. {english().refusal(refusal)}")
        sys.exit(1)
    version = game.timeline.game.version
    actions = ngettext("action", "actions", version)
    show(f"Sound: {version} {actions}. The chain is whole, and the books balance.")
    for note in check_rules(game.timeline, version):
        show(f"Note: {english().refusal(note)}")
    if receipt is None:
        show("Without a receipt, this cannot show a record that was rewritten or cut short.")
    else:
        show("The record is unchanged up to your receipt.")
    show(f"Its own receipt: {game.file.receipt}")


def _receipt_in(given: str) -> Receipt:
    if not RECEIPT.search(given.lower()) and len(given) < 250 and Path(given).is_file():
        given = as_text(read_file(given, 1024)).read()
    return Receipt.read(given)


@click.command()
@click.argument("file")
@click.option("--at", type=int, metavar="N", help="Stop after action N.")
@click.option("--json", "as_json", is_flag=True, help="Print the state alone, as the API gives it.")
def replay(file: str, at: int | None, as_json: bool) -> None:
    """Print an exported game's history, and its state."""
    with one_line_errors():
        sound = read_sound_game(read_file(file, IMPORT_LIMIT))
        game = sound.timeline.game if at is None else sound.timeline.game_at(at)
    if as_json:
        click.echo(json.dumps(to_builtins(state_view(sound.id, sound.timeline, game)), indent=2))
        return
    voice = english(game.edition)
    _print_history(voice, sound.timeline, game.version)
    _print_state(voice, game)


def _print_history(voice: Voice, timeline: Timeline, version: int) -> None:
    standing = {action.number for action in timeline.standing(version)}
    for action in timeline.actions[:version]:
        mark = "" if action.number in standing or action.undoing else "[undone] "
        show(f"{action.number:>6}  {mark}{'. '.join(sentences(voice, action))}.")


def _print_state(voice: Voice, game: Game) -> None:
    show(f"\nAfter action {game.version}:")
    for player in game.players.values():
        if player.bankrupt:
            show(f"  {player.name}: out")
            continue
        place = f", on {voice.square(player.position)}" if game.mode == "full" else ""
        show(
            f"  {player.name}: {voice.money(player.cash)}{', in jail' if player.in_jail else place}"
        )
        for deed in game.deeds_of(player):
            show(f"    {deed_text(voice, deed)}")
