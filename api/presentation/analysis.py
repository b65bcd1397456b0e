"""The analysis's answers as the API and the command line give them."""

from dataclasses import dataclass

from api.i18n.voice import Voice
from api.presentation.wording.chances import caveats
from api.presentation.wording.deciding import swing_text
from domain.play.timeline import Timeline
from projections.analysis.answers import Analysis, Chances, ChancesAfter


@dataclass
class ChancesReply(Chances):
    caveats: list[str]


@dataclass
class ChancesAfterReply(ChancesAfter):
    caveats: list[str]


@dataclass
class WholeAnalysis(Analysis):
    """`story` has a sentence or two for each of `moments`."""

    caveats: list[str]
    story: list[str]


def chances_view(voice: Voice, found: Chances) -> ChancesReply:
    return ChancesReply(**vars(found), caveats=caveats(voice, found.left_out))


def chances_after_view(voice: Voice, found: ChancesAfter) -> ChancesAfterReply:
    return ChancesAfterReply(**vars(found), caveats=caveats(voice, found.left_out))


def analysis_view(voice: Voice, timeline: Timeline, found: Analysis) -> WholeAnalysis:
    story = [swing_text(voice, timeline, swing) for swing in found.moments]
    return WholeAnalysis(**vars(found), caveats=caveats(voice, found.left_out), story=story)
