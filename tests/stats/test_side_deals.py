"""What history, explanations, the audit, luck, the report and the exports make of side deals."""

import csv
import io
from dataclasses import replace

import pytest
from beancount import loader
from openpyxl import load_workbook

from api.i18n.languages import language
from api.i18n.voice import Voice
from api.presentation.explanation import explain
from api.presentation.exports.formats import FORMATS
from api.presentation.history import sentences
from api.presentation.title import chain_of_title
from domain.bank.cash import Paid
from domain.bank.deals.loans import LoanClosed, LoanMade
from domain.bank.deals.rights import ImmunityGranted
from domain.bank.rent import RentWaived
from domain.play.timeline import Timeline
from projections.audit.attention import notable_actions
from projections.audit.verdicts import book_faults
from projections.history import Search, find
from projections.stats.report import report_on
from tests.support.table import BALTIC, BROWNS, JAIL, READING, Table, at, owns
from tests.support.terms import immunity, leg, loan, share


def voice_of(table):
    return Voice(language("en"), table.game.edition)


@pytest.fixture
def table():
    """3: the deals. 4: a free landing. 5: a shared rent. 7: the loan paid back."""
    table = Table(side_deals=True, bob=owns(BALTIC), cat=owns(READING))
    terms = [loan(), immunity("Ann", BALTIC, landings=2), share("Ann", READING, percent=40)]
    table.banker.does("trade", player="Ann", to="Bob", others=["Cat"], terms=terms)
    table.ann.lands_on(BALTIC)
    table.bob.lands_on(READING)
    table.cat.lands_on(JAIL)
    table.bob.does("repay", lender="Ann")
    return table


def test_the_history_tells_them(table):
    told = [sentences(voice_of(table), table.timeline.action(number)) for number in (3, 4, 5)]
    assert told[0] == [
        "Ann, Bob, and Cat struck a deal",
        "Bob has $250 to pay back to Ann, with no date",
        "Ann paid Bob $200: a loan",
        "Ann has 2 free landings in all on Baltic Avenue",
        "Ann gets 40% of the rent of Reading Railroad",
    ]
    assert told[1][-1] == "No rent: 1 of Ann's 2 free landings"
    assert told[2][-1] == "Cat paid Ann $10: a share of the rent of Reading Railroad, 40%"
    found = find(table.timeline, Search(kind="deal"), None, 9, newest_first=False)
    assert [action.number for action in found.actions] == [3, 7]


def test_an_explanation_and_a_title_name_the_deal(table):
    voice, timeline = voice_of(table), table.timeline
    assert "side deal" in explain(voice, timeline, timeline.action(4))[-1].rule
    assert [line.amount for line in explain(voice, timeline, timeline.action(5))[-1].working] == [
        10
    ]
    assert [line.action for line in chain_of_title(voice, timeline, 7, READING)] == [1, 3, 5, 5]


def test_the_report_has_what_each_brought_and_no_wealth_from_a_loan(table):
    report = report_on(table.timeline, table.game)
    figures = [(d.kind, d.brought, d.free_landings, d.ended_at) for d in report.side_deals]
    assert figures == [("loan", 250, 0, 7), ("immunity", 0, 1, None), ("share", 10, 0, None)]
    assert [point.net_worth["Bob"] for point in report.over_time] == [1560, 1510, 1510] + [1485] * 3
    assert report.players[0].income == {"opening_cash": 1500, "repayment": 250, "rent_share": 10}


def test_each_party_to_a_round_trade_has_their_own_sum():
    table = Table(ann=owns(*BROWNS), bob=owns(READING), cat=at(0))
    legs = [leg("Bob", "Cat", deeds=[READING]), leg("Cat", "Ann", cash=300)]
    sides = {"give": {"deeds": list(BROWNS), "cash": 50}, "others": ["Cat"], "legs": legs}
    table.banker.does("trade", player="Ann", to="Bob", **sides)
    report = report_on(table.timeline, table.game)
    shares = [(each.deeds, each.paid, each.received) for each in report.deals[0].shares]
    assert shares == [((), 50, 300), (BROWNS, 0, 50), ((READING,), 300, 0)]
    assert [deed.invested for deed in report.deeds[:3]] == [60, 60, 200 + 300]


def rent_luck(*terms):
    table = Table(side_deals=True, bob=owns(READING), cat=at(0))
    if terms:
        table.bob.trades("Cat", terms=list(terms))
    table.ann.lands_on(READING)
    players = report_on(table.timeline, table.game).players
    return [player.luck.rent_paid + player.luck.rent_received for player in players]


def test_luck_goes_to_whoever_gets_the_rent():
    ann, bob, cat = rent_luck()
    assert (ann, cat) == (-bob, 0)
    assert bob > 20
    assert rent_luck(share("Cat", READING, percent=40)) == pytest.approx(
        [ann, 0.6 * bob, 0.4 * bob]
    )
    assert rent_luck(immunity("Ann", READING)) == [0, 0, 0]


def test_the_exports_have_them(table):
    def exported(name):
        return FORMATS[name].write(voice_of(table), table.timeline, table.game)

    rows = csv.DictReader(io.StringIO(exported("csv").decode("utf-8-sig")))
    assert [row["kind"] for row in rows][3:] == ["loan", "rent", "rent_share", "repayment"]
    sheet = load_workbook(io.BytesIO(exported("xlsx")))["side_deals"]
    assert [(row[2], row[11]) for row in sheet.values] == [
        *(("kind", "brought"), ("loan", 250), ("immunity", 0), ("share", 10))
    ]
    entries, errors, _ = loader.load_string(exported("beancount"))
    assert errors == []
    assert [entry.comment for entry in entries if hasattr(entry, "comment")] == [
        "Ann has 1 free landing on Baltic Avenue",
        "Ann gets 40% of the rent of Reading Railroad",
    ]


def test_the_audit_lists_them(table):
    assert [(each.kind, each.action.number) for each in notable_actions(table.timeline)] == [
        ("side_deal", 3)
    ]
    assert book_faults(table.timeline) == []
    assert report_on(table.timeline, table.game).deals == []
    table.banker.undoes(to=2)
    assert [each.kind for each in notable_actions(table.timeline)] == ["undo"]


def is_for(kind):
    return lambda event: isinstance(event, Paid) and event.reason.kind == kind


def is_a(kind):
    return lambda event: isinstance(event, kind)


@pytest.mark.parametrize(
    ("number", "is_forged", "changes"),
    [
        (3, is_for("loan"), None),
        (5, is_for("rent_share"), None),
        (7, is_for("repayment"), {"amount": 5}),
        (7, is_a(LoanClosed), {"repay": 5}),
        (7, is_a(LoanClosed), {"deal": 9}),
        (3, is_a(LoanMade), {"amount": 5}),
        (4, is_a(ImmunityGranted), {"visitor": "Cat"}),
        (4, is_a(RentWaived), {"deal": None}),
    ],
)
def test_the_audit_finds_a_deal_that_was_not_kept(table, number, is_forged, changes):
    def forged(action):
        kept = (event for event in action.events if changes or not is_forged(event))
        events = (replace(event, **changes) if is_forged(event) else event for event in kept)
        return action._replace(events=tuple(events))

    timeline = Timeline(table.timeline.actions[0])
    timeline.extend(map(forged, table.timeline.actions[1:]))
    finding = book_faults(timeline)[0]
    assert (finding.code, finding.details["number"]) == ("deal_not_kept", number)
