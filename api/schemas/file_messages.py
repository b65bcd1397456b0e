"""What is wrong with an edition's file, for the person who wrote it."""

import re
from collections.abc import Iterator

from marshmallow import ValidationError

from api.i18n.voice import Voice
from api.schemas import fields as f
from api.schemas.messages import MAX_FIELD_NAME, OutOfRange, flattened

CHOICES = re.compile(r"Must be one of: (.+)\.")
LENGTH = re.compile(r"Length must be (?:between (\d+) and )?(\d+)\.")


def file_complaints(voice: Voice, error: ValidationError) -> Iterator[tuple[str, str]]:
    for path, message in flattened(error.messages):
        yield path[:MAX_FIELD_NAME], _worded(voice, message)


def _worded(voice: Voice, message: object) -> str:
    if isinstance(message, OutOfRange):
        least, most = message
        return voice.say("Enter a number from {least} to {most}.", least=least, most=most)
    text = str(message)
    if text in (f.BAD_SUM, f.BAD_CASH, f.LONG_NAME, f.BAD_COLOUR):
        return voice.language.translate(text)
    if text == f.MISSING:
        return voice.say("This cannot be left out.")
    if text == "Unknown field.":
        return voice.say("An edition has nothing of that name.")
    if choices := CHOICES.fullmatch(text):
        return voice.say("Use {choices}.", choices=tuple(choices[1].split(", ")))
    if length := LENGTH.fullmatch(text):
        if length[1] is None:
            return voice.say("List exactly {number}.", number=length[2])
        return voice.say("List from {least} to {most}.", least=length[1], most=length[2])
    return voice.say("That is the wrong kind of value.")
