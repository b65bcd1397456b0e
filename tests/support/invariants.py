"""What must hold after every action of every game."""

from collections import Counter

from domain.bank.cash import Paid
from domain.bank.dice import DiceThrown
from domain.commands import BANKER
from domain.limits import HOTEL, MAX_DEALS
from domain.money import BANK
from domain.play.asking import ANY_RANDOMNESS
from domain.play.clock import deadline
from domain.play.moves import banker_moves, player_moves
from domain.referee.catching_up import TokenStopped
from domain.state.deals import Loan, RentShare


class Invariants:
    def __init__(self, timeline):
        self.timeline = timeline
        # By action number: what the bank has paid out, less what it has taken in.
        self._issued = [0]
        self._count(timeline.actions[0])

    def _count(self, action):
        before = action.going_back.back_to if action.going_back else action.number - 1
        payments = [event for event in action.events if isinstance(event, Paid)]
        out = sum(paid.amount for paid in payments if paid.payer == BANK)
        back = sum(paid.amount for paid in payments if paid.payee == BANK)
        self._issued.append(self._issued[before] + out - back)

    def check(self, action):
        self._count(action)
        game = self.timeline.game
        holdings = [game.pot, *(player.cash for player in game.players.values())]
        assert sum(holdings) == self._issued[-1]
        assert min(holdings) >= 0
        check_buildings(game)
        check_deals(game)
        self._check_pause(action)
        for player in game.players.values():
            if player.bankrupt:
                assert (player.cash, game.deeds_of(player), player.release_cards) == (0, [], ())
        if game.status == "playing":
            assert offers_a_way_on(game)

    def _check_pause(self, action):
        game = self.timeline.game
        if game.paused:
            assert game.status == "playing"
            assert deadline(self.timeline, game) is None
            moved = (isinstance(event, DiceThrown | TokenStopped) for event in action.events)
            assert not any(moved)


def check_deals(game):
    active = {player.name for player in game.active_players}
    assert len(game.deals) <= MAX_DEALS
    shared = Counter()
    for deal in game.deals:
        if isinstance(deal, Loan):
            assert deal.borrower in active - {deal.holder}
            assert deal.holder in active | {BANK}
            assert deal.laps != 0
            continue
        assert deal.holder in active
        assert deal.squares
        assert {game.deeds[square].owner for square in deal.squares} <= active - {deal.holder}
        if isinstance(deal, RentShare):
            shared.update(dict.fromkeys(deal.squares, deal.percent))
        else:
            assert deal.landings is None or deal.used < deal.landings
    assert max(shared.values(), default=0) <= 100
    # A loan makes nobody richer but at another's cost.
    owed_to_bank = sum(deal.repay for deal in game.deals if deal.holder == BANK)
    worths = [game.net_worth(each) - game.holdings(each) for each in game.players.values()]
    assert sum(worths) == -owed_to_bank


def check_buildings(game):
    counts = [deed.buildings for deed in game.deeds.values()]
    houses, hotels = sum(count for count in counts if count != HOTEL), counts.count(HOTEL)
    assert (game.houses_left, game.hotels_left) == (
        game.edition.houses - houses,
        game.edition.hotels - hotels,
    )
    assert min(game.houses_left, game.hotels_left) >= 0 or game.rules.unlimited_buildings
    ladder = [0, 1, 2, 3, HOTEL] if game.rules.short_game else [0, 1, 2, 3, 4, HOTEL]
    for deed in game.deeds.values():
        if deed.buildings:
            for other in game.group(deed):
                assert (other.owner, other.mortgaged) == (deed.owner, False)
                lead = ladder.index(deed.buildings) - ladder.index(other.buildings)
                assert lead <= 1 or game.rules.uneven_building


def offers_a_way_on(game):
    """Resigning and ending are always open, so they do not count."""
    ways_on = {"Roll", "Buy", "Decline", "DrawCard", "CloseAuction", "ClaimSalary"}
    ways_on |= {"MoveTo", "PayTax"} if game.mode == "full" else set()
    if game.debts:
        ways_on = {"RaiseCash", "PayWithDeed", "SellBuildings", "GoBankrupt"}
    waited_for = getattr(game.awaited, "player", None) or getattr(game.awaited, "debtor", None)
    player = game.players[waited_for] if waited_for else game.active_players[0]
    moves = [*player_moves(game, player), *banker_moves(game)]
    return any(type(move.command).__name__ in ways_on for move in moves)


def check_offered_moves(timeline):
    game = timeline.game
    moves = [move for player in game.players.values() for move in player_moves(game, player)]
    for move in [*moves, *banker_moves(game)]:
        if not move.needs:
            events, _ = timeline.decide(move.command, BANKER, ANY_RANDOMNESS)
            assert events, move
