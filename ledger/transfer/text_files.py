"""The encoding of a file that an editor, a spreadsheet or a shell saved."""


def encoding_of(content: bytes, candidates: list[str]) -> str | None:
    """The codec that reads it, or None if it is text in none of the candidates."""
    from charset_normalizer import from_bytes

    matches = from_bytes(
        content,
        cp_isolation=candidates,
        # A board has few accents, which the usual small samples would miss.
        chunk_size=8192,
        # Rows of sums and signs count as noise, which the usual threshold would turn away.
        threshold=1,
        # A few English keys must not outvote a Cyrillic name.
        language_threshold=0.5,
        # A comment such as "coding: cp1252" outlives the next Save As.
        preemptive_behaviour=False,
    )
    ranked = [match.encoding for match in matches]
    # The ranking goes by what looks like prose, and can take the UTF-8 of "€60" for Cyrillic.
    return "utf_8_sig" if "utf_8" in ranked else next(iter(ranked), None)
