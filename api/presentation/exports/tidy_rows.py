"""One game's rows of the tidy tables."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from api.presentation.exports.tables import Row, payments
from api.presentation.exports.tidy_columns import DeedRow, GameRow, PaymentRow, PlayerRow, ThrowRow
from domain.bank.dice import DiceThrown
from domain.bank.ending import GameEnded, final_score
from domain.events import Event
from domain.lobby.creation import GameCreated
from domain.lobby.starting import GameStarted
from domain.play.action import Action
from domain.play.clock import time_played
from domain.play.timeline import Timeline
from domain.text import without_overrides
from ledger.access.groups import Group
from projections.bookings import Books
from projections.rounds import Rounds
from projections.stats.dice import DiceTally
from projections.stats.investments import Dealings, Investments
from projections.stats.landings import Landings
from projections.stats.money import Money
from projections.stats.places import Departures
from projections.tallies import Tallies, Tally
from projections.throws import Throws

# One game's rows, by table.
Tables = Mapping[str, Sequence[Row]]


class _Figures(Tallies):
    """Those of the report's tallies that the tables need. Its luck would take most of the time."""

    def new_tallies(self, created: GameCreated) -> list[Tally]:
        self.books = Books()
        self.dealings = Dealings()
        self.departures = Departures()
        self.dice = DiceTally()
        self.landings = Landings()
        self.throws = Throws()
        return [each for each in vars(self).values() if isinstance(each, Tally)]


def unreadable(game_id: str, group: Group | None) -> Tables:
    return {"games": [_game_row(game_id, group, "unreadable")]}


def _game_row(game_id: str, group: Group | None, status: str) -> GameRow:
    return GameRow(game_id, group.id if group else None, group.name if group else None, status)


class TidyGame:
    def __init__(self, game_id: str, timeline: Timeline) -> None:
        self._id = game_id
        self._timeline = timeline
        self._game = game = timeline.game
        self._figures = _Figures.rebuilt(timeline, game.version)
        self._rounds = Rounds.rebuilt(timeline, game.version)
        self._has_dice = bool(self._figures.dice.throws) or game.mode == "full"

    def tables(self, group: Group | None, counted_as: Callable[[str], str]) -> Tables:
        return {
            "games": [self._summary(group)],
            "players": list(self._players(counted_as)),
            "throws": list(self._throws()),
            "payments": list(self._payments()),
            "deeds": list(self._deeds()),
        }

    def _summary(self, group: Group | None) -> GameRow:
        game, story = self._game, self._timeline.story(self._game.version)
        start, newest = _last_with(GameStarted, story), story[-1]
        end = _last_with(GameEnded, story)
        played = time_played(self._timeline, (start or newest).number, newest.number)
        return _game_row(self._id, group, game.status)._replace(
            name=game.name,
            edition_id=game.edition.id,
            edition=game.edition.name,
            currency=game.edition.currency,
            rules=game.rule_set,
            mode=game.mode,
            dice=game.dice,
            starting_cash=game.rules.starting_cash,
            created_at=story[0].at,
            started_at=start.at if start else None,
            ended_at=end.at if end else None,
            last_action_at=newest.at,
            minutes=round(played.total_seconds() / 60),
            players=len(game.players),
            version=game.version,
            actions=len(story),
            rounds=self._rounds.after[game.version].rounds_begun if self._has_dice else None,
            throws=self._figures.dice.throws if self._has_dice else None,
            ended_by=game.ended_by,
            winners=len(game.winners) if game.status == "ended" else None,
            winner=game.winners[0] if len(game.winners) == 1 else None,
        )

    def _players(self, counted_as: Callable[[str], str]) -> Iterator[PlayerRow]:
        game, figures = self._game, self._figures
        places, money = figures.departures.places(game), Money(figures.books.bookings)
        for seat, (name, player) in enumerate(game.players.items(), 1):
            yield PlayerRow(
                game_id=self._id,
                seat=seat,
                player=name,
                counted_as=counted_as(name),
                place=places[name],
                won=int(name in game.winners) if game.status == "ended" else None,
                bankrupt=int(player.bankrupt),
                cash=player.cash,
                net_worth=game.net_worth(player),
                score=final_score(game, player),
                income=sum(money.income(name).values()),
                spending=sum(money.spending(name).values()),
                rent_paid=money.rent_paid[name],
                rent_received=money.rent_received[name],
                times_jailed=figures.dice.jailings[name],
            )

    def _throws(self) -> Iterator[ThrowRow]:
        for number, throw in enumerate(self._figures.throws.all, 1):
            row = ThrowRow(
                self._id,
                number,
                *self._moment(throw.action),
                throw.player,
                throw.thrown.purpose if throw.thrown else "missed",
                *self._square(throw.start),
                *self._square(throw.reached),
                *self._square(throw.end),
                int(throw.jailed),
            )
            yield _with_dice(row, throw.thrown) if throw.thrown else row

    def _payments(self) -> Iterator[PaymentRow]:
        for number, (action, paid) in enumerate(payments(self._timeline, self._game), 1):
            reason = paid.reason
            yield PaymentRow(
                self._id,
                number,
                *self._moment(action),
                paid.payer,
                paid.payee,
                paid.amount,
                reason.booked_as,
                *self._square(reason.square),
                corrects=reason.mends,
                refund=int(reason.back),
                note=reason.note and without_overrides(reason.note),
            )

    def _deeds(self) -> Iterator[DeedRow]:
        figures = self._figures
        investments = Investments(self._game, figures.dealings, figures.books.bookings).deeds
        for square, deed in self._game.deeds.items():
            yield DeedRow(
                game_id=self._id,
                square=square,
                square_name=deed.face.name,
                kind=deed.face.kind,
                colour_group=deed.face.group,
                price=deed.face.price,
                owner=deed.owner,
                buildings=deed.buildings,
                mortgaged=int(deed.mortgaged),
                invested=investments[square].invested,
                earned=investments[square].earned,
                paid_off_at=investments[square].paid_off_at,
                landings=figures.landings.counts[square] if self._has_dice else None,
            )

    def _moment(self, action: Action) -> tuple[int, int | None, str]:
        return action.number, self._rounds.entered_in[action.number], action.at

    def _square(self, number: int | None) -> tuple[int | None, str | None]:
        return number, None if number is None else self._game.edition.squares[number].name


def _last_with(kind: type[Event], story: list[Action]) -> Action | None:
    return next((each for each in reversed(story) if kind in map(type, each.events)), None)


def _with_dice(row: ThrowRow, thrown: DiceThrown) -> ThrowRow:
    first, second = thrown.dice
    return row._replace(
        die_1=first,
        die_2=second,
        speed_die=thrown.speed if isinstance(thrown.speed, int) else None,
        speed_symbol=thrown.speed if isinstance(thrown.speed, str) else None,
        total=thrown.total,
        doubles=int(first == second),
        by_server=int(thrown.by_server),
    )
