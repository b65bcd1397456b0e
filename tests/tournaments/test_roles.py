"""Who may do what at a tournament and at its tables."""

import pytest

from tests.api.helpers import problem
from tests.support.client import API, RemoteGame
from tests.support.phone import Phone
from tests.support.tournament import Cup


@pytest.fixture
def cup(client):
    return Cup(client)


@pytest.fixture
def table(cup):
    """The first table's names, and its game as its banker and as the next seat have it."""
    names = cup.seating(1)[0]
    tokens = [cup.phone(name) for name in names[:2]]
    cup.do("start_round", round=1)
    return names, *(cup.game(1, 1, token) for token in tokens)


def test_a_token_shows_nothing_of_another_tournament(client, cup):
    other = Cup(client)
    other.do("start_round", round=1)
    tokens = (cup.link, cup.organiser, cup.judge(), cup.phone("Ann"))
    unknown = problem(client.get(f"{API}/tournaments/{'0' * 16}", cup.link), 404)
    for token in tokens:
        assert problem(other.get("", token), 404) == unknown
        assert other.game(1, 1, token).get().status in (401, 403)
    client.get(other.path).expect(401)
    Phone(client, tokens[3]).get(f"{other.page}/projector").expect(404)


def test_a_judge_has_clocks_and_results_and_a_guest_only_reads(cup):
    judge = cup.judge()
    problem(cup.act("start_round", judge, round=1), 403, "tournament_organiser_only")
    cup.do("start_round", round=1)
    problem(cup.act("pause", cup.link, round=1), 403, "officials_only")
    assert cup.game(1, 1, cup.link).get().status == 401
    cup.type_in(1, 1, token=judge)
    assert cup.get("/record").json["actions"][-1]["by"] == {"role": "judge", "name": "Judy"}
    assert cup.delete("/judges", "Judy") == {"judges": []}
    cup.act("pause", judge, round=1).expect(403)
    cup.game(1, 2, judge).act({"type": "pause"}).expect(403)


def test_officials_rule_at_any_table_under_their_own_role(cup, table):
    (first, second, *_), banker, _ = table
    judge = cup.game(1, 1, cup.judge())
    judge.do("transfer", amount=50, **{"from": first, "to": second})
    judge.do("correct", reason="A miscount", players=[{"name": first, "position": 5}])
    cup.do("add_time", round=1, minutes=2)
    _, _, ruled, added = banker.get("/history").json["actions"][1:]
    assert ruled["by"] == {"role": "judge", "name": "Judy"}
    assert ruled["sentences"][0] == "A judge corrected the ledger: “A miscount”"
    assert (added["by"], added["sentences"]) == ({"role": "organiser"}, ["2 minutes were added"])
    assert "The judge (Judy)" in Phone(cup.client, banker.token).read(f"/g/{banker.id}/actions/4")
    audit = banker.get("/audit").json
    assert (audit["ok"], audit["findings"]) == (True, [])
    problem(banker.act({"type": "undo"}), 403, "judge_only")


def test_a_table_plays_by_itself_but_needs_a_judge_for_the_rest(cup, table):
    (first, second, third, _), banker, seat = table
    gift = {"to": third, "give": {"cash": 100}}
    for game, action in (
        (seat, {"type": "transfer", "to": third, "amount": 1}),
        (banker, {"type": "transfer", "from": second, "to": first, "amount": 1}),
        (banker, {"type": "transfer", "from": "bank", "to": first, "amount": 1}),
        (banker, {"type": "transfer", "from": second, "to": "bank", "amount": 1}),
        (seat, {"type": "offer_trade", **gift}),
        (banker, {"type": "trade", "player": second, **gift}),
    ):
        problem(game.act(action), 403, "payment_needs_a_judge")
    for action in (
        *({"type": kind} for kind in ("pause", "end", "call_time", "undo")),
        {"type": "resign", "player": second},
        {"type": "card", "player": first, "effect": {"kind": "collect", "amount": 9}},
        {"type": "set_mode", "mode": "bank"},
        {"type": "set_clock", "minutes": 500},
        {"type": "change_rules", "options": {"side_deals": True}},
        {"type": "correct", "reason": "Mine", "deeds": [{"square": 39, "owner": first}]},
    ):
        problem(banker.act(action), 403, "judge_only")
    problem(banker.get("/chances"), 403, "judge_only")
    problem(banker.post("/rematch"), 409, "no_rematch")
    loan = {"kind": "loan", "lender": first, "borrower": second, "amount": 5, "repay": 6}
    banker.act({"type": "trade", "player": first, "to": second, "terms": [loan]}).expect(409)

    seat.do("transfer", to="bank", amount=1)
    banker.do("roll", dice=[1, 2])
    banker.do("buy")
    banker.do("trade", first, to=second, give={"deeds": [3]}, take={"cash": 10})
    banker.do("undo")
    more = Phone(cup.client, banker.token).read(f"/g/{banker.id}/more")
    assert "Back to the tournament" in more
    assert not any(
        words in more
        for words in ("Set the clock", "End the game now", "disagree", f"{second} resigns")
    )


def test_only_a_judge_takes_back_the_action_that_ended_a_game(cup, table):
    names, banker, _ = table
    for name in names[2:]:
        cup.game(1, 1).do("resign", name)
    banker.do("resign")
    problem(banker.act({"type": "undo"}), 403, "judge_only")
    assert cup.game(1, 1).do("undo")["state"]["status"] == "playing"


def test_only_a_judge_takes_back_somebody_elses_challenge(cup, table):
    _, banker, seat = table
    thrown = banker.do("roll", dice=[4, 6])["version"]
    for game in banker, seat:
        game.do("challenge", action=thrown, note="Never mind")
        game.do("undo")
    seat.do("challenge", action=thrown, note="That was a five")
    problem(banker.act({"type": "undo"}), 403, "judge_only")
    problem(banker.act({"type": "undo", "to": thrown - 1}), 403, "judge_only")
    assert cup.tables(1)[0]["challenges"] == 1
    cup.game(1, 1).do("undo")
    assert cup.tables(1)[0]["challenges"] == 0


def test_only_a_judge_moves_a_rivals_seat(cup, table):
    (first, second, *_), banker, seat = table
    phone, home = Phone(cup.client, banker.token), f"/g/{banker.id}"
    judge = Phone(cup.client, cup.judge())
    problem(banker.post("/seats/move", {"player": second}), 403, "judge_only")
    phone.get(f"{home}/seats/move?player={second}").expect(403)
    moving = judge.form(f"{home}/seats/move?player={second}", "Yes, move the seat")
    phone.post(moving.action, moving.fields).expect(403)
    assert phone.read(f"{home}/seats").count("Move to a new phone") == 1
    seat.get().expect(200)

    banker.post("/seats/move", {"player": first}).expect(201)
    judge.send(moving)
    seat.get().expect(403)


def test_only_a_judge_answers_a_phone_that_asks_for_a_seat(cup, table):
    (_, second, *_), banker, seat = table
    phone, home = Phone(cup.client, banker.token), f"/g/{banker.id}"
    judge, newcomer = Phone(cup.client, cup.judge()), Phone(cup.client)
    forms = [judge.form(f"{home}/seats", "Everybody is back")]
    code = banker.get("/seats").json["join_code"]
    newcomer.get(f"/j/{code}")
    newcomer.post(f"/j/{code}/ask", {"player": second}).expect(303)
    assert "Waiting for a judge" in newcomer.read(f"/j/{code}/ask")
    forms.append(judge.form(home, "Agree"))
    for form in forms:
        phone.post(form.action, form.fields).expect(403)
    assert "asks for" not in phone.read(home)
    seat.get().expect(200)


def test_without_the_preset_a_tables_banker_is_as_any_other(client):
    cup = Cup(client, preset=False)
    first, second, *_ = cup.seating(1)[0]
    token = cup.phone(first)
    cup.do("start_round", round=1)
    cup.game(1, 1, token).do("transfer", amount=5, to=second)
    cup.game(1, 1, token).post("/seats/move", {"player": second}).expect(201)
    assert cup.game(1, 1, token).do("end")["state"]["status"] == "ended"


def test_outside_a_tournament_the_banker_is_the_judge(client):
    game = client.new_game(options={"judged": True})
    game.join("Ann").act({"type": "transfer", "to": "Bob", "amount": 1}).expect(403)
    game.do("end")
    assert game.get("/history").json["actions"][-1]["by"] == {"role": "judge"}


def seat_of(phone, cup):
    """Whom this phone plays as, at the table that it is led to."""
    game_id = phone.get(f"{cup.page}/table").expect(303).headers["Location"].removeprefix("/g/")
    seats = RemoteGame(cup.client, game_id, phone.token)
    return (
        seats.act({"type": "challenge", "action": 2, "note": "Me"})
        .expect(201)
        .json["events"][0]["player"]
    )


def scanned(cup, name):
    phone = Phone(cup.client)
    phone.post(phone.get(f"/t/{cup.code}").expect(303).headers["Location"], {"player": name})
    return phone


def test_a_phone_has_its_players_seat_in_every_round_and_a_wrong_name_is_given_back(cup):
    phone = scanned(cup, "Bob")
    cup.do("start_round", round=1)
    phone.post(f"{cup.page}/me", {"player": "Ann"}).expect(303)
    assert seat_of(phone, cup) == "Ann"
    assert seat_of(scanned(cup, "Bob"), cup) == "Bob"
    problem(cup.client.post(f"{cup.path}/phones", {"name": "ann"}, cup.link), 409)
    for table in (1, 2):
        cup.type_in(1, table)
    cup.do("start_round", round=2)
    assert seat_of(phone, cup) == "Ann"


def test_a_freed_name_takes_its_seat_along_and_the_table_keeps_a_banker(cup, table):
    (first, *_), banker, seat = table
    cup.delete("/phones", first)
    banker.get().expect(403)
    seat.get("/seats").expect(200)
    assert seat_of(scanned(cup, first), cup) == first


def test_every_name_is_freed_at_once_but_not_again_by_the_same_form(cup, table):
    organiser = Phone(cup.client, cup.organiser)
    form = organiser.form(f"{cup.page}/players", "Free every name")
    organiser.send(form)
    phones = {name: scanned(cup, name) for name in table[0][:2]}
    organiser.send(form)
    assert [seat_of(phone, cup) for phone in phones.values()] == list(phones)


def test_a_seat_that_a_judge_gives_to_a_new_phone_brings_the_later_rounds_along(cup, table):
    (first, *_), banker, _ = table
    judge, phone = Phone(cup.client, cup.judge()), Phone(cup.client)
    code = judge.read(f"/g/{banker.id}/seats").partition('translate="no">')[2][:6]
    phone.get(f"/j/{code}")
    phone.post(f"/j/{code}/ask", {"player": first}).expect(303)
    judge.tap(f"/g/{banker.id}", "Agree")
    for number in (1, 2):
        cup.type_in(1, number)
    cup.do("start_round", round=2)
    assert seat_of(phone, cup) == first


def test_the_same_tap_from_two_judges_adds_time_once(cup, table):
    judges = [Phone(cup.client, cup.judge(name)) for name in ("Judy", "Joe")]
    forms = [judge.form(cup.page, "+5 min") for judge in judges]
    for judge, form in zip(judges, forms, strict=True):
        judge.send(form)
    judges[0].tap(cup.page, "+5 min")
    assert [each["type"] for each in table[1].get("/history").json["actions"][2:]] == [
        "add_time"
    ] * 2
