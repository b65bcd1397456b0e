"""The editor's form."""

from dataclasses import replace
from fractions import Fraction

import pytest

from api.edition_files.draft import Draft
from api.presentation.wording.cards import card_hint
from domain.editions.builtin import BUILT_IN, built_in
from domain.editions.scaling import scaled
from tests.support.phone import Phone
from tests.support.sheets import CLASSIC, VOICE


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_editor_gives_back_what_it_was_given(name):
    edition = replace(built_in(name), id="own", short_sums=name == "superpoly")
    draft = Draft.of_edition(edition)
    assert (draft.read(), draft.faults) == (edition, {})


@pytest.mark.parametrize(
    ("start", "multiplier", "end"),
    [("classic-us", "200", "superpoly"), ("superpoly", "0,005", "classic-us")],
)
def test_the_multiplier_reaches_every_sum(start, multiplier, end):
    draft = Draft.of_edition(built_in(start))
    draft.general["multiplier"] = multiplier
    found, wanted = draft.read(), built_in(end)
    assert (found.salary, found.chance.cards, found.chest.cards) == (
        wanted.salary,
        wanted.chance.cards,
        wanted.chest.cards,
    )
    for ours, theirs in zip(found.squares, wanted.squares, strict=True):
        assert replace(ours, name=theirs.name, group=theirs.group) == theirs


def pressed(phone, path, *steps):
    """Each step is a button and what is typed first. Gives the last reply."""
    page = None
    for button, typed in steps:
        form = phone.form(path, button, page)
        reply = phone.post(form.action, form.fields | typed)
        page = reply.text
    return reply


def saved_by(client, start, *steps):
    reply = pressed(Phone(client), f"/editions/{start}/edit", *steps).expect(303)
    return client.get(f"/api/v1{reply.headers['Location']}").json


@pytest.mark.parametrize(
    "between",
    [
        [("Preview", {})],
        [("Prices and cards", {}), ("Names only", {})],
        [("Prices and cards", {}), ("Multiply the figures below now", {})],
    ],
)
def test_the_multiplier_is_a_setting_that_counts_once(client, between):
    first = [
        ("Preview", {"name": "Ours", "multiplier": "100"}),
        ("Preview", {"multiplier": "1000"}),
    ]
    edition = saved_by(client, "classic-us", *first, *between, ("Save", {}))
    assert (edition["salary"], edition["squares"][1]["price"]) == (200_000, 60_000)


def test_the_multiplier_shows_while_the_name_is_blank(client):
    page = pressed(Phone(client), "/editions/classic-us/edit", ("Preview", {"multiplier": "× 0,5"}))
    assert "Mediterranean Avenue will cost $30." in page.text
    assert 'name="multiplier" value="× 0,5"' in page.text


def test_a_copy_keeps_its_caution_until_that_is_taken_off(client):
    assert saved_by(client, "superpoly", ("Save", {"name": "A"}))["derived"]
    assert "derived" not in saved_by(client, "superpoly", ("Save", {"name": "B", "derived": []}))


def test_a_deck_follows_its_squares_unless_it_has_a_name_of_its_own(client):
    renamed = {"name": "Ours", "squares.22.name": "Luck", "squares.2.name": "Box"}
    steps = [("Preview", renamed), ("Save", {"chest_name": "Purse"})]
    edition = saved_by(client, "classic-us", *steps)
    assert (edition["chance"]["name"], edition["chest"]["name"]) == ("Luck", "Purse")


@pytest.mark.parametrize(
    ("count", "pattern", "first", "squares"),
    [
        (40, "N{}\r\n", None, [0, 1, 2]),
        (28, "{0}. N{0}\n\n", None, [1, 3, 5]),
        (22, "N{}\t", 9, [1, 3, 6]),
        (22, "N{}, ", None, [1, 3, 6]),
        (5, "N{}\n", 10, [10, 11, 12]),
        (5, "N{}\n", 11, [11, 13, 14]),
    ],
)
def test_a_pasted_list_names_the_squares_deeds_or_streets(count, pattern, first, squares):
    draft = Draft.of_edition(CLASSIC)
    draft.take_names("".join(map(pattern.format, range(count))), first)
    renamed = {
        each.name: each.square for each in draft.read().squares if each not in CLASSIC.squares
    }
    assert (len(renamed), [renamed[f"N{n}"] for n in range(3)]) == (count, squares)


def test_a_list_of_another_length_is_kept_and_changes_nothing(client):
    step = ("Save", {"name": "Ours", "pasted": "Rambla\nDiagonal"})
    page = pressed(Phone(client), "/editions/classic-us/edit", step).expect(422).text
    assert "It needs 40 for all the squares, 28 for the deeds, or 22" in page
    assert ("Rambla\nDiagonal</textarea>" in page, 'value="Baltic Avenue"' in page) == (True, True)


def test_a_save_over_changes_from_another_tab_is_asked_about_once(client):
    phone = Phone(client)
    saved = pressed(phone, "/editions/classic-us/edit", ("Save", {"name": "Ours"}))
    edit = saved.headers["Location"] + "/edit"
    first, second = (phone.form(edit, "Save") for _ in range(2))
    for _ in range(2):
        phone.post(first.action, first.fields | {"name": "First"}).expect(303)
    page = phone.post(second.action, second.fields | {"name": "Second"}).expect(422).text
    assert ("changed elsewhere" in page, "First" in phone.read("/editions")) == (True, True)
    phone.post(second.action, phone.form(edit, "Save", page).fields).expect(303)
    assert "Second" in phone.read("/editions")


def test_cards_follow_their_squares_and_say_what_a_removal_did():
    draft = Draft.of_edition(CLASSIC)
    for change in ("remove squares 2", "down squares 4", "remove squares 38"):
        draft.change(change)
    edition = draft.read()
    targets = [edition.squares[card.effect.square].name for card in edition.chance.cards[1:5]]
    assert targets == ["Reading Railroad", "St. Charles Place", "Illinois Avenue", "Park Place"]
    assert draft.faults == {}
    assert list(map(VOICE.refusal, draft.news)) == [
        "A card led to Boardwalk. It now leads to Park Place."
    ]


def test_a_card_goes_with_the_last_square_of_its_kind():
    draft = Draft.of_edition(CLASSIC)
    draft.lists["chance"][1]["square"] = "20"
    draft.change("remove squares 20")
    assert draft.read().chance.card("advance-5") is None
    assert "was removed with it" in VOICE.refusal(draft.news[0])


def test_a_cards_name_shows_unless_it_only_repeats_what_it_does():
    names = ("lottery", "back-3", "nearest-station", "advance-39", "jail")
    assert [card_hint(VOICE, name) for name in names] == ["lottery", "", "", "", ""]


@pytest.mark.parametrize(("name", "factor"), [("classic-us", "0.5"), ("superpoly", "0.005")])
def test_notes_that_do_not_divide_become_ones_and_the_deal_still_adds_up(name, factor):
    edition = scaled(built_in(name), Fraction(factor))
    assert sum(note.value * note.dealt for note in edition.notes) == edition.starting_cash
    assert edition.notes[-1].value == 1


def test_two_editions_of_one_name_say_when_they_were_saved(client):
    phone = Phone(client)
    for currency in "£€":
        phone.tap("/editions/classic-us/edit", "Save", {"name": "Twin", "currency": currency})
    phone.tap("/editions/classic-us/edit", "Save", {"name": "Only"})
    for path in ("/editions", "/new"):
        page = phone.read(path)
        assert ("Twin · " in page, ">Twin<" in page, ">Only<" in page) == (True, False, True)
