"""Every form that changes something does so once, whatever happens to the tap.

The measure is the whole store: after the mishap it holds just what it held after the first send.
"""

import sqlite3
from collections import defaultdict
from contextlib import closing
from itertools import chain
from urllib.parse import urlsplit

import pytest

from api.schemas.actions import ACTIONS
from api.serving.flask_app import create_app
from tests.support.action_forms import ACTION_FORMS
from tests.support.browser import Device
from tests.support.client import HOST_KEY
from tests.support.forms import FORMS, OTHER_FORMS, STORE_NOTHING, set_up

IN_EVERY_RUN = ("transfer",)
UNCOUNTED_COLUMNS = {"seats_version", "granted_at", "saved_at"}

# The next POST reaches the server, and its answer waits until the test gives or loses it.
HOLD_THE_ANSWER = """() => {
  const fetchForReal = window.fetch;
  window.fetch = async (address, options) => {
    const response = await fetchForReal(address, options);
    if (options?.method === "POST" && !window.answer) {
      await new Promise((give, lose) => (window.answer = { give, lose }));
    }
    return response;
  };
}"""

# Until it has sent something, this device fetches no news, so its page stays as it was.
MISS_THE_NEWS = """
const fetchNow = window.fetch;
let catchUp;
const hasSent = new Promise((resolve) => (catchUp = resolve));
window.fetch = async (address, options) => {
  if (options?.method === "POST") {
    catchUp();
  }
  await hasSent;
  return fetchNow(address, options);
};
"""


def contents(server):
    """Every row that is not derived. Events are only ever added, so their keys will do."""
    with closing(sqlite3.connect(server.db)) as store:
        store.row_factory = sqlite3.Row
        tables = {name for (name,) in store.execute("SELECT tbl_name FROM sqlite_master")}
        events = "SELECT originator_id, max(originator_version) FROM boardbank_events GROUP BY 1"
        return {tuple(row) for row in store.execute(events)} | {
            (table, *(row[column] for column in row.keys() if column not in UNCOUNTED_COLUMNS))  # noqa: SIM118
            for table in tables
            - {"boardbank_events", "boardbank_summaries", "boardbank_analyses", "boardbank_changes"}
            for row in store.execute(f"SELECT * FROM {table}")
        }


class Hand:
    """Somebody with the form in front of them, filled in."""

    def __init__(self, device, server, form, token):
        self.device, self.page, self.server, self.form = device, device.page, server, form
        cookies = {"boardbank": token, "boardbank_host": HOST_KEY}
        device.context.add_cookies(
            [{"name": name, "value": value, "url": device.root} for name, value in cookies.items()]
        )
        self.page.goto(form.path)
        self.button = self.page.locator(form.opened_by or form.button).first
        self.fill_in()
        if form.opened_by:
            device.press(self.button)
            self.button = self.page.locator(form.button).first
        if form.asks_first:
            device.press(self.button)
            self.page.wait_for_url("**/confirm?*")
        self.address = self.page.url
        self.is_plain = self.button.evaluate("button => 'plain' in button.form.dataset")
        self.version = int(self.button.evaluate("button => button.form.version?.value ?? 0"))
        self.is_action = self.version > 0
        self.before = contents(server)

    def fill_in(self):
        self.page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        form = self.button.locator("xpath=ancestor::form")
        for name, value in self.form.fields.items():
            field = form.locator(f'[name="{name}"]')
            kind = field.first.get_attribute("type") if field.count() else "absent"
            if kind == "radio":
                form.locator(f'label:has([name="{name}"][value="{value}"])').click()
            elif kind == "file":
                field.set_input_files(value)
            elif field.locator(f'option[value="{value}"]').count():
                field.select_option(value)
            elif kind != "absent" and not field.locator("option").count():
                field.first.fill(value)

    def stored_once(self):
        once = contents(self.server)
        assert once != self.before
        return once

    def send(self):
        self.device.press(self.button)
        if self.is_plain:
            self.page.wait_for_url(lambda address: address != self.address)
        self.rest()
        return self.stored_once()

    def send_and_hear_nothing(self, taps=1):
        self.page.evaluate(HOLD_THE_ANSWER)
        self.button.click(click_count=taps)
        self.page.wait_for_function("() => window.answer")
        return self.stored_once()

    def try_again(self):
        """Whoever still sees the button taps it, and says yes to nothing that warns them."""
        self.rest()
        if self.button.count() and self.button.is_enabled():
            self.fill_in()
            self.device.press(self.button)
            self.rest()

    def rest(self):
        self.page.locator("body:not(.sending)").wait_for()
        self.page.wait_for_load_state()

    def is_told(self):
        return self.device.sees("That went through", "#notice")


def lost_answer(open_form):
    hand = open_form(0)
    if hand.is_plain:
        # The browser sends this one itself, and shows an error page that leads Back.
        return back(lambda _: hand)
    once = hand.send_and_hear_nothing()
    hand.page.evaluate("answer.lose(new TypeError())")
    assert hand.is_told()
    return once


def double_tap(open_form):
    hand = open_form(0)
    if hand.is_plain:
        hand.button.dblclick()
        hand.page.wait_for_url(lambda address: address != hand.address)
        assert len(hand.stored_once() - hand.before) == 1
        return hand.stored_once()
    once = hand.send_and_hear_nothing(taps=2)
    hand.page.evaluate("answer.give()")
    hand.rest()
    return once


def back(open_form):
    hand = open_form(0)
    once = hand.send()
    has_left_the_form = urlsplit(hand.page.url).path != urlsplit(hand.address).path
    hand.page.go_back()
    if has_left_the_form:
        hand.try_again()
    else:
        hand.page.go_forward()
    return once


def reload(open_form):
    hand = open_form(0)
    once = hand.send() if hand.is_plain else hand.send_and_hear_nothing()
    hand.page.reload()
    if hand.is_action:
        assert hand.is_told()
    else:
        hand.try_again()
    return once


def second_device(open_form):
    first = open_form(0)
    second = open_form(1, misses_the_news=not first.is_action)
    once = first.send()
    if first.is_action:
        second.device.wait_for(second.version + 1)
        second.try_again()
    else:
        second.device.press(second.button)
        second.rest()
    if not first.form.is_personal:
        return once
    assert once < contents(first.server)
    return contents(first.server)


@pytest.fixture(scope="module")
def spare_phones():
    """By whether they settle, and whether they miss the news."""
    spares = defaultdict(list)
    yield spares
    for phone in chain(*spares.values()):
        phone.context.close()


@pytest.fixture
def wiped_phone(chromium, server, spare_phones):
    """As `device`, but another test may have had it before."""
    lent = []

    def lend(*, settling, misses_the_news):
        spares = spare_phones[settling, misses_the_news]
        if not spares:
            spares.append(Device(chromium, server.port, settling=settling))
            if misses_the_news:
                spares[0].context.add_init_script(MISS_THE_NEWS)
        lent.append((spares, spares.pop()))
        return lent[-1][1]

    yield lend
    assert [error for _, phone in lent for error in phone.errors] == []
    for spares, phone in lent:
        phone.wipe()
        spares.append(phone)


@pytest.mark.parametrize("mishap", [lost_answer, double_tap, back, reload, second_device])
@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=() if name in IN_EVERY_RUN else pytest.mark.sweep) for name in FORMS],
)
def test_a_form_does_its_work_once(wiped_phone, server, name, mishap):
    form, hands = set_up(name, server), []

    def open_form(whose, *, misses_the_news=False):
        phone = wiped_phone(settling=mishap is double_tap, misses_the_news=misses_the_news)
        hands.append(Hand(phone, server, form, form.tokens[whose]))
        return hands[-1]

    once = mishap(open_form)
    for hand in hands:
        hand.rest()
        assert "went wrong in Boardbank" not in hand.page.locator("html").inner_html()
    assert contents(server) == once


def test_no_route_and_no_type_of_action_is_forgotten():
    posted = {
        rule.endpoint
        for rule in create_app(None).url_map.iter_rules()
        if "POST" in rule.methods and not rule.endpoint.startswith("v1.")
    }
    assert posted == {"acting.act", *OTHER_FORMS, *STORE_NOTHING}
    assert set(ACTION_FORMS) == set(ACTIONS)
