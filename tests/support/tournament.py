"""A tournament, run through the API of a real server."""

from urllib.parse import urlencode

from tests.support.client import API, HOST_KEY, RemoteGame

EIGHT = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal"]
SEASON = {"name": "The long season", "starts": "2000-01-01", "ends": "2999-12-31"}


def new_season(client, group_id, organiser, **fields):
    made = client.post(f"{API}/groups/{group_id}/seasons", SEASON | fields, organiser)
    return made.expect(201).json["id"]


def numbered(count):
    return [f"Player {number}" for number in range(1, count + 1)]


def scheduled_games(schedule):
    return [game_id for each in schedule.played for game_id in each.games]


class Cup:
    """Eight players in two rounds and a final, unless the creation says otherwise."""

    def __init__(self, client, **creation):
        self.client = client
        asked = {"name": "Spring Cup", "players": EIGHT, "rounds": 2, "seed": 7} | creation
        made = client.post(f"{API}/tournaments", asked, HOST_KEY).expect(201).json
        self.id, self.code = made["id"], made["join_code"]
        self.organiser, self.link = made["organiser_token"], made["link_token"]
        self.path, self.page = f"{API}/tournaments/{self.id}", f"/tournaments/{self.id}"

    def get(self, tail="", token=None):
        return self.client.get(self.path + tail, token or self.organiser)

    @property
    def state(self):
        return self.get().expect(200).json

    def act(self, kind, token=None, key=None, **fields):
        headers = {"Idempotency-Key": key} if key else {}
        action = {"type": kind, **fields}
        return self.client.post(f"{self.path}/actions", action, token or self.organiser, headers)

    def do(self, kind, token=None, **fields):
        return self.act(kind, token, **fields).expect(201).json

    def judge(self, name="Judy"):
        invited = self.client.post(f"{self.path}/judges", {"name": name}, self.organiser)
        return invited.expect(201).json["token"]

    def phone(self, name):
        claimed = self.client.post(f"{self.path}/phones", {"name": name}, self.link)
        return claimed.expect(201).json["token"]

    def delete(self, tail, name):
        path = f"{self.path}{tail}?{urlencode({'name': name})}"
        return self.client.request("DELETE", path, None, self.organiser).expect(200).json

    def tables(self, number):
        state = self.state
        return [*state["rounds"], state["final"]][number - 1]["tables"]

    def seating(self, number):
        return [table["players"] for table in self.tables(number)]

    def game(self, number, table, token=None):
        game_id = self.tables(number)[table - 1]["game"]
        return RemoteGame(self.client, game_id, token or self.organiser)

    def finish(self, number, table, worths):
        """End a table's game with each player at that net worth, where they began with 1,500."""
        game = self.game(number, table)
        for name in game.cash:
            if change := worths[name] - 1500:
                sides = ("bank", name) if change > 0 else (name, "bank")
                game.do(
                    "transfer", amount=abs(change), **dict(zip(("from", "to"), sides, strict=True))
                )
        game.do("end")
        return game

    def play(self, number):
        """A whole round, in which the earlier name in the alphabet is always the richer."""
        self.do("start_round", round=number)
        for table, names in enumerate(self.seating(number), 1):
            self.finish(number, table, {x: 1800 - 100 * i for i, x in enumerate(sorted(names))})

    def type_in(self, number, table, worths=None, token=None):
        names = sorted(self.seating(number)[table - 1])
        worths = worths or {name: 900 - 100 * place for place, name in enumerate(names)}
        players = [{"name": name, "net_worth": worth} for name, worth in worths.items()]
        return self.do("enter_result", token, round=number, table=table, players=players)
