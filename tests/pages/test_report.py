import re

import pytest

from tests.support.phone import Phone
from tests.support.waiting import when_ready


@pytest.fixture(scope="module")
def game(server):
    game = server.client.new_game(setup={"deeds": [{"square": 5, "owner": "Bob"}]})
    game.do("roll", "Ann", dice=[2, 3])
    game.do("trade", "Bob", to="Ann", give={"deeds": [5]}, take={"cash": 90})
    game.do("end")
    return game


def read(game, tail):
    return Phone(game.client, game.token).read(f"/g/{game.id}{tail}")


def words(html):
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


def unfolded_part(page):
    first = page[page.index("<main") : page.index("<details")]
    assert page.count("<h2") - first.count("<h2") == page.count('<details class="fold" >')
    return first


def test_without_chances_all_but_the_standings_and_three_sentences_is_folded(client):
    game = client.new_game()
    game.do("roll", "Ann", dice=[1, 3])
    first = unfolded_part(read(game, "/report"))
    assert (first.count("<h2"), first.count("<table"), first.count("<li>")) == (1, 1, 3)


def test_with_them_all_but_their_story_is_folded_except_in_the_file(game):
    when_ready(lambda: game.get("/analysis"))
    first = unfolded_part(read(game, "/report"))
    assert (first.count("<h2"), first.count("<table"), first.count('class="chart"')) == (2, 0, 1)
    assert not re.search("<details(?! open)", game.get("/export?format=html").text)


def test_luck_is_in_words_and_never_a_sum_with_a_sign(game):
    page = words(read(game, "/report"))
    luck = page[page.index("Luck Spread") : page.index("It counts only money")]
    assert re.search(r"The rest .*Ann \$\d+ more than expected as expected", luck)
    assert not re.search(r"[+\N{MINUS SIGN}-]\$", luck)


def test_a_trade_names_its_seller_and_a_swing_its_payer_in_the_replay_too(game):
    assert "Reading Railroad from Bob $90 paid" in words(read(game, "/report"))
    assert "Ann paid Bob $25: rent for Reading Railroad" in read(game, "/report")
    game = game.client.new_game()
    game.do("transfer", **{"from": "Ann", "to": "Bob", "amount": 500, "note": "a bet"})
    assert "Ann paid Bob $500: a bet" in read(game, "/replay/1")
