"""Who sits where. Players are numbers here, and a table lists them in the order of their turns."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise

from domain.limits import MAX_PLAYERS
from domain.tournaments.lots import Lots
from domain.tournaments.mixing import Tables, mixed


def table_sizes(players: int, usual: int) -> list[int]:
    """Some tables take one more. Where that is not enough, or too many, some take fewer."""
    count, over = divmod(players, usual)
    if over > count or (over and usual == MAX_PLAYERS):
        count += 1
    size, larger = divmod(players, count)
    return [size] * (count - larger) + [size + 1] * larger


def draw(
    players: Sequence[int], usual: int, rounds: int, played: Sequence[Tables], seed: int
) -> list[Tables]:
    """That many more rounds, after those that were `played`."""
    lots = Lots(seed, f"draw after {len(played)}")
    shuffled = [_split(lots.shuffled(players), usual) for _ in range(rounds)]
    return _in_turn_order(mixed(shuffled, played, lots), played)


def by_standings(best_first: Sequence[int], usual: int, played: Sequence[Tables]) -> Tables:
    """The best at the first table, and so on down."""
    return _in_turn_order([_split(best_first, usual)], played)[0]


def _split(players: Sequence[int], usual: int) -> Tables:
    ends = accumulate(table_sizes(len(players), usual), initial=0)
    return [list(players[start:end]) for start, end in pairwise(ends)]


def _in_turn_order(rounds: list[Tables], played: Sequence[Tables]) -> list[Tables]:
    """After the starter, whoever has so far sat latest comes first."""
    earlier = [table for tables in played for table in tables]
    tables = [table for each in rounds for table in each]
    lateness: Counter[int] = Counter()

    def note(table: list[int]) -> None:
        lateness.update({player: 2 * seat - len(table) + 1 for seat, player in enumerate(table)})

    for table in earlier:
        note(table)
    starters = _starters(tables, Counter(table[0] for table in earlier))
    for table, starter in zip(tables, starters, strict=True):
        table.sort(key=lambda player: (player != starter, -lateness[player]))
        note(table)
    return rounds


def _starters(tables: Tables, starts: Counter[int]) -> list[int]:
    """As even as these tables allow. It is an optimal semi-matching, by alternating paths."""
    starters: list[int] = []
    started_by: dict[int, list[int]] = {player: [] for table in tables for player in table}
    levels = Counter(starts[player] for player in started_by)
    for number in range(len(tables)):
        fewest = min(+levels)
        # By player: the table that they could take over, from its starter.
        reached: dict[int, int] = {}
        queue = [number]
        for open_table in queue:
            fresh = [player for player in tables[open_table] if player not in reached]
            reached |= dict.fromkeys(fresh, open_table)
            if any(starts[player] == fewest for player in fresh):
                break
            queue += (table for player in fresh for table in started_by[player])
        player = min(reached, key=starts.__getitem__)
        levels.update({starts[player]: -1, starts[player] + 1: 1})
        starts[player] += 1
        while (taken := reached[player]) != number:
            started_by[player].append(taken)
            player, starters[taken] = starters[taken], player
            started_by[player].remove(taken)
        started_by[player].append(number)
        starters.append(player)
    return starters
