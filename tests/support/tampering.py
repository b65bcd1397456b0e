"""What somebody with the database's password could do."""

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
