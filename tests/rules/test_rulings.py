import pytest

from domain.commands import Actor
from tests.support.table import Person, Table, has, jailed, owns, refused

BALTIC, MEDITERRANEAN, BOARDWALK = 3, 1, 39


def paying(payer, payee, amount):
    return [{"payer": payer, "payee": payee, "amount": amount}]


def correct(table, by=None, **fields):
    return (by or table.banker).does("correct", reason="So it was", **fields)


def test_play_goes_on_during_a_challenge_until_it_is_dismissed():
    table = Table()
    throw = table.ann.rolls(1, 3)
    dispute = table.bob.does("challenge", action=throw, note="It was a five")
    table.bob.rolls(4, 6)
    assert [each["challenged"] for each in table.state["disputes"]] == [throw]
    with refused("banker_only"):
        table.ann.does("dismiss", dispute=dispute)
    table.banker.does("dismiss", dispute=dispute)
    assert table.state["disputes"] == []
    with refused("dispute_not_open"):
        table.banker.does("rewind", dispute=dispute)


def test_only_an_action_that_stands_can_be_challenged_and_only_once():
    table = Table()
    throw = table.ann.rolls(1, 3)
    table.bob.does("challenge", action=throw, note="No")
    with refused("already_challenged"):
        table.bob.does("challenge", action=throw, note="No!")
    table.banker.undoes(to=throw - 1)
    with refused("does_not_stand"):
        table.bob.does("challenge", action=throw, note="No")
    with refused("unknown_action"):
        table.bob.does("challenge", action=99, note="No")


def rewound():
    table = Table()
    throw = table.ann.rolls(1, 3)
    table.bob.rolls(1, 3)
    table.banker.does("rewind", dispute=table.bob.does("challenge", action=throw, note="No"))
    return table, throw


def test_a_rewind_goes_back_to_before_the_action_and_can_be_undone():
    table, throw = rewound()
    assert (table.cash, table.awaiting[:2]) == ([1500, 1500], ("roll", "Ann"))
    assert table.timeline.undone_by(throw)
    table.banker.undoes()
    assert (table.cash, len(table.state["disputes"])) == ([1300, 1300], 1)
    assert not table.timeline.undone_by(throw)


def test_undoing_to_a_rewound_action_brings_nothing_later_back():
    table, throw = rewound()
    table.banker.undoes(to=throw)
    assert table.cash == [1500, 1500]


def test_a_correction_moves_cash_now_and_closes_the_dispute():
    table = Table()
    throw = table.ann.rolls(1, 3)
    table.ann.does("challenge", action=throw, note="Wrong dice")
    correct(table, action=throw, payments=paying("bank", "Ann", 200))
    assert (table.cash, table.state["disputes"]) == ([1500, 1500], [])
    assert table.timeline.game_at(throw).players["Ann"].cash == 1300


def test_one_mistake_is_not_refunded_twice_unless_the_first_refund_is_undone():
    table = Table()
    refund = {"action": table.ann.rolls(1, 3), "payments": paying("bank", "Ann", 200)}
    correct(table, **refund)
    with refused("already_corrected"):
        correct(table, **refund)
    table.banker.undoes()
    correct(table, **refund)
    assert table.cash == [1500, 1500]


def test_a_payer_who_is_short_gets_a_debt_which_can_be_forgiven():
    table = Table(bob=has(cash=10))
    correct(table, payments=paying("Bob", "Ann", 50))
    assert table.debts == [("Bob", "Ann", 50)]
    correct(table, forgive=paying("Bob", "Ann", 50))
    assert (table.debts, table.cash) == ([], [1500, 10])


def test_a_correction_moves_deeds_buildings_mortgages_tokens_cards_and_the_turn():
    table = Table(ann=owns(BALTIC) + jailed() + has(release_cards=1), bob=owns(BOARDWALK))
    correct(
        table,
        deeds=[
            {"square": MEDITERRANEAN, "owner": "Ann", "buildings": 1},
            {"square": BOARDWALK, "mortgaged": True},
        ],
        players=[
            {"name": "Bob", "in_jail": True, "release_cards": 2},
            {"name": "Ann", "in_jail": False, "position": 20, "release_cards": 0},
        ],
        turn="Bob",
    )
    assert (table.ann.deeds, table.buildings(MEDITERRANEAN)) == ([MEDITERRANEAN, BALTIC], [1])
    assert table.deed(BOARDWALK).mortgaged
    assert (table.ann.position, table.ann.in_jail, table.ann.release_cards) == (20, False, 0)
    assert (table.bob.position, table.bob.in_jail, table.bob.release_cards) == (10, True, 2)
    assert (table.awaiting[:2], table.cash) == (("roll", "Bob"), [1500, 1500])


@pytest.mark.parametrize("auctioned", [False, True])
def test_giving_away_the_deed_on_sale_ends_its_sale(auctioned):
    table = Table()
    table.ann.rolls(1, 2)
    if auctioned:
        table.ann.declines()
    correct(table, deeds=[{"square": BALTIC, "owner": "Bob"}])
    assert table.awaiting[:2] == ("roll", "Bob")


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"deeds": [{"square": BALTIC, "buildings": 1}]}, "built_without_group"),
        ({"deeds": [{"square": 1, "owner": "Ann", "buildings": 2}]}, "built_unevenly"),
        ({"deeds": [{"square": 5, "mortgaged": True}]}, "unowned_but_used"),
        ({"players": [{"name": "Ann", "position": 30}]}, "nobody_rests_there"),
        ({"players": [{"name": "Ann", "position": 5, "in_jail": True}]}, "prisoner_elsewhere"),
        ({"players": [{"name": "Ann", "release_cards": 3}]}, "card_is_held"),
        ({"payments": paying("pot", "Ann", 1)}, "pot_too_small"),
        ({"forgive": paying("Ann", "Bob", 1)}, "no_such_debt"),
        ({"deeds": [{"square": BALTIC, "owner": "Ann"}]}, "empty_correction"),
    ],
)
def test_a_correction_cannot_make_an_impossible_position(fields, code):
    table = Table(ann=owns(BALTIC))
    with refused(code):
        correct(table, **fields)


def test_a_correction_needs_a_reason():
    with refused("reason_needed"):
        Table().banker.does("correct", reason=" ", turn="Bob")


@pytest.fixture
def watched():
    table = Table(second_approval=True)
    return table, Person(table, Actor("banker", "Ann"))


def test_a_ruling_in_the_bankers_favour_waits_for_another_seat(watched):
    table, ann_the_banker = watched
    correct(table, ann_the_banker, payments=paying("Bob", "Ann", 100))
    assert table.cash == [1500, 1500]
    for interested in (ann_the_banker, table.ann, table.banker):
        with refused("not_an_approver"):
            interested.does("approve_ruling")
    table.bob.does("approve_ruling")
    assert (table.cash, table.state["proposed_ruling"]) == ([1600, 1400], None)


def test_a_ruling_against_the_banker_needs_nobody(watched):
    table, ann_the_banker = watched
    correct(table, ann_the_banker, payments=paying("Ann", "Bob", 100))
    assert table.cash == [1400, 1600]


def test_a_banker_with_no_seat_needs_approval_for_anybodys_gain(watched):
    table, _ = watched
    correct(table, payments=paying("bank", "Bob", 100))
    assert table.state["proposed_ruling"]["approvers"] == ("Ann",)
    table.ann.does("veto_ruling")
    assert (table.cash, table.state["proposed_ruling"]) == ([1500, 1500], None)


@pytest.mark.parametrize(("ruling", "cash"), [("rewind", 1500), ("dismiss", 1300)])
def test_rewinding_and_dismissing_need_approval_too(watched, ruling, cash):
    table, ann_the_banker = watched
    dispute = table.bob.does("challenge", action=table.ann.rolls(1, 3), note="No")
    ann_the_banker.does(ruling, dispute=dispute)
    assert (table.ann.cash, len(table.state["disputes"])) == (1300, 1)
    table.bob.does("approve_ruling")
    assert (table.ann.cash, table.state["disputes"]) == (cash, [])
    assert table.state["proposed_ruling"] is None


def disputed_in_every_way():
    """Ann's throw, and each step of a dispute about it that leaves it standing."""
    table = Table(second_approval=True)
    steps = {"throw": table.ann.rolls(1, 3)}
    steps["dismissed challenge"] = table.bob.does("challenge", action=steps["throw"], note="No")
    steps["proposed dismissal"] = table.banker.does("dismiss", dispute=steps["dismissed challenge"])
    steps["dismissal"] = table.bob.does("approve_ruling")
    steps["proposal"] = correct(table, action=steps["throw"], payments=paying("bank", "Ann", 9))
    steps["veto"] = table.bob.does("veto_ruling")
    steps["challenge"] = table.ann.does("challenge", action=steps["throw"], note="No")
    steps["its challenge"] = table.bob.does("challenge", action=steps["challenge"], note="Yes")
    table.ann.does("challenge", action=steps["dismissal"], note="Why?")
    return table, steps


@pytest.mark.parametrize("named", disputed_in_every_way()[1])
def test_whichever_step_of_a_dispute_is_corrected_the_mistake_is_refunded_once(named):
    table, steps = disputed_in_every_way()
    refund = paying("bank", "Ann", 200)
    correct(table, action=steps[named], payments=refund)
    table.bob.does("approve_ruling")
    assert (table.cash, table.state["disputes"]) == ([1500, 1500], [])
    for number in steps.values():
        with refused("already_corrected"):
            correct(table, action=number, payments=refund)


def test_an_approved_proposal_and_its_approval_are_one_correction(watched):
    table, _ = watched
    throw = table.ann.rolls(1, 3)
    proposal = correct(table, action=throw, payments=paying("bank", "Ann", 200))
    approval = table.bob.does("approve_ruling")
    for number in (throw, proposal, approval):
        table.bob.does("challenge", action=number, note="Too much")
    correct(table, action=proposal, payments=paying("Ann", "bank", 50))
    assert (table.cash, table.state["disputes"]) == ([1450, 1500], [])
    with refused("already_corrected"):
        correct(table, action=approval, payments=paying("Ann", "bank", 50))
