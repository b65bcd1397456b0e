"""A table that argues: it challenges, rewinds, undoes and corrects anything, rulings included."""

from contextlib import suppress
from random import Random

from api.services.new_games import load_new_game
from domain.bank.ending import CallTime, End
from domain.bank.insolvency import Resign
from domain.bank.payments import Payment
from domain.commands import BANKER, Actor
from domain.lobby.creation import Create, create
from domain.play.action import Action
from domain.play.timeline import Timeline
from domain.referee.modes import SetMode
from domain.refusals import Refusal
from domain.rulings.corrections import Correct
from domain.rulings.disputes import Approve, Challenge, Dismiss, Veto
from domain.rulings.going_back import Rewind, Undo
from tests.support.dealing import any_table_habit
from tests.support.fuzzing import FuzzingBots
from tests.support.varied import NAMES, any_switches

NOON = "2025-01-04T12:00:00.000+00:00"


class UnrulyTable:
    """It only asks. Much of it is refused, as it would be at a real table."""

    def __init__(self, seed):
        self.chance = chance = Random(f"unruly {seed}")
        self.bots = FuzzingBots(seed, whim=0.15)
        names = NAMES[: chance.choice([2, 3, 4])]
        options = any_switches(chance) | {
            "rent_must_be_claimed": seed % 2 == 0,
            "second_approval": seed % 4 == 1,
            "side_deals": seed % 5 != 1,
            "time_limit_minutes": 0,
        }
        owned = [1, 3, 5, 6, 8, 9, 11, 12, 13, 14, 16, 18, 19, 37, 39]
        self.new_game = load_new_game(
            {
                "rules": ["official", "superpoly", "bulgarian"][seed % 3],
                "mode": "bank" if seed % 4 == 3 else "full",
                "dice": chance.choice(["table", "server"]),
                "players": names,
                "options": options | {"starting_cash": chance.choice([40, 300, 1500])},
                "setup": {"deeds": [{"square": s, "owner": chance.choice(names)} for s in owned]},
            }
        )

    def ask(self, timeline):
        """A command, and who enters it."""
        game, chance = timeline.game, self.chance
        if game.status == "ended":
            rewinds = [Rewind(each.dispute) for each in game.disputes]
            return chance.choice([Undo(), *rewinds]), BANKER
        if game.proposal and chance.random() < 0.6:
            answer = Approve() if chance.random() < 0.8 else Veto()
            return answer, Actor("seat", chance.choice(game.proposal.approvers))
        if game.status == "playing" and game.disputes and chance.random() < 0.5:
            return self._ruling(game), BANKER
        # A quarrel tends to go on, and an open claim tempts its payer.
        is_tense = game.claims or timeline.actions[-1].going_back
        if game.status == "playing" and chance.random() < (0.6 if is_tense else 0.2):
            return self._mischief(timeline), BANKER
        if game.status == "playing" and chance.random() < 0.2:
            return any_table_habit(chance, game), BANKER
        return self.bots.choose(game), BANKER

    def _some_action(self, timeline):
        """Mostly a recent one, whether or not it stands, and often a rewind."""
        chance, version = self.chance, timeline.game.version
        rewinds = [a.number for a in timeline.actions[-12:] if a.going_back and not a.undoing]
        if rewinds and chance.random() < 0.5:
            return chance.choice(rewinds)
        return chance.randint(max(version - chance.choice([2, 6, 30]), 1), version)

    def _ruling(self, game):
        dispute = self.chance.choice(game.disputes)
        rewind = Rewind(dispute.dispute)
        return self.chance.choice(
            [rewind, rewind, Dismiss(dispute.dispute), self._correction(game, dispute.challenged)]
        )

    def _correction(self, game, number):
        names = [player.name for player in game.active_players]
        payer, payee = self.chance.sample([*names, "bank"], 2)
        return Correct("It was so", number, (Payment(payer, payee, self.chance.randint(1, 99)),))

    def _mischief(self, timeline):
        game, chance = timeline.game, self.chance
        name, number = chance.choice(game.active_players).name, self._some_action(timeline)
        places = {player.name: 10 for player in game.active_players}
        other_mode = SetMode("bank") if game.mode == "full" else SetMode("full", places, name)
        weighted = [
            (8, Challenge(name, number, "Surely not")),
            (5, Undo()),
            (1, Undo(to=number)),
            (2, self._correction(game, number)),
            (3 if game.claims or game.mode == "bank" else 1, other_mode),
            (3 if game.claims else 1, chance.choice([End(), Resign(name), CallTime()])),
        ]
        weights, commands = zip(*weighted, strict=True)
        return chance.choices(commands, weights)[0]


def quarrel(seed, requests):
    """The timeline of such a table, in memory."""
    table = UnrulyTable(seed)
    timeline = Timeline(Action(1, Create(), BANKER, NOON, None, create(table.new_game)))
    for _ in range(requests):
        command, actor = table.ask(timeline)
        with suppress(Refusal):
            events, after = timeline.decide(command, actor, table.bots.randomness)
            timeline.append_decided(
                Action(after.version, command, actor, NOON, None, events), after
            )
    return timeline
