"""A game's report as the API and the command line give it."""

from dataclasses import dataclass

from api.i18n.voice import Voice
from api.presentation.wording.story import what_decided
from domain.state.game import Game
from projections.stats.report import Report


@dataclass
class Stats(Report):
    story: list[str]


def stats_view(voice: Voice, game: Game, report: Report) -> Stats:
    return Stats(**vars(report), story=what_decided(voice, game, report))
