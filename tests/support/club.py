"""A group, made and played in through the API."""

from tests.support.client import API, HOST_KEY


class Club:
    def __init__(self, client):
        self.client = client
        made = client.post(f"{API}/groups", {"name": "Fridays"}, HOST_KEY).expect(201).json
        self.id = made["id"]
        self.path = f"{API}/groups/{made['id']}"
        self.link, self.organiser = made["link_token"], made["organiser_token"]

    def plays(self, *order):
        """The first named wins."""
        game = self.client.new_game(players=list(order), group=self.link)
        for name in reversed(order[1:]):
            game.do("resign", name)
        return game

    @property
    def rows(self):
        return {row["name"]: row for row in self.client.get(self.path, self.link).json["players"]}

    def merge(self, name, into, token=None):
        body = {"name": name, "into": into}
        return self.client.post(f"{self.path}/merge", body, token or self.organiser)
