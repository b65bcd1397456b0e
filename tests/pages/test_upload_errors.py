"""What is wrong with an edition's file is said in its writer's words, not a schema's."""

from io import BytesIO

import pytest
from werkzeug.datastructures import FileStorage

from tests.support.phone import Phone


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("surprise = 1", "An edition has nothing of that name."),
        ("name = 5", "That is the wrong kind of value."),
        ('rules = "ours"', "Use official, superpoly"),
        ("houses = -1", "Enter a number from 0 to"),
        ("squares = []", "List from"),
        ("chance = {cards = []}", "This cannot be left out."),
    ],
)
def test_a_files_fault_is_in_plain_words(client, line, message):
    file = FileStorage(BytesIO(f'base = "classic-us"\n{line}\n'.encode()), "ours.toml")
    page = Phone(client).post("/editions", {"file": file, "base": "classic-us"}).expect(422).text
    assert message in page
