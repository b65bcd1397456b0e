"""The national boards, boards without houses, and how a table in each language sees its own."""

import csv
import io
import re
from dataclasses import replace
from html import unescape

import pytest
from openpyxl import load_workbook

from api.edition_files.writing import edition_data
from api.i18n.catalogue import read_catalogue
from api.i18n.extraction import sentences
from api.i18n.languages import LANGUAGES, language
from api.presentation.wording.boards import NAMES
from domain.editions.builtin import BUILT_IN, built_in
from domain.editions.faults import faults_of, oddities_of
from tests.api.helpers import problem
from tests.support.client import API, HOST_KEY
from tests.support.phone import Phone
from tests.support.sheets import CLASSIC, SHEETS, read
from tests.support.simple_bots import BotGame
from tests.support.stored_games import stored

NATIONAL = [name for name in BUILT_IN if name not in ("classic-us", "superpoly")]


@pytest.mark.parametrize("name", NATIONAL)
def test_a_national_board_is_the_classic_one_under_other_names(name):
    board = built_in(name)
    assert [*faults_of(board), *oddities_of(board)] == []
    for ours, classic in zip(board.squares, CLASSIC.squares, strict=True):
        assert replace(ours, name=classic.name) == classic
    assert (board.chance.cards, board.chance.name) == (CLASSIC.chance.cards, board.squares[36].name)
    assert (board.name in NAMES, board.derived) == (True, name != "classic-uk")


def test_the_bulgarian_board():
    board = built_in("classic-bg")
    assert (board.chance.name, board.chest.name) == ("Шанс", "Общински")
    assert (board.currency, board.rules) == ("$", "bulgarian")


def phone_in(client, accepted, token=None, chosen=None):
    phone = Phone(client, token)
    phone.headers["Accept-Language"] = accepted
    phone.cookies |= {"boardbank_language": chosen} if chosen else {}
    return phone


def chosen_on(phone):
    page = phone.get("/new").text
    menus = (
        re.search(f'(?s)<select name="{x}:text">.*?</select>', page)[0]
        for x in ("edition", "rules")
    )
    return tuple(re.search(r'value="([^"]+)"[^>]*selected', menu)[1] for menu in menus)


@pytest.mark.parametrize(
    ("accepted", "chosen", "board", "rules"),
    [
        ("en-US,en", None, "classic-us", "official"),
        ("en-GB,en;q=0.9", None, "classic-uk", "official"),
        ("ca-ES,es;q=0.9", None, "superpoly", "superpoly"),
        ("es-ES", None, "classic-es", "official"),
        ("bg", None, "classic-bg", "bulgarian"),
        ("de-AT,en;q=0.5", None, "classic-de", "official"),
        ("ja,fr;q=0.5", None, "classic-fr", "official"),
        ("ja", None, "classic-us", "official"),
        ("en-US", "bg", "classic-bg", "bulgarian"),
        ("es,en-GB;q=0.5", "en", "classic-uk", "official"),
    ],
)
def test_a_new_game_suggests_the_board_of_the_devices_language(
    client, accepted, chosen, board, rules
):
    assert chosen_on(phone_in(client, accepted, chosen=chosen)) == (board, rules)


def test_the_board_played_last_counts_for_more_and_each_has_its_caution(client):
    phone = phone_in(client, "en")
    phone.tap("/new", "Set the table", {"edition:text": "classic-it"})
    assert "differ on eleven streets' rents" in phone.read("/new")
    phone.headers["Accept-Language"] = "es"
    assert chosen_on(phone) == ("classic-it", "official")
    assert ">Clásico (Países Bajos)<" in phone.read("/new")


def words_in(text):
    return set(re.findall(r"\b[^\W\d_]{2,}\b", text.casefold()))


def words_of(code):
    messages = sentences() if code == "en" else read_catalogue(code)
    texts = (each.id if code == "en" else each.string for each in messages if each.id)
    return words_in(re.sub(r"\{\w+\}", " ", " ".join(map(str, texts))))


def shown_in(page):
    labels = re.findall(r'(?:aria-label|placeholder|title)="([^"]*)"', page)
    return unescape(" ".join([re.sub(r"<[^>]*>", " ", page), *labels]))


@pytest.mark.parametrize(
    "code", [pytest.param(x, marks=() if x == "bg" else pytest.mark.sweep) for x in LANGUAGES]
)
def test_a_game_on_the_suggested_board_shows_no_word_of_another_language(server, code):
    board, rules = chosen_on(phone_in(server.client, code))
    players = ["Ани", "Боян"] if code == "bg" else ["Anna", "Bru"]
    table = BotGame(3, {"edition": board, "rules": rules, "players": players}).play(250)
    game = stored(server, table.actions)
    phone, home = phone_in(server.client, code, game.token), f"/g/{game.id}"
    tails = ("", "/board", "/deeds", "/deeds/1", "/groups/5", "/history", "/rules", "/more")
    tails += ("/trade", "/pay", "/audit", "/paper", "/replay/40", "/actions/40", "/report")
    shown = [shown_in(phone.get(home + tail).expect(200).text) for tail in tails]
    game.do("end")
    shown += [shown_in(phone.get(path).expect(200).text) for path in (home, f"{home}/report", "/")]

    edition = built_in(board)
    names = [*players, edition.chance.name, edition.chest.name, *(x.name for x in edition.squares)]
    own = words_of(code) | words_in(" ".join([*names, *LANGUAGES.values()]))
    others = set().union(*(words_of(other) for other in LANGUAGES if other != code))
    others |= words_in(" ".join(x.name for name in BUILT_IN for x in built_in(name).squares))
    assert words_in(" ".join(shown)) & others - own == set()
    if code == "bg":
        assert not re.search("[A-Za-z]", " ".join(names))


@pytest.mark.parametrize(
    ("code", "separator"), [("en", ","), ("es", ";"), ("ca", ";"), ("bg", ";")]
)
def test_a_csv_from_the_pages_suits_its_readers_spreadsheet(client, code, separator):
    game = client.new_game()
    phone = phone_in(client, code, game.token)
    for page in ("/editions/classic-es", f"/g/{game.id}/report"):
        link = re.search(r'href="([^"]*format=csv[^"]*)"', phone.read(page))[1]
        for path, wanted in ((link, separator), (link.partition("&")[0], ",")):
            text = phone.get(path).expect(200).body.decode("utf-8-sig")
            assert len(next(csv.reader(io.StringIO(text), delimiter=wanted))) > 5


@pytest.mark.parametrize("format", ["csv", "xlsx", "beancount"])
def test_exported_payments_name_the_boards_squares(client, format):
    game = client.new_game(edition="classic-es")
    game.do("roll", "Ann", dice=[1, 2])
    game.do("buy", "Ann")
    content = client.get(f"{API}/games/{game.id}/export?format={format}", game.token).body
    if format == "xlsx":
        content = str([*load_workbook(io.BytesIO(content)).active.values]).encode()
    assert built_in("classic-es").squares[3].name in content.decode()


@pytest.mark.parametrize(
    ("code", "amount", "written"),
    [
        ("en", 600_000, "$600K"),
        ("en", 1_500_000, "$1.5M"),
        ("en", -20_000_000, "−$20M"),
        ("en", 1_125_000, "$1,125K"),
        ("en", 1_100_500, "$1,100,500"),
        ("en", 0, "$0"),
        ("es", 1_250_000, "1,25M\xa0$"),
    ],
)
def test_short_sums_are_never_rounded(code, amount, written):
    assert language(code).short_money(amount, "$") == written


def test_a_box_with_short_sums_shows_them_and_takes_them(client):
    edition = edition_data(read((SHEETS / "k-and-m.csv").read_bytes(), scale=10_000).edition)
    game = client.new_game(edition=edition)
    phone = Phone(client, game.token)
    typed = {"amount:number": "1.5M", "from:text": "Ann", "to:text": "Bob"}
    phone.tap(f"/g/{game.id}/pay", "Pay", typed)
    assert game.cash["Bob"] == 16_500_000
    assert "$16.5M" in phone.read(f"/g/{game.id}")


def test_nothing_is_built_on_a_street_that_takes_no_buildings(client):
    edition = edition_data(read((SHEETS / "no-houses.csv").read_bytes()).edition)
    deeds = [{"square": square, "owner": "Bob"} for square in (4, 5)]
    game = client.new_game(edition=edition, setup={"deeds": deeds})
    for action in (
        {"type": "build", "player": "Bob", "squares": [4]},
        {"type": "amend_deed", "square": 4, "house_cost": 5},
    ):
        problem(game.act(action), 422, "takes_no_buildings")
    built = {
        "edition": edition,
        "players": ["Ann", "Bob"],
        "setup": {"deeds": [x | {"buildings": 1} for x in deeds]},
    }
    problem(client.post(f"{API}/games", built, HOST_KEY), 422, "takes_no_buildings")

    game.do("roll", "Ann", dice=[1, 3])
    assert game.cash == {"Ann": 1496, "Bob": 1504}
    for tail in ("/deeds/4", "/groups/4"):
        page = Phone(client, game.token).read(f"/g/{game.id}{tail}")
        assert ("Price of a house" in page, '"type":"build"' in page) == (False, False)
