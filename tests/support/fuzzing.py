"""The simple bots, made to play under any rules and to do what no sensible player would."""

from contextlib import suppress

from domain.bank.amending import AmendDeed
from domain.bank.bank_mode import ClaimSalary, GoToJail, LeaveJail, PayRent, TakePot
from domain.bank.buildings import AuctionBuilding, contested_streets
from domain.bank.cards import DrawCard, PayInstead
from domain.bank.claims import ClaimRent
from domain.bank.deeds import Buy
from domain.bank.dice import has_speed_die
from domain.bank.ending import AddTime, CallTime
from domain.bank.insolvency import Resign
from domain.bank.payments import Payment, Transfer
from domain.bank.taxes import CHOICES, PayTax, TaxAwaited
from domain.bank.trades import OfferTrade
from domain.commands import BANKER
from domain.lobby.seating import AddPlayer
from domain.play.asking import ANY_RANDOMNESS
from domain.play.decide import decide
from domain.play.moves import player_moves
from domain.randomness import SPEED_FACES
from domain.referee.speed_die import MoveAwaited, MoveTo
from domain.referee.throws import Roll
from domain.refusals import Refusal
from domain.rulings.corrections import Correct, DeedFix, ForgivenDebt, PlayerFix
from domain.rulings.disputes import Challenge, Dismiss
from domain.rulings.going_back import Rewind, Undo
from tests.support.dealing import any_goods, any_table_habit
from tests.support.simple_bots import BotGame, Bots


class FuzzingBots(Bots):
    """`whim` is the share of actions that are chosen at random."""

    def __init__(self, seed, whim):
        super().__init__(seed)
        self._whim = whim

    def _ideas(self, game):
        if self._random.random() < self._whim:
            yield from self._whims(game)
        yield from self._strategy(game)

    def _steps(self, game):
        for claim in game.claims:
            if self._random.random() < 0.8:
                yield ClaimRent(claim.owner)
        match game.awaited:
            case MoveAwaited(player=name) | TaxAwaited(player=name):
                commands = [move.command for move in player_moves(game, game.players[name])]
                yield self._random.choice([x for x in commands if type(x) in (MoveTo, PayTax)])
            case None:
                yield from self._reports(game)
            case _:
                yield from super()._steps(game)

    def _roll(self, game, player):
        return Roll(player.name, **self._dice(game, player))

    def _card(self, game, awaited):
        if awaited.or_pay and self._random.random() < 0.5:
            return PayInstead(awaited.player)
        tops = game.piles[awaited.deck].possible_tops
        card = self.randomness.pick(tops) if game.dice == "table" else None
        return DrawCard(awaited.player, awaited.deck if game.mode == "bank" else None, card)

    def _dice(self, game, player):
        if game.dice == "server":
            return {}
        speed = self.randomness.pick(SPEED_FACES) if has_speed_die(game, player) else None
        return {"dice": self.randomness.throw(), "speed": speed}

    def _reports(self, game):
        """With no tokens to follow, a player lands anywhere."""
        player = self._random.choice(game.active_players)
        square = self._random.choice(game.edition.squares)
        yield from self._business(game, player)
        if player.in_jail:
            yield LeaveJail(player.name)
        if self._random.random() < 0.1:
            yield ClaimSalary(player.name)
        match square.kind:
            case "street" | "station" | "utility":
                yield Buy(player.name, square.square)
                dice = self._dice(game, player) if square.kind == "utility" else {}
                yield PayRent(player.name, square.square, **dice)
            case "chance" | "chest":
                yield DrawCard(player.name, square.kind)
            case "tax":
                yield PayTax(player.name, square.square)
                yield PayTax(player.name, square.square, self._random.choice(CHOICES))
            case "go_to_jail":
                yield GoToJail(player.name)
            case "free_parking":
                yield TakePot(player.name)
        yield from self._reports(game)

    def _whims(self, game):
        player, other = self._random.sample(game.active_players, 2)
        chance = self._random.random()
        if chance < 0.1:
            payer, payee = self._random.sample([player.name, other.name, "bank"], 2)
            yield Transfer(payer, payee, self._random.randint(1, game.rules.starting_cash // 4))
        elif chance < 0.3:
            sides = [any_goods(self._random, game, each) for each in (player, other)]
            yield OfferTrade(player.name, other.name, *sides)
        elif chance < 0.36:
            yield from self._rulings(game, player, other)
        elif chance < 0.365:
            yield Resign(player.name)
        elif chance < 0.385:
            yield from self._bankers_whims(game)
        elif chance < 0.6:
            habit = any_table_habit(self._random, game)
            # Asking the rules tells only of a refusal that comes before the first event.
            with suppress(Refusal):
                decide(game, habit, BANKER, ANY_RANDOMNESS)
                yield habit
        # A throw or a draw is left to the usual way, which keeps to the game's own dice.
        left_alone = (Resign, Roll, DrawCard)
        moves = [
            move.command
            for move in player_moves(game, player)
            if not move.needs and not isinstance(move.command, left_alone)
        ]
        if moves:
            yield self._random.choice(moves)

    def _bankers_whims(self, game):
        for street in contested_streets(game):
            yield AuctionBuilding(str(street.owner), street.square, street.face.house_cost + 1)
        if game.clock:
            yield CallTime() if game.version % 3 else AddTime(5)
        if self._random.random() < 0.3:
            yield AddPlayer(f"Latecomer {game.version}")
        face = self._random.choice(list(game.deeds.values())).face
        yield AmendDeed(face.square, face.price + 10, rents=tuple(r + 1 for r in face.rates))

    def _rulings(self, game, player, other):
        """Mostly refused, as a correction at random should be."""
        chance = self._random
        if game.disputes and chance.random() < 0.3:
            yield Dismiss(game.disputes[0].dispute)
        owed = [ForgivenDebt(debt.debtor, debt.creditor, debt.amount) for debt in game.debts]
        square = chance.choice([*game.deeds, *[player.position] * 9])
        changes = [
            {"payments": (Payment(player.name, other.name, game.rules.salary),)},
            {"forgive": tuple(owed[:1])},
            {"deeds": (DeedFix(square, chance.choice([player.name, "bank"])),)},
            {"deeds": (DeedFix(square, None, chance.randint(0, 5), chance.random() < 0.3),)},
            {"players": (PlayerFix(player.name, chance.choice(list(game.deeds)), False),)},
            {"players": (PlayerFix(player.name, in_jail=True, release_cards=1),)},
            {"turn": player.name},
        ]
        mends = game.disputes[0].challenged if game.disputes else None
        yield Correct("The board says so", mends, **chance.choice(changes))


class FuzzedGame(BotGame):
    """`undo` is the share of actions that take back or challenge earlier ones."""

    def __init__(self, seed, creation=None, *, whim=0.0, undo=0.0):
        super().__init__(seed, creation)
        self.bots = FuzzingBots(seed, whim)
        self._undo = undo

    def _next_command(self, game):
        if game.status == "playing" and self._random.random() < self._undo:
            return self._second_thought()
        return self.bots.choose(game)

    def _second_thought(self):
        game, chance = self.timeline.game, self._random.random()
        newest = next(self.timeline.standing(game.version)).number
        if game.disputes and chance < 0.3 and game.disputes[-1].challenged > newest - 30:
            return Rewind(game.disputes[-1].dispute)
        if chance < 0.3 and len(game.disputes) < 3:
            return Challenge(self._random.choice(list(game.players)), newest, "Surely not")
        return Undo(to=max(newest - 4, 1)) if chance > 0.8 else Undo()
