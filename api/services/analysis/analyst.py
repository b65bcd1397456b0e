"""Who may see a game's chances, what the helper is asked for them, and what is kept."""

import threading
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec

from api.refusals import Barred, Failed
from api.services.analysis.helper import Helper, Job
from api.services.analysis.supposing import supposing
from domain.bank.auctions import Bid
from domain.commands import Command
from domain.play.judging import is_under_a_judge
from domain.refusals import NotYours, Refusal
from domain.state.game import Game
from ledger.access.grants import Grant
from ledger.kept_texts import KeptTexts
from ledger.open_game import KnownRecord, OpenGame
from ledger.storage.schema import ANALYSES
from ledger.storage.store import Store
from projections.analysis.answers import (
    ANALYSIS_VERSION,
    Analysis,
    Chances,
    ChancesAfter,
    ChancesAt,
    Way,
    Worth,
)
from projections.analysis.positions import course_of, position_at, shows_chances

# A request waits so long for a quick answer, and only so many wait at once.
SECONDS_TO_WAIT, MOST_WAITERS = 2.0, 8


@dataclass
class Unready:
    """`progress` goes from 0 to 1. An analysis soon has the `points` of a first graph."""

    progress: float
    points: list[ChancesAt] | None = None


@dataclass
class _Ways:
    players: list[Way]


def need_right_to_chances(grant: Grant, game: Game) -> None:
    actor = grant.actor_in(game)
    if actor and is_under_a_judge(game, actor) and not shows_chances(game):
        raise NotYours.JUDGE_ONLY()
    if not (grant.banker or shows_chances(game)):
        raise Barred.CHANCES_NOT_SHOWN()


class Analyst:
    def __init__(self, store: Store, play_outs: int | None) -> None:
        self._helper = Helper(play_outs)
        self._kept = KeptTexts(store, ANALYSES, ANALYSIS_VERSION)
        self._waiters = threading.BoundedSemaphore(MOST_WAITERS)

    def chances(self, game: OpenGame, version: int) -> Chances | Unready:
        key = _key(game, version)
        job = self._helper.ask("chances", key, lambda: (position_at(game.timeline, version),))
        answer: Chances | Unready = self._awaited(job)
        return answer

    def chances_after(self, game: OpenGame, command: Command) -> ChancesAfter | Unready:
        """As if the banker entered it, with any dice or card that it names."""
        key = _key(game, game.timeline.game.version), repr(command)
        job = self._helper.ask("after", key, lambda: supposing(game.timeline, command))
        answer: ChancesAfter | Unready = self._awaited(job)
        return answer

    def worth(self, game: OpenGame, name: str, square: int) -> Worth | Unready:
        """Of a deed that is up for auction. Bids do not change it."""
        timeline = game.timeline
        standing = timeline.standing(timeline.game.version)
        version = next(each.number for each in standing if not isinstance(each.command, Bid))
        key = _key(game, version), name, square
        job = self._helper.ask("worth", key, lambda: (position_at(timeline, version), name, square))
        answer: Worth | Unready = self._awaited(job)
        return answer

    def analysis(self, game: OpenGame, version: int) -> Analysis | Unready:
        """A game has one at a time under way, so one that moves on does not fill the queue."""
        if found := self.ready_analysis(game, version):
            return found
        key = game.id, _key(game, version)
        if any(
            other[0] == game.id and other != key for other in self._helper.open_keys("analysis")
        ):
            return Unready(0.0)
        keep = partial(self._keep, game.id, game.known)
        job = self._helper.ask("analysis", key, lambda: (course_of(game.timeline, version),), keep)
        answer: Analysis | Unready = _outcome(job)
        return answer

    def ready_analysis(self, game: OpenGame, version: int) -> Analysis | None:
        job = self._helper.find("analysis", (game.id, _key(game, version)))
        found: Analysis | None = job.answer if job else None
        if job is None and (text := self._kept.of_games([game.id]).get(game.id)):
            found = msgspec.json.decode(text, type=Analysis)
        return found if found and found.version == version else None

    def kept_ways(self, game_ids: Sequence[str]) -> dict[str, list[Way]]:
        """Of those games that have been analysed as they now stand."""
        texts = self._kept.of_games(game_ids).items()
        return {id_: msgspec.json.decode(text, type=_Ways).players for id_, text in texts if text}

    def _keep(self, game_id: str, known: KnownRecord, analysis: Analysis) -> None:
        """A store that is full or away only means that it is worked out again."""
        version, text = analysis.version, msgspec.json.encode(analysis).decode()
        if version == known.version:
            with suppress(Refusal):
                self._kept.keep(game_id, text, known.ends[version], known.heads[version])

    def _awaited(self, job: Job) -> Any:
        if not job.over.is_set() and self._waiters.acquire(blocking=False):
            job.over.wait(SECONDS_TO_WAIT)
            self._waiters.release()
        return _outcome(job)

    def close(self) -> None:
        self._helper.close()


def _key(game: OpenGame, version: int) -> Hashable:
    """The hash covers the game's id and all that led up to that action."""
    return game.known.heads[game.timeline.action(version).number]


def _outcome(job: Job) -> Any:
    if job.failed:
        raise Failed.INTERNAL_ERROR()
    return job.answer or Unready(job.progress, job.first_graph)
