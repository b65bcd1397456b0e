"""Putting what was sent back into its form, with each error by its field.

It works on the page as drawn, so no template has to know of it. `js/field-errors.js` marks a
field in the same way.
"""

from collections import Counter
from collections.abc import Sequence
from html import escape
from urllib.parse import urlsplit

from werkzeug.datastructures import MultiDict

from api.pages.forms.field_errors import FormError, is_called
from api.pages.forms.markup import Element, Page, opening_tag
from api.pages.replies import SENT_FROM

Sent = MultiDict[str, str]

# Any other hidden field, such as the game's version, is better as it has just been drawn.
KEPT_THOUGH_HIDDEN = ("intention", "scale")
FIELDS = ("input", "select", "textarea")


class Refill:
    """One page, which was drawn for `address`."""

    def __init__(self, html: str, address: str) -> None:
        self._page = Page(html)
        self._address = address

    def html(self) -> str:
        return self._page.html()

    def form_that_sent(self, sent: Sent, target: str) -> Element | None:
        """None also if it has nothing to fill in. `target` is the path that it was sent to."""
        forms = [
            form
            for form in self._page.root.all("form")
            if urlsplit(form.get("action") or self._address).path == target
            and _has_the_button(form, sent)
            and _fields_in_common(form, sent)
        ]
        return max(forms, key=lambda form: _fields_in_common(form, sent), default=None)

    def fill_in(self, form: Element, sent: Sent) -> None:
        self._page.set(form, "data-refilled", True)
        self._unfold(form)
        seen: Counter[str] = Counter()
        for field in form.all(*FIELDS):
            name = field.get("name")
            values = sent.getlist(name)
            if field.get("type") in ("checkbox", "radio"):
                self._choose(field, "checked", is_chosen=field.get("value") in values)
            elif seen[name] < len(values):
                self._enter(field, values[seen[name]])
            seen[name] += 1

    def show(self, form: Element, errors: Sequence[FormError]) -> None:
        for number, error in enumerate(errors):
            fields = _fields_of(form, error)
            marks = {"id": f"field-error-{number}", "class": "field-error", "role": "alert"}
            if not fields:
                first = {} if number else {"tabindex": "-1", "autofocus": ""}
                self._page.insert(form.inside, _paragraph(marks | first, error["message"]))
                continue
            label = _label(fields[0])
            text = f"{label}: {error['message']}" if label else error["message"]
            self._page.insert(_box(fields[0]).end, _paragraph(marks, text))
            self._unfold(fields[0])
            self._page.set(fields[0], "autofocus", number == 0)
            for field in fields:
                self._page.set(field, "aria-invalid", "true")
                self._page.set(field, "aria-describedby", marks["id"])

    def anchor_forms(self) -> None:
        """For a page that is shown under another address than its own."""
        for form in self._page.root.all("form"):
            if not form.get("action"):
                self._page.set(form, "action", self._address)
            names = {field.get("name") for field in form.all("input")}
            if form.get("method") == "post" and SENT_FROM not in names:
                origin = {"type": "hidden", "name": SENT_FROM, "value": self._address}
                self._page.insert(form.inside, opening_tag("input", {**origin}))

    def _enter(self, field: Element, value: str) -> None:
        if field.tag == "select":
            self._select(list(field.all("option")), value)
        elif field.tag == "textarea":
            # A browser drops the first line break in it.
            self._page.replace_text(field, f"\n{escape(value)}")
        elif field.get("type") == "hidden":
            if field.get("name") in KEPT_THOUGH_HIDDEN:
                self._page.set(field, "value", value)
        elif field.get("type") != "password" and field.get("value") != value:
            self._page.set(field, "value", value)
            self._unfold(field)

    def _select(self, options: list[Element], value: str) -> None:
        offered = [option.get("value") for option in options]
        shown = next((x for x, option in enumerate(options) if "selected" in option.attributes), 0)
        if value in offered and value != offered[shown]:
            self._page.set(options[shown], "selected", False)
            self._choose(options[offered.index(value)], "selected", is_chosen=True)

    def _choose(self, choice: Element, mark: str, *, is_chosen: bool) -> None:
        if is_chosen != (mark in choice.attributes) and "disabled" not in choice.attributes:
            self._page.set(choice, mark, is_chosen)
            self._unfold(choice)

    def _unfold(self, element: Element) -> None:
        for fold in element.around(lambda each: each.tag == "details"):
            self._page.set(fold, "open", True)


def _has_the_button(form: Element, sent: Sent) -> bool:
    actions = [button.get("value") for button in form.all("button") if button.get("name") == "do"]
    return not actions or sent.get("do") in actions


def _visible_fields(form: Element) -> list[Element]:
    return [field for field in form.all(*FIELDS) if field.get("type") != "hidden"]


def _fields_in_common(form: Element, sent: Sent) -> int:
    return sum(field.get("name") in sent for field in _visible_fields(form))


def _fields_of(form: Element, error: FormError) -> list[Element]:
    """One field, or all the boxes of one choice."""
    fields = [x for x in _visible_fields(form) if is_called(x.get("name"), error["field"])]
    if fields and fields[0].get("type") in ("checkbox", "radio"):
        return fields
    return fields[error["place"] : error["place"] + 1]


def _box(field: Element) -> Element:
    """What the message comes after."""
    groups = field.around(lambda each: each.has_class("chips", "seat"))
    labels = field.around(lambda each: each.tag == "label")
    return next(groups, None) or next(labels, field)


def _label(field: Element) -> str:
    box = _box(field)
    named = next(box.all("legend"), box).text(without=("select", "small", "textarea"))
    return field.get("aria-label") or named


def _paragraph(attributes: dict[str, str], text: str) -> str:
    return f"{opening_tag('p', {**attributes})}{escape(text)}</p>"
