"""A tournament as an aggregate. Its events hold outcomes, so a better draw changes no old one.

The topics, and the names of the events' fields, are the stored format.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import msgspec
from eventsourcing.domain import (
    BaseAggregate,
    CanInitAggregate,
    CanMutateAggregate,
    MetaDomainEvent,
    event,
)

from domain.commands import Actor
from domain.limits import MAX_ENTRANTS, MAX_TOURNAMENT_ACTIONS, MIN_PLAYERS
from domain.lobby.creation import GameCreated
from domain.lobby.seating import new_name
from domain.plain import Json, plain
from domain.tournaments.actions import (
    ACTIONS,
    ChangePlan,
    ClockOrder,
    EnterResult,
    TournamentAction,
)
from domain.tournaments.clock import RoundClock
from domain.tournaments.mixing import Tables
from domain.tournaments.plan import Plan, revised
from domain.tournaments.refusals import NotNow, Unfit
from domain.tournaments.results import Finish, from_paper
from domain.tournaments.schedule import Round, Schedule


@dataclass(frozen=True)
class Signed:
    """One action on the record. The first has none: it is the opening."""

    action: TournamentAction | None
    by: Actor
    at: str
    key: str | None
    rounds_seated: list[int]


@dataclass(frozen=True)
class Dispatch:
    """An order for the round's clock, which its tables get under this idempotency key."""

    order: ClockOrder
    by: Actor
    key: str


def _plain_action(action: TournamentAction) -> Json:
    return {"type": action.type_name, **plain(action)}


def _read_action(fields: Json) -> Any:
    return msgspec.convert(fields, ACTIONS[fields["type"]])


class Tournament(BaseAggregate[str]):
    """The library's `Aggregate` is this same class, for UUIDs. Our ids are text, as a game's is."""

    TOPIC = "tournament"

    class Event(CanMutateAggregate[str], metaclass=MetaDomainEvent):
        originator_id: str
        originator_version: int
        timestamp: datetime

    class Opened(Event, CanInitAggregate[str]):
        TOPIC = "tournament.opened"

        originator_topic: str
        name: str
        plan: Json
        seed: int
        names: list[str]
        game: Json

    def __init__(self, name: str, plan: Json, seed: int, names: list[str], game: Json) -> None:
        self.name = name
        self.schedule = Schedule(msgspec.convert(plan, Plan), seed, list(names))
        self.game = msgspec.convert(game, GameCreated)
        self.record: list[Signed] = []
        self.undelivered: list[Dispatch] = []
        self._seated_since_signing: list[int] = []

    @classmethod
    def open(
        cls,
        tournament_id: str,
        name: str,
        plan: Plan,
        seed: int,
        names: list[str],
        game: GameCreated,
    ) -> "Tournament":
        # Every field of the plan is spelled out, so that its defaults are free to change.
        fields = {"plan": msgspec.to_builtins(plan), "game": plain(game)}
        opened = cls._create(
            cls.Opened, id=tournament_id, name=name, seed=seed, names=names, **fields
        )
        opened._seat_again()
        return opened

    def sign(self, action: TournamentAction | None, by: Actor, at: str, key: str | None) -> None:
        if len(self.record) >= MAX_TOURNAMENT_ACTIONS:
            raise NotNow.TOURNAMENT_FULL(limit=MAX_TOURNAMENT_ACTIONS)
        self._signed(_plain_action(action) if action else None, plain(by), at, key)

    @event("ActionSigned", topic="tournament.action_signed")
    def _signed(self, action: Json | None, by: Json, at: str, key: str | None) -> None:
        asked, actor = _read_action(action) if action else None, msgspec.convert(by, Actor)
        self.record.append(Signed(asked, actor, at, key, self._seated_since_signing))
        self._seated_since_signing = []

    def add_player(self, typed: str) -> None:
        schedule, name = self.schedule, new_name(typed)
        player = schedule.find(name)
        if player is not None and player not in schedule.dropped:
            raise NotNow.ENTRANT_EXISTS(name=name, field="name")
        if schedule.begun >= (schedule.plan.rounds if player is None else schedule.plan.last_round):
            raise NotNow.ENTRIES_CLOSED()
        if player is not None:
            self._player_returned(player)
        elif len(schedule.names) >= MAX_ENTRANTS:
            raise Unfit.TOO_MANY_ENTRANTS(limit=MAX_ENTRANTS)
        else:
            self._player_added(name)
        self._seat_again()

    @event("PlayerAdded", topic="tournament.player_added")
    def _player_added(self, name: str) -> None:
        self.schedule.names.append(name)

    @event("PlayerReturned", topic="tournament.player_returned")
    def _player_returned(self, player: int) -> None:
        self.schedule.dropped.remove(player)

    def drop_player(self, name: str) -> None:
        player = self.schedule.player(name)
        if player in self.schedule.dropped:
            raise NotNow.ALREADY_DROPPED(name=name)
        if len(self.schedule.present) <= MIN_PLAYERS:
            raise Unfit.TOO_FEW_ENTRANTS(limit=MIN_PLAYERS)
        self._player_dropped(player)
        self._seat_again()

    @event("PlayerDropped", topic="tournament.player_dropped")
    def _player_dropped(self, player: int) -> None:
        self.schedule.dropped.add(player)

    def rename_player(self, name: str, typed: str) -> None:
        player, to = self.schedule.player(name), new_name(typed)
        if player in self.schedule.have_sat:
            raise NotNow.NAME_ON_RECORD(name=name)
        if self.schedule.find(to) not in (None, player):
            raise NotNow.ENTRANT_EXISTS(name=to, field="to")
        self._player_renamed(player, to)

    @event("PlayerRenamed", topic="tournament.player_renamed")
    def _player_renamed(self, player: int, name: str) -> None:
        self.schedule.names[player] = name

    def change_plan(self, change: ChangePlan) -> None:
        schedule, was = self.schedule, self.schedule.plan
        plan = revised(was, {name: x for name, x in vars(change).items() if x is not None})
        if plan == was:
            raise NotNow.SAME_PLAN()
        schedule.need_fit_for(plan)
        self._plan_changed(msgspec.to_builtins(plan))
        if not plan.seats_like(was):
            self._rounds_seated(schedule.drawn_anew(), [])
        elif plan.final_size != was.final_size and plan.is_final(schedule.begun + 1):
            self._seat_again()

    @event("PlanChanged", topic="tournament.plan_changed")
    def _plan_changed(self, plan: Json) -> None:
        self.schedule.plan = msgspec.convert(plan, Plan)

    def seat_round(self, number: int, ranking: list[int]) -> None:
        if self.schedule.plan.is_drawn(number):
            raise NotNow.ROUND_IS_DRAWN()
        self._rounds_seated([self.schedule.seated_by(ranking, number)], ranking)

    def _seat_again(self) -> None:
        """All that has not begun. In a round that goes by the standings, the others move up."""
        schedule, upcoming = self.schedule, self.schedule.upcoming
        if upcoming and upcoming.ranking and upcoming.number <= schedule.plan.last_round:
            ranking = dict.fromkeys([*upcoming.ranking, *schedule.present])
            self.seat_round(upcoming.number, [x for x in ranking if x not in schedule.dropped])
        else:
            self._rounds_seated(schedule.drawn_anew(), [])

    @event("RoundsSeated", topic="tournament.rounds_seated")
    def _rounds_seated(self, rounds: list[Tables], ranking: list[int]) -> None:
        numbered = enumerate(rounds, self.schedule.begun + 1)
        seated = [Round(number, tables, ranking) for number, tables in numbered]
        self.schedule.rounds[self.schedule.begun :] = seated
        self._seated_since_signing = [each.number for each in seated]

    @event("RoundStarted", topic="tournament.round_started")
    def start_next_round(self, games: list[str], at: str, minutes: int) -> None:
        started = self.schedule.rounds[self.schedule.begun]
        started.games, started.started_at = games, at
        started.clock = RoundClock.started(datetime.fromisoformat(at), minutes)
        self.schedule.begun += 1

    def call_off_round(self, number: int) -> None:
        current = self.schedule.current_round(number)
        if current.typed_results:
            raise NotNow.ROUND_HAS_PLAY(number=min(current.typed_results))
        self._round_called_off()
        seated = current.ranking or [player for table in current.tables for player in table]
        if sorted(seated) != self.schedule.present:
            self._seat_again()

    @event("RoundCalledOff", topic="tournament.round_called_off")
    def _round_called_off(self) -> None:
        self.schedule.begun -= 1
        was = self.schedule.rounds[self.schedule.begun]
        self.schedule.rounds[self.schedule.begun] = Round(was.number, was.tables, was.ranking)
        self.undelivered = []

    def enter_result(self, typed: EnterResult) -> None:
        table = self.schedule.begun_round(typed.round).table(typed.table)
        seated = {self.schedule.names[player]: player for player in table}
        finishes = from_paper(typed.players, seated, self.game.rules.final_score)
        self._result_typed(typed.round, typed.table, msgspec.to_builtins(finishes))

    @event("ResultTyped", topic="tournament.result_typed")
    def _result_typed(self, round: int, table: int, finishes: list[Json]) -> None:
        typed_results = self.schedule.rounds[round - 1].typed_results
        typed_results[table] = msgspec.convert(finishes, list[Finish])

    def withdraw_result(self, number: int, table: int) -> None:
        if table not in self.schedule.begun_round(number).typed_results:
            raise NotNow.NO_TYPED_RESULT()
        self._result_withdrawn(number, table)

    @event("ResultWithdrawn", topic="tournament.result_withdrawn")
    def _result_withdrawn(self, round: int, table: int) -> None:
        del self.schedule.rounds[round - 1].typed_results[table]

    def order_clock(self, order: ClockOrder, by: Actor, at: str, key: str) -> None:
        current = self.schedule.current_round(order.round)
        clock = current.clock.after(order, datetime.fromisoformat(at))
        self._clock_ordered(_plain_action(order), msgspec.to_builtins(clock), plain(by), key)

    @event("ClockOrdered", topic="tournament.clock_ordered")
    def _clock_ordered(self, order: Json, clock: Json, by: Json, key: str) -> None:
        self.schedule.rounds[order["round"] - 1].clock = msgspec.convert(clock, RoundClock)
        self.undelivered.append(Dispatch(_read_action(order), msgspec.convert(by, Actor), key))

    @event("OrdersDelivered", topic="tournament.orders_delivered")
    def note_delivered(self, keys: list[str]) -> None:
        self.undelivered = [each for each in self.undelivered if each.key not in keys]
