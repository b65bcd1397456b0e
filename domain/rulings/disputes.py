"""Challenges, the banker's answers to them, and a second seat's say in those answers."""

from collections.abc import Collection
from operator import gt
from typing import Annotated, ClassVar

from domain.bank.ending import worth_after_debts
from domain.commands import Actor, BankerCommand, Command, PlayerCommand, decides, declare_command
from domain.events import Event, Events, declare_event, enact
from domain.fields import ActionNumber, FreeText, PlayerName
from domain.limits import MAX_DISPUTES
from domain.refusals import Forbidden, Invalid, NotYours
from domain.rulings.corrections import Correct, correct
from domain.rulings.going_back import Rewind
from domain.shapes import Mark, Opaque
from domain.state.game import Game


@declare_command("challenge")
class Challenge(PlayerCommand):
    is_play: ClassVar[bool] = False

    action: ActionNumber
    note: FreeText


@declare_command("dismiss")
class Dismiss(BankerCommand):
    dispute: ActionNumber
    note: FreeText | None = None


@declare_command("approve_ruling")
class Approve(Command):
    is_play: ClassVar[bool] = False


@declare_command("veto_ruling")
class Veto(Command):
    is_play: ClassVar[bool] = False


Ruling = Dismiss | Rewind | Correct


@declare_event("challenged", found_as="dispute")
class Challenged(Event):
    """A dispute is named after the action that raised it."""

    dispute: ActionNumber
    player: PlayerName
    challenged: ActionNumber
    note: FreeText

    def apply(self, game: Game) -> None:
        game.disputes += (self,)


@declare_event("challenge_dismissed", found_as="dispute")
class ChallengeDismissed(Event):
    dispute: ActionNumber
    player: PlayerName
    challenged: ActionNumber
    note: FreeText | None

    def apply(self, game: Game) -> None:
        game.disputes = tuple(each for each in game.disputes if each.dispute != self.dispute)


@declare_event("ruling_proposed")
class RulingProposed(Event):
    """The ruling is kept as it was typed, and is checked when it is carried out."""

    approvers: Annotated[tuple[PlayerName, ...], Mark.NOT_SEARCHED]
    correction: Annotated[Correct | None, Opaque()] = None
    dismissal: Annotated[Dismiss | None, Opaque()] = None
    rewind: Annotated[Rewind | None, Opaque()] = None

    @property
    def ruling(self) -> Ruling:
        return next(each for each in (self.correction, self.dismissal, self.rewind) if each)

    def apply(self, game: Game) -> None:
        game.proposal = self


@declare_event("ruling_approved")
class RulingApproved(Event):
    player: PlayerName

    def apply(self, game: Game) -> None:
        game.proposal = None


@declare_event("ruling_vetoed")
class RulingVetoed(Event):
    """`player` is None when the banker withdrew it."""

    player: PlayerName | None

    def apply(self, game: Game) -> None:
        game.proposal = None


@decides(Challenge)
def challenge(game: Game, command: Challenge) -> Events:
    name = game.player(command.player).name
    if not command.note.strip():
        raise Invalid.REASON_NEEDED()
    if any((each.player, each.challenged) == (name, command.action) for each in game.disputes):
        raise Forbidden.ALREADY_CHALLENGED(player=name, action=command.action)
    if len(game.disputes) >= MAX_DISPUTES:
        raise Forbidden.TOO_MANY_DISPUTES(limit=MAX_DISPUTES)
    yield Challenged(game.version, name, command.action, command.note)


def open_dispute(game: Game, number: int) -> Challenged:
    for dispute in game.disputes:
        if dispute.dispute == number:
            return dispute
    raise Forbidden.DISPUTE_NOT_OPEN(action=number)


@decides(Dismiss)
@decides(Correct)
def make_ruling(game: Game, command: Dismiss | Correct, actor: Actor) -> Events:
    """A ruling takes effect at once, unless it has to wait for a second seat."""
    after = game.copy()
    events = enact(after, _carry_out(after, command))
    if isinstance(command, Dismiss):
        # Whoever was challenged gains by being left in peace.
        gainers = set(game.players) - {open_dispute(game, command.dispute).player}
    else:
        moved = {fix.name for fix in command.players if fix.position is not None}
        moved |= {command.turn} if command.turn else set()
        moved |= {command.mid_turn.player} if command.mid_turn else set()
        claiming = {name for fix in command.claims for name in (fix.player, fix.owner)}
        gainers = better_off(game, after) | {game.player(name).name for name in moved | claiming}
    proposal = propose(game, command, actor, gainers)
    yield from [proposal] if proposal else events


def _carry_out(game: Game, ruling: Dismiss | Correct) -> Events:
    if isinstance(ruling, Correct):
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
    game: Game, ruling: Ruling, banker: Actor, gainers: Collection[str]
) -> RulingProposed | None:
    """A banker who has no seat could be any player, so then any gain needs approval."""
    if not game.rules.second_approval or (banker.is_official and not banker.player):
        return None
    suspects = set(gainers) & ({banker.player} if banker.player else set(game.players))
    if not suspects:
        return None
    if game.proposal:
        raise Forbidden.RULING_PENDING()
    approvers = tuple(name for name in game.players if name not in suspects)
    return RulingProposed(
        approvers or tuple(game.players),
        ruling if isinstance(ruling, Correct) else None,
        ruling if isinstance(ruling, Dismiss) else None,
        ruling if isinstance(ruling, Rewind) else None,
    )


def approval(game: Game, actor: Actor) -> tuple[RulingApproved, Ruling]:
    """The banker acts for anyone, but not in this."""
    proposal = _pending(game)
    if actor.role != "seat" or actor.player not in proposal.approvers:
        raise NotYours.NOT_AN_APPROVER()
    return RulingApproved(str(actor.player)), proposal.ruling


@decides(Approve)
def approve(game: Game, actor: Actor) -> Events:
    approved, ruling = approval(game, actor)
    yield approved
    # A rewind takes the whole timeline, which sees to it before a rule is asked.
    if not isinstance(ruling, Rewind):
        yield from _carry_out(game, ruling)


@decides(Veto)
def veto(game: Game, actor: Actor) -> Events:
    proposal = _pending(game)
    if actor.role == "seat" and actor.player not in proposal.approvers:
        raise NotYours.NOT_AN_APPROVER()
    yield RulingVetoed(actor.player if actor.role == "seat" else None)


def _pending(game: Game) -> RulingProposed:
    if game.proposal is None:
        raise Forbidden.NO_RULING_PENDING()
    return game.proposal
