"""A server in a container or abroad still tells each device its own time."""

import re
from datetime import datetime, timedelta, timezone

import pytest

from tests.support.phone import Phone

# Neither has summer time, and they are never on the same day.
HOURS_AHEAD = {"Pacific/Kiritimati": 14, "Pacific/Pago_Pago": -11}


@pytest.fixture
def game(client):
    """The feed, which a table's devices share, names the time of what was challenged."""
    game = client.new_game(mode="bank")
    game.do("salary", "Ann")
    game.do("challenge", "Bob", action=3, note="No")
    return game


def seen_from(zone, game, tail):
    phone = Phone(game.client, game.token)
    phone.cookies |= {"boardbank_language": "es"} | ({"boardbank_zone": zone} if zone else {})
    return phone.read(f"/g/{game.id}{tail}")


def time_in(zone, game):
    stamp = re.search(r'<time datetime="(.*?)"', seen_from(None, game, "/actions/3"))[1]
    there = datetime.fromisoformat(stamp).astimezone(timezone(timedelta(hours=HOURS_AHEAD[zone])))
    return f"{there.hour}:{there.minute:02}"


@pytest.mark.parametrize("tail", ["", "/history", "/actions/3", "/replay/3"])
def test_each_device_reads_its_own_time_and_not_the_others(game, tail):
    for zone in HOURS_AHEAD:
        words = re.sub(r"<[^>]*>", " ", seen_from(zone, game, tail))
        times = re.findall(r"\b\d?\d:\d\d", words)
        assert [each for each in HOURS_AHEAD if time_in(each, game) in times] == [zone]


@pytest.mark.parametrize("zone", ["Atlantis/Capital", "Europe", "undefined"])
def test_an_unknown_zone_gives_the_servers_time(game, zone):
    def time_shown(zone):
        return re.search(r"<time.*?</time>", seen_from(zone, game, "/actions/3"))[0]

    assert time_shown(zone) == time_shown(None)
