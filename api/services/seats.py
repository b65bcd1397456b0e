"""Getting into a game, and passing its seats and its bank between devices."""

from dataclasses import dataclass

from api.services.access import need_banker
from api.services.site import Caller, Services
from domain.commands import BANKER
from domain.play.judging import need_judge_to_move_seat
from domain.state.game import Game
from domain.state.pieces import Player
from ledger.access.belongings import Belongings, kept_for
from ledger.access.grants import Grant
from ledger.access.seats import Invitation, Seats, hash_of_token, mark_of
from ledger.errors import Missing, Taken
from ledger.ledger import Ledger


def invitation_for(site: Services, caller: Caller, code: str) -> Invitation:
    with site.guessing(caller):
        return site.ledger.seats.invitation_for(code)


def has_seat_to_choose(seats: Seats, invitation: Invitation, game: Game, token: str) -> bool:
    """Not for a device that has a seat, or that watches a game whose joining is locked."""
    grant = seats.grant(invitation.game_id, token)
    if grant and (grant.seat_in(game) or invitation.locked):
        return False
    if invitation.locked:
        raise Taken.JOINING_LOCKED()
    return True


def need_open_door(seats: Seats, invitation: Invitation, token: str, player: Player) -> None:
    """The lock keeps requests away too, but for a banker's, or one that has been granted."""
    grant = seats.grant(invitation.game_id, token)
    if invitation.locked and not (grant and (grant.banker or grant.is_for(player))):
        raise Taken.JOINING_LOCKED()


def redeem_link(ledger: Ledger, game_id: str, link: str, token: str) -> None:
    ledger.seats.redeem(game_id, link, token)
    edition, key = ledger.open(game_id).timeline.game.edition, hash_of_token(link)
    belongings = Belongings(ledger.store, game_id, edition.id)
    belongings.pass_on(key, hash_of_token(token), agreed_by=key)


def offered_by_link(seats: Seats, game_id: str, link: str, token: str) -> Grant | None:
    """None if this very device has already used the link."""
    offered = seats.grant(game_id, link)
    if offered is None and not seats.was_used_by(game_id, link, token):
        raise Missing.LINK_USED()
    return offered


@dataclass(frozen=True)
class Seating:
    """One device's say over a game's seats.

    A step that is asked for again does nothing, even if it cost the device its bank.
    """

    ledger: Ledger
    game_id: str
    game: Game
    grant: Grant

    @property
    def seats(self) -> Seats:
        return self.ledger.seats

    def may_choose_another_seat(self) -> bool:
        """For a device that has given its seat back. A banker sits down without the code."""
        if self.grant.banker or self.seats.invitation_of(self.game_id).locked:
            return False
        return self.grant.may_invite_to(self.game)

    def heir_to_bank(self, name: str) -> Player:
        player = self.game.player(name)
        if player.name not in self.seats.taken(self.game_id, self.game):
            raise Taken.SEAT_HAS_NO_DEVICE(player=player.name)
        return player

    def hand_bank_to(self, name: str) -> None:
        heir = self.seats.taken(self.game_id, self.game).get(name)
        if heir and heir.banker and not self.grant.banker:
            return
        need_banker(self.grant)
        self.seats.hand_bank_to(self.game_id, self.heir_to_bank(name))

    def player_to_move(self, name: str) -> Player:
        need_banker(self.grant)
        player = self.game.player(name)
        need_judge_to_move_seat(self.game, player, self.grant.actor_in(self.game) or BANKER)
        return player

    def move_unless_overtaken(
        self, name: str, link: str, *, asker: str, holder_shown: str | None, with_bank: bool
    ) -> bool:
        """Whether the seat is on the link. It is not if it changed hands since it was shown."""
        # Read once, or the same form sent twice could take its own link for another holder.
        grants = self.seats.grants(self.game_id)
        if grants.knows(hash_of_token(link)):
            return True
        player = self.player_to_move(name)
        holder = grants.holder_of(player)
        if holder_shown not in (None, mark_of(holder)):
            return False
        if holder and (with_bank or holder != hash_of_token(asker)):
            belongings = Belongings(self.ledger.store, self.game_id, self.game.edition.id)
            heir = kept_for(hash_of_token(link))
            belongings.pass_on(holder, heir, agreed_by=hash_of_token(asker))
        self.seats.move(self.game_id, player, link, asker=asker, with_bank=with_bank)
        return True

    def offer_bank(self, link: str) -> None:
        if not self.seats.was_made(self.game_id, link):
            need_banker(self.grant)
            self.seats.offer_bank(self.game_id, link)
