"""The screens of a tournament's day, and of its season."""

from tests.support.client import API, HOST_KEY, RemoteGame
from tests.support.phone import Phone
from tests.support.tournament import Cup, new_season

ELSEWHERE = ("tournaments", "groups")


def tournament_screens(client, names):
    group = client.post(f"{API}/groups", {"name": names[0]}, HOST_KEY).json
    season = new_season(client, group["id"], group["organiser_token"], name=names[2])
    cup = Cup(
        client,
        name=names[2],
        players=[*names, "Zoe"],
        edition="superpoly",
        rules="official",
        rounds=1,
    )
    chosen = {"group": group["id"], "season": season, "organiser_token": group["organiser_token"]}
    client.post(f"{cup.path}/season", chosen, cup.organiser).expect(200)
    player, organiser = cup.phone(names[0]), cup.organiser
    Phone(client, organiser).get(f"/groups/{group['id']}/link/{group['organiser_token']}")

    def pages(stage, token, *tails):
        for tail in tails:
            path = cup.page + tail if tail[1:].partition("/")[0] not in ELSEWHERE else tail
            yield f"{stage}{tail}", RemoteGame(client, cup.id, token), path

    cup.judge(names[1])
    yield from pages("drawn", organiser, "/tournaments/new", "/me", "/cards", "/players", "/plan")
    yield from pages("drawn", organiser, "/judges")
    cup.do("start_round", round=1)
    cup.game(1, 1).do("challenge", cup.seating(1)[0][0], action=2, note="Wrong seats")
    cup.type_in(1, 2)
    yield from pages("round", organiser, "", "/rounds/1/tables/2", "/projector")
    yield from pages("round", player, "/me")
    cup.game(1, 1).do("end")
    cup.do("start_round", round=2)
    worths = {name: 900_000 + seat for seat, name in enumerate(reversed(cup.seating(1)[0]))}
    cup.type_in(1, 1, worths)
    yield from pages("final", organiser, "/projector")
    cup.game(2, 1).do("end")
    yield from pages("over", organiser, "/standings", "/record")
    yield from pages("over", organiser, f"/groups/{group['id']}/seasons/{season}")
