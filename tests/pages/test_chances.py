"""Chances on the pages, as a device with no scripts reaches them."""

import json
import re
from html import unescape

from tests.support.phone import Phone
from tests.support.waiting import when_ready

ORANGES = {"deeds": [{"square": square, "owner": "Ann"} for square in (16, 18, 19)]}
SHOWN = {"show_chances": True}


def panels(holder, tail=""):
    page = Phone(holder.client, holder.token).read(f"/g/{holder.id}{tail}")
    return re.findall(r'data-awaits="([^"]+)"', page)


def read(holder, address):
    return unescape(when_ready(lambda: Phone(holder.client, holder.token).get(address)).text)


def test_a_table_that_shows_no_chances_gets_none_until_it_is_ended_early(client):
    game = client.new_game(setup=ORANGES)
    seat = game.join("Bob")
    game.do("offer_trade", "Ann", to="Bob", give={"deeds": [16]})
    for holder in (game, seat):
        assert [panels(holder, tail) for tail in ("", "/board", "/trade", "/report")] == [[]] * 4
    read(game, f"/g/{game.id}/analysis")
    phone = Phone(client, seat.token)
    for tail in ("/chances", "/chances/offers/3", "/chances/deeds/1", "/analysis"):
        phone.get(f"/g/{game.id}{tail}").expect(403)
    for page in (
        f"/g/{game.id}/report",
        f"/g/{game.id}/replay/2",
        f"{game.path}/export?format=html",
    ):
        assert "Chances of winning" not in phone.read(page)

    game.do("end")
    [ending] = panels(seat)
    assert re.search("Ann</bdi></span> would probably have won", read(seat, f"{ending}?part"))
    assert "By the rules: Ann won" in read(seat, ending)


def test_an_offer_shows_everybodys_change_and_the_cash_that_would_make_it_even(client):
    game = client.new_game(players=["Ann", "Bob", "<Cat>"], setup=ORANGES, options=SHOWN)
    offer = game.do("offer_trade", "Ann", to="Bob", give={"deeds": [16, 18, 19]})["version"]
    _, address = panels(seat := game.join("Bob"))
    reply = when_ready(lambda: Phone(client, seat.token).get(f"{address}?part"))
    assert "&lt;Cat&gt;" in reply.text
    assert "Very one-sided, in Bob's favour." in unescape(reply.text)
    assert "would make it even" in reply.text
    game.do("reject_trade", "Bob", offer=offer)
    assert read(seat, f"{address}?part") == ""


def test_a_verdict_against_the_boards_prices_says_why(client):
    owners = {16: "Ann", 18: "Ann", 19: "Bob"}
    deeds = [{"square": square, "owner": owner} for square, owner in owners.items()]
    game = client.new_game(setup={"deeds": deeds}, options=SHOWN)

    def verdict(cash):
        sides = {"give": {"cash": cash}, "take": {"deeds": [19]}}
        offer = game.do("offer_trade", "Ann", to="Bob", **sides)["version"]
        said = read(game, f"/g/{game.id}/chances/offers/{offer}?part")
        game.do("undo")
        return "Ann's favour" in said, "The board's prices leave out" in said

    assert [verdict(200), verdict(410)] == [(True, False), (True, True)]


def test_a_draft_cannot_be_used_to_find_out_hidden_cash(client):
    game = client.new_game(setup=ORANGES, options=SHOWN | {"hide_cash": True})
    phone = Phone(client, game.join("Ann").token)

    def asking(**sides):
        trade = json.dumps({"type": "trade", "player": "Ann", "to": "Bob"} | sides)
        return phone.post(f"/g/{game.id}/chances/trade?part", {"do": trade})

    replies = [asking(take={"cash": cash}) for cash in (1500, 1501)]
    assert {(each.status, "cash that is hidden" in each.text) for each in replies} == {(422, True)}
    when_ready(lambda: asking(give={"cash": 1500}))


def test_at_an_auction_each_screen_shows_the_worth_only_to_those_that_it_acts_for(client):
    game = client.new_game(options=SHOWN)
    seat, watcher = game.join("Bob"), game.join()
    game.do("roll", "Ann", dice=[2, 4])
    game.do("decline", "Ann")

    def told(holder):
        addresses = [each for each in panels(holder) if "/deeds/" in each]
        return [re.findall(r"Ann|Bob", read(holder, f"{each}?part")) for each in addresses]

    assert [told(holder) for holder in (seat, game, watcher)] == [[["Bob"]], [["Ann"]], []]


def test_a_finished_analysis_is_in_the_report_the_replay_and_the_export(client):
    game = client.new_game(setup=ORANGES)
    game.do("trade", "Ann", to="Bob", give={"deeds": [16, 18, 19]})
    game.do("end")
    [address] = panels(game, "/report")
    read(game, address)
    assert panels(game, "/report") == []
    for page in (f"/g/{game.id}/report", f"{game.path}/export?format=html"):
        assert "for nothing. Ann's chance fell from" in read(game, page)
    assert 'class="now"' in read(game, f"/g/{game.id}/replay/3")


def test_a_players_page_has_their_luck_and_decisions_game_by_game(client):
    group = client.post("/api/v1/groups", {"name": "Sundays"}).expect(201).json
    for gives in (False, True):
        game = client.new_game(setup=ORANGES, group=group["link_token"])
        if gives:
            game.do("trade", "Ann", to="Bob", give={"deeds": [16, 18, 19]})
        game.do("end")
    phone = Phone(client)
    phone.get(f"/groups/{group['id']}/link/{group['link_token']}").expect(303)
    [address] = re.findall(
        r'data-awaits="([^"]+)"', phone.read(f"/groups/{group['id']}/player?name=ann")
    )
    page = when_ready(lambda: phone.get(address)).text
    newest, oldest = (
        re.findall(r'class="sum[^"]*">([^<]+)</b>', row) for row in page.split('scope="row"')[1:]
    )
    assert (newest[1][0], newest[2], oldest) == ("−", "0", ["0"] * 3)
    Phone(client, client.new_game().token).get(address).expect(404)


def test_an_analysis_that_a_page_waits_for_is_drawn_as_the_game_then_stood(client):
    game = client.new_game(options=SHOWN)
    game.do("add_player", name="Latecomer")
    [address] = panels(game, "/report")
    game.do("undo")
    part = read(game, f"{address}&part")
    assert ("Latecomer" in part, "The game has moved on" in part) == (True, True)
    [address] = panels(game, "/report")
    assert "The game has moved on" not in read(game, f"{address}&part")
