import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP


@pytest.mark.sweep
def test_a_club_plays_a_game_and_reads_its_report_and_standings(device):
    laptop, member = device(LAPTOP), device()
    laptop.page.goto("/")
    laptop.tap("Families and clubs")
    laptop.fill("Name of a new group", "Fridays")
    laptop.tap("Create")
    member.page.goto(laptop.page.get_by_label("The group's link").input_value())
    laptop.tap("Running tables")

    member.tap("New game")
    for number, name in enumerate(["Ann", "Bob"], 1):
        member.page.get_by_label(f"Player {number}", exact=True).fill(name)
    member.tap("House rules")
    member.tap("Show the risk")
    member.tap("Set the table")
    member.tap("Ann", "#step")
    assert member.sees("Chance to pay: ")
    member.throw(1, 3)
    assert laptop.sees("$1,300", "#tables")

    for name in ("More", "Resign or end", "End the game now", "Yes, end", "The story of the game"):
        member.tap(name)
    assert member.sees("Bob won the game")
    member.tap("Net worth and turning points")
    member.wait_for_panels()
    member.page.locator(".fold .chart .strip").first.click()
    expect(member.page).to_have_url(re.compile("/replay/2$"))

    laptop.press(laptop.page.get_by_label("Back"))
    expect(laptop.page.locator("tbody tr").first).to_contain_text("1 Bob")
    laptop.press(laptop.page.locator(".player-link").first)
    assert laptop.sees("Game by game")
