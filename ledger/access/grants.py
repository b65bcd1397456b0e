"""The grants of one game, and every way in which they change. A working banker always remains."""

from typing import NamedTuple

from domain.commands import BANKER, JUDGE, Actor
from domain.state.game import Game
from domain.state.pieces import Player
from ledger.errors import Missing, Taken

# The `seated_at` of a device that has no seat but was given the join code. No action is number 0.
INVITED = 0
SPENT_LINKS_KEPT = 200
# In place of a link's user: the token was a device's, and its seat was moved.
SHUT_OUT = "shut out"


class Grant(NamedTuple):
    """`is_link` lasts until the token is first used. A banker who `is_leaving` keeps the bank
    only until a link that takes it over is used.

    `office` is never stored. It is what a banker is called at a tournament's table.
    """

    banker: bool
    player: str | None = None
    seated_at: int | None = None
    is_link: bool = False
    is_leaving: bool = False
    office: Actor | None = None

    def is_for(self, player: Player) -> bool:
        return (self.player, self.seated_at) == (player.name, player.seated_at)

    def seat_in(self, game: Game) -> Player | None:
        """None once that player has left the lobby, even if another has since taken the name."""
        player = game.players.get(self.player or "")
        return player if player and player.seated_at == self.seated_at else None

    def actor_in(self, game: Game) -> Actor | None:
        """None for somebody who only watches."""
        seat = self.seat_in(game)
        if self.banker:
            # A judged game that belongs to no tournament has nobody else to judge it.
            office = self.office or (JUDGE if game.rules.judged else BANKER)
            return Actor(office.role, seat.name if seat else None, office.name)
        return Actor("seat", seat.name) if seat else None

    def may_invite_to(self, game: Game) -> bool:
        """The join code gives a seat, so a watcher sees it only if they had it already."""
        return self.actor_in(game) is not None or self.seated_at == INVITED

    @property
    def takes_bank_over(self) -> bool:
        return self.is_link and self.banker and self.player is not None

    def without_seat(self) -> "Grant":
        return self._replace(player=None, seated_at=INVITED)

    def without_bank(self) -> "Grant":
        seated_at = self.seated_at or INVITED
        return self._replace(banker=False, is_leaving=False, seated_at=seated_at)


WATCHER = Grant(banker=False)


def spent(link: str, user: str = "") -> str:
    """The key under which a link is remembered once it is used or withdrawn. No token has it."""
    return f"{link}>{user}"


def is_spent(key: str) -> bool:
    return ">" in key


class Grants(dict[str, Grant]):
    """By the hash of the token, oldest first."""

    def holder_of(self, player: Player) -> str | None:
        return next((key for key, grant in self.items() if grant.is_for(player)), None)

    def knows(self, link: str) -> bool:
        return any(key.startswith(link) for key in self)

    def user_of(self, link: str) -> Grant | None:
        """What the device that used this link has now."""
        return next((grant for key, grant in self.items() if spent(link, key) in self), None)

    def sit(self, key: str, player: Player, leftover: str | None = None) -> None:
        """A banker stays the banker, and may sit where a link still waits."""
        before, holder = self.get(key, WATCHER), self.holder_of(player)
        if holder and holder != key:
            if self[holder].is_link and (before.banker or holder == leftover):
                self._spend(holder)
            elif holder == leftover:
                self.stand_up(holder, player)
            else:
                raise Taken.SEAT_TAKEN(player=player.name)
        self[key] = before._replace(player=player.name, seated_at=player.seated_at)
        self._call_off_leaving()

    def stand_up(self, key: str, player: Player) -> None:
        if self.holder_of(player) == key:
            self[key] = self[key].without_seat()

    def move(self, player: Player, link: str, asker: str, *, with_bank: bool) -> None:
        if self.knows(link):
            return
        holder = self.holder_of(player)
        before = self[holder] if holder else WATCHER
        if holder and before.is_link:
            self._spend(holder)
        elif holder:
            self._spend(holder, SHUT_OUT)
            is_needed = holder == asker or not self._has_working_banker()
            if before.banker and (is_needed or not with_bank):
                self[holder] = before.without_seat()._replace(is_leaving=with_bank)
        self[link] = Grant(before.banker and with_bank, player.name, player.seated_at, is_link=True)
        self._call_off_leaving()

    def give_seat(self, player: Player, key: str, agreed_by: str) -> None:
        """The bank goes with a seat, unless it is the seat of the banker who agreed."""
        holder = self.holder_of(player)
        if holder == agreed_by:
            self.stand_up(holder, player)
        elif holder:
            before = self[holder]
            self._spend(holder, "" if before.is_link else SHUT_OUT)
            if before.banker:
                self.add_banker(key)
        self.sit(key, player)

    def offer_bank(self, link: str) -> None:
        if not self.knows(link):
            self[link] = Grant(True, is_link=True)

    def add_banker(self, key: str) -> None:
        self[key] = self.get(key, WATCHER)._replace(banker=True, is_leaving=False)

    def hand_bank_to(self, player: Player) -> None:
        """If the seat's token has yet to be used, the bankers stay on until it is."""
        heir = self.holder_of(player)
        if heir is None:
            raise Taken.SEAT_HAS_NO_DEVICE(player=player.name)
        for key, grant in [(key, grant) for key, grant in self.items() if grant.banker]:
            if grant.is_link and grant.player is None:
                self._spend(key)
            elif self[heir].is_link and not grant.is_link:
                self[key] = grant._replace(is_leaving=True)
            else:
                self[key] = grant.without_bank()
        self.add_banker(heir)

    def take_up(self, link: str) -> None:
        offered = self.get(link, WATCHER)
        if offered.takes_bank_over:
            self.update({key: each.without_bank() for key, each in self.items() if each.is_leaving})
        if offered.is_link:
            self[link] = offered._replace(is_link=False)

    def redeem(self, link: str, key: str) -> None:
        if spent(link, key) in self and key in self:
            return
        if link not in self:
            raise Missing.LINK_USED()
        self.take_up(link)
        offered, before = self[link], self.get(key, WATCHER)
        self._spend(link, key)
        self[key] = (offered if offered.player else before)._replace(
            banker=offered.banker or before.banker,
            is_leaving=before.is_leaving and not offered.banker,
        )

    def _spend(self, link: str, user: str = "") -> None:
        """A form that is sent again must find that its link was made, and not make it anew."""
        del self[link]
        self[spent(link, user)] = WATCHER
        for key in [key for key in self if is_spent(key)][:-SPENT_LINKS_KEPT]:
            del self[key]

    def _has_working_banker(self) -> bool:
        return any(grant.banker and not grant.is_link for grant in self.values())

    def _call_off_leaving(self) -> None:
        if not any(grant.takes_bank_over for grant in self.values()):
            for key in [key for key, grant in self.items() if grant.is_leaving]:
                self.add_banker(key)
