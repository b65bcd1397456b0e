"""What the story says of luck: nothing, unless it went beyond what chance usually gives."""

from math import hypot

from api.i18n.voice import Voice
from domain.text import phrase
from projections.stats.luck import PlayerLuck
from projections.stats.report import Report


def luck_sentence(voice: Voice, report: Report) -> str | None:
    lucks = {player.name: player.luck for player in report.players if player.luck}
    if len(lucks) < 2:
        return None
    about_winner = len(report.winners) == 1 and _winners_luck(voice, lucks, report.winners[0])
    return about_winner or _rarest_luck(voice, lucks)


def _winners_luck(voice: Voice, lucks: dict[str, PlayerLuck], winner: str) -> str | None:
    """It measures against the other end of the table, so that gap may pass its spread instead."""
    own = lucks[winner]
    others = sorted(lucks.keys() - {winner}, key=lambda name: (lucks[name].total, name))
    if own.total < min(lucks[others[0]].total, 0):
        rival = others[-1]
        said = phrase("{player} won despite the worst luck, {amount} worse than {other}'s.")
    elif own.total > max(lucks[others[-1]].total, 0):
        rival = others[0]
        said = phrase("{player} won with the best luck, {amount} better than {other}'s.")
    else:
        return None
    gap = abs(round(own.total) - round(lucks[rival].total))
    if own.is_beyond_spread or gap > hypot(own.spread, lucks[rival].spread):
        return voice.say(said, player=winner, amount=gap, other=rival)
    return None


def _rarest_luck(voice: Voice, lucks: dict[str, PlayerLuck]) -> str | None:
    beyond = [name for name, luck in lucks.items() if luck.is_beyond_spread]
    if not beyond:
        return None
    name = max(beyond, key=lambda each: abs(lucks[each].total) / max(lucks[each].spread, 1))
    total = round(lucks[name].total)
    said = phrase("{player} was lucky: the dice and cards came out {amount} better than expected.")
    if total < 0:
        said = phrase(
            "{player} was unlucky: the dice and cards came out {amount} worse than expected."
        )
    return voice.say(said, player=name, amount=abs(total))
