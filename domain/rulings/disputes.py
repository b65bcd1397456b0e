"""Challenges, the banker's answers to them, and a second seat's say in those answers."""

from collections.abc import Collection
from operator import gt

from domain import commands as c
from domain.bank.ending import worth_after_debts
from domain.events import (
    Challenged,
    ChallengeDismissed,
    Events,
    RulingApproved,
    RulingProposed,
    RulingVetoed,
)
from domain.limits import MAX_DISPUTES
from domain.refusals import Forbidden, Invalid, NotYours
from domain.rulings.corrections import correct
from domain.state.evolve import enact
from domain.state.game import Game


def challenge(game: Game, command: c.Challenge) -> Events:
    name = game.player(command.player).name
    if not command.note.strip():
        raise Invalid.REASON_NEEDED()
    if any((each.player, each.challenged) == (name, command.action) for each in game.disputes):
        raise Forbidden.ALREADY_CHALLENGED(player=name, number=command.action)
    if len(game.disputes) >= MAX_DISPUTES:
        raise Forbidden.TOO_MANY_DISPUTES(limit=MAX_DISPUTES)
    yield Challenged(game.version, name, command.action, command.note)


def open_dispute(game: Game, number: int) -> Challenged:
    for dispute in game.disputes:
        if dispute.dispute == number:
            return dispute
    raise Forbidden.DISPUTE_NOT_OPEN(number=number)


def rule(game: Game, ruling: c.Dismiss | c.Correct, banker: c.Actor) -> Events:
    """A ruling takes effect at once, unless it has to wait for a second seat."""
    after = game.copy()
    events = enact(after, _carry_out(after, ruling))
    if isinstance(ruling, c.Dismiss):
        # Whoever was challenged gains by being left in peace.
        gainers = set(game.players) - {open_dispute(game, ruling.dispute).player}
    else:
        moved = {fix.name for fix in ruling.players if fix.position is not None}
        moved |= {ruling.turn} if ruling.turn else set()
        moved |= {ruling.mid_turn.player} if ruling.mid_turn else set()
        claiming = {name for fix in ruling.claims for name in (fix.player, fix.owner)}
        gainers = better_off(game, after) | {game.player(name).name for name in moved | claiming}
    proposal = propose(game, ruling, banker, gainers)
    yield from [proposal] if proposal else events


def _carry_out(game: Game, ruling: c.Dismiss | c.Correct) -> Events:
    if isinstance(ruling, c.Correct):
        yield from correct(game, ruling)
    else:
        dispute = open_dispute(game, ruling.dispute)
        yield ChallengeDismissed(dispute.dispute, dispute.player, dispute.challenged, ruling.note)


def better_off(before: Game, after: Game) -> set[str]:
    def holdings(game: Game, name: str) -> tuple[int, ...]:
        player = game.players[name]
        deeds = (deed.owner == name for deed in game.deeds.values())
        worth = worth_after_debts(game, player)
        return (worth, len(player.release_cards), not player.in_jail, not player.bankrupt, *deeds)

    names = before.players.keys() & after.players.keys()
    return {name for name in names if any(map(gt, holdings(after, name), holdings(before, name)))}


def propose(
    game: Game, ruling: c.Ruling, banker: c.Actor, gainers: Collection[str]
) -> RulingProposed | None:
    """A banker who has no seat could be any player, so then any gain needs approval."""
    if not game.rules.second_approval:
        return None
    suspects = set(gainers) & ({banker.player} if banker.player else set(game.players))
    if not suspects:
        return None
    if game.proposal:
        raise Forbidden.RULING_PENDING()
    approvers = tuple(name for name in game.players if name not in suspects)
    return RulingProposed(
        approvers or tuple(game.players),
        ruling if isinstance(ruling, c.Correct) else None,
        ruling if isinstance(ruling, c.Dismiss) else None,
        ruling if isinstance(ruling, c.Rewind) else None,
    )


def approval(game: Game, actor: c.Actor) -> tuple[RulingApproved, c.Ruling]:
    """The banker acts for anyone, but not in this."""
    proposal = _pending(game)
    if actor.role != "seat" or actor.player not in proposal.approvers:
        raise NotYours.NOT_AN_APPROVER()
    return RulingApproved(str(actor.player)), proposal.ruling


def approve(game: Game, actor: c.Actor) -> Events:
    approved, ruling = approval(game, actor)
    yield approved
    # A rewind takes the whole timeline, which sees to it before a rule is asked.
    if not isinstance(ruling, c.Rewind):
        yield from _carry_out(game, ruling)


def veto(game: Game, actor: c.Actor) -> Events:
    proposal = _pending(game)
    if actor.role == "seat" and actor.player not in proposal.approvers:
        raise NotYours.NOT_AN_APPROVER()
    yield RulingVetoed(actor.player if actor.role == "seat" else None)


def _pending(game: Game) -> RulingProposed:
    if game.proposal is None:
        raise Forbidden.NO_RULING_PENDING()
    return game.proposal
