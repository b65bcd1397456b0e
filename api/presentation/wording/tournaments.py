"""A tournament's plan and its record, in words."""

from collections.abc import Iterator
from dataclasses import dataclass

from api.i18n.voice import Voice
from api.presentation.history import Actor
from domain.limits import MAX_NAME
from domain.plain import plain
from domain.text import Plural, phrase
from domain.tournaments import actions
from domain.tournaments.plan import Plan
from ledger.tournaments.aggregate import Signed, Tournament

TIE_BREAKS = {
    "wins": phrase("Wins"),
    "net_worth": phrase("Total net worth"),
    "opponents": phrase("Opponents' points"),
}
SCORINGS = {
    "place": phrase("By place"),
    "net_worth": phrase("By net worth"),
    "own": phrase("By a list of our own"),
}
SEATINGS = {"draw": phrase("Drawn in advance"), "standings": phrase("By the standings")}
PLAN_LABELS = {
    "rounds": phrase("Rounds"),
    "table_size": phrase("Players at a table"),
    "minutes": phrase("Minutes a round"),
    "seating": phrase("Later rounds are seated"),
    "scoring": phrase("Points"),
    "points": phrase("Our own points, by place"),
    "tie_breaks": phrase("Tie-breaks"),
    "final_size": phrase("Players in the final"),
    "final_minutes": phrase("Minutes for the final"),
}
CLOCK_ORDERS: dict[type, str] = {
    actions.PauseClock: phrase("The clock was paused"),
    actions.ResumeClock: phrase("The pause is over"),
    actions.EndClock: phrase("Time was called"),
}


@dataclass
class RecordEntry:
    number: int
    type: str
    at: str
    by: Actor
    sentences: list[str]


def round_name(voice: Voice, plan: Plan, number: int) -> str:
    return (
        voice.say("Final") if plan.is_final(number) else voice.say("Round {number}", number=number)
    )


def table_name(voice: Voice, plan: Plan, number: int, table: int) -> str:
    if plan.is_final(number):
        return voice.say("Final")
    return " · ".join((voice.say("Table {number}", number=table), round_name(voice, plan, number)))


def game_name(voice: Voice, tournament: str, plan: Plan, number: int, table: int) -> str:
    """The table comes first, since a phone has room for little more."""
    name = f"{table_name(voice, plan, number, table)} · {tournament}"
    return name if len(name) <= MAX_NAME else f"{name[: MAX_NAME - 1]}…"


def points_figure(voice: Voice, points: float) -> str:
    return voice.language.decimal(points, len(f"{points:.2f}".rstrip("0").partition(".")[2]))


def scoring_text(voice: Voice, plan: Plan) -> str:
    if plan.scoring == "net_worth":
        how = voice.say(
            "Points are a player's share of their table's net worth. The average is 100."
        )
    else:
        said = phrase("Points by place: {points}. A table of another size gets the same average.")
        how = voice.say(said, points=", ".join(map(str, plan.points_by_place)))
    ways = [voice.say(TIE_BREAKS[each]) for each in plan.tie_breaks]
    order = " → ".join([*ways, voice.say("By lot")])
    return f"{how} {voice.say(PLAN_LABELS['tie_breaks'])}: {order}."


def record_entries(voice: Voice, tournament: Tournament) -> list[RecordEntry]:
    return [
        RecordEntry(
            number,
            signed.action.type_name if signed.action else "open",
            signed.at,
            plain(signed.by),
            list(_sentences(voice, tournament, signed)),
        )
        for number, signed in enumerate(tournament.record, 1)
    ]


def _sentences(voice: Voice, tournament: Tournament, signed: Signed) -> Iterator[str]:
    plan = tournament.schedule.plan
    if signed.action is None:
        yield voice.say(
            "The draw was made, with the seed {seed}", seed=str(tournament.schedule.seed)
        )
        return
    yield _action_text(voice, plan, signed.action)
    if signed.rounds_seated and not isinstance(signed.action, actions.SeatRound):
        rounds = voice.listing([round_name(voice, plan, x) for x in signed.rounds_seated])
        yield voice.say("Seated anew: {things}", things=rounds)


def _action_text(voice: Voice, plan: Plan, action: actions.TournamentAction) -> str:
    match action:
        case actions.AddEntrant(name=name):
            return voice.say("{name} joined", name=name)
        case actions.DropEntrant(name=name):
            return voice.say("{name} dropped out", name=name)
        case actions.RenameEntrant(name=name, to=to):
            return voice.say("{name} is now written {other}", name=name, other=to)
        case actions.EnterResult(round=number, table=table, players=scores):
            where = table_name(voice, plan, number, table)
            things = "; ".join(_score_text(voice, each) for each in scores)
            return f"{where}: " + voice.say("A result was typed in: {things}", things=things)
        case actions.WithdrawResult(round=number, table=table):
            where = table_name(voice, plan, number, table)
            return f"{where}: " + voice.say("The typed result was withdrawn")
        case actions.ChangePlan():
            things = "; ".join(_plan_changes(voice, action))
            return voice.say("The plan was set: {things}", things=things)
    return f"{round_name(voice, plan, vars(action)['round'])}: {_of_a_round(voice, action)}"


def _of_a_round(voice: Voice, action: actions.TournamentAction) -> str:
    match action:
        case actions.SeatRound():
            return voice.say("Seated by the standings")
        case actions.StartRound():
            return voice.say("Play began")
        case actions.CallOffRound():
            return voice.say("The start was called off")
        case actions.ExtendClock(minutes=minutes):
            more = Plural("{count} minute was added", "{count} minutes were added")
            return voice.say(more, count=minutes)
    return voice.say(CLOCK_ORDERS[type(action)])


def _score_text(voice: Voice, score: actions.PaperScore) -> str:
    place = f"{score.place}. " if score.place else ""
    return f"{place}{score.name} {voice.money(score.net_worth)}"


def _plan_changes(voice: Voice, change: actions.ChangePlan) -> Iterator[str]:
    for name, value in vars(change).items():
        if value is not None:
            words = {"tie_breaks": TIE_BREAKS, "scoring": SCORINGS, "seating": SEATINGS}.get(name)
            values = value if isinstance(value, tuple) else (value,)
            shown = ", ".join(voice.say(words[each]) if words else str(each) for each in values)
            yield f"{voice.say(PLAN_LABELS[name])}: {shown}"
