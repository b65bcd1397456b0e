"""A browser with no scripts: it keeps cookies, reads forms, and can send one again."""

import re
from dataclasses import dataclass, field
from html import unescape
from html.parser import HTMLParser
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from werkzeug.test import encode_multipart

from tests.support.client import HOST_KEY


@dataclass
class Form:
    """`buttons` has, by a button's text, the field that it adds."""

    action: str
    fields: dict = field(default_factory=dict)
    buttons: dict = field(default_factory=dict)


class _FormReader(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.path, self.forms = path, []
        self._select = self._button = None

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        name, value = attributes.get("name"), attributes.get("value") or ""
        if tag == "form":
            self.forms.append(Form(attributes.get("action", self.path)))
        elif tag == "button" and self.forms:
            self._button = [{name: value} if name else {}, ""]
        elif tag == "select":
            self._select = name
        elif tag == "option":
            if "selected" in attributes or self._select not in self.forms[-1].fields:
                self.forms[-1].fields[self._select] = [value]
        elif tag == "input" and name:
            is_left_out = attributes.get("type") in ("radio", "checkbox", "file")
            if "checked" in attributes or not is_left_out:
                self.forms[-1].fields.setdefault(name, []).append(value)

    def handle_data(self, text):
        if self._button:
            self._button[1] += text

    def handle_endtag(self, tag):
        if tag == "button" and self._button:
            adds, text = self._button
            self.forms[-1].buttons[" ".join(text.split())] = adds
            self._button = None


class Phone:
    """It has the host key, so that it does not use up a shared server's rate limit."""

    def __init__(self, client, token=None):
        self.client, self.headers = client, {"Accept": "text/html"}
        self.cookies = {"boardbank_host": HOST_KEY} | ({"boardbank": token} if token else {})

    @property
    def token(self):
        return self.cookies["boardbank"]

    def _request(self, method, path, body=None, headers=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers = self.headers | {"Cookie": cookies} | (headers or {})
        reply = self.client.request(method, path, body, None, headers)
        for line in reply.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: each.coded_value for name, each in SimpleCookie(line).items()}
        return reply

    def get(self, path):
        return self._request("GET", path)

    def read(self, path):
        return unescape(self.get(path).expect(200).text)

    def link_on(self, path):
        """The path of the link that a page offers to another device."""
        return re.search(r'value="http://[^/]+(/[^"]+)" readonly', self.read(path))[1]

    def post(self, path, fields):
        if "file" in fields:
            fields["file"].seek(0)
            boundary, body = encode_multipart(fields)
            kind = f'multipart/form-data; boundary="{boundary}"'
        else:
            body, kind = urlencode(fields, doseq=True).encode(), "application/x-www-form-urlencoded"
        return self._request("POST", path, body, {"Content-Type": kind})

    def form(self, path, button, page=None):
        """The form with that button, as the button would send it."""
        reader = _FormReader(path)
        reader.feed(page or self.get(path).expect(200).text)
        found = next(form for form in reader.forms if button in form.buttons)
        return Form(found.action, found.fields | found.buttons[button])

    def send(self, form, typed=None):
        """Where a form leads, once it is accepted."""
        return self.post(form.action, form.fields | (typed or {})).expect(303).headers["Location"]

    def tap(self, path, button, typed=None):
        return self.send(self.form(path, button), typed)
