"""Comparing words as people type them."""

import unicodedata


def folded(text: str) -> str:
    """Without case, accents, spacing or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if letter.isalnum() or letter == "#").lower()
