"""An error stands by its field, and a question leads back to the form as it was."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.sweep

GIFT = {"from": "Ann", "to": "Bob", "amount": 70}
NO_STORAGE = """
for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get: () => { throw new Error("refused"); } });
}
"""


@pytest.fixture
def game(client):
    return client.new_game(options={"side_deals": True})


def field(phone, name):
    return phone.page.locator(f'[name="{name}"]')


def is_marked(control, message):
    expect(control).to_have_attribute("aria-invalid", "true")
    expect(control).to_have_accessible_description(re.compile(re.escape(message)))
    expect(control).to_be_focused()
    expect(control.page.locator(".field-error").first).to_be_in_viewport()
    return True


def test_a_sum_is_marked_until_it_is_edited(device, game):
    phone = device().hold(game).open("/pay")
    field(phone, "to:text").nth(1).check()
    amount = field(phone, "amount:number")
    for edit in (lambda: amount.fill("1"), lambda: phone.tap("7", ".keypad")):
        amount.fill("1.5")
        phone.tap("Pay", "#payment")
        assert is_marked(amount, "Enter a whole number")
        expect(phone.page.locator("#notice")).to_be_empty()
        expect(amount).to_have_value("1.5")
        edit()
        expect(phone.page.locator(".field-error, [aria-invalid]")).to_have_count(0)


def test_sending_again_clears_the_error_and_one_with_no_field_is_the_notice(device, game):
    phone = device().hold(game).open("/trade")
    cash = field(phone, "give.cash:number")
    cash.fill("x")
    phone.tap("Offer it to Bob")
    assert is_marked(cash, "“x” is not a number")
    cash.evaluate("cash => (cash.value = '')")
    phone.tap("Offer it to Bob")
    assert phone.sees("Put some cash", "#notice")
    expect(phone.page.locator(".field-error")).to_have_count(0)


def test_the_folds_around_a_row_are_opened(device, game):
    phone = device().hold(game).open("/trade?loan=yes")
    lent = field(phone, "terms[1].amount:number")
    lent.fill("0")
    phone.tap("A loan to Bob")
    phone.tap("Add a loan")
    phone.tap("Offer it to Bob")
    assert is_marked(lent, "Enter a sum from 1")


def test_a_repeated_name_is_marked_in_its_own_row(device):
    phone = device()
    phone.page.goto("/new")
    names = field(phone, "name")
    names.nth(0).fill("Ann")
    names.nth(2).fill("ANN")
    phone.tap("Set the table")
    assert is_marked(names.nth(2), "Two players are called ANN")


def test_an_error_survives_a_redraw_though_nothing_was_typed(device, game):
    phone = device().hold(game).open("/more")
    phone.tap("Name the game")
    phone.tap("Save")
    name = field(phone, "name:text")
    assert is_marked(name, "name")
    name.blur()
    game.do("name_game", name="Sunday")
    phone.wait_for(3)
    expect(name).to_have_attribute("aria-invalid", "true")


def test_the_historys_error_survives_a_redraw(device, game):
    phone = device().hold(game).open("/history?min_amount=ten")
    least = field(phone, "min_amount")
    assert is_marked(least, "At least: “ten” is not a number")
    game.do("transfer", **GIFT)
    assert phone.sees("Ann paid Bob $70", "#found")
    expect(least).to_have_value("ten")
    least.fill("0")
    expect(phone.page.locator(".field-error")).to_have_count(0)


def ask_about_a_payment(phone, game):
    """Another device enters the same payment while the form is open."""
    phone.hold(game).open("/pay")
    game.do("transfer", **GIFT)
    phone.wait_for(3)
    field(phone, "to:text").nth(1).check()
    phone.fill("Sum", 70)
    phone.tap("Pay", "#payment")
    assert phone.sees("Another device has just entered this")


@pytest.mark.parametrize(
    "go_back",
    [
        pytest.param(lambda phone: phone.tap("No, go back"), id="button"),
        pytest.param(lambda phone: phone.press(phone.page.locator(".way-back")), id="arrow"),
        pytest.param(lambda phone: phone.page.go_back(), id="browser"),
    ],
)
def test_a_question_leads_back_to_the_form_as_it_was(device, game, go_back):
    phone = device()
    phone.context.add_init_script(NO_STORAGE)
    ask_about_a_payment(phone, game)
    go_back(phone)
    amount = field(phone, "amount:number")
    expect(amount).to_have_value("70")
    game.do("transfer", **GIFT | {"amount": 1})
    phone.wait_for(4)
    expect(amount).to_have_value("70")
    expect(field(phone, "to:text").nth(1)).to_be_checked()

    phone.fill("Sum", 30)
    phone.tap("Pay", "#payment")
    expect(phone.cash_of("Ann")).to_have_text("$1,399")
    phone.open("/pay")
    expect(amount).to_have_value("")


def test_the_browsers_back_needs_no_script(device, game):
    phone = device(java_script_enabled=False).hold(game).open("/correct")
    phone.fill("Reason", "Miscounted")
    field(phone, "payments[1].payer:text").select_option("bank")
    field(phone, "payments[1].payee:text").select_option("Bob")
    field(phone, "payments[1].amount:number").fill("70")
    phone.tap("Preview")
    assert phone.sees("This is what would happen")
    phone.page.go_back()
    expect(field(phone, "payments[1].amount:number")).to_have_value("70")
    expect(field(phone, "payments[1].payee:text")).to_have_value("Bob")


def test_another_card_comes_back_in_its_own_fold(device, client):
    game = client.new_game(mode="bank")
    phone = device().hold(game).open("/card?player=Ann&deck=chance")
    game.do("card", "Ann", deck="chance", effect={"kind": "collect", "amount": 33})
    phone.wait_for(3)
    fold = phone.page.locator("#effect-collect")
    fold.locator("summary").click()
    fold.locator('[name="effect.amount:number"]').fill("33")
    phone.tap("Enter this card", "#effect-collect")
    phone.tap("No, go back")
    amount = phone.page.locator('[name="effect.amount:number"]').filter(visible=True)
    expect(amount).to_have_value("33")
