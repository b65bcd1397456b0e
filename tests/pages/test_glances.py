"""One line an action, and nothing told twice."""

from collections import Counter

import pytest

from api.i18n.languages import LANGUAGES, language
from api.i18n.voice import Voice
from api.presentation.drawing.glances import glance
from api.presentation.drawing.spotlight import spotlight
from api.presentation.wording.brief import briefly, gist
from projections.disputes.differences import cash_changes
from tests.support.table import (
    BALTIC,
    BOARDWALK,
    BROWNS,
    CHANCE_1,
    FOUR,
    LIGHT_BLUES,
    READING,
    STATIONS,
    THREE,
    Table,
    at,
    has,
    near,
    owns,
)
from tests.support.unruly import quarrel


def newest(table):
    return Voice(language("en"), table.game.edition), table.timeline.actions[-1]


def told(table):
    return [line.text.replace("\N{WORD JOINER}", "") for line in briefly(*newest(table))]


def flows(table):
    return [flow[:3] for flow in spotlight(table.timeline.actions[-1]).flows]


def test_a_trade_is_told_once():
    table = Table(ann=owns(BALTIC))
    table.banker.does("trade", player="Ann", to="Bob", give={"deeds": [BALTIC]}, take={"cash": 120})
    assert told(table) == ["Ann and Bob traded Baltic Avenue for $120"]
    seen = glance(*newest(table))
    assert seen.gains == {"Bob": [BALTIC]}
    assert seen.changes == [(["Bob"], -120), (["Ann"], 120)]


def test_a_bankrupts_deeds_pass_in_one_line():
    table = Table(players=THREE, ann=has(cash=1) + owns(*STATIONS, *BROWNS, mortgaged=True))
    table.banker.transfers("Ann", "Bob", 900)
    table.ann.does("bankrupt")
    assert sum("Reading Railroad" in line and "from Ann" in line for line in told(table)) == 1
    assert not [line for line in told(table) if "passed from" in line]
    seen = glance(*newest(table))
    assert seen.headline == (("player", "Ann"), ("words", " went bankrupt"))
    assert sorted(seen.gains["Bob"]) == sorted(STATIONS + BROWNS)


def test_undo_names_the_whole_round_of_houses():
    table = Table(ann=owns(*LIGHT_BLUES))
    table.ann.does("build", squares=list(LIGHT_BLUES))
    streets = "Oriental Avenue, Vermont Avenue, and Connecticut Avenue"
    assert gist(*newest(table)).startswith(f"Ann built 3 houses on {streets} (")
    assert told(table)[0].endswith("(−$150)")


def test_a_throw_that_ends_a_pause_is_known_as_a_throw():
    table = Table()
    table.banker.does("pause")
    table.ann.rolls(1, 3)
    assert gist(*newest(table)) == "Ann threw 1 and 3, and landed on Income Tax"


def test_a_salary_stands_apart_from_the_rent_that_follows():
    table = Table(ann=at(BOARDWALK), bob=owns(READING))
    table.ann.rolls(2, 4)
    assert glance(*newest(table)).changes == [(["Ann"], 200), (["Ann"], -25), (["Bob"], 25)]
    assert flows(table) == [
        (("bank",), ("Ann",), 200),
        (("Ann",), ("Bob",), 25),
    ]


def test_a_payment_to_everybody_is_one_flow():
    table = Table(players=FOUR, ann=near(CHANCE_1))
    table.ann.rolls(1, 2)
    table.ann.does("card", card="chairman")
    assert flows(table) == [(("Ann",), ("Bob", "Cat", "Dan"), 50)]


@pytest.mark.parametrize("seed", range(8))
def test_every_action_has_a_headline_and_its_sums_are_the_change_in_cash(seed):
    timeline = quarrel(seed, 200)
    voice = Voice(language(list(LANGUAGES)[seed % 4]), timeline.game.edition)
    for action in timeline.actions[1:]:
        seen, shown = glance(voice, action), Counter()
        assert any(part.value for part in seen.headline), action
        assert gist(voice, action)
        for players, amount in seen.changes:
            shown.update(dict.fromkeys(players, amount))
        if not action.going_back:
            before, after = timeline.game_at(action.number - 1), timeline.game_at(action.number)
            assert shown == Counter(cash_changes(before, after)), action
