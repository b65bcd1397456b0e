import random
from contextlib import suppress

from api.services.new_games import load_new_game
from domain.lobby.creation import laid_out
from domain.refusals import Refusal
from ledger.access.grants import SPENT_LINKS_KEPT, Grant, Grants

NEW = load_new_game({"players": ["Ann", "Bob", "Cat"]})
PLAYERS = list(laid_out(NEW).players.values())


def bankers(grants):
    return [key for key, grant in grants.items() if grant.banker and not grant.is_link]


def change_at_random(grants, chance, link):
    player, phone = chance.choice(PLAYERS), f"phone {chance.randrange(4)}"
    waiting = chance.choice([key for key, grant in grants.items() if grant.is_link] or [link])
    changes = [
        lambda: grants.sit(phone, player),
        lambda: grants.stand_up(phone, player),
        # The asker may have lost the bank since their request was let in.
        lambda: grants.move(player, link, phone, with_bank=chance.random() < 0.7),
        lambda: grants.offer_bank(link),
        lambda: grants.hand_bank_to(player),
        lambda: grants.take_up(waiting),
        lambda: grants.redeem(waiting, phone),
    ]
    with suppress(Refusal):
        chance.choice(changes)()


def test_whatever_a_table_does_it_has_a_working_banker_and_one_holder_a_seat():
    for seed in range(100):
        chance, grants = random.Random(seed), Grants({"phone 0": Grant(True)})
        for step in range(60):
            change_at_random(grants, chance, f"link {step:02}")
            seated = [grant.player for grant in grants.values() if grant.player]
            assert bankers(grants), (seed, step)
            assert len(seated) == len(set(seated)), (seed, step)
            if any(grant.is_leaving for grant in grants.values()):
                assert any(grant.takes_bank_over for grant in grants.values()), (seed, step)


def test_only_so_many_spent_links_are_remembered():
    grants = Grants({"phone": Grant(True)})
    for number in range(SPENT_LINKS_KEPT + 10):
        grants.move(PLAYERS[0], f"link {number:03}", "phone", with_bank=False)
    assert len(grants) == SPENT_LINKS_KEPT + 2
    assert (grants.knows("link 008"), grants.knows("link 009")) == (False, True)


def test_a_change_that_another_process_overtook_is_worked_out_again(open_ledger, monkeypatch):
    ours, theirs = open_ledger(), open_ledger()
    game_id, (ann, bob, _) = ours.create(NEW).id, PLAYERS
    ours.seats.sit(game_id, "ann", ann)
    ours.seats.sit(game_id, "bob", bob)
    write = ours.store.write

    def overtaken(*statements):
        monkeypatch.undo()
        theirs.seats.hand_bank_to(game_id, bob)
        return write(*statements)

    monkeypatch.setattr(ours.store, "write", overtaken)
    ours.seats.hand_bank_to(game_id, ann)
    assert [ours.seats.grant(game_id, token).banker for token in ("ann", "bob")] == [True, False]


def test_a_watcher_counts_as_a_change_of_seats(ledger):
    game_id = ledger.create(NEW).id
    for version, has_code in enumerate((False, True), 1):
        ledger.seats.watch(game_id, "laptop", has_code=has_code)
        assert ledger.store.marks([game_id])[game_id][1] == version
