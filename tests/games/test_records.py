"""What must hold of the record of any game."""

import json
from random import Random

import pytest

from api.i18n.languages import language
from api.i18n.voice import Voice
from api.presentation.audit import notable_view
from api.presentation.explanation import explain, explanation_view
from api.presentation.state import state_view
from api.presentation.what_if import what_if_view
from api.services.gamefiles import import_game, read_sound_game
from domain.bank.cash import Paid
from domain.bank.debts import DebtOpened
from domain.play.what_if import what_if
from domain.refusals import Refusal
from ledger.mapper import encode_game
from ledger.transfer.gamefile import BadFile
from projections.audit.attention import notable_actions
from projections.disputes.statement import statement
from tests.support.tampering import rehashed
from tests.support.varied import played

SEEDS = range(8)
GAME_ID = "0123456789abcdef"


def lines_of(timeline):
    return [entry.line for entry in encode_game(GAME_ID, timeline.actions)]


def voice_for(timeline):
    return Voice(language("en"), timeline.game.edition)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_what_if_that_changes_nothing_shows_no_difference(seed):
    timeline = played(seed).timeline
    story = [each for each in timeline.story(timeline.game.version)[1:] if not each.going_back]
    for action in Random(seed).sample(story, 5):
        result = what_if(timeline, action.number, action.command)
        view = what_if_view(voice_for(timeline), result, action.number)
        assert (view["stopped_at"], view["deeds"]) == (None, [])
        assert set(view["cash_difference"].values()) == {0}


@pytest.mark.parametrize("seed", range(3))
def test_export_then_import_gives_the_same_state_at_every_action(seed, ledger, open_ledger):
    timeline = played(seed).timeline
    import_game(ledger, b"\n".join(lines_of(timeline)))
    imported = open_ledger().open(GAME_ID).timeline
    for number in range(1, timeline.game.version + 1):
        assert imported.game_at(number) == timeline.game_at(number)


@pytest.mark.parametrize("seed", SEEDS)
def test_each_statement_ends_at_the_players_cash(seed):
    timeline = played(seed).timeline
    for name, player in timeline.game.players.items():
        assert statement(timeline, timeline.game.version, name)[-1].balance == player.cash


@pytest.mark.parametrize("seed", SEEDS)
def test_the_working_of_each_payment_adds_up_to_it(seed):
    timeline, checked = played(seed).timeline, 0
    for action in timeline.actions:
        for line in explain(voice_for(timeline), timeline, action):
            if isinstance(line.event, Paid | DebtOpened):
                amount = line.event.amount if isinstance(line.event, Paid) else line.event.owed
                assert sum(part.amount for part in line.working) == amount
                assert line.rule
                checked += 1
    assert checked > 20


def damaged(lines, at):
    before, line, after = lines[:at], lines[at], lines[at + 1 :]
    yield [*before, line.replace(b'"v":1', b'"v":1,"note":"x"'), *after]
    yield [*before, line, line, *after]
    if after:
        yield [*before, *after]
        yield [*before, after[0], line, *after[1:]]


def test_any_one_changed_dropped_repeated_or_swapped_event_is_found_at_its_line():
    lines = lines_of(played(1, 25).timeline)
    for at in range(len(lines)):
        for kind, copy in enumerate(damaged(lines, at)):
            with pytest.raises(Refusal) as refused:
                read_sound_game(b"\n".join(copy))
            assert refused.value.details["line"] == at + (2 if kind == 1 else 1)


def test_any_cut_off_ending_is_found_with_a_receipt():
    lines = lines_of(played(1, 25).timeline)
    receipt = read_sound_game(b"\n".join(lines)).file.receipt
    for length in range(len(lines)):
        with pytest.raises(Refusal):
            read_sound_game(b"\n".join(lines[:length])).file.need_to_lead_to(receipt)


def read_and_use(content):
    """True if the file is accepted, in which case everything must work on it."""
    try:
        timeline = read_sound_game(content).timeline
    except Refusal as refusal:
        if not isinstance(refusal.kind, BadFile):
            raise
        Voice(language("en")).refusal(refusal)
        return False
    voice = voice_for(timeline)
    for action in timeline.actions:
        explanation_view(voice, timeline, action, [])
    state_view(GAME_ID, timeline, timeline.game)
    for notable in notable_actions(timeline):
        notable_view(voice, notable)
    return True


def test_mutated_bytes_get_only_clear_refusals():
    chance, content = Random(1), b"\n".join(lines_of(played(1, 25).timeline))
    for _ in range(300):
        at, junk = chance.randrange(len(content)), chance.randbytes(chance.randint(1, 4))
        mutated = content[:at] + junk + content[at + chance.randint(0, 40) :]
        assert not read_and_use(mutated) or mutated.split() == content.split()


ODD_VALUES = [None, True, -1, 0, 1, 7, 39, 99, 10**30, 1.5, "", "Bob", "bank", "\0", [], [0], {}]


def places_in(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if key not in ("game", "position", "v", "hash"):
            yield value, key
            if isinstance(item, dict | list):
                yield from places_in(item)


def forged(lines, chance):
    at = 0 if chance.random() < 0.15 else chance.randrange(len(lines))
    event = json.loads(lines[at])
    holder, key = chance.choice(list(places_in(event)))
    holder[key] = chance.choice(ODD_VALUES)
    line = json.dumps(event, separators=(",", ":")).encode()
    return b"\n".join(rehashed([*lines[:at], line, *lines[at + 1 :]]))


@pytest.mark.parametrize("seed", range(4))
def test_a_forged_and_rehashed_file_is_refused_or_else_works(seed):
    chance, lines = Random(seed), lines_of(played(seed, 60).timeline)
    accepted = [read_and_use(forged(lines, chance)) for _ in range(120)]
    assert 0 < sum(accepted) < len(accepted) / 2
