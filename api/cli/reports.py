"""`boardbank stats` and `boardbank rebuild`."""

from contextlib import closing

import click

from api.cli.common import (
    db_option,
    english,
    existing_store,
    one_line_errors,
    progress,
    read_file,
    show,
    show_json,
    show_table,
)
from api.i18n.voice import Voice
from api.limits import IMPORT_LIMIT
from api.presentation.exports.tables import why_no_luck
from api.presentation.report import stats_view
from api.presentation.wording.story import award_texts, headline, score_text
from api.services.gamefiles import read_sound_game
from api.services.summaries import Summaries
from ledger.kept_texts import KeptTexts
from ledger.ledger import Ledger
from ledger.storage.schema import ANALYSES
from projections.analysis.answers import ANALYSIS_VERSION
from projections.stats.luck import PlayerLuck
from projections.stats.report import PlayerStats, Report, report_on


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print every figure, as the API gives them.")
def stats(file: str, as_json: bool) -> None:
    """Print the summary of an exported game."""
    with one_line_errors():
        timeline = read_sound_game(read_file(file, IMPORT_LIMIT)).timeline
    game = timeline.game
    report, voice = report_on(timeline, game), english(game.edition)
    view = stats_view(voice, game, report)
    if as_json:
        show_json(view)
        return
    show("\n".join([f"{headline(voice, report)}.", "", *view.story, ""]))
    scoring = score_text(voice, game, report)
    rows: list[tuple[str, ...]] = [
        ("", "", "net worth", "rent paid", "rent received", "luck", "score")
    ]
    rows += [
        _row(voice, report, each) for each in sorted(report.players, key=lambda each: each.place)
    ]
    rows = rows if scoring else [row[:-1] for row in rows]
    show_table(rows, names=2)
    show(f"{scoring}\n" if scoring else "")
    for award in report.awards:
        title, detail = award_texts(voice, award)
        show(f"{title}: {award.player}. {detail}.")


def _luck_text(voice: Voice, luck: PlayerLuck) -> str:
    return f"{voice.money(round(luck.total))} ±{voice.money(round(luck.spread))}"


def _row(voice: Voice, report: Report, player: PlayerStats) -> tuple[str, ...]:
    return (
        str(player.place),
        player.name,
        voice.money(player.net_worth),
        voice.money(player.rent_paid),
        voice.money(player.rent_received),
        _luck_text(voice, player.luck) if player.luck else why_no_luck(report),
        voice.money(player.score),
    )


@click.command()
@db_option
def rebuild(db: str) -> None:
    """Make the lists of games and the standings again from the events, even while serving."""
    with one_line_errors(), closing(existing_store(db)) as store:
        ledger = Ledger(store)
        summaries, game_ids = Summaries(ledger), ledger.all_games()
        summaries.forget_all()
        KeptTexts(store, ANALYSES, ANALYSIS_VERSION).forget_all()
        damaged = [
            game_id
            for game_id in progress(game_ids, "Rebuilding")
            if summaries.remake(game_id).status == "unreadable"
        ]
    show(f"Games rebuilt: {len(game_ids) - len(damaged)}.")
    if damaged:
        raise click.ClickException(f"These games cannot be read: {english().listing(damaged)}.")
