"""A field's type is enough for it to be read from a request, searched and validated."""

from dataclasses import dataclass
from typing import Annotated

import pytest
from marshmallow import ValidationError

from api.schemas.derived import schema_of
from domain.bank.mortgages import Mortgage
from domain.commands import decides, declare_command
from domain.events import Event, declare_event
from domain.fields import DeedNumber, PlayerName, Sum
from domain.shapes import Length, Mark, fields_of
from projections.audit.plausibility import check_plausibility
from projections.history import Search, terms_of
from tests.support.table import BALTIC, CHEST_1, Table


@dataclass(frozen=True)
class Stake:
    backer: PlayerName
    site: DeedNumber
    amount: Sum


@dataclass(frozen=True)
class Wagered(Event):
    found_as = None

    stakes: Annotated[tuple[Stake, ...], Length(1, 2)]
    witness: Annotated[PlayerName | None, Mark.NOT_SEARCHED] = None

    def apply(self, game):
        pass


def with_wager(*stake):
    timeline = Table().timeline
    wager = Wagered((Stake(*stake),), witness="Ann")
    timeline.extend([timeline.actions[-1]._replace(number=3, events=(wager,))])
    return timeline


def test_a_new_field_is_searched_however_deep_it_lies():
    action = with_wager("Bob", BALTIC, 5).actions[-1]
    assert terms_of(action).issuperset(Search(player="Bob", square=BALTIC).terms)
    assert not terms_of(action).issuperset(Search(player="Ann").terms)
    assert not terms_of(action).issuperset(Search(square=5).terms)


@pytest.mark.parametrize("stake", [("Zed", BALTIC, 5), ("Bob", CHEST_1, 5), ("Bob", BALTIC, 0)])
def test_a_new_field_is_validated(stake):
    assert list(check_plausibility(with_wager("Bob", BALTIC, 5))) == []
    assert [fault.details for fault in check_plausibility(with_wager(*stake))] == [{"number": 3}]


def test_a_new_field_is_read_from_a_request_within_its_bounds():
    stake, schema = {"backer": "Bob", "site": BALTIC, "amount": 5}, schema_of(Wagered)()
    assert schema.load({"stakes": [stake]}) == Wagered((Stake("Bob", BALTIC, 5),))
    for stakes in ([], [stake] * 3, [stake | {"amount": 0}], [stake | {"backer": "x" * 41}]):
        with pytest.raises(ValidationError):
            schema.load({"stakes": stakes})


def test_a_field_that_does_not_say_what_it_holds_is_named():
    @dataclass
    class Vague:
        friends: tuple[str, ...]

    with pytest.raises(TypeError, match=r"Vague\.friends does not say what it holds"):
        fields_of(Vague)


def test_nothing_is_declared_twice():
    with pytest.raises(TypeError, match="Two commands are called mortgage"):
        declare_command("mortgage")(Stake)
    with pytest.raises(TypeError, match="Two events are called paid"):
        declare_event("paid")(Wagered)
    with pytest.raises(TypeError, match="Mortgage has two rules"):
        decides(Mortgage)(lambda game: iter(()))


def test_a_rule_can_ask_only_for_what_it_will_get():
    with pytest.raises(TypeError, match="sqare"):
        decides(Mortgage, "lobby")(lambda game, sqare: iter(()))
