import re
from html import unescape
from urllib.parse import urlencode

import pytest

from api.pages.around_a_game.groups import GAMES_SHOWN
from tests.support.club import Club
from tests.support.phone import Phone


@pytest.fixture
def club(client):
    return Club(client)


def page_of(club, name):
    return f"/groups/{club.id}/player?{urlencode({'name': name})}"


def member(club):
    phone = Phone(club.client)
    phone.get(f"/groups/{club.id}/link/{club.link}").expect(303)
    return phone


def test_every_name_in_the_standings_leads_to_its_own_page(club):
    names = ["..", "a/b?c#d&e", "Фани", "<i>Eve</i>", "100% +1"]
    club.plays(*names)
    standings = member(club).get(f"/groups/{club.id}").text
    links = re.findall(r'class="player-link" href="([^"]+)"', standings)
    for name, link in zip(names, links, strict=True):
        page = member(club).get(unescape(link)).expect(200).text
        assert f"<h1><bdi>{name}</bdi></h1>" in unescape(page)
        assert "<i>" not in page


def test_it_is_for_those_who_see_the_standings_and_an_unknown_name_is_not_found(client, club):
    game = club.plays("Ann", "Bob")
    for token in (None, game.token, Club(client).link):
        stranger = Phone(client, token)
        reply = stranger.get(page_of(club, "Ann"))
        assert reply.status == stranger.get(f"/groups/{club.id}").status != 200
    for name in ("Cy", "", "\0"):
        assert "Nobody of that name" in member(club).get(page_of(club, name)).expect(404).text


def test_merged_spellings_are_one_player_and_a_game_left_out_does_not_count(club):
    club.plays("Nuria", "Bob")
    second = club.plays("Bob", "Núria")
    club.merge("Nuria", "Núria").expect(200)
    page = member(club).read(page_of(club, "nuria"))
    assert page == member(club).read(page_of(club, "Núria"))
    assert "as Nuria" in page
    assert page.count('class="outing"') == 2
    organiser = Phone(club.client, club.organiser)
    organiser.post(f"/groups/{club.id}/games/{second.id}/leave-out", {}).expect(303)
    assert member(club).read(page_of(club, "Nuria")).count('class="outing"') == 1


def test_only_the_latest_games_are_listed_and_the_page_says_so(club):
    for _ in range(GAMES_SHOWN + 1):
        club.plays("Ann", "Bob")
    page = member(club).read(page_of(club, "Ann"))
    assert page.count('class="outing"') == GAMES_SHOWN
    assert "Only the latest 50 of 51 games" in page
