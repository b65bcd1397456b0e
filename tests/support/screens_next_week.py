"""The screens of coming back to a game, at their most crowded."""

from dataclasses import replace
from urllib.parse import urlencode

from api.edition_files.writing import edition_data
from domain.editions.builtin import built_in
from ledger.access.seats import new_token
from tests.support.client import API, HOST_KEY, RemoteGame
from tests.support.phone import Phone

TITLE = "<i>" + "W" * 37


def next_week_screens(server, names):
    """Yields a name, the holder of a token and a path. Those named “shut out …” are errors."""
    client = server.client
    group = client.post(f"{API}/groups", {"name": TITLE}, HOST_KEY).expect(201).json
    box = edition_data(replace(built_in("superpoly"), name=TITLE))
    edition = client.post(f"{API}/editions", box, HOST_KEY).expect(201).json["id"]
    game = client.new_game(
        start=False,
        players=names,
        name=TITLE,
        edition=edition,
        group=group["link_token"],
        handicaps=[{"name": name, "starting_cash": 999_999, "salary": 123_456} for name in names],
    )
    home, door = f"/g/{game.id}", f"/j/{game.join_code}"
    seats = [game.join(name) for name in names]
    yield "lobby with handicaps", game, home
    yield "known names", game, "/new"
    yield "named games", game, "/"
    yield "host with groups and editions", game, f"/host?key={HOST_KEY}"
    sums = {"edition:text": "superpoly", "name": names[1], "handicap.0.salary": 123_456}
    yield "handicaps of another board", game, f"/new/sums?{urlencode(sums)}"
    game.do("start", first=names[0])
    seats[0].do("roll", dice=[4, 6])

    newcomer = RemoteGame(client, game.id, new_token())
    yield "taken seats", newcomer, door
    yield "no games", newcomer, "/"
    yield "another's edition", newcomer, f"/editions/{edition}"
    yield "shut out of a game", newcomer, f"{home}/replay/1"
    yield "shut out of a group", newcomer, f"/groups/{group['id']}"
    for name in (*names[:5], names[0]):
        asker = RemoteGame(client, game.id, new_token())
        Phone(client, asker.token).post(f"{door}/ask", {"player": name}).expect(303)
    yield "waiting for a seat", asker, f"{door}/ask"
    yield "no longer waiting", newcomer, f"{door}/ask"
    for tail in ("", "/board", "/seats"):
        yield f"requests{tail}", game, home + tail
    Phone(client, game.token).tap(home, "Everybody is back")
    yield "open seats", game, f"{home}/seats"

    for _ in range(2):
        Phone(client, game.token).tap(home, "No")
    yield "declined", asker, f"{door}/ask"

    game.do("end")
    yield "before a rematch", game, home
    game.post("/rematch").expect(201)
    yield "after a rematch", seats[0], home
    yield "after a rematch/history", seats[0], f"{home}/history"
