"""Chances of winning in words, and what they leave out."""

from collections.abc import Container, Sequence

from api.i18n.voice import Voice
from domain.text import phrase
from projections.analysis.answers import ERRORS_TO_TELL, Fairness, LeftOut, Way, Worth
from projections.analysis.positions import MOST_ACTIONS
from projections.playouts.effort import MOST_ROUNDS

# By which one cause must pass the next, to be named.
SMALLEST_LEAD = 0.02

LIKE_OUR_BOTS = phrase("These are the chances if everyone played on like our bots.")
LEFT_OUT: dict[LeftOut, str] = {
    "card_order": phrase("The bots do not know which card comes next."),
    "building_auctions": phrase("In a shortage, they do not auction the last buildings."),
    "horizon": phrase("A game that nobody has won after {rounds} more rounds goes by net worth."),
    "tokens": phrase("With just the bank, the tokens and the turn are placed at random."),
    "clock": phrase("The time limit is turned into throws, at this table's pace."),
    "open_offers": phrase("An offer counts only once it is accepted."),
    "open_disputes": phrase("A dispute counts only once it is ruled on."),
    "new_side_deals": phrase("The bots keep the side deals that were struck, and strike no more."),
    "early_actions": phrase("Only the last {actions} actions were analysed."),
}
VERDICTS = {
    "even": phrase("This trade is about even."),
    "uneven": phrase("This favours {player}."),
    "one_sided": phrase("Very one-sided, in {player}'s favour."),
    "cannot_tell": phrase("The game is too far decided for the chances to judge this trade."),
}


def caveats(voice: Voice, left_out: Sequence[LeftOut]) -> list[str]:
    limits = {"rounds": MOST_ROUNDS, "actions": MOST_ACTIONS}
    return [voice.say(LIKE_OUR_BOTS), *(voice.say(LEFT_OUT[each], **limits) for each in left_out)]


def chance_text(voice: Voice, chance: float, *, is_open: bool = True) -> str:
    """While a player's fate is open, no play-outs make it certain."""
    if is_open and chance <= 0.005:
        return f"<{voice.per_cent(0.01)}"
    return f">{voice.per_cent(0.99)}" if is_open and chance >= 0.995 else voice.per_cent(chance)


def points_text(voice: Voice, change: float) -> str:
    """A change of chance, in percentage points."""
    points = round(100 * change)
    return f"{'+' if points > 0 else '−' if points else ''}{voice.language.number(abs(points))}"


def fairness_text(
    voice: Voice, fairness: Fairness, overpaying: Container[str], *, hides_cash: bool
) -> str:
    """The verdict comes last, since on a small phone only the end is in view above the buttons.

    Those who are `overpaying` at the board's prices have been warned of it just above.
    """
    said = [VERDICTS[fairness.verdict]]
    if fairness.must_be_raised and not hides_cash:
        said.insert(0, phrase("{player} would have to raise that first."))
    if fairness.even_cash:
        said.insert(0, phrase("About {amount} more from {player} to {to} would make it even."))
    elif fairness.verdict in ("uneven", "one_sided") and fairness.even_cash is None:
        said.insert(0, phrase("No sum that {player} can raise would make it even."))
    if fairness.gainer in overpaying and fairness.verdict in ("uneven", "one_sided"):
        said.insert(0, phrase("The board's prices leave out what deeds can earn."))
    blanks = {"player": fairness.gainer, "to": fairness.loser, "amount": fairness.even_cash}
    return " ".join(voice.say(each, **blanks) for each in said)


def worth_text(voice: Voice, worth: Worth) -> str:
    said = phrase("Worth about {amount} to {player}")
    if worth.worth is None:
        said = phrase("It hardly moves {player}'s chance")
    elif worth.is_all_they_have:
        said = phrase("Worth all that {player} can raise")
    return voice.say(said, amount=worth.worth, player=worth.player)


def way_text(voice: Voice, way: Way) -> str:
    """What did most to take a player from the start to where they ended."""
    direction = 1 if way.end >= way.start else -1
    parts = {
        phrase("For {player} it was mostly the dice."): (way.dice, way.errors.dice),
        phrase("For {player} it was mostly their own decisions."): (way.own, way.errors.own),
        phrase("For {player} it was mostly the others' decisions."): (
            way.others,
            way.errors.others,
        ),
    }
    first, second, _ = sorted(parts, key=lambda said: -direction * parts[said][0])
    lead = direction * (parts[first][0] - parts[second][0])
    if lead <= max(ERRORS_TO_TELL * max(parts[first][1], parts[second][1]), SMALLEST_LEAD):
        first = phrase("For {player}, no one cause stands out.")
    return voice.say(first, player=way.name)
