"""The moments and the decisions of an analysis, in sentences with people, deeds and sums."""

from api.i18n.voice import Voice
from api.presentation.wording.chances import chance_text
from api.presentation.wording.happenings import action_text
from domain.play.timeline import Timeline
from domain.text import phrase
from projections.analysis.answers import Better, Decision, Grade, Swing

GRADES: dict[Grade, str] = {
    "blunder": phrase("Blunder"),
    "mistake": phrase("Mistake"),
    "inaccuracy": phrase("Inaccuracy"),
    "good": phrase("Good move"),
    "excellent": phrase("Excellent move"),
}
BETTER = {
    "refuse": phrase("Better: turn it down."),
    "stop": phrase("Better: stop bidding sooner."),
    "bid": phrase("Better: go on bidding."),
    "buy": phrase("Better: buy it."),
    "decline": phrase("Better: let it go to auction, or leave it."),
    "build": phrase("Better: build on {deeds}."),
    "mortgage": phrase("Better: mortgage {deeds}."),
    "unmortgage": phrase("Better: lift the mortgage on {deeds}."),
    "sell_buildings": phrase("Better: sell buildings on {deeds}."),
    "pay_with_deed": phrase("Better: pay with {deeds}."),
    "move": phrase("Better: move to {deeds}."),
    "pay_fine": phrase("Better: pay the fine."),
    "use_release_card": phrase("Better: use the release card."),
    "nothing": phrase("Better: leave things as they were."),
}
BETTER_WITH_A_SUM = {
    "refuse": phrase("Better: turn it down, or get terms that are about {amount} better."),
    "stop": phrase("Better: stop bidding at about {amount}."),
    "bid": phrase("Better: bid up to about {amount}."),
}
RAISING_FIRST = phrase("That means raising cash first.")
STAYED_IN_JAIL = phrase("{player} threw in jail, and could have left it first")
LEFT_UNDONE = {
    "build": phrase("{player} threw without building on {deeds}"),
    "unmortgage": phrase("{player} threw without lifting the mortgage on {deeds}"),
    "pay_fine": STAYED_IN_JAIL,
    "use_release_card": STAYED_IN_JAIL,
    "claim_rent": phrase("{player} let a rent go unclaimed"),
}


def swing_text(voice: Voice, timeline: Timeline, swing: Swing) -> str:
    said = phrase("{player}'s chance rose from {before} to {after}.")
    if swing.after < swing.before:
        said = phrase("{player}'s chance fell from {before} to {after}.")
    game = timeline.game_at(swing.action)
    is_open = not (game.players[swing.player].bankrupt or game.winners)
    before, after = (
        chance_text(voice, swing.before),
        chance_text(voice, swing.after, is_open=is_open),
    )
    change = voice.say(said, player=swing.player, before=before, after=after)
    if swing.left_undone and swing.left_undone.kind == "bid":
        return f"{_passed_text(voice, timeline, swing.player, swing.action)}. {change}"
    if swing.left_undone:
        return f"{_undone_text(voice, swing.player, swing.left_undone)}. {change}"
    return f"{action_text(voice, timeline, swing.action)}. {change}"


def _undone_text(voice: Voice, player: str, better: Better) -> str:
    said = LEFT_UNDONE.get(better.kind, phrase("{player} left something undone before a throw"))
    return voice.say(said, player=player, deeds=voice.squares(sorted(set(better.squares))))


def _passed_text(voice: Voice, timeline: Timeline, player: str, closing: int) -> str:
    before = timeline.game_at(timeline.built_on(timeline.action(closing)))
    said = phrase("{player} let {square} go at auction")
    passed = voice.say(said, player=player, square=before.auctions[0].square)
    return f"{passed}. {action_text(voice, timeline, closing)}"


def decision_text(voice: Voice, timeline: Timeline, decision: Decision) -> str:
    if decision.kind == "wait" and decision.better:
        return _undone_text(voice, decision.player, decision.better)
    if decision.kind == "pass":
        return _passed_text(voice, timeline, decision.player, decision.action)
    return action_text(voice, timeline, decision.action)


def better_text(voice: Voice, decision: Decision) -> str:
    better = decision.better
    if better is None or decision.kind == "wait":
        return ""
    said = (better.amount and BETTER_WITH_A_SUM.get(better.kind)) or BETTER.get(better.kind)
    if said is None:
        return ""
    deeds = voice.squares(list(dict.fromkeys(better.squares)))
    advice = voice.say(said, deeds=deeds, amount=better.amount)
    return f"{advice} {voice.say(RAISING_FIRST)}" if better.must_be_raised else advice
