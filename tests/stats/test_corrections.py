"""How corrections, unpaid rents and trades are booked."""

import csv
import io
from dataclasses import replace

import pytest
from beancount import loader
from openpyxl import load_workbook

from api.i18n.languages import language
from api.i18n.voice import Voice
from api.presentation.exports.formats import FORMATS
from api.presentation.history import sentences
from api.presentation.title import chain_of_title
from api.presentation.wording.story import award_texts, score_text
from api.schemas.actions import load_command
from domain.commands import BANKER
from domain.limits import MAX_SUM
from domain.plain import plain_command
from domain.play.what_if import what_if
from projections.audit.books import check_books
from projections.disputes.differences import cash_difference
from projections.disputes.drafts import correction_for
from projections.disputes.statement import statement
from projections.history import Search, terms_of
from projections.stats.report import report_on
from tests.support.table import (
    BALTIC,
    BOARDWALK,
    BROWNS,
    HOTEL,
    INCOME_TAX,
    MEDITERRANEAN,
    NEW_YORK,
    ORANGES,
    ORIENTAL,
    READING,
    THREE,
    Table,
    has,
    malformed,
    near,
    owns,
    refused,
    reprinted,
)


def voice_of(table):
    return Voice(language("en"), table.game.edition)


def report_of(table):
    assert list(check_books(table.timeline, table.game)) == []
    return report_on(table.timeline, table.game)


def deed_of(table, square):
    return next(deed for deed in report_of(table).deeds if deed.squares == (square,))


def awards_of(table):
    return {award.kind: award for award in report_of(table).awards}


def exported(table, name):
    return FORMATS[name].write(voice_of(table), table.timeline, table.game)


def throw(player, *dice):
    return {"type": "roll", "player": player, "dice": list(dice)}


def asked(table, number, instead):
    return what_if(table.timeline, number, instead and load_command(instead, BANKER))


def drafted(table, number, instead):
    draft = replace(correction_for(asked(table, number, instead), number), reason="So it was")
    return {name: value for name, value in plain_command(draft).items() if name != "type"}


def correct(table, number, instead):
    return table.banker.does("correct", **drafted(table, number, instead))


def by_hand(table, number, *payments):
    rows = [dict(zip(("payer", "payee", "amount"), each, strict=True)) for each in payments]
    return table.banker.does("correct", reason="So it was", action=number, payments=rows)


def on_baltic(ann=None, bob=None, **more):
    """Action 3 is Bob's 1 and 2, for $4 to Ann."""
    ann = owns(BALTIC) + (ann or has())
    table = Table(first="Bob", ann=ann, bob=bob or has(), **more)
    table.bob.rolls(1, 2)
    return table


TAXED = throw("Bob", 1, 3)


def test_a_rent_corrected_to_a_tax_is_a_tax_everywhere():
    table = on_baltic()
    number = correct(table, 3, TAXED)
    ann, bob = report_of(table).players
    assert (table.cash, bob.spending, ann.rent_received) == ([1500, 1300], {"tax": 200}, 0)
    assert (deed_of(table, BALTIC).earned, "landlord" in awards_of(table)) == (0, False)

    refund = "Ann paid Bob $4: correction, taking back rent for Baltic Avenue"
    tax = "Bob paid the bank $200: correction, for Income Tax"
    action = table.timeline.action(number)
    assert sentences(voice_of(table), action)[1:3] == [refund, tax]
    assert terms_of(action).issuperset(Search(kind="tax", square=INCOME_TAX).terms)
    title = chain_of_title(voice_of(table), table.timeline, number, BALTIC)
    assert (title[-1].text, title[-1].is_rent) == (refund, True)
    assert [line.change for line in statement(table.timeline, number, "Bob")] == [1500, -4, 4, -200]

    rows = [("Ann", "Bob", 4, "rent", "Baltic Avenue"), ("Bob", "bank", 200, "tax", "Income Tax")]
    lines = list(csv.reader(io.StringIO(exported(table, "csv").decode("utf-8-sig"))))
    assert [line[2:7] for line in lines[-2:]] == [list(map(str, row)) for row in rows]
    sheet = load_workbook(io.BytesIO(exported(table, "xlsx")))["payments"]
    assert [row[2:7] for row in sheet.iter_rows(values_only=True)][-2:] == rows
    entries, errors, _ = loader.load_string(exported(table, "beancount"))
    mending = [entry.meta["kind"] for entry in entries if entry.meta.get("corrects") == 3]
    assert (mending, errors) == (["rent", "tax"], [])


def test_luck_follows_the_corrected_throw():
    table, right = on_baltic(), Table(first="Bob", ann=owns(BALTIC))
    correct(table, 3, TAXED)
    right.bob.rolls(1, 3)
    for ours, theirs in zip(report_of(table).players, report_of(right).players, strict=True):
        assert vars(ours.luck) == pytest.approx(vars(theirs.luck))


def test_a_drafted_correction_keeps_its_meaning_through_approval_and_is_gone_when_undone():
    table = on_baltic(second_approval=True)
    before = report_of(table).players
    correct(table, 3, TAXED)
    table.ann.does("approve_ruling")
    assert report_of(table).players[1].spending == {"tax": 200}
    assert set(cash_difference(asked(table, 3, TAXED)).values()) == {0}
    table.banker.undoes()
    assert report_of(table).players == before


def test_an_edited_sum_keeps_its_kind_but_takes_back_no_more_than_was_paid():
    table = on_baltic()
    draft = drafted(table, 3, TAXED)
    draft["payments"][0]["amount"], draft["payments"][1]["amount"] = 10, 150
    table.banker.does("correct", **draft)
    ann, bob = report_of(table).players
    assert (ann.spending, ann.rent_received) == ({"correction": 6}, 0)
    assert (bob.spending, bob.income["correction"]) == ({"tax": 150}, 6)


def test_netted_sums_such_as_stored_games_hold_are_corrections_and_nothing_else():
    table = on_baltic(players=THREE)
    by_hand(table, 3, ("Bob", "bank", 196), ("Ann", "bank", 4), ("Bob", "Cat", 50))
    assert report_of(table).players[1].spending == {"correction": 246, "rent": 4}
    assert (deed_of(table, BALTIC).earned, awards_of(table)["landlord"].player) == (4, "Ann")


def test_a_refund_by_hand_is_named_in_the_exports_as_the_report_books_it():
    table = on_baltic()
    by_hand(table, 3, ("Ann", "Bob", 10))
    lines = list(csv.reader(io.StringIO(exported(table, "csv").decode("utf-8-sig"))))
    assert [line[4:7] for line in lines[-2:]] == [
        ["4", "rent", "Baltic Avenue"],
        ["6", "correction", ""],
    ]


@pytest.mark.parametrize("how", ["by hand", "dropped", "asked again"])
def test_correcting_a_correction_brings_the_first_books_back(how):
    table = on_baltic()
    before = report_of(table)
    number = correct(table, 3, TAXED)
    if how == "by hand":
        by_hand(table, number, ("bank", "Bob", 200), ("Bob", "Ann", 4))
    elif how == "dropped":
        correct(table, number, None)
    else:
        correct(table, 3, throw("Bob", 1, 2))
    after = report_of(table)
    assert [(p.income, p.spending) for p in after.players] == [
        (p.income, p.spending) for p in before.players
    ]
    assert (after.deeds, after.flows) == (before.deeds, before.flows)


def test_sums_that_cancel_open_no_debt_though_neither_side_has_cash():
    table = Table(mode="bank", ann=owns(BALTIC, ORIENTAL) + has(cash=0), bob=has(cash=6))
    rent = table.bob.does("rent", square=ORIENTAL)
    table.ann.transfers("Ann", "bank", 4)
    correct(table, rent, {"type": "rent", "player": "Bob", "square": BALTIC})
    assert (table.cash, table.debts) == ([0, 2], [])
    assert report_of(table).players[0].income == {"rent": 4}
    assert (deed_of(table, BALTIC).earned, deed_of(table, ORIENTAL).earned) == (4, 0)


def test_a_pot_that_was_paid_out_since_is_not_overdrawn():
    table = Table(mode="bank", free_parking_pot=True)
    tax = table.ann.does("tax", square=INCOME_TAX)
    table.ann.does("free_parking")
    correct(table, tax, None)
    assert (table.cash, table.game.pot) == ([1500, 1500], 0)
    assert report_of(table).players[0].spending == {}


def test_only_the_one_who_is_short_of_their_net_sum_gets_a_debt():
    table = Table(first="Bob", ann=owns(BALTIC) + has(cash=0), bob=has(cash=200))
    table.bob.rolls(1, 2)
    table.ann.transfers("Ann", "bank", 4)
    correct(table, 3, TAXED)
    assert (table.cash, table.debts) == ([0, 0], [("Ann", "bank", 4)])
    table.ann.mortgages(BALTIC)
    ann, bob = report_of(table).players
    assert (ann.spending, ann.income, bob.spending) == (
        {"transfer": 4},
        {"mortgage": 30},
        {"tax": 200},
    )


def test_the_bank_stands_in_for_somebody_who_has_gone_out():
    table = on_baltic(players=THREE)
    table.cat.rolls(4, 6)
    table.bob.resigns()
    correct(table, 3, None)
    assert (table.cash, deed_of(table, BALTIC).earned) == ([1500, 0, 1500], 0)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"kind": "rent"}, "payment_needs_a_square"),
        ({"kind": "rent", "square": INCOME_TAX}, "not_a_deed"),
        ({"kind": "rent", "square": BALTIC, "payee": "bank"}, "rent_needs_players"),
        ({"kind": "tax", "square": 60}, "unknown_square"),
        ({"kind": "card", "action": 4}, "unknown_action"),
        ({"kind": "card", "payee": "ann"}, "paying_oneself"),
        ({"kind": "card", "payer": "pot"}, "pot_too_small"),
        ({"back": True}, None),
    ],
)
def test_a_payment_that_says_what_it_is_for_must_make_sense(fields, code):
    payment = {"payer": "Ann", "payee": "Bob", "amount": 1} | fields
    with refused(code) if code else malformed():
        on_baltic().banker.does("correct", reason="Why", payments=[payment])


@pytest.mark.parametrize("stops", [False, True])
@pytest.mark.parametrize("mend", ["drafted", "by hand"])
def test_a_what_if_on_a_corrected_action_shows_nothing_more_as_due(mend, stops):
    table = on_baltic()
    table.ann.rolls(4, 6)
    if stops:
        # From the tax square, this throw would lead to another deed.
        table.bob.rolls(1, 4)
        table.bob.buys()
        table.bob.mortgages(8)
    assert asked(table, 3, TAXED).stopped_at == (6 if stops else None)
    if mend == "drafted":
        correct(table, 3, TAXED)
    else:
        by_hand(table, 3, ("Bob", "bank", 196), ("Ann", "bank", 4))
    assert cash_difference(asked(table, 3, TAXED)) == {"Ann": 0, "Bob": 0}
    assert "payments" not in drafted(table, 3, TAXED)


@pytest.mark.parametrize("mend", ["drafted", "by hand"])
def test_a_what_if_on_an_earlier_action_does_not_refund_a_rent_that_was_refunded(mend):
    table = Table(ann=owns(BALTIC) + near(10))
    earlier = table.banker.does("correct", reason="Hers", deeds=[{"square": 1, "owner": "Ann"}])
    table.ann.lands_on(10)
    rent = table.bob.rolls(1, 2)
    if mend == "drafted":
        correct(table, rent, throw("Bob", 4, 6))
    else:
        by_hand(table, rent, ("Ann", "Bob", 8))
    result = asked(table, earlier, None)
    assert (result.stopped_at, cash_difference(result)) == (None, {"Ann": 0, "Bob": 0})


def test_a_what_if_replays_a_rewind_that_was_proposed_and_turned_down():
    table = on_baltic(second_approval=True)
    table.banker.does("rewind", dispute=table.bob.does("challenge", action=3, note="No"))
    table.ann.does("veto_ruling")
    assert asked(table, 3, TAXED).stopped_at is None


def test_a_debt_above_the_largest_sum_can_be_forgiven_and_drafted():
    edition = reprinted(BALTIC, rents=(MAX_SUM,) * 6)
    table = Table(edition=edition, bob=owns(*BROWNS))
    table.ann.rolls(4, 6)
    correct(table, 3, throw("Ann", 1, 2))
    assert sum(amount for *_, amount in table.debts) == 2 * MAX_SUM
    table.banker.undoes(to=2)
    number = table.ann.rolls(1, 2)
    assert table.debts == [("Ann", "Bob", 2 * MAX_SUM)]
    correct(table, number, throw("Ann", 4, 6))
    assert (table.debts, table.cash) == ([], [1500, 1500])


def test_of_too_many_differences_the_smallest_are_netted():
    table = Table(mode="bank", ann=owns(BALTIC) + has(cash=9000), bob=has(cash=9000))
    gift = table.banker.does("correct", reason="Hers", deeds=[{"square": 1, "owner": "Ann"}])
    for _ in range(210):
        table.bob.does("rent", square=BALTIC)
    correct(table, gift, None)
    assert table.cash == [9000 + 210 * 4, 9000 - 210 * 4]


def before_the_hotel(bob, **more):
    table = Table(
        first="Bob", ann=owns(*ORANGES, buildings=HOTEL), bob=near(NEW_YORK) + bob, **more
    )
    table.bob.lands_on(NEW_YORK)
    return table


@pytest.mark.parametrize(
    ("bob", "got"),
    [
        (has(cash=236), 236),
        (has(cash=236) + owns(READING), 436),
        (has(cash=900) + owns(BOARDWALK), 1000),
    ],
)
def test_a_bankrupts_rent_counts_for_what_the_creditor_got(bob, got):
    table = before_the_hotel(bob)
    assert "largest_rent" not in awards_of(table)
    table.bob.resigns()
    largest, ann = awards_of(table)["largest_rent"], report_of(table).players[0]
    assert largest.amount == deed_of(table, NEW_YORK).earned == ann.rent_received == got
    assert "really handed over" in award_texts(voice_of(table), largest)[1]


def test_a_rent_paid_with_deeds_counts_for_their_value_up_to_the_debt():
    bob = has(cash=500) + owns(BOARDWALK, 37)
    table = before_the_hotel(bob, pay_with_deeds=True)
    table.bob.hands_over(BOARDWALK)
    assert deed_of(table, NEW_YORK).earned == 400
    table.bob.mortgages(37)
    assert (deed_of(table, NEW_YORK).earned, awards_of(table)["largest_rent"].amount) == (
        1000,
        1000,
    )


def test_a_bankrupts_rent_moves_with_the_corrected_throw():
    table = before_the_hotel(has(cash=236), players=THREE)
    table.bob.goes_bankrupt()
    correct(table, 3, throw("Bob", 1, 1))
    assert (deed_of(table, NEW_YORK).earned, deed_of(table, 18).earned) == (0, 236)


def test_what_was_paid_in_a_trade_is_invested_in_the_deeds_that_it_bought():
    table = Table(ann=owns(BALTIC, BOARDWALK), bob=owns(MEDITERRANEAN))
    table.bob.trades("Ann", give={"cash": 930}, take={"cash": 10, "deeds": [BALTIC, BOARDWALK]})
    browns = next(group for group in report_of(table).groups if group.squares == BROWNS)
    assert (browns.invested, deed_of(table, BOARDWALK).invested) == (60 + 60 + 120, 400 + 800)


@pytest.mark.parametrize(("final_score", "word"), [("net_worth", "net worth"), ("cash", "cash")])
def test_the_score_that_decided_a_game_is_named_and_in_the_workbook(final_score, word):
    table = Table(final_score=final_score, ann=has(cash=100), bob=has(cash=10) + owns(BOARDWALK))
    table.banker.transfers("Bob", "Ann", 300)
    table.banker.does("end")
    assert f"score: {word}," in score_text(voice_of(table), table.game, report_of(table))
    rows = load_workbook(io.BytesIO(exported(table, "xlsx")))["players"].iter_rows(values_only=True)
    bob = 110 if final_score == "net_worth" else -290
    assert [(row[1], row[-1]) for row in rows] == [("place", "score"), (1, 400), (2, bob)]
