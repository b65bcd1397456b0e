"""Several filters are about one payment, not about whatever an action holds."""

import pytest

SETUP = {
    "players": [{"name": "Ann", "position": 38}, {"name": "Bob", "position": 26}],
    "deeds": [{"square": 3, "owner": "Bob"}, {"square": 39, "owner": "Bob"}],
}
SALARY_AND_RENT, TO_JAIL, TRADE = 3, 4, 5


@pytest.fixture(scope="module")
def played(server):
    game = server.client.new_game(setup=SETUP)
    game.do("roll", "Ann", dice=[2, 3])
    game.do("roll", "Bob", dice=[1, 3])
    game.do("trade", "Ann", to="Bob", give={"cash": 450}, take={"deeds": [39]})
    return game


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("player=Ann&kind=salary", [SALARY_AND_RENT]),
        ("player=Bob&kind=salary", []),
        ("player=Bob&kind=rent&square=3&max_amount=4", [SALARY_AND_RENT]),
        ("player=bank&kind=rent", []),
        ("kind=rent&min_amount=200", []),
        ("kind=salary&max_amount=100", []),
        ("kind=salary&square=3", []),
        ("square=3&min_amount=200", []),
        ("player=Bob&min_amount=200&max_amount=200", []),
        ("player=Bob&square=3", [1, SALARY_AND_RENT]),
        ("kind=roll&min_amount=200", [SALARY_AND_RENT]),
        ("kind=roll&player=Bob", [TO_JAIL]),
        ("kind=jail&player=Bob", [TO_JAIL]),
        ("kind=trade&square=39", [TRADE]),
        ("square=39&min_amount=400", [TRADE]),
    ],
)
def test_one_payment_fits_all_the_filters(played, query, found):
    page = played.get(f"/history?{query}").expect(200).json
    assert [entry["action"] for entry in page["actions"]] == found


def test_a_card_that_moves_no_money_is_still_its_players_card(client):
    game = client.new_game(mode="bank")
    game.do("card", "Ann", deck="chance", effect={"kind": "release"})
    assert len(game.get("/history?kind=card&player=Ann").json["actions"]) == 1
    assert game.get("/history?kind=card&player=Bob").json["actions"] == []
