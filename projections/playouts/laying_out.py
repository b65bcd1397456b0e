"""A game of the ledger's, laid out for the play-outs."""

from dataclasses import fields, replace
from functools import lru_cache

from domain.bank.cards import CardAwaited
from domain.bank.deals.rights import Right
from domain.bank.rent import RentThrowAwaited
from domain.bank.taxes import TaxAwaited, leaves_a_choice
from domain.editions.edition import DECKS, DeckName, Edition, Effect
from domain.editions.switches import hotel_level, jail_throws_allowed
from domain.limits import HOTEL, MAX_PLAYERS
from domain.money import BANK, POT
from domain.referee.sales import PurchaseOffered
from domain.referee.speed_die import MoveAwaited
from domain.referee.throws import MoveHeld
from domain.state.deals import Immunity, Loan, SideDeal
from domain.state.game import Game
from domain.state.pieces import Deed, Player
from projections.playouts import table as t
from projections.playouts.rules.deeds import book_group
from projections.playouts.rules.moving import await_step
from projections.stats.landings import expected_shares

# No sum of a play-out then passes 63 bits.
LARGEST_SUM = 10**16
NO_SHORTAGE = 10**6

SQUARE_KINDS = {
    "street": t.STREET,
    "station": t.STATION,
    "utility": t.UTILITY,
    "tax": t.TAX,
    "chance": t.CARDS,
    "chest": t.CARDS,
    "go_to_jail": t.GO_TO_JAIL,
    "free_parking": t.FREE_PARKING,
    "go": t.IDLE,
    "jail": t.IDLE,
}
CARD_KINDS = {
    "advance": t.ADVANCE,
    "back": t.BACK,
    "back_to": t.BACK_TO,
    "nearest_station": t.TO_STATION,
    "nearest_utility": t.TO_UTILITY,
    "jail": t.TO_JAIL,
    "release": t.RELEASE,
    "collect": t.COLLECT,
    "pay": t.PAY,
    "pay_or_draw": t.PAY_OR_DRAW,
    "collect_each": t.COLLECT_EACH,
    "pay_each": t.PAY_EACH,
    "repairs": t.REPAIRS,
}

Seats = dict[str | None, int]


def table_of(game: Game, throws_left: int | None = None) -> t.Table:
    """`throws_left` is how many the time limit leaves. Lists hold only the rows in use."""
    seats: Seats = {None: t.NONE, BANK: t.BANK, POT: t.POT}
    seats |= {name: seat for seat, name in enumerate(game.players)}
    edition, rules = game.edition, game.rules
    tax = edition.income_tax
    table = t.Table(
        rules=_switches(game),
        size=len(edition.squares),
        jail=edition.jail,
        jail_throws_allowed=jail_throws_allowed(rules),
        hotel_level=hotel_level(rules),
        income_tax=tax if tax and leaves_a_choice(game, edition.squares[tax]) else t.NONE,
        collector=seats[game.collector],
        scores_by_cash=rules.final_score == "cash",
        time_up=game.time_up,
        time_up_at=0 if game.time_up else t.NONE if throws_left is None else throws_left,
        pot=min(game.pot, LARGEST_SUM),
        houses_left=NO_SHORTAGE if rules.unlimited_buildings else game.houses_left,
        hotels_left=NO_SHORTAGE if rules.unlimited_buildings else game.hotels_left,
        closing_auction_held=game.closing_auction_held,
        winners=sum(1 << seats[name] for name in game.winners),
        players_left=len(game.active_players),
        seat_count=len(game.players),
        seats=[_seat(game, player) for player in game.players.values()],
        decks=[_deck(game, name) for name in DECKS],
    )
    _lay_out_board(table, game, seats)
    _lay_out_turn(table, game, seats)
    _lay_out_what_is_open(table, game, seats)
    return table


def _switches(game: Game) -> t.Switches:
    rules = t.Switches(**{each.name: getattr(game.rules, each.name) for each in fields(t.Switches)})
    if game.mode == "bank":
        return replace(rules, closing_auction=0, no_buying_first_lap=False, double_one_bonus=0)
    return rules


def _seat(game: Game, player: Player) -> t.Seat:
    return t.Seat(
        cash=min(player.cash, LARGEST_SUM),
        position=player.position,
        salary=game.salary_of(player),
        in_jail=player.in_jail,
        passed_go=player.passed_go,
        is_out=player.bankrupt,
        jail_throws=player.jail_throws,
    )


def _card_number(edition: Edition, deck: DeckName, card: str | None) -> int:
    ids = [each.id for each in edition.deck(deck).cards]
    return t.NONE if card is None else ids.index(card)


def _deck(game: Game, name: DeckName) -> t.Deck:
    """The order in which cards were seen is left behind here."""
    pile, cards = game.piles[name], game.edition.deck(name).cards
    numbers = {card.id: number for number, card in enumerate(cards)}
    unseen, seen = (sorted(numbers[card] for card in part) for part in (pile.unseen, pile.seen))
    return t.Deck(
        size=len(unseen) + len(seen),
        unseen=len(unseen),
        pile=unseen + seen,
        cards=[_card(card.effect) for card in cards],
    )


def _card(effect: Effect) -> t.Card:
    figures = (effect.square, effect.steps, effect.factor, effect.multiplier, effect.amount)
    return t.Card(CARD_KINDS[effect.kind], max(*figures, effect.house), effect.hotel)


@lru_cache(maxsize=32)
def _shares(edition: Edition) -> list[int]:
    return [round(share * t.WHOLE) for share in expected_shares(edition)]


def _lay_out_board(table: t.Table, game: Game, seats: Seats) -> None:
    for face, share in zip(game.edition.squares, _shares(game.edition), strict=True):
        square = t.Square(SQUARE_KINDS[face.kind], price=face.amount, share=share)
        if face.kind == "chance" or face.kind == "chest":
            square.group = DECKS.index(face.kind)
        elif deed := game.deeds.get(face.square):
            _lay_out_deed(square, deed, seats[deed.owner])
        table.squares.append(square)
    for number, members in enumerate(dict.fromkeys(game.edition.groups.values())):
        deeds = [table.squares[square] for square in members]
        for member in deeds:
            member.group = number
        table.groups.append(_group(deeds, start=len(table.members)))
        table.members += members
        book_group(table, number)
        table.groups[number].first_owner = table.groups[number].owner
    table.deed_count, table.group_count = len(table.members), len(table.groups)
    table.cheapest_house = min(
        (each.house_cost for each in table.squares if each.house_cost), default=0
    )


def _lay_out_deed(square: t.Square, deed: Deed, owner: int) -> None:
    face = deed.face
    square.owner, square.level, square.mortgaged = owner, deed.level, deed.mortgaged
    square.price, square.mortgage, square.house_cost = face.price, face.mortgage, face.house_cost
    square.fee_paid_at = 0 if deed.interest_paid else t.NONE
    if face.kind != "street":
        square.rates = [face.rates[min(held, len(face.rates) - 1)] for held in range(HOTEL + 1)]
        return
    top = deed.hotel_level
    if not face.takes_buildings:
        # No bot builds where a building has no appeal.
        square.rates, square.appeal = [face.rents[0]] * (top + 1), [0] * top
        return
    square.rates = [face.rents[deed.buildings_at(level)] for level in range(top + 1)]
    rents = [2 * square.rates[0], *square.rates[1:]]
    square.appeal = [
        max(
            square.share * (rents[goal] - rents[level]) // (face.house_cost * (goal - level))
            for goal in range(level + 1, top + 1)
        )
        for level in range(top)
    ]


def _group(deeds: list[t.Square], start: int) -> t.Group:
    owners = [deed.owner for deed in deeds]
    return t.Group(
        start=start,
        end=start + len(deeds),
        is_streets=deeds[0].kind == t.STREET,
        held=[owners.count(seat) for seat in range(MAX_PLAYERS)],
        level_cost=sum(deed.house_cost for deed in deeds),
        takings=[
            sum(deed.share * deed.rates[level] for deed in deeds) * (1 if level else 2)
            for level in range(len(deeds[0].rates))
        ],
    )


def _lay_out_turn(table: t.Table, game: Game, seats: Seats) -> None:
    table.first = max(seats[game.first], 0)
    table.places_tokens = game.mode == "bank" and game.status == "playing"
    if game.status == "lobby":
        table.deals_deeds = game.rules.short_game and table.unsold == table.deed_count
    table.turn = seats[game.step.player if game.step else game.turn]
    if game.turn is None:
        table.throw_due = game.step is None
    else:
        table.throw_due, table.tycoon_due = game.throw_due, game.tycoon_due
        table.doubles, table.last_total = game.doubles, game.last_total
    match game.step:
        case PurchaseOffered(square=square):
            await_step(table, t.PURCHASE, square, 0)
        case CardAwaited(deck=deck, or_pay=fine):
            await_step(table, t.CARD_DUE, DECKS.index(deck), fine)
        case TaxAwaited(square=square, worth=worth):
            await_step(table, t.TAX_DUE, square, min(worth, LARGEST_SUM))
        case RentThrowAwaited(square=square, multiplier=multiplier):
            await_step(table, t.RENT_THROW, square, multiplier)
        case MoveHeld(steps=steps):
            await_step(table, t.MOVE_HELD, 0, steps)
        case MoveAwaited(choices=choices) if len(choices) == table.size:
            await_step(table, t.FREE_MOVE, 0, 0)
        case MoveAwaited(choices=choices):
            await_step(table, t.BUS_RIDE, choices[0], choices[-1] - choices[0])


def _lay_out_what_is_open(table: t.Table, game: Game, seats: Seats) -> None:
    for debt in game.debts:
        square = debt.reason.square if debt.reason.kind == "rent" else None
        amount = min(debt.amount, LARGEST_SUM)
        table.debts.append(
            t.Debt(seats[debt.debtor], seats[debt.creditor], amount, square or t.NONE)
        )
    table.claims = [
        t.Debt(seats[claim.player], seats[claim.owner], claim.reason.total, claim.square)
        for claim in game.claims[: t.MOST_CLAIMS]
    ]
    table.auctions = [t.Auction(a.square, seats[a.bidder], a.bid) for a in game.auctions]
    for number, deal in enumerate(game.deals):
        table.deals.append(_deal(deal, seats))
        for square in deal.squares if isinstance(deal, Right) else ():
            table.squares[square].deals |= 1 << number
    held = [
        t.HeldCard(seats[name], DECKS.index(deck), _card_number(game.edition, deck, card))
        for name, player in game.players.items()
        for deck, card in player.release_cards
    ]
    # Every card of the decks must still find a row.
    table.held_cards = held[: t.HELD_CARD_ROWS - sum(deck.size for deck in table.decks)]
    for card in table.held_cards:
        table.seats[card.holder].release_cards += 1
    table.debt_count, table.claim_count = len(table.debts), len(table.claims)
    table.auction_count, table.deal_count = len(table.auctions), len(table.deals)
    table.held_card_count = len(table.held_cards)


def _deal(deal: SideDeal, seats: Seats) -> t.Deal:
    holder = seats[deal.holder]
    if isinstance(deal, Loan):
        return t.Deal(t.LOAN, holder, seats[deal.borrower], deal.repay, deal.laps or 0)
    if isinstance(deal, Immunity):
        return t.Deal(t.IMMUNITY, holder, times=deal.landings - deal.used if deal.landings else 0)
    return t.Deal(t.SHARE, holder, amount=deal.percent)
