import pytest

from tests.support.table import CHANCE_1, FREE_PARKING, Table, has, jailed, refused


def test_a_release_card_stays_with_its_holder_and_out_of_its_deck():
    table = Table(luck=["loan"])
    table.ann.lands_on(CHANCE_1)
    table.ann.draws("release")
    table.bob.lands_on(CHANCE_1)
    with refused("card_is_held"):
        table.bob.draws("release")
    table.bob.draws()
    assert "release" not in table.randomness.choices
    assert table.ann.release_cards == 1


def test_a_used_card_returns_to_its_deck():
    table = Table(ann=jailed() + has(release_cards=1))
    table.ann.does("use_release_card")
    table.ann.lands_on(FREE_PARKING)
    table.bob.lands_on(CHANCE_1)
    table.bob.draws("release")
    assert (table.ann.release_cards, table.bob.release_cards) == (0, 1)


def test_a_card_from_setup_is_chances():
    table = Table(mode="bank", ann=has(release_cards=1))
    with refused("card_is_held"):
        table.bob.draws("release", deck="chance")
    table.bob.draws("release", deck="chest")


@pytest.mark.parametrize("anns", [1, 2])
def test_a_second_card_from_setup_is_the_other_decks(anns):
    table = Table(mode="bank", ann=has(release_cards=anns), bob=has(release_cards=2 - anns))
    for deck in ("chance", "chest"):
        with refused("card_is_held"):
            table.bob.draws("release", deck=deck)


@pytest.mark.parametrize(("older", "newer"), [("chance", "chest"), ("chest", "chance")])
def test_a_holder_of_two_uses_the_older_first(older, newer):
    table = Table(mode="bank", ann=jailed())
    table.ann.draws("release", deck=older)
    table.ann.draws("release", deck=newer)
    table.ann.does("use_release_card")
    with refused("card_is_held"):
        table.bob.draws("release", deck=newer)
    table.bob.draws("release", deck=older)


def test_a_holder_of_two_trades_the_older_first():
    table = Table(mode="bank", bob=jailed())
    table.ann.draws("release", deck="chest")
    table.ann.draws("release", deck="chance")
    table.ann.trades("Bob", give={"release_cards": 1})
    table.bob.does("use_release_card")
    table.bob.draws("release", deck="chest")
    assert (table.ann.release_cards, table.bob.release_cards) == (1, 1)


def test_a_release_card_entered_by_its_effect_frees_as_well():
    table = Table(mode="bank", ann=jailed())
    table.ann.draws(deck="chance", effect={"kind": "release"})
    table.ann.does("use_release_card")
    assert (table.ann.in_jail, table.ann.release_cards) == (False, 0)
