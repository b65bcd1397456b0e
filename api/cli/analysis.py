"""`boardbank analyse`."""

import sys
from dataclasses import replace

import click

from api.cli.common import (
    english,
    one_line_errors,
    play_outs_option,
    read_file,
    show,
    show_json,
    show_table,
    started_engine,
)
from api.i18n.voice import Voice
from api.limits import IMPORT_LIMIT
from api.presentation.analysis import analysis_view
from api.presentation.drawing.chances import weightiest
from api.presentation.moments import Moments
from api.presentation.wording.chances import caveats, points_text, way_text
from api.presentation.wording.deciding import GRADES, better_text, decision_text, swing_text
from api.services.gamefiles import read_sound_game
from domain.play.timeline import Timeline
from projections.analysis.answers import Analysis, Way
from projections.analysis.positions import Course, course_of

STEPS = 100


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print every figure, as the API gives them.")
@play_outs_option
def analyse(file: str, as_json: bool, play_outs: int | None) -> None:
    """Work out an exported game's chances, and say whether it was luck or play."""
    with one_line_errors():
        timeline = read_sound_game(read_file(file, IMPORT_LIMIT)).timeline
        course = course_of(timeline, timeline.game.version)
    found, voice = _work_out(course, play_outs), english(timeline.game.edition)
    if as_json:
        show_json(analysis_view(voice, timeline, found))
    else:
        _tell(replace(voice, moment_of=Moments(timeline, "en", None).of), timeline, found)


def _work_out(course: Course, play_outs: int | None) -> Analysis:
    from projections.analysis import whole_game
    from projections.analysis.estimates import Estimator

    estimator = Estimator(started_engine(), play_outs)
    with click.progressbar(length=STEPS, label="Analysing", file=sys.stderr) as bar:
        found = whole_game.analyse(
            estimator, course, lambda done, _: bar.update(int(done * STEPS) - bar.pos)
        )
        bar.update(STEPS - bar.pos)
    return found


def _tell(voice: Voice, timeline: Timeline, found: Analysis) -> None:
    for swing in sorted(found.moments, key=lambda each: each.action):
        show(f"{voice.moment(swing.action)}: {swing_text(voice, timeline, swing)}")
    show("")
    headings = ("", "start", "dice", "own decisions", "others' decisions", "end")
    show_table([headings, *(_row(voice, way) for way in found.players)])
    show("\n".join(["", *(way_text(voice, way) for way in found.players), ""]))
    for each in weightiest([each for each in found.decisions if each.grade]):
        grade = GRADES[each.grade] if each.grade else ""
        verdict = f"{grade} by {each.player}, {_points(voice, each.change, each.error)}"
        told = f"{decision_text(voice, timeline, each)}. {better_text(voice, each)}"
        show(f"{voice.moment(each.action)}: {verdict}. {told}".rstrip())
    show("\n".join(["", *caveats(voice, found.left_out)]))


def _points(voice: Voice, change: float, error: float) -> str:
    return f"{points_text(voice, change)} ±{100 * error:.1f}"


def _row(voice: Voice, way: Way) -> tuple[str, ...]:
    errors = way.errors
    return (
        way.name,
        f"{voice.per_cent(way.start)} ±{100 * errors.start:.1f}",
        _points(voice, way.dice, errors.dice),
        _points(voice, way.own, errors.own),
        _points(voice, way.others, errors.others),
        f"{voice.per_cent(way.end)} ±{100 * errors.end:.1f}",
    )
