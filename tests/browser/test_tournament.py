"""A club's day, from the pasted list to the champion."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP
from tests.support.client import HOST_KEY, RemoteGame
from tests.support.tournament import EIGHT, Cup

pytestmark = pytest.mark.sweep

# Polls come sooner, so that the day need not wait for them.
QUICK_POLLS = """
const every = window.setInterval;
window.setInterval = (job, ms) => every(job, ms >= 3000 ? 1200 : ms);
"""
HELD_SETTLING = """{
  const later = window.setTimeout;
  window.setTimeout = (job, ms) => (ms === 350 ? (window.carryOn = job) : later(job, ms));
}"""
# From GO, these reach Income Tax and Jail, where nothing is asked.
TAXED, UNHARMED = (1, 3), (4, 6)


def play_a_turn_each(phones, names, winner):
    """Time has been called, so this is the whole game."""
    for name in names:
        phones[name].tap("Go to your table")
        phones[name].sees(f"{name} to throw")
        phones[name].throw(*(UNHARMED if name == winner else TAXED))
    for name in names:
        phones[name].sees(f"{winner} won the game")
        phones[name].tap("Back to the tournament")


def seated(organiser):
    cards = organiser.page.locator(".table-card").all()
    return [card.locator("bdi").all_inner_texts() for card in cards]


def test_eight_players_play_two_rounds_and_a_final_and_no_name_is_typed_twice(device):
    def opened(*size):
        one = device(*size)
        one.context.add_init_script(QUICK_POLLS)
        return one

    organiser, projector, judge = opened(LAPTOP), opened(LAPTOP), opened()
    organiser.page.goto(f"/host?key={HOST_KEY}")
    organiser.tap("New tournament")
    organiser.fill("Name of the tournament", "Spring Cup")
    # The only time that any player's name is typed.
    organiser.fill("Players", "\n".join(EIGHT))
    organiser.fill("Rounds", 2)
    organiser.page.get_by_text("House rules, dice and the seed").click()
    organiser.fill("Seed of the draw, if you have drawn one in public", 7)
    organiser.tap("Make the draw")
    overview, scanned = organiser.page.url, f"/t/{organiser.page.inner_text('b.code')}"

    organiser.tap("Judges")
    organiser.fill("Name of a judge", "Judy")
    organiser.tap("Invite")
    judge.page.goto(organiser.page.get_by_label("Link", exact=True).input_value())
    organiser.tap("Back to the tournament")
    projector.page.goto(scanned)
    projector.page.goto(f"{overview}/projector")
    phones = {name: opened() for name in EIGHT}
    for name, phone in phones.items():
        phone.page.goto(scanned)
        phone.tap(name)
    organiser.sees("Players with a phone: 8 of 8")

    def play(start, title):
        organiser.sees(start)
        tables = seated(organiser)
        for number, names in enumerate(tables, 1):
            for seat, name in enumerate(names, 1):
                phones[name].sees(f"Table {number}, seat {seat}", "#now")
        organiser.tap(start)
        projector.sees(title, "#round-clock")
        projector.page.locator("#round-clock [data-seconds]").wait_for()
        judge.sees(title, "#round-clock")
        judge.tap("End the round early")
        judge.tap("Call time at every table")
        for names in tables:
            play_a_turn_each(phones, names, winner=min(names))
        return {min(names) for names in tables}

    won_first, won_second = play("Start round 1", "Round 1"), play("Start round 2", "Round 2")
    projector.sees("8", "#beside tbody tr:first-child td")
    organiser.tap("Make the cut for the final")
    organiser.sees("Start the final")
    [finalists] = seated(organiser)
    assert len(finalists) == 4
    assert won_first | won_second <= set(finalists)
    # Two can win both of their games, and then a lot orders them.
    assert finalists[0] in won_first & won_second
    play("Start the final", "Final")

    assert projector.sees("Ann", ".champion")
    assert projector.page.locator("#stage .board .pawn").count() == 4
    assert phones["Hal"].sees("You have no more games")


def as_organiser(device, cup):
    return device.hold(RemoteGame(cup.client, cup.id, cup.organiser))


def test_a_second_tap_on_start_misses_the_buttons_of_the_page_that_follows(device, client):
    cup = Cup(client)
    organiser = as_organiser(device(LAPTOP, settling=True), cup)
    organiser.page.goto(cup.page)
    organiser.context.add_init_script(HELD_SETTLING)
    with organiser.page.expect_event("load"):
        organiser.control("Start round 1").click()
    expect(organiser.control("+5 min")).to_have_css("pointer-events", "none")


def test_the_projector_shows_the_points_beside_a_long_name(device, client):
    cup = Cup(client, players=[f"{name} Petrov-Konstantinova" for name in EIGHT], rounds=1)
    for number in (1, 2):
        cup.play(number)
    projector = as_organiser(device(LAPTOP), cup)
    projector.page.goto(f"{cup.page}/projector")
    projector.sees("finalist", "#beside")
    frame = projector.page.locator("#beside .table")
    assert frame.evaluate("(frame) => frame.scrollWidth - frame.clientWidth") == 0


def test_the_page_of_a_first_tap_waits_for_a_second_before_it_gives_way(device, client):
    cup = Cup(client)
    organiser = as_organiser(device(LAPTOP), cup)
    organiser.page.goto(cup.page)
    organiser.page.evaluate(f"() => {HELD_SETTLING}")
    organiser.control("Start round 1").click()
    organiser.page.wait_for_function("() => window.carryOn")
    expect(organiser.control("Start round 1")).to_have_css("pointer-events", "none")
    organiser.page.evaluate("carryOn()")
    assert organiser.sees("+5 min")
