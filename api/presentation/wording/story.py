"""A report's figures as sentences."""

from collections.abc import Iterator
from itertools import islice

from api.i18n.voice import Voice
from api.presentation.wording.luck import luck_sentence
from api.presentation.wording.names import group_name
from api.presentation.wording.sentences import winners_text
from domain.bank.ending import scores_by_cash
from domain.state.game import Game
from domain.text import Plural, phrase
from projections.stats.awards import Award
from projections.stats.report import Report

MOST_SENTENCES = 5
AWARDS: dict[str, tuple[str, str | Plural]] = {
    "largest_rent": (phrase("Largest rent"), phrase("{amount} on {square}")),
    "best_comeback": (phrase("Best comeback"), phrase("From {amount} behind into the lead")),
    "best_bargain": (phrase("Best bargain"), phrase("{square}, for {amount} under its price")),
    "landlord": (phrase("Landlord"), phrase("{amount} in rent")),
    "builder": (phrase("Builder"), phrase("{amount} spent on buildings")),
    "jailbird": (phrase("Jailbird"), Plural("{count} time in jail", "{count} times in jail")),
}


def headline(voice: Voice, report: Report) -> str:
    if report.winners:
        return winners_text(voice, report.winners)
    if report.leader:
        return voice.say("{player} is in the lead", player=report.leader)
    return voice.say("Nobody is in the lead yet")


def score_text(voice: Voice, game: Game, report: Report) -> str | None:
    """What the places go by, unless that is plainly the net worth."""
    if all(player.score == player.net_worth for player in report.players):
        return None
    if scores_by_cash(game):
        return voice.say("Places go by the score: cash, with open debts counted.")
    return voice.say("Places go by the score: net worth, with open debts counted.")


def what_decided(voice: Voice, game: Game, report: Report) -> list[str]:
    topics = (_lead, _luck, _best_group, _best_trade, _first_out, _length, _sold, _richest)
    found = (text for topic in topics for text in topic(voice, game, report))
    return list(islice(found, MOST_SENTENCES)) if report.over_time else []


def _lead(voice: Voice, game: Game, report: Report) -> Iterator[str]:
    if report.leader and report.led_since:
        said = phrase("{player} took the lead {when}, and has kept it since.")
        if report.winners:
            said = phrase("{player} took the lead for good {when}.")
        yield voice.say(said, player=report.leader, when=voice.when(report.led_since))


def _best_group(voice: Voice, game: Game, report: Report) -> Iterator[str]:
    group = max(report.groups, key=lambda each: each.earned)
    if group.earned > 0:
        deeds = (deed for deed in report.deeds if deed.squares[0] in group.squares)
        best = max(deeds, key=lambda deed: deed.earned)
        yield voice.say(
            "The group “{name}” earned the most: {amount}, of which {square} took {cash}.",
            name=group_name(voice, game.edition.squares[group.squares[0]]),
            amount=group.earned,
            square=best.squares[0],
            cash=best.earned,
        )


def _best_trade(voice: Voice, game: Game, report: Report) -> Iterator[str]:
    shares = [(s, deal) for deal in report.deals if deal.kind == "trade" for s in deal.shares]
    share, deal = max(shares, key=lambda pair: pair[0].earned_since, default=(None, None))
    if share and deal and share.earned_since > share.board_price:
        yield voice.say(
            "{player} got {deeds} from {players} {when}, and {amount} in rent followed.",
            player=share.player,
            deeds=voice.squares(share.deeds),
            players=voice.players(list(share.sellers)),
            when=voice.when(deal.action),
            amount=share.earned_since,
        )


def _luck(voice: Voice, game: Game, report: Report) -> Iterator[str]:
    if said := luck_sentence(voice, report):
        yield said


def _first_out(voice: Voice, game: Game, report: Report) -> Iterator[str]:
    out = [turning for turning in report.turning_points if turning.kind == "bankruptcy"]
    for turning in out[:1]:
        said = phrase("{player} was the first to go out, {when}.")
        yield voice.say(said, player=turning.player, when=voice.when(turning.action))


def _length(voice: Voice, game: Game, report: Report) -> Iterator[str]:
    said = Plural("Play took {count} minute.", "Play took {count} minutes.")
    yield voice.say(said, count=report.minutes)


def _sold(voice: Voice, game: Game, report: Report) -> Iterator[str]:
    owned = sum(deed.owner is not None for deed in game.deeds.values())
    said = Plural(
        "Players hold {number} of {count} deed.", "Players hold {number} of the {count} deeds."
    )
    yield voice.say(said, number=owned, count=len(game.deeds))


def _richest(voice: Voice, game: Game, report: Report) -> Iterator[str]:
    in_play = sum(player.cash for player in report.players)
    yield voice.say("Between them, they have {amount} in cash.", amount=in_play)


def award_texts(voice: Voice, award: Award) -> tuple[str, str]:
    title, detail = AWARDS[award.kind]
    if award.in_kind:
        detail = phrase("{amount} on {square}: what was really handed over, deeds included")
    blanks = {"amount": award.amount, "count": award.amount, "square": award.square}
    return voice.say(title), voice.say(detail, **blanks)
