"""The columns of the tidy tables, which are the same whatever a game's rules."""

from typing import NamedTuple


class GameRow(NamedTuple):
    """All that follows `status` is unknown for a game that cannot be read."""

    game_id: str
    group_id: str | None
    group_name: str | None
    status: str
    name: str | None = None
    edition_id: str | None = None
    edition: str | None = None
    currency: str | None = None
    rules: str | None = None
    mode: str | None = None
    dice: str | None = None
    starting_cash: int | None = None
    created_at: str | None = None
    started_at: str | None = None
    ended_at: str | None = None
    last_action_at: str | None = None
    minutes: int | None = None
    players: int | None = None
    version: int | None = None
    actions: int | None = None
    rounds: int | None = None
    throws: int | None = None
    ended_by: str | None = None
    winners: int | None = None
    winner: str | None = None


class PlayerRow(NamedTuple):
    game_id: str
    seat: int
    player: str
    counted_as: str
    place: int
    won: int | None
    bankrupt: int
    cash: int
    net_worth: int
    score: int
    income: int
    spending: int
    rent_paid: int
    rent_received: int
    times_jailed: int


class ThrowRow(NamedTuple):
    """All that follows `jailed` is unknown for a throw that was caught up on."""

    game_id: str
    throw: int
    action: int
    round: int | None
    time: str
    player: str
    purpose: str
    start_square: int | None
    start_name: str | None
    reached_square: int | None
    reached_name: str | None
    end_square: int | None
    end_name: str | None
    jailed: int
    die_1: int | None = None
    die_2: int | None = None
    speed_die: int | None = None
    speed_symbol: str | None = None
    total: int | None = None
    doubles: int | None = None
    by_server: int | None = None


class PaymentRow(NamedTuple):
    game_id: str
    payment: int
    action: int
    round: int | None
    time: str
    payer: str
    payee: str
    amount: int
    kind: str
    square: int | None
    square_name: str | None
    corrects: int | None
    refund: int
    note: str | None


class DeedRow(NamedTuple):
    game_id: str
    square: int
    square_name: str
    kind: str
    colour_group: str | None
    price: int
    owner: str | None
    buildings: int
    mortgaged: int
    invested: int
    earned: int
    paid_off_at: int | None
    landings: int | None


COLUMNS: dict[str, tuple[str, ...]] = {
    "games": GameRow._fields,
    "players": PlayerRow._fields,
    "throws": ThrowRow._fields,
    "payments": PaymentRow._fields,
    "deeds": DeedRow._fields,
}
