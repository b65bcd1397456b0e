"""Swapping players between tables, until as few as possible meet again.

It is a tabu search over all the rounds at once: one that fixed a round at a time would get stuck.
Each meeting costs as much as the pair's meetings before it, and each player costs the square of
how far their seats at larger tables are from the average.
"""

from collections.abc import Sequence
from itertools import permutations

from domain.tournaments.lots import Lots

Tables = list[list[int]]

# A second meeting weighs about as much as three seats too many at larger tables.
MEETING, UNEVENNESS = 30, 5
# Unevenness counts double beyond this distance from the average.
GLARING = 1.5
TABLES_TRIED = 12
LEAST_TABU, MORE_TABU = 4, 8
# The search ends after so many swaps with nothing better, or so many trials of a swap in all.
PATIENCE = 3000
MOST_TRIALS = 600_000


def mixed(rounds: list[Tables], played: Sequence[Tables], lots: Lots) -> list[Tables]:
    """`rounds` are changed on the way."""
    if not rounds or len(rounds[0]) == 1:
        return rounds
    return _Search(rounds, played, lots).best()


class _Search:
    def __init__(self, rounds: list[Tables], played: Sequence[Tables], lots: Lots) -> None:
        self._rounds, self._lots = rounds, lots
        everybody = 1 + max(max(table) for tables in (*played, *rounds) for table in tables)
        self._met = [[0] * everybody for _ in range(everybody)]
        self._at_larger = [0] * everybody
        for tables in (*played, *rounds):
            smallest = min(map(len, tables))
            for table in tables:
                for player, other in permutations(table, 2):
                    self._met[player][other] += 1
                for player in table if len(table) > smallest else ():
                    self._at_larger[player] += 1
        self._players = [player for table in rounds[0] for player in table]
        self._smallest = min(map(len, rounds[0]))
        self._seats = [
            (number, player) for number in range(len(rounds)) for player in self._players
        ]
        self._table_of = [{player: table for table in each for player in table} for each in rounds]
        self._tabu_until: dict[tuple[int, int], int] = {}
        self._trials = self._fewest_at_larger = 0
        average = sum(self._at_larger[player] for player in self._players) / len(self._players)
        distances = (abs(count - average) for count in range(len(played) + len(rounds) + 1))
        self._unevenness = [round(UNEVENNESS * x * x * (1 + (x > GLARING))) for x in distances]

    def best(self) -> list[Tables]:
        # Only the swaps since the best are kept, since copying the draw each time would cost more.
        since_best: list[tuple[int, int, int]] = []
        excess = step = 0
        while len(since_best) < PATIENCE and self._trials < MOST_TRIALS:
            troubled = self._troubled()
            if not troubled:
                return self._rounds
            for number, player in self._lots.shuffled(troubled):
                if self._trials >= MOST_TRIALS or not self._is_troubled(number, player):
                    continue
                step += 1
                change, other = self._best_swap(number, player, step, excess)
                if change > 0 and self._lots.below(len(troubled)):
                    continue
                self._swap(number, player, other)
                for each in (player, other):
                    self._tabu_until[number, each] = step + LEAST_TABU + self._lots.below(MORE_TABU)
                since_best.append((number, player, other))
                if (excess := excess + change) < 0:
                    excess, since_best = 0, []
        for swap in reversed(since_best):
            self._swap(*swap)
        return self._rounds

    def _troubled(self) -> list[tuple[int, int]]:
        self._fewest_at_larger = min(self._at_larger[player] for player in self._players)
        self._trials += len(self._seats)
        return [seat for seat in self._seats if self._is_troubled(*seat)]

    def _is_troubled(self, number: int, player: int) -> bool:
        table, met = self._table_of[number][player], self._met[player]
        if len(table) > self._smallest and self._at_larger[player] > self._fewest_at_larger + 1:
            return True
        return any(met[other] > 1 for other in table)

    def _best_swap(self, number: int, player: int, step: int, excess: int) -> tuple[int, int]:
        """What it adds to the cost, and with whom. With nobody, it is the player themselves."""
        tables, own = self._rounds[number], self._table_of[number][player]
        met, first = self._met, self._lots.below(len(tables))
        leaving = sum(met[player][each] for each in own)
        found = []
        for offset in range(min(len(tables), TABLES_TRIED)):
            table = tables[(first + offset) % len(tables)]
            if table is own:
                continue
            self._trials += len(table)
            joining = sum(met[player][each] for each in table)
            for other in table:
                theirs = met[other].__getitem__
                meetings = joining - leaving + sum(map(theirs, own)) - sum(map(theirs, table))
                change = MEETING * (meetings - 2 * theirs(player) + len(own) + len(table) - 2)
                if len(table) != len(own):
                    comer, leaver = (player, other) if len(table) > len(own) else (other, player)
                    change += self._shift(comer, 1) + self._shift(leaver, -1)
                if excess + change < 0 or self._tabu_until.get((number, other), 0) < step:
                    found.append((change, other))
        if not found:
            return 0, player
        least = min(found)[0]
        equals = [each for each in found if each[0] == least]
        return equals[self._lots.below(len(equals))]

    def _shift(self, player: int, by: int) -> int:
        count = self._at_larger[player]
        return self._unevenness[count + by] - self._unevenness[count]

    def _swap(self, number: int, player: int, other: int) -> None:
        table_of = self._table_of[number]
        ours, theirs = table_of[player], table_of[other]
        if ours is theirs:
            return
        for table, leaver, comer in ((ours, player, other), (theirs, other, player)):
            table.remove(leaver)
            for each in table:
                self._met[leaver][each] = self._met[each][leaver] = self._met[leaver][each] - 1
                self._met[comer][each] = self._met[each][comer] = self._met[comer][each] + 1
            table.append(comer)
            table_of[comer] = table
            if len(table) > self._smallest:
                self._at_larger[leaver] -= 1
                self._at_larger[comer] += 1
