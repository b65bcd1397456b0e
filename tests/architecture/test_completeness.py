"""Whatever a new command, event, switch, reason for a payment or statistic still lacks, by name."""

import re
from dataclasses import MISSING, fields
from importlib import import_module
from pkgutil import iter_modules
from typing import get_args

import pytest

from api.i18n.languages import language
from api.i18n.voice import Voice
from api.pages.templating import CLASSES
from api.presentation.wording.reasons import REASONS
from api.presentation.wording.sentences import sentence
from api.presentation.wording.working import TERMS
from domain.bank.exchange import Bargain
from domain.commands import BANKER, BankerCommand, Command, PlayerCommand
from domain.editions.builtin import built_in
from domain.editions.switches import SWITCHES, Rules
from domain.events import Event, Step
from domain.money import ReasonKind, TermKind
from domain.play.asking import ANY_RANDOMNESS
from domain.play.decide import WITHOUT_A_RULE, decide
from domain.rulings.going_back import GoingBack
from domain.shapes import Keyed, Many, Nested, OneOf, Opaque, Text, Whole, YesNo, fields_of
from domain.topics import COMMANDS, EVENTS, RULES, TOPICS
from projections import stats
from projections.stats.report import PlayerStats, Report, SquareStats, Statistics
from projections.tallies import Tally
from tests.support.action_forms import ACTION_FORMS
from tests.support.declared import ROOT
from tests.support.table import BALTIC, Table

CLASSIC = built_in("classic-us")
ENVELOPE = {"game", "position", "action", "type", "v", "hash"}
# They only keep the referee's place.
UNTOLD = {
    *("turn_passed", "interest_resumed", "step_cancelled"),
    *("purchase_offered", "card_awaited", "rent_throw_awaited", "tax_awaited"),
}
# The debt of the fine is what the table waits for meanwhile.
NEVER_AWAITED = {"move_held"}
ONLY_IN_THE_API = {"version", "status"}


def text_of(pattern):
    return "\n".join(path.read_text("utf-8") for path in ROOT.glob(pattern))


TEMPLATES = text_of("api/templates/**/*.html")


def example(kind):
    """An instance with something in every field that needs it."""
    opaque = {"edition": CLASSIC, "was": CLASSIC.squares[BALTIC], "now": CLASSIC.squares[BALTIC]}
    needed = (field for field in fields_of(kind) if field.is_required)
    return kind(
        **{
            each.name: opaque[each.name] if each.shape == Opaque() else value_of(each.shape)
            for each in needed
        }
    )


def value_of(shape):
    match shape:
        case Whole():
            return BALTIC
        case Text():
            return "Ann"
        case OneOf():
            return shape.choices[0]
        case YesNo():
            return True
        case Many():
            return (value_of(shape.item),) * 2
        case Keyed():
            return {value_of(shape.key): value_of(shape.value)}
        case Nested():
            return example(shape.kind)


def untyped_fields(kind):
    try:
        shapes = [field.shape for field in fields_of(kind)]
    except TypeError as error:
        yield str(error)
        return
    for shape in shapes:
        inner = shape.item if isinstance(shape, Many) else shape
        if isinstance(inner, Nested):
            yield from untyped_fields(inner.kind)


def lacks_of_command(name, kind):
    yield from untyped_fields(kind)
    if kind not in WITHOUT_A_RULE and not any(decided is kind for decided, _ in RULES):
        yield "a rule: a function under @decides"
    if name == "create":
        return
    if not re.search(rf"\b{kind.__name__}\b", text_of("domain/play/*moves.py")) and not re.search(
        rf"""commands\.{kind.__name__}\b|['"]{name}['"]""", TEMPLATES
    ):
        yield "an offer in domain/play/moves.py, or a button in a template"
    if name not in ACTION_FORMS:
        yield "its form in tests/support/action_forms.py, to be sent twice"
    if f"`{name}`" not in text_of("docs/api.md"):
        yield "a mention in docs/api.md"


def lacks_of_event(name, kind):
    if untyped := list(untyped_fields(kind)):
        yield from untyped
        return
    for field in ENVELOPE & {each.name for each in fields(kind)}:
        yield f"another name for {field}, which is the envelope's"
    if kind.apply is Event.apply:
        yield "its fold: a method `apply`"
    if (sentence(Voice(language("en"), CLASSIC), example(kind)) is None) != (name in UNTOLD):
        yield "a sentence in api/presentation/wording/, or else a place in UNTOLD"
    if issubclass(kind, Step) and name not in NEVER_AWAITED:
        yield from lacks_of_step(kind)


def lacks_of_step(kind):
    if kind.reminder is Step.reminder:
        yield "a method `reminder`"
    if f"case {kind.__name__}(" not in text_of("api/presentation/drawing/steps.py"):
        yield "a branch in api/presentation/drawing/steps.py"
    table = Table()
    example(kind).apply(table.game)
    if table.state["awaiting"] is None:
        yield "its `awaiting` in api/presentation/state.py"


def lacks_of_switch(field):
    name = field.name
    if name not in SWITCHES:
        yield "a Switch with its label"
    elif SWITCHES[name].clashes_with not in (None, *SWITCHES):
        yield f"a switch called {SWITCHES[name].clashes_with} to clash with"
    if field.default is MISSING and not hasattr(CLASSIC, name):
        yield "a default, which is what older games were played under"
    if f"rules.{name}" not in text_of("domain/**/*.py") + text_of("projections/**/*.py"):
        yield "a rule that reads it"
    if f"`{name}`" not in text_of("docs/rules.md"):
        yield "a row in docs/rules.md"


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_lacks_nothing(name):
    assert list(lacks_of_command(name, COMMANDS[name])) == []


@pytest.mark.parametrize("name", EVENTS)
def test_an_event_lacks_nothing(name):
    assert list(lacks_of_event(name, EVENTS[name])) == []


@pytest.mark.parametrize("field", fields(Rules), ids=lambda field: field.name)
def test_a_switch_lacks_nothing(field):
    assert list(lacks_of_switch(field)) == []


def test_every_command_and_event_of_a_topic_is_declared():
    classes = {each for topic in TOPICS for each in vars(topic).values() if isinstance(each, type)}
    bases = {Command, BankerCommand, PlayerCommand, Event, Step, GoingBack, Bargain}
    found = {each for each in classes if issubclass(each, Command | Event)} - bases
    assert found == {*COMMANDS.values(), *EVENTS.values()}


def test_every_reason_for_a_payment_has_words():
    assert set(REASONS) == set(get_args(ReasonKind))


def test_every_tally_is_shown_the_game():
    modules = iter_modules(stats.__path__, f"{stats.__name__}.")
    values = [each for module in modules for each in vars(import_module(module.name)).values()]
    tallies = {each for each in values if isinstance(each, type) and issubclass(each, Tally)}
    shown = Statistics().new_tallies(Table().timeline.created)
    assert tallies - {Tally} == set(map(type, shown))


@pytest.mark.parametrize("kind", [Report, PlayerStats, SquareStats])
def test_every_figure_of_the_report_is_shown(kind):
    shown = text_of("api/templates/report/*.html") + text_of("api/presentation/wording/story.py")
    names = {field.name for field in fields(kind)} - ONLY_IN_THE_API
    assert [name for name in names if not re.search(rf"""[.'"]{name}\b""", shown)] == []


def test_every_term_of_a_working_has_words():
    assert set(TERMS) == set(get_args(TermKind))


def test_templates_name_only_classes_that_exist():
    named = set(re.findall(rf"\b({'|'.join(CLASSES)})\.([A-Z]\w*)", TEMPLATES))
    assert len(named) > 30
    assert [each for each in named if not hasattr(CLASSES[each[0]], each[1])] == []


def test_a_command_with_no_rule_is_a_fault_and_no_refusal():
    class Juggle(BankerCommand):
        pass

    with pytest.raises(NotImplementedError, match="No rule decides Juggle"):
        decide(Table().game, Juggle(), BANKER, ANY_RANDOMNESS)
