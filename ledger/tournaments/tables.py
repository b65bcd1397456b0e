"""The games of a tournament's tables: making them, seating phones at them, and their clocks."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from domain.commands import Actor
from domain.lobby.creation import Create, GameCreated, NewGame, create
from domain.lobby.starting import Start
from domain.play.action import Action
from domain.play.judging import only_its_clock_ran
from domain.play.timeline import Timeline
from domain.refusals import Refusal
from domain.tournaments.clock import at_a_table
from domain.tournaments.refusals import NotNow
from ledger.access.grants import Grant, Grants, is_spent
from ledger.access.rematches import CREATION
from ledger.access.seasons import joining_group
from ledger.access.seats import granting, listing, new_code
from ledger.errors import Conflict, Missing, Unavailable
from ledger.ledger import Ledger, new_game_id
from ledger.mapper import encode_game
from ledger.randomness import ServerRandomness
from ledger.storage.store import HOLD, LENGTH, Statement, erasing
from ledger.tournaments.aggregate import Tournament
from ledger.tournaments.application import Also

# A game's name, from its table's number.
Titling = Callable[[int], str]
START = 2


def opening_actions(
    created: GameCreated, minutes: int, players: Sequence[str], name: str, by: Actor, at: str
) -> list[Action]:
    timed = replace(created, rules=replace(created.rules, time_limit_minutes=minutes))
    creation = Action(1, Create(), by, at, None, create(NewGame(timed, tuple(players), name=name)))
    start = Start(players[0])
    events, _ = Timeline(creation).decide(start, by, ServerRandomness())
    return [creation, Action(START, start, by, at, None, events)]


def start_round(
    ledger: Ledger, tournament: Tournament, titling: Titling, by: Actor, at: str
) -> Also:
    """All its games start at the same instant, and are stored with the round or not at all."""
    schedule, claimed = tournament.schedule, ledger.passes.phones(tournament.id)
    # The others wait for the user of a link that moves a seat.
    phones = {player: key for player, key in claimed.items() if not is_spent(key)}
    starting = schedule.rounds[schedule.begun]
    minutes, games = schedule.plan.minutes_of(starting.number), []
    for number, table in enumerate(starting.tables, 1):
        game_id, names = new_game_id(), [schedule.names[player] for player in table]
        opening = opening_actions(tournament.game, minutes, names, titling(number), by, at)
        entries = encode_game(game_id, opening)
        holders = {phones[x]: schedule.names[x] for x in table if x in phones}
        games.append((entries, _beside(game_id, tournament.id, starting.number, holders)))
    tournament.start_next_round([entries[0].originator_id for entries, _ in games], at, minutes)

    def store_games() -> None:
        for entries, statements in games:
            ledger.store.append(entries, first=statements)
        ledger.store.write(joining_group(tournament.id, starting.number))

    return store_games


def _beside(
    game_id: str, tournament_id: str, number: int, holders: dict[str, str]
) -> list[Statement]:
    """The first seat that has a phone keeps the bank."""
    grants = (
        granting(game_id, key, Grant(not seat, name, CREATION))
        for seat, (key, name) in enumerate(holders.items())
    )
    belonging = "INSERT INTO boardbank_tournament_games VALUES (?, ?, ?)"
    return [listing(game_id, new_code()), *grants, (belonging, (tournament_id, game_id, number))]


def call_off_round(ledger: Ledger, tournament: Tournament, number: int) -> Also:
    """Its games are deleted, since nothing but their clocks has run.

    Their ids stay the tournament's, so that a phone which still shows one is led back.
    """
    game_ids, lengths = tournament.schedule.current_round(number).games, {}
    for table, game_id in enumerate(game_ids, 1):
        if ledger.exists(game_id):
            open_game = ledger.open(game_id)
            lengths[game_id] = open_game.length
            story = open_game.timeline.story(open_game.timeline.game.version)
            if not only_its_clock_ran(story):
                raise NotNow.ROUND_HAS_PLAY(number=table)
    tournament.call_off_round(number)

    def erase_games() -> None:
        with ledger.store.transaction() as query:
            for game_id, length in lengths.items():
                query(HOLD, game_id)
                found = query(f"SELECT {LENGTH} FROM boardbank_games g WHERE game_id = ?", game_id)
                if found != [(length,)]:
                    raise Conflict("a table played meanwhile")
                ledger.store.write(*erasing(game_id))

    return erase_games


def deliver_orders(ledger: Ledger, tournament: Tournament) -> None:
    """Whoever next opens the tournament finishes what a crash cut short. The keys make it once."""
    for dispatch in tournament.undelivered:
        command = at_a_table(dispatch.order)
        for game_id in tournament.schedule.rounds[dispatch.order.round - 1].games_that_count:
            try:
                ledger.open(game_id).act(command, dispatch.by, ServerRandomness(), dispatch.key)
            except Refusal as refusal:
                # Otherwise that table has ended, or is already as the order would leave it.
                if isinstance(refusal.kind, Unavailable):
                    raise
    keys = [each.key for each in tournament.undelivered]

    def note(now: Tournament) -> None:
        if any(each.key in keys for each in now.undelivered):
            now.note_delivered(keys)

    ledger.tournaments.change(tournament.id, note)


def regroup(ledger: Ledger, tournament: Tournament, from_round: int) -> None:
    """A game whose result was typed in counts for no rating."""
    leaving = "DELETE FROM boardbank_group_games WHERE game_id = ?"
    rounds = tournament.schedule.played[from_round - 1 :]
    typed = [(leaving, (each.game_at(table),)) for each in rounds for table in each.typed_results]
    ledger.store.write(joining_group(tournament.id, from_round), *typed)


def move_to_season(ledger: Ledger, tournament: Tournament, place: tuple[str, str] | None) -> None:
    """`place` is a group's id and its season's. The games go along into that group."""
    with ledger.store.transaction():
        ledger.seasons.put(tournament.id, place)
        regroup(ledger, tournament, from_round=1)


def seat_phone(ledger: Ledger, game_id: str, name: str, key: str) -> None:
    """Only at a seat that is free. The first phone at a table gets its bank."""
    player = ledger.open(game_id).timeline.game.player(name)

    def change(grants: Grants) -> None:
        holder = grants.holder_of(player)
        if holder is None:
            grants.sit(key, player)
        if holder in (None, key) and not any(grant.banker for grant in grants.values()):
            grants.add_banker(key)

    ledger.seats.revise(game_id, change)


def unseat_phone(ledger: Ledger, game_id: str, key: str) -> None:
    """If it had the bank, that goes to another seat."""

    def change(grants: Grants) -> None:
        grants.pop(key, None)
        seated = [other for other, grant in grants.items() if grant.player and not grant.is_link]
        if seated and not any(grant.banker for grant in grants.values()):
            grants.add_banker(seated[0])

    try:
        ledger.seats.revise(game_id, change)
    except Refusal as refusal:
        if not isinstance(refusal.kind, Missing):
            raise
