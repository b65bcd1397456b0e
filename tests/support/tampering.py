"""What somebody with the database's password could do."""

from ledger import chain

WHERE = "WHERE originator_id = ? AND originator_version = ?"
INSERT = """INSERT INTO boardbank_events (originator_id, originator_version, topic, state)
            VALUES (?, ?, ?, ?)"""


def replace_line(store, game_id, position, old, new, topic=None):
    [row] = store.rows(game_id, position - 1, 1)
    line = bytes(row.state)
    assert old in line
    store.write(
        (f"DELETE FROM boardbank_events {WHERE}", (game_id, position)),
        (INSERT, (game_id, position, topic or row.topic, line.replace(old, new))),
    )


def rehashed(lines):
    """The same events, with a chain that is whole again."""
    previous, sealed = chain.GENESIS, []
    for line in lines:
        sealed.append(chain.seal(previous, line.rpartition(b',"hash":"')[0] + b"}"))
        previous = chain.hash_of(sealed[-1])
    return sealed


def rewrite_game(store, game_id, old, new):
    rows = list(store.all_rows(game_id))
    lines = rehashed(bytes(row.state).replace(old, new) for row in rows)
    assert lines != [bytes(row.state) for row in rows]
    store.write(
        ("DELETE FROM boardbank_events WHERE originator_id = ?", (game_id,)),
        *(
            (INSERT, (game_id, row.originator_version, row.topic, line))
            for row, line in zip(rows, lines, strict=True)
        ),
    )
