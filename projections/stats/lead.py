"""Who was ahead after each action, with open debts counted."""

from collections.abc import Mapping

from domain.bank.debts import payable_with_deeds
from domain.bank.ending import scores_by_cash
from domain.state.game import Game


class Race:
    """By one measure."""

    def __init__(self) -> None:
        self.leader: str | None = None
        self.since: int | None = None
        # Who made up the largest gap to the leader, that gap, and by which action.
        self.best_comeback: tuple[str, int, int] | None = None
        self._deepest: dict[str, int] = {}

    def note(self, scores: Mapping[str, int], cause: int) -> None:
        top = max(scores.values(), default=0)
        firsts = [name for name, score in scores.items() if score == top]
        leader = firsts[0] if len(firsts) == 1 else None
        if leader != self.leader:
            self.leader, self.since = leader, cause
        for name, score in scores.items():
            self._deepest[name] = max(self._deepest.get(name, 0), top - score)
        for name in firsts:
            gap = self._deepest.pop(name)
            if gap > (self.best_comeback[1] if self.best_comeback else 0):
                self.best_comeback = name, gap, cause


class Lead:
    def __init__(self) -> None:
        self.by_worth, self._by_cash = Race(), Race()

    def note(self, game: Game, net_worth: Mapping[str, int], cause: int) -> None:
        """`cause` is the action that brought this position about."""
        players = game.active_players
        worth = {player.name: net_worth[player.name] for player in players}
        cash = {player.name: player.cash + game.balance_of_loans(player) for player in players}
        self.by_worth.note(_after_debts(game, worth), cause)
        self._by_cash.note(_after_debts(game, cash), cause)

    def held_since(self, game: Game, name: str) -> int | None:
        """Cash decides nothing for the last player left, whatever the rules score by."""
        by_cash = scores_by_cash(game) and game.ended_by != "last_player"
        race = self._by_cash if by_cash else self.by_worth
        return race.since if name == race.leader else None


def _after_debts(game: Game, sums: Mapping[str, int]) -> dict[str, int]:
    """A creditor counts only what the debtor could hand over, so a bad debt gives no lead."""
    scores = dict(sums)
    for debt in game.debts:
        if debt.debtor in scores:
            scores[debt.debtor] -= debt.amount
        if debt.creditor in scores:
            means = payable_with_deeds(game, game.players[debt.debtor])
            scores[debt.creditor] += min(debt.amount, means)
    return scores
