"""Finding elements in a page that a template has drawn, and changing them in place."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from html import escape
from html.parser import HTMLParser
from itertools import accumulate

VOID_TAGS = ("br", "col", "hr", "img", "input", "link", "meta", "wbr")

Attributes = dict[str, str | None]


@dataclass(eq=False)
class Element:
    """Its opening tag runs from `start` to `inside`, and its closing tag stops at `end`."""

    tag: str
    attributes: Attributes
    parent: "Element | None" = None
    start: int = 0
    inside: int = 0
    end: int = 0
    children: "list[Element | str]" = field(default_factory=list)

    def get(self, name: str) -> str:
        return self.attributes.get(name) or ""

    def has_class(self, *names: str) -> bool:
        return any(name in self.get("class").split() for name in names)

    def all(self, *tags: str) -> "Iterator[Element]":
        for child in self.children:
            if isinstance(child, Element):
                if child.tag in tags:
                    yield child
                yield from child.all(*tags)

    def around(self, fits: "Callable[[Element], bool]") -> "Iterator[Element]":
        """The nearest comes first."""
        if self.parent:
            if fits(self.parent):
                yield self.parent
            yield from self.parent.around(fits)

    def text(self, *, without: tuple[str, ...] = ()) -> str:
        parts = (
            child if isinstance(child, str) else child.text(without=without)
            for child in self.children
            if isinstance(child, str) or child.tag not in without
        )
        return " ".join(" ".join(parts).split())


class Page(HTMLParser):
    """It relies on our templates closing every element that they open."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.root = self._open = Element("", {})
        self._html = html
        self._line_starts = [0, *accumulate(len(line) + 1 for line in html.split("\n"))]
        self._changed: set[Element] = set()
        self._insertions: list[tuple[int, int, str]] = []
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start = self._offset()
        inside = start + len(self.get_starttag_text() or "")
        element = Element(tag, dict(attrs), self._open, start, inside, inside)
        self._open.children.append(element)
        if tag not in VOID_TAGS:
            self._open = element

    def handle_endtag(self, tag: str) -> None:
        if tag == self._open.tag and self._open.parent:
            self._open.end = self._html.index(">", self._offset()) + 1
            self._open = self._open.parent

    def handle_data(self, data: str) -> None:
        self._open.children.append(data)

    def _offset(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def set(self, element: Element, name: str, value: str | bool) -> None:
        """True and False are for an attribute with no value, such as `checked`."""
        if value is False:
            element.attributes.pop(name, None)
        else:
            element.attributes[name] = None if value is True else value
        self._changed.add(element)

    def insert(self, offset: int, html: str) -> None:
        self._insertions.append((offset, offset, html))

    def replace_text(self, element: Element, html: str) -> None:
        self._insertions.append((element.inside, self._html.rindex("<", 0, element.end), html))

    def html(self) -> str:
        tags = [(x.start, x.inside, opening_tag(x.tag, x.attributes)) for x in self._changed]
        pieces, done = [], 0
        for start, end, html in sorted(self._insertions + tags, key=lambda edit: edit[:2]):
            pieces += [self._html[done:start], html]
            done = end
        return "".join(pieces) + self._html[done:]


def opening_tag(tag: str, attributes: Attributes) -> str:
    written = (
        name if value is None else f'{name}="{escape(value)}"' for name, value in attributes.items()
    )
    return f"<{' '.join((tag, *written))}>"
