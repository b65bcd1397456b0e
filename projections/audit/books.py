"""The second verdict: do the books balance? It is worked out without the rules' state."""

from collections.abc import Iterator

from domain.bank.buildings import BuildingsSold, Built
from domain.bank.cash import Paid
from domain.bank.debts import DebtOpened
from domain.bank.deeds import DeedBought, DeedPlaced, DeedTransferred
from domain.bank.mortgages import DeedMortgaged, MortgageLifted
from domain.editions.edition import Edition
from domain.editions.switches import Rules
from domain.events import Event
from domain.lobby.starting import DeedDealt
from domain.money import BANK, POT
from domain.play.timeline import Timeline
from domain.refusals import Refusal, RefusalKind
from domain.rulings.changing_rules import RulesChanged
from domain.state.game import Game
from projections.audit.promises import Promises
from projections.balances import Balances
from projections.ownership import Ownership, Title


class Unbalanced(RefusalKind):
    BAD_PAYMENT = "Action {number} has a payment with no sum, or without two known sides."
    WORKING_DIFFERS = (
        "In action {number}, {amount} is charged but the working gives {other_amount}."
    )
    OVERDRAWN = "In action {number}, {player} pays more than they have."
    DEBT_DIFFERS = "Action {number} settles a debt that was not owed in that form."
    WRONG_HOLDER = "Action {number} deals with {square} as if somebody else held it."
    UNSOUND_GROUP = "After action {number}, the buildings on {square} could not stand."
    SUPPLY_EXCEEDED = "After action {number}, more buildings stand than the box holds."
    CASH_DIFFERS = "The payments leave {player} with {amount}, but the game shows {other_amount}."
    TITLE_DIFFERS = "The record of {square} differs from what the game shows."
    DEBTS_DIFFER = "The recorded debts differ from those that the game shows."
    DEAL_NOT_KEPT = "Action {number} does not keep to the side deals that were open."
    DEALS_DIFFER = "The recorded side deals differ from those that the game shows."


def check_books(timeline: Timeline, game: Game) -> Iterator[Refusal]:
    """With projections of its own, since it trusts nothing that was kept."""
    balances, ownership = Balances(), Ownership()
    balances.start(timeline.created)
    ownership.start(timeline.created)
    promises, rules = Promises(ownership), timeline.created.rules
    for action in timeline.story(game.version):
        deeds_changed = False
        for event in action.events:
            if isinstance(event, Paid | DebtOpened):
                yield from _check_charge(balances, event, action.number)
            elif holder := _supposed_holder(event):
                square, owner = holder
                deeds_changed = True
                if owner and ownership.titles[square].owner != owner:
                    yield Unbalanced.WRONG_HOLDER(number=action.number, square=square)
            elif isinstance(event, RulesChanged):
                rules, deeds_changed = event.now, True
            promises.post(event)
            balances.post(event)
            ownership.post(event)
        if deeds_changed:
            yield from _check_buildings(game.edition, rules, ownership, action.number)
        if not promises.were_kept():
            yield Unbalanced.DEAL_NOT_KEPT(number=action.number)
    yield from _compare(balances, ownership, game)
    if tuple(promises.deals.values()) != game.deals:
        yield Unbalanced.DEALS_DIFFER()


def _check_charge(balances: Balances, event: Paid | DebtOpened, n: int) -> Iterator[Refusal]:
    if isinstance(event, Paid):
        charge = (event.payer, event.payee, event.amount)
    else:
        charge = (event.debtor, event.creditor, event.owed)
    payer, payee, amount = charge
    if amount < 1 or payer == payee or not {payer, payee} <= balances.cash.keys():
        yield Unbalanced.BAD_PAYMENT(number=n)
    if event.reason.working and event.reason.total != amount:
        yield Unbalanced.WORKING_DIFFERS(number=n, amount=amount, other_amount=event.reason.total)
    if isinstance(event, Paid):
        if payer != BANK and balances.cash[payer] < amount:
            yield Unbalanced.OVERDRAWN(number=n, player=payer)
        if event.debt is not None and balances.debts.get(event.debt) != charge:
            yield Unbalanced.DEBT_DIFFERS(number=n)


def _supposed_holder(event: Event) -> tuple[int, str | None] | None:
    """The deed that an event changes, and who must have held it before, if anybody."""
    match event:
        case DeedBought() | DeedDealt():
            return event.square, BANK
        case DeedTransferred():
            return event.square, event.giver
        case Built() | BuildingsSold() | DeedMortgaged() | MortgageLifted():
            return event.square, event.player
        case DeedPlaced():
            return event.square, None
    return None


def _check_buildings(
    edition: Edition, rules: Rules, ownership: Ownership, number: int
) -> Iterator[Refusal]:
    hotel = ownership.hotel_level
    lead = hotel if rules.uneven_building else 1
    built = {square: title for square, title in ownership.titles.items() if title.buildings}
    for square, title in built.items():
        group = [ownership.titles[other] for other in edition.groups[square]]
        buildable = edition.squares[square].takes_buildings and title.owner != BANK
        if not (buildable and 0 < title.buildings <= hotel and _supports(group, title, lead)):
            yield Unbalanced.UNSOUND_GROUP(number=number, square=square)
    counts = [title.buildings for title in built.values()]
    hotels = counts.count(hotel)
    exceeded = sum(counts) - hotels * hotel > edition.houses or hotels > edition.hotels
    if exceeded and not rules.unlimited_buildings:
        yield Unbalanced.SUPPLY_EXCEEDED(number=number)


def _supports(group: list[Title], built: Title, lead: int) -> bool:
    return all(
        title.owner == built.owner
        and not title.mortgaged
        and title.buildings >= built.buildings - lead
        for title in group
    )


def _compare(balances: Balances, ownership: Ownership, game: Game) -> Iterator[Refusal]:
    shown = {name: player.cash for name, player in game.players.items()} | {POT: game.pot}
    for account, cash in balances.cash.items():
        if account != BANK and cash != shown.get(account, 0):
            yield Unbalanced.CASH_DIFFERS(
                player=account, amount=cash, other_amount=shown.get(account, 0)
            )
    for square, deed in game.deeds.items():
        known_owner = deed.owner is None or deed.owner in game.players
        title = Title(deed.owner or BANK, deed.level, deed.mortgaged)
        if ownership.titles[square] != title or not known_owner:
            yield Unbalanced.TITLE_DIFFERS(square=square)
    if balances.debts != {d.id: (d.debtor, d.creditor, d.amount) for d in game.debts}:
        yield Unbalanced.DEBTS_DIFFER()
