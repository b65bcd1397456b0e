"""One's own edition and one's own rules, by tapping."""

import pytest
from playwright.sync_api import expect

from api.edition_files.writing import WRITERS
from domain.editions.builtin import built_in


def seat_ann_and_bob(phone):
    for number, name in enumerate(["Ann", "Bob"], 1):
        phone.page.get_by_label(f"Player {number}", exact=True).fill(name)


@pytest.mark.sweep
def test_an_edition_is_made_played_on_and_edited_and_the_old_game_stays_as_it_was(device):
    phone = device()
    phone.page.goto("/new")
    phone.tap("Our box is different")
    phone.tap("Start from this")
    phone.fill("Currency", "€")
    phone.fill("Multiply every sum by", "1.000")
    phone.page.get_by_label("square 3", exact=True).fill("Rambla")
    expect(phone.page.locator("#preview")).to_contain_text("€1,500,000")
    phone.tap("Save")
    assert phone.sees("Give it a name")
    phone.fill("Name of the edition", "Girona")
    phone.tap("Save")
    edition = phone.page.url

    phone.tap("Play on this board")
    seat_ann_and_bob(phone)
    phone.tap("Set the table")
    phone.tap("Ann", "#step")
    phone.throw(1, 2)
    assert phone.sees("Ann may buy Rambla")
    game = phone.page.url

    phone.page.goto(edition)
    for name in ("Change it", "Prices and cards", "Squares", "3 · Rambla"):
        phone.tap(name)
    phone.page.locator('[name="squares.3.price"]').fill("99,000")
    phone.tap("Earlier")
    phone.tap("Save")
    phone.page.goto(f"{edition}/edit?full")
    expect(phone.page.locator('[name="squares.2.price"]')).to_have_value("99000")

    phone.page.goto(game)
    phone.tap("Buy")
    expect(phone.cash_of("Ann")).to_have_text("€1,440,000")


def test_an_upload_lists_its_faults_and_is_then_offered_for_the_next_game(device):
    phone, sheet = device(), WRITERS["csv"].write(built_in("classic-uk"), "es")
    for content in (sheet.replace(b",400,", b",mucho,"), sheet):
        phone.upload(content, "londres.csv")
        assert phone.sees("Play on this board" if content == sheet else "Row 41, column E")
    phone.page.goto("/new")
    expect(phone.page.locator('[name="edition:text"]')).to_contain_text("Londres")


@pytest.mark.sweep
def test_a_paper_game_is_taken_over_played_with_house_rules_and_packed_up(device):
    phone = device()
    phone.page.goto("/new")
    seat_ann_and_bob(phone)
    for name in ("House rules", "Speed die", "Rent must be", "Income tax", "Show the risk"):
        phone.tap(name)
    phone.fill("Time limit", 90)
    phone.tap("Take over a game")
    assert phone.sees("do not go together")
    phone.tap("Show the risk")
    phone.tap("Take over a game")
    for place, cash in enumerate(("1.000", 300)):
        phone.page.locator(f'[name="placed[{place}].cash:number"]').fill(str(cash))
    phone.tap("Has done a lap")
    phone.page.locator('[name="held[3].owner:text"]').select_option("Bob")
    phone.tap("Take over from here")
    assert phone.sees("Say which square Ann stands on.")
    for place in range(2):
        phone.page.locator(f'[name="placed[{place}].position:number"]').select_option("0")
    phone.tap("Take over from here")
    assert phone.sees("Who throws next?")
    phone.tap("Ann", "#step")
    expect(phone.page.get_by_role("timer")).to_contain_text("89:")

    phone.tap("Bus")
    phone.throw(3, 4)
    phone.tap("Baltic Avenue", "#step")
    phone.tap("Bob claims")
    phone.throw(1, 3)
    phone.tap("10% of $364")
    expect(phone.cash_of("Bob")).to_have_text("$267")

    phone.tap("More", "#dock")
    phone.tap("Seats and phones")
    phone.fill("A player who joins late", "Cat")
    phone.tap("Add")
    phone.tap("More", "#dock")
    phone.tap("Pack up")
    expect(phone.page.locator(".bundles section").nth(1)).to_contain_text("2 × $100")
    expect(phone.page.locator(".bundles section").nth(2)).to_contain_text("$2,500")

    phone.page.goto("/new")
    assert phone.sees("4 rules kept from last time")


def test_sums_for_one_board_are_cleared_when_another_is_chosen(device):
    phone = device()
    phone.page.goto("/new")
    seat_ann_and_bob(phone)
    phone.tap("House rules")
    phone.fill("Starting cash", 2000)
    board = phone.page.get_by_label("Board").first
    cash = phone.page.get_by_label("Starting cash").filter(visible=True)
    board.select_option("classic-uk")
    expect(cash).to_have_value("2000")
    board.select_option("superpoly")
    assert phone.sees("have been cleared")
    expect(cash).to_have_value("")
    phone.fill("Starting cash", 500_000)
    phone.tap("Set the table")
    phone.tap("Ann", "#step")
    expect(phone.cash_of("Ann")).to_have_text("€500,000")


def test_the_banker_amends_a_deed_and_auctions_the_last_house(device, client):
    built = [{"square": n, "owner": "Ann", "buildings": 4} for n in (6, 8, 9, 11, 13, 14, 37)]
    built.append({"square": 39, "owner": "Ann", "buildings": 3})
    game = client.new_game(setup={"deeds": built + [{"square": n, "owner": "Bob"} for n in (1, 3)]})
    phone = device().hold(game).open("/deeds/3")
    phone.tap("Our deed shows")
    phone.fill("Rent, 1 house", 25)
    phone.tap("Use these")
    phone.tap("Deeds", "#dock")
    phone.tap("Buildings are short")
    phone.fill("Winning bid", 70)
    phone.tap("Bob builds on Baltic")
    game.do("roll", "Ann", dice=[1, 2])
    assert game.cash["Bob"] == 1500 - 70 + 25
