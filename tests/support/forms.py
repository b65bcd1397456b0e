"""Every form that changes something, set up on a real server and ready to be sent."""

from contextlib import closing
from dataclasses import dataclass, field
from functools import partial

from domain.editions.builtin import built_in
from ledger.access.offices import Standing
from ledger.access.seats import new_token
from ledger.ledger import Ledger, new_game_id
from ledger.mapper import encode_game
from ledger.storage.address import open_store
from tests.support.action_forms import ACTION_FORMS
from tests.support.client import HOST_KEY
from tests.support.phone import Phone
from tests.support.sheets import SHEETS
from tests.support.simple_bots import BotGame
from tests.support.tournament import Cup, new_season

PLAYERS = ["Ann", "Bob", "Cat"]


@dataclass
class Form:
    """`tokens` are those of two devices that can both send it.

    If it `is_personal`, the second device has an intention of its own, such as its own new game.
    A form that has no address is `opened_by` the button of another, which takes the fields.
    """

    path: str
    button: str
    tokens: tuple[str, str]
    fields: dict = field(default_factory=dict)
    asks_first: bool = False
    is_personal: bool = False
    opened_by: str = ""


class Scene:
    """A game with two bankers, who also organise a group."""

    def __init__(self, server, ledger, **creation):
        self.client, self.ledger = server.client, ledger
        self.game = self.client.new_game(**{"players": PLAYERS} | creation)
        self.home = f"/g/{self.game.id}"
        second = self.client.post(f"{self.game.path}/recover", None, HOST_KEY).json["banker_token"]
        self.bankers = (self.game.token, second)

    def group(self, *, with_game=True):
        group = self.ledger.groups.create("Club", self.bankers[0])
        self.ledger.groups.admit(group.id, self.bankers[1], organiser=True)
        if with_game:
            self.game.do("end")
            self.ledger.groups.add_game(group, self.game.id)
        return f"/groups/{group.id}"

    def asks_for(self, name):
        """The token of a phone that waits for a seat which another has."""
        self.game.join(name)
        phone = Phone(self.client, new_token())
        phone.post(f"/j/{self.game.join_code}/ask", {"player": name}).expect(303)
        return phone.token

    def form(self, path, label, tokens=None, **more):
        return Form(path, f'button:text("{label}")', tokens or self.bankers, **more)

    def own_form(self, path, label, **more):
        return self.form(path, label, (new_token(), new_token()), is_personal=True, **more)


def action_form(kind, server, ledger):
    case = ACTION_FORMS[kind]
    scene = Scene(server, ledger, start=case.started, **case.creation)
    for action in case.before:
        scene.game.act(action).expect(201)
    seats = [scene.game.join(name).token for name in case.seats]
    tokens = (seats[0], seats[-1]) if seats else scene.bankers
    button = f"""button[value*='"type":"{kind}"']"""
    button += f"[value*='{case.among}']" if case.among else ""
    return Form(scene.home + case.tail, button, tokens, case.fields, case.asks_first)


def _file(name, content):
    return {"file": {"name": name, "mimeType": "application/octet-stream", "buffer": content}}


def _import(scene):
    entries = encode_game(new_game_id(), BotGame(1).play(5).actions)
    game_file = _file("game.jsonl", b"\n".join(entry.line for entry in entries))
    return scene.form("/import", "Import a game", fields=game_file)


def _upload(scene):
    sheet = scene.client.get("/api/v1/editions/classic-uk?format=csv").expect(200).body
    return scene.own_form("/editions", "Upload", fields=_file("London.csv", sheet))


def _review(scene):
    sheet = _file("Ours.csv", (SHEETS / "no-header.csv").read_bytes())
    return scene.own_form("/editions", "Save", fields=sheet, opened_by='button:text("Upload")')


def _delete_edition(scene):
    saved = scene.ledger.editions.add(built_in("classic-uk"), scene.game.token)
    return scene.form(f"/editions/{saved.id}", "Yes, delete it", (scene.game.token,) * 2)


def _use_link(scene):
    secret = new_token()
    scene.ledger.seats.offer_bank(scene.game.id, secret)
    return scene.form(f"{scene.home}/link/{secret}", "Be the banker", (new_token(), new_token()))


def _take_seat(scene):
    scene.game.do("undo")
    path, strangers = f"/j/{scene.game.join_code}", (new_token(), new_token())
    return scene.form(path, "Take a seat", strangers, fields={"name": "Dan"})


def _give_back(scene):
    token = scene.game.join("Ann").token
    return scene.form(f"{scene.home}/seats/give-back", "Yes, give it back", (token, token))


def _hand_over(scene):
    scene.game.join("Ann")
    return scene.form(f"{scene.home}/seats/banker?player=Ann", "Yes, hand it over")


def _put_in_group(scene):
    scene.group(with_game=False)
    return scene.form(f"{scene.home}/more", "Add")


def _sit(scene):
    return Form(f"{scene.home}/seats", 'form[action$="/sit"] [value="Ann"]', scene.bankers)


def _recover(scene):
    button = f'form[action="/host/{scene.game.id}/recover"] button'
    return Form("/host", button, (new_token(), new_token()), is_personal=True)


def _reclaim(scene, kind, reclaimed_id):
    button = f'form[action="/host/{kind}/{reclaimed_id}/recover"] button'
    return Form("/host", button, (new_token(), new_token()), is_personal=True)


def _reclaim_group(scene):
    return _reclaim(scene, "groups", scene.group().rpartition("/")[2])


def _reclaim_edition(scene):
    saved = scene.ledger.editions.add(built_in("classic-uk"), scene.game.token)
    return _reclaim(scene, "editions", saved.id)


def _ask_for_seat(scene):
    scene.game.join("Ann")
    strangers = (new_token(), new_token())
    return Form(f"/j/{scene.game.join_code}", 'button[name="player"]', strangers, is_personal=True)


def _withdraw_request(scene):
    token = scene.asks_for("Ann")
    return scene.form(f"/j/{scene.game.join_code}/ask", "Choose again", (token, token))


def _answer(scene, label, *names):
    for name in names:
        scene.asks_for(name)
    return Form(scene.home, f'#requests button:text-is("{label}")', scene.bankers)


def _close_seats(scene):
    scene.game.join("Ann")
    Phone(scene.client, scene.game.token).tap(f"{scene.home}/seats", "Everybody is back")
    return scene.form(f"{scene.home}/seats", "Ask me first again")


def _rematch(scene):
    scene.game.do("end")
    return scene.form(scene.home, "Rematch")


def _withdraw_watch_link(scene):
    scene.ledger.watch_links.make(scene.game.id)
    return scene.form(f"{scene.home}/overlay", "Withdraw the link")


def _watch(scene):
    path, organisers = scene.group(), (new_token(), new_token())
    for token in organisers:
        scene.ledger.groups.admit(path.rpartition("/")[2], token, organiser=True)
    return scene.form(path, "Open", organisers, is_personal=True)


def _at_a_cup(scene, tail, label, *, started=False, **more):
    cup = Cup(scene.client)
    for token in scene.bankers:
        scene.ledger.passes.admit(cup.id, token, Standing.ORGANISER)
    if started:
        cup.do("start_round", round=1)
    cup.judge()
    cup.phone("Bob")
    return scene.form(tail.format(page=cup.page, id=cup.id), label, **more)


def _claim_name(scene):
    form = _at_a_cup(scene, "{page}/me", "")
    return Form(form.path, '.names button[value="Ann"]', form.tokens)


def _reclaim_tournament(scene):
    return _reclaim(scene, "tournaments", Cup(scene.client).id)


def _season(scene):
    group_id = scene.group().rpartition("/")[2]
    return group_id, new_season(scene.client, group_id, scene.bankers[0])


def _of_a_season(scene, label, **more):
    return scene.form("/groups/{}/seasons/{}".format(*_season(scene)), label, **more)


def _choose_season(scene):
    return _at_a_cup(scene, "{page}/plan", "Set", fields={"season": "/".join(_season(scene))})


OTHER_FORMS = {
    "arranging.create": lambda s: s.own_form(
        "/tournaments/new", "Make the draw", fields={"name:text": "Cup", "players": "Ann, Bob"}
    ),
    "arranging.choose_season": _choose_season,
    "arranging.delete": lambda s: _at_a_cup(s, "{page}/plan", "Yes, delete it"),
    "running.act": lambda s: _at_a_cup(s, "{page}", "Start round 1"),
    "officials.invite": lambda s: _at_a_cup(
        s, "{page}/judges", "Invite", fields={"name": "Jo"}, is_personal=True
    ),
    "officials.dismiss": lambda s: _at_a_cup(s, "{page}/judges", "No longer a judge"),
    "officials.add_organiser": lambda s: _at_a_cup(
        s, "{page}/judges", "Make a link", is_personal=True
    ),
    "attending.claim": _claim_name,
    "attending.free": lambda s: _at_a_cup(s, "{page}/players", "Free the name", started=True),
    "host.recover_tournament": _reclaim_tournament,
    "host.delete_tournament": lambda s: _at_a_cup(
        s, "/host/tournaments/{id}/delete", "Yes, delete it", started=True
    ),
    "seasons.create": lambda s: s.form(f"{s.group()}/seasons/new", "Create", is_personal=True),
    "seasons.change": lambda s: _of_a_season(s, "Save", fields={"name:text": "Winter"}),
    "seasons.delete": lambda s: _of_a_season(s, "Yes, delete it"),
    "groups.respell": lambda s: s.form(
        s.group(), "Spell it so", fields={"name": "Ann", "spelling": "ANN"}
    ),
    "new_game.create": lambda s: s.own_form("/new", "Set the table", fields={"name": "Ann"}),
    "joining.take_seat": _take_seat,
    "joining.use_link": _use_link,
    "joining.ask_for_seat": _ask_for_seat,
    "joining.withdraw_request": _withdraw_request,
    "seat_requests.agree": lambda s: _answer(s, "Agree", "Ann"),
    "seat_requests.decline": lambda s: _answer(s, "No", "Ann"),
    "seat_requests.welcome_back": lambda s: _answer(s, "Everybody is back", "Ann", "Bob"),
    "seat_requests.close_seats": _close_seats,
    "importing.upload": _import,
    "uploads.upload": _upload,
    "uploads.review": _review,
    "editions.delete": _delete_edition,
    "editions.revise": lambda s: s.own_form(
        "/editions/classic-us/edit?copy", "Save", fields={"name": "Ours"}
    ),
    "groups.create": lambda s: s.own_form("/groups", "Create", fields={"name": "Club"}),
    "groups.merge": lambda s: s.form(s.group(), "Merge", fields={"name": "Ann", "into": "Bob"}),
    "groups.add_organiser": lambda s: s.form(s.group(), "Make a link", is_personal=True),
    "groups.watch": _watch,
    "groups.leave_out": lambda s: s.form(f"{s.group()}/games/{s.game.id}/leave-out", "Yes, leave"),
    "groups.put_in_group": _put_in_group,
    "host.recover": _recover,
    "host.recover_group": _reclaim_group,
    "host.recover_edition": _reclaim_edition,
    "host.delete": lambda s: s.form(f"/host/{s.game.id}/delete", "Yes, delete it"),
    "overlay.make": lambda s: s.form(f"{s.home}/overlay", "Make the link"),
    "overlay.withdraw": _withdraw_watch_link,
    "rematch.create": _rematch,
    "seats.lock": lambda s: s.form(f"{s.home}/seats", "Lock joining"),
    "seats.sit": _sit,
    "seats.give_back": _give_back,
    "seats.hand_over": _hand_over,
    "seats.move": lambda s: s.form(f"{s.home}/seats/move?player=Ann", "Yes, move the seat"),
    "seats.second_banker": lambda s: s.form(f"{s.home}/seats", "Add a screen", is_personal=True),
}
# These set a cookie, or only show a page.
STORE_NOTHING = {
    "home.set_preferences",
    "host.enter_key",
    "joining.enter_code",
    "editions.preview",
    "chances.drafted_trade",
    "chances.drafted_worth",
}


def other_form(endpoint, server, ledger):
    return OTHER_FORMS[endpoint](Scene(server, ledger))


FORMS = {
    **{kind: partial(action_form, kind) for kind in ACTION_FORMS},
    **{endpoint: partial(other_form, endpoint) for endpoint in OTHER_FORMS},
}


def set_up(name, server):
    with closing(open_store(str(server.db))) as store:
        return FORMS[name](server, Ledger(store))
