import pytest

from tests.support.table import (
    BALTIC,
    BROWNS,
    FOUR,
    JAIL,
    THREE,
    Table,
    has,
    malformed,
    owns,
    refused,
)

EIGHT = [*FOUR, "Eve", "Fay", "Gus", "Hal"]


def lobby(**more):
    return Table(first=None, **more)


def test_nothing_is_played_before_the_start():
    table = lobby()
    assert (table.game.status, table.awaiting, table.game.version) == ("lobby", None, 1)
    with refused("not_started"):
        table.ann.rolls(1, 2)


def test_a_game_starts_once():
    with refused("already_started"):
        Table().banker.does("start", first="Bob")


def test_a_game_needs_two_players():
    table = lobby(players=["Ann"])
    with refused("too_few_players"):
        table.banker.does("start", first="Ann")
    table.banker.does("add_player", name="Bob")
    table.banker.does("start", first="Bob")
    assert (table.cash, table.awaiting) == ([1500, 1500], ("roll", "Bob"))


def test_a_game_has_at_most_eight_players():
    with refused("table_full"):
        lobby(players=EIGHT).banker.does("add_player", name="Ivy")
    with malformed():
        lobby(players=[*EIGHT, "Ivy"])


def test_names_are_unique_whatever_their_case():
    with refused("repeated_name"):
        lobby(players=["Иван", "ИВАН"])
    with refused("name_taken"):
        lobby().banker.does("add_player", name="ANN")


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("bank", "reserved_name"),
        ("Pot", "reserved_name"),
        ("", "blank_name"),
        ("  ", "blank_name"),
        ("A\nB", "unprintable_name"),
    ],
)
def test_a_name_is_readable_and_not_reserved(name, code):
    with refused(code):
        lobby(players=["Ann", name])


INVISIBLE = "\u200b\u200c\u200d\u200e\u2060\ufeff\xad\u034f\u180e\ufe0f\U000e0100\U000e0041"
FILLERS = "\u3164\uffa0\u115f\u2800"


@pytest.mark.parametrize("mark", INVISIBLE + FILLERS, ids=ascii)
def test_an_invisible_character_makes_no_other_name(mark):
    for twin in (f"Ann{mark}", f"a{mark}nn", f"{mark} Ann"):
        with refused("name_taken" if mark in INVISIBLE else "unprintable_name"):
            lobby().banker.does("add_player", name=twin)
        with refused("repeated_name" if mark in INVISIBLE else "unprintable_name"):
            lobby(players=[twin, "Ann"])
    for name, code in ((f"ba{mark}nk", "reserved_name"), (f"{mark} {mark}", "blank_name")):
        with refused(code):
            lobby().banker.does("add_player", name=name)


def test_names_that_need_joiners_are_kept_as_typed():
    def flag(place):
        return "\U0001f3f4" + "".join(chr(0xE0000 + ord(c)) for c in place) + "\U000e007f"

    names = ["👩\u200d🚀", "❤\ufe0f", "علی\u200cرضا", flag("gbeng"), flag("gbsct")]
    assert list(lobby(players=names).game.players) == names


def test_a_name_has_at_most_forty_characters():
    lobby(players=["x" * 40])
    with malformed():
        lobby(players=["x" * 41])


def test_no_two_players_share_a_colour():
    table = lobby()
    with refused("colour_taken"):
        table.banker.does("add_player", name="Cat", colour=table.ann.colour)
    assert len({player.colour for player in lobby(players=EIGHT).game.players.values()}) == 8


def test_the_seating_order_can_be_changed_before_the_start():
    table = lobby(players=THREE)
    with refused("incomplete_order"):
        table.banker.does("reorder_seats", order=["Ann", "Cat", "Cat"])
    table.banker.does("reorder_seats", order=["Ann", "Cat", "Bob"])
    table.banker.does("start", first="Ann")
    table.ann.lands_on(JAIL)
    assert table.awaiting == ("roll", "Cat")


def test_a_removed_player_leaves_everything_to_the_bank():
    table = lobby(cat=owns(*BROWNS, buildings=1) + has(release_cards=1))
    table.banker.does("remove_player", name="Cat")
    assert (list(table.game.players), table.game.houses_left) == (["Ann", "Bob"], 32)
    assert table.deed(BALTIC).owner is None
    assert "release" in table.game.piles["chance"]


@pytest.mark.parametrize(
    "switches", [{"rules": "official"}, {"rules": "superpoly"}, {"first_player": "youngest"}]
)
def test_the_table_must_name_the_highest_thrower_or_the_youngest(switches):
    with refused("first_player_needed"):
        lobby(**switches).banker.does("start")


@pytest.mark.parametrize("switches", [{"rules": "bulgarian"}, {"first_player": "lot"}])
def test_a_lot_may_be_left_to_the_server(switches):
    table = lobby(luck=["Bob"], **switches)
    table.banker.does("start")
    assert (list(table.randomness.choices), table.awaiting) == (["Ann", "Bob"], ("roll", "Bob"))


def test_the_first_player_is_one_of_the_players():
    with refused("unknown_player"):
        Table(first="Zoe")
