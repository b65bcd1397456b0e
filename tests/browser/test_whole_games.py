"""From the first page to the winner, by tapping."""

import pytest
from playwright.sync_api import expect

from domain.bank.cards import DrawCard
from domain.bank.deeds import Buy
from domain.plain import plain_command
from domain.referee.sales import Decline
from domain.referee.throws import Roll
from tests.support.browser import LAPTOP
from tests.support.simple_bots import BotGame


def set_the_table(screen, *names, mode="Enter every throw"):
    screen.page.goto("/")
    screen.tap("New game")
    for number, name in enumerate(names, 1):
        screen.page.get_by_label(f"Player {number}", exact=True).fill(name)
    screen.tap(mode)
    screen.tap("Set the table")
    return screen.page.locator(".invitation .code").inner_text()


def join(phone, code):
    phone.page.goto("/")
    phone.fill("Join with a code", code.lower())
    phone.tap("Join")
    return phone


def all_show(devices, **cash):
    for each in devices:
        for name, shown in cash.items():
            expect(each.cash_of(name)).to_have_text(shown, timeout=20_000)


@pytest.mark.sweep
def test_two_phones_and_a_shared_screen_play_to_a_winner(device, own_server):
    screen, ann, bob = everyone = [
        device(LAPTOP, own_server),
        *(device(at=own_server) for _ in "ab"),
    ]
    code = set_the_table(screen, "Ann")
    assert not screen.page.evaluate("isSecureContext")
    join(ann, code).tap("Ann")
    join(bob, code).fill("Your name", "Bob")
    bob.tap("Take a seat")
    screen.tap("Ann", "#step")
    screen.page.locator("svg.board").wait_for()

    ann.throw(1, 2)
    ann.tap("Buy")
    bob.throw(3, 4)
    bob.tap("Move on to Boardwalk")
    bob.tap("Auction it")
    ann.fill("Your bid", 200)
    ann.tap("Bid")
    assert bob.sees("Ann bids $200")
    screen.tap("Sell to Ann for $200")
    all_show(everyone, Ann="$1,240", Bob="$1,500")

    ann.throw(1, 2)
    ann.tap("Undo")
    ann.throw(3, 4)
    bob.throw(1, 1)
    bob.tap("Buy")
    all_show(everyone, Bob="$1,640")

    ann.tap("Trade")
    ann.tap("Mediterranean Avenue")
    ann.page.get_by_label("Cash, up to $1,240").fill("100")
    ann.tap("Offer it to Bob")
    bob.tap("Accept")
    all_show(everyone, Ann="$1,140", Bob="$1,740")

    own_server.kill()
    for each in everyone:
        assert each.sees("This screen is behind")
    own_server.start()
    for each in everyone:
        expect(each.page.locator("#behind")).to_be_hidden(timeout=20_000)

    ann.tap("Deeds")
    for houses in range(1, 5):
        ann.tap("Build a round")
        expect(screen.page.locator(".board .house")).to_have_count(2 * houses)
    ann.tap("Play")

    # Bob, on square 1 after a double, buys a station and gives nearly all of his cash away.
    bob.throw(1, 3)
    bob.tap("Buy")
    bob.tap("Pay", "#dock")
    bob.tap("Bank")
    for key in "1520":
        bob.press(bob.page.locator(f'[data-key="{key}"]'))
    bob.tap("Pay", "main")
    all_show(everyone, Ann="$740", Bob="$20")

    ann.throw(4, 6)
    bob.throw(1, 1)
    bob.tap("Move back 3")
    assert bob.sees("Missing: $180")
    assert bob.sees("which is not enough")
    bob.tap("Undo")
    bob.tap("Move on to Boardwalk")
    assert bob.sees("Missing: $30")
    bob.tap("Do this and pay")
    all_show(everyone, Ann="$790", Bob="$70")

    bob.throw(1, 3)
    assert screen.sees("Bob owes Ann $320: Baltic Avenue, 4 houses")
    bob.tap("Go bankrupt")
    bob.tap("Yes, Bob leaves the game")
    for each in everyone:
        assert each.sees("Ann won the game", "#step")


@pytest.mark.sweep
def test_just_the_bank_takes_two_taps_for_a_rent_and_one_for_a_salary(device):
    tablet = device()
    set_the_table(tablet, "Ann", "Bob", mode="Just the bank")
    tablet.tap("Ann", "#step")

    def taps_for(player, *names):
        before = tablet.taps
        tablet.tap(player, "#players")
        for name in names:
            tablet.tap(name, "main")
        return tablet.taps - before

    assert taps_for("Ann", "Reading Railroad") == 2
    assert taps_for("Ann", "Water Works") == 2
    assert taps_for("Bob", "Reading Railroad") == 2
    all_show([tablet], Ann="$1,175", Bob="$1,475")
    tablet.press(tablet.page.get_by_label("Salary for Ann"))
    taps_for("Bob", "Water Works")
    tablet.throw(3, 4)
    all_show([tablet], Ann="$1,403", Bob="$1,447")

    taps_for("Bob", "Chance", "Next station", "Reading Railroad")
    assert tablet.sees("Bob paid Ann $50: Reading Railroad, × 2 by the card")
    taps_for("Bob", "Income Tax", "To jail", "Pay the fine")
    all_show([tablet], Ann="$1,453", Bob="$1,147")

    tablet.tap("More", "#dock")
    tablet.tap("Enter every throw")
    tablet.page.locator('select[name="positions.Ann:number"]').select_option("0")
    tablet.page.locator('select[name="positions.Bob:number"]').select_option("10")
    tablet.tap("Bob", "fieldset")
    tablet.tap("Enter every throw")
    assert tablet.sees("Standing on Jail")
    tablet.tap("More", "#dock")
    tablet.tap("Stop entering throws")
    tablet.tap("More", "#dock")
    tablet.tap("Resign or end the game")
    tablet.tap("End the game now")
    tablet.tap("Yes, end the game")
    assert tablet.sees("Ann won the game", "#step")


@pytest.mark.sweep
def test_a_whole_game_on_one_device_takes_few_taps_and_no_digits(device, client):
    """Throws, purchases and cards are tapped, and the rest of the bots' game goes by the API."""
    played = BotGame(10).play(2000)
    game = client.new_game(players=list(played.game.players), start=False)
    tablet, throws = device().hold(game), 0
    game.act(plain_command(played.actions[1].command)).expect(201)
    tablet.open()
    for action in played.actions[2:]:
        match command := action.command:
            case Roll(dice=dice):
                throws += 1
                tablet.throw(*dice)
            case Buy() | Decline():
                tablet.tap("Buy" if isinstance(command, Buy) else "Auction it", "#step")
            case DrawCard(card=card):
                tablet.press(tablet.page.locator(f"""#step button[value*='"{card}"']"""))
            case _:
                game.act(plain_command(command)).expect(201)
        tablet.wait_for(action.number)
    assert game.state["winners"] == list(played.game.winners) != []
    print(f"{tablet.taps} taps for {throws} throws")
    assert throws > 100
    assert tablet.taps / throws <= 1.6
