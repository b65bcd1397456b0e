"""Bringing in a sheet by its menus, and an editor that loses nothing."""

import pytest
from playwright.sync_api import expect

from tests.support.sheets import SHEETS

EDITOR = "/editions/classic-us/edit?copy="


def test_the_sheet_with_no_header_is_brought_in_by_the_menus_and_played_on(device):
    phone = device()
    phone.upload((SHEETS / "no-header.csv").read_bytes())
    price, house = (phone.page.get_by_label(f"Column {letter}") for letter in "EF")
    expect(price).to_have_value("price")
    price.select_option("house_cost")
    expect(house).to_have_value("price")
    assert phone.sees("means nothing for this kind of square")
    phone.tap("Save")
    price.select_option("price")
    expect(phone.page.locator("#preview .faults")).to_have_count(0)
    expect(phone.page.locator("#preview")).to_contain_text("230")

    phone.tap("Save")
    phone.tap("Play on this board")
    for number, name in enumerate(["Ann", "Bob"], 1):
        phone.page.get_by_label(f"Player {number}", exact=True).fill(name)
    phone.tap("Set the table")
    phone.tap("Ann", "#step")
    phone.throw(1, 2)
    assert phone.sees("Ann may buy Birch Row")
    phone.tap("Buy")
    phone.throw(2, 1)
    expect(phone.cash_of("Ann")).to_have_text("$1,415")


@pytest.mark.sweep
def test_a_sheets_choices_outlive_a_lost_connection(device):
    phone = device()
    phone.upload((SHEETS / "millions.csv").read_bytes())
    expect(phone.page.locator("#preview")).to_contain_text("$15,000,000")
    phone.context.set_offline(True)
    phone.tap("Save")
    assert phone.sees("Nothing here is lost")
    phone.context.set_offline(False)
    phone.tap("Multiply the starting cash")
    expect(phone.page.locator("#preview")).to_contain_text("$1,500")
    phone.tap("Save")
    assert phone.sees("The salary is 200")


@pytest.mark.sweep
def test_a_sheets_choices_outlive_a_reload_and_the_logo(device):
    phone = device()
    phone.upload((SHEETS / "no-header.csv").read_bytes())
    phone.fill("Name of the edition", "Girona")
    phone.page.get_by_label("Column L").select_option("ignore")
    phone.page.reload()
    expect(phone.page.get_by_label("Column L")).to_have_value("ignore")
    phone.tap("Boardbank")
    phone.page.go_back()
    expect(phone.page.get_by_label("Name of the edition")).to_have_value("Girona")
    phone.tap("Another file")
    expect(phone.page.get_by_label("Edition file")).to_be_in_viewport()


def name_of(phone, square):
    return phone.page.locator(f'[name="squares.{square}.name"]')


@pytest.mark.sweep
def test_a_draft_outlives_a_reload_back_and_the_logo_until_it_is_saved(device):
    phone = device()
    phone.page.goto("/editions")
    phone.page.goto(EDITOR)
    name_of(phone, 1).fill("Rambla")
    for leave in (phone.page.reload, phone.page.go_back, lambda: phone.tap("Boardbank")):
        leave()
        phone.page.goto(EDITOR)
        expect(name_of(phone, 1)).to_have_value("Rambla")
    for name in ("Prices and cards", "Squares", "39 · Boardwalk", "Remove"):
        phone.tap(name)
    expect(phone.page.get_by_text("It now leads to Park Place")).to_be_in_viewport()
    phone.page.reload()
    assert phone.sees("Squares (39)")

    phone.fill("Name of the edition", "Girona")
    phone.tap("Save")
    phone.page.go_back()
    expect(name_of(phone, 1)).to_have_value("Rambla")
    phone.page.goto(EDITOR)
    expect(name_of(phone, 1)).to_have_value("Mediterranean Avenue")

    name_of(phone, 1).fill("A slip")
    phone.page.reload()
    phone.tap("Start afresh")
    expect(name_of(phone, 1)).to_have_value("Mediterranean Avenue")


@pytest.mark.sweep
def test_two_tabs_keep_their_own_drafts_and_save_two_editions(device):
    phone = device()
    tabs = {"First": phone.page, "Second": phone.context.new_page()}
    for name, phone.page in tabs.items():
        phone.page.goto(EDITOR)
        expect(phone.page.locator("#restored")).to_be_visible(visible=name == "Second")
        phone.fill("Name of the edition", name)
    for name, phone.page in tabs.items():
        phone.page.reload()
        expect(phone.page.get_by_label("Name of the edition")).to_have_value(name)
        phone.tap("Save")
        expect(phone.page.locator("h1")).to_have_text(name)
    phone.page.goto("/editions")
    assert (phone.sees("First"), phone.sees("Second")) == (True, True)


@pytest.mark.sweep
def test_enter_and_preview_close_no_section(device):
    phone = device()
    phone.page.goto(f"{EDITOR}&full")
    for name in ("Squares", "3 · Baltic"):
        phone.tap(name)
    price = phone.page.locator('[name="squares.3.price"]')
    price.fill("70")
    price.press("Enter")
    expect(phone.page.locator('[name="squares.3.house_cost"]')).to_be_focused()
    phone.fill("Multiply every sum by", "100")
    expect(phone.page.locator("label", has=price)).to_contain_text("× 100")
    phone.tap("Preview")
    expect(price).to_be_visible()
    phone.tap("Multiply the figures below now")
    expect(price).to_have_value("7000")


@pytest.mark.sweep
def test_names_pasted_into_one_field_fill_the_streets_after_it(device):
    phone = device()
    phone.page.goto(EDITOR)
    name_of(phone, 11).evaluate("""field => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", "Rambla\\nLlum\\nDiagonal\\n");
      field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }""")
    expect(name_of(phone, 14)).to_have_value("Diagonal")
    phone.page.reload()
    expect(name_of(phone, 13)).to_have_value("Llum")
