"""The rule behind an event, as it was in force in that game."""

from api.i18n.voice import Voice
from api.presentation.wording import deals, sitting, variants
from api.presentation.wording.reasons import REASONS
from domain.bank.auctions import AuctionsCalled
from domain.bank.cash import Paid
from domain.bank.debts import DebtOpened
from domain.bank.ending import GameEnded
from domain.bank.insolvency import DebtLapsed, DebtPaidWithDeed
from domain.bank.jail import Jailed, Released
from domain.bank.rent import RentWaived
from domain.editions.switches import RULE_SETS
from domain.events import Event
from domain.money import POT, Reason, TermKind
from domain.referee.movement import TokenMoved
from domain.referee.sales import PurchaseDeclined
from domain.referee.throws import MoveHeld, StayedInJail
from domain.state.game import Game
from domain.text import Plural, phrase

FOR_A_RENT: dict[TermKind, str] = {
    "site_rent": phrase("An unbuilt street pays double if its owner has the whole group."),
    "house_rent": phrase("A built street charges the rent that its deed shows for its buildings."),
    "hotel_rent": phrase("A built street charges the rent that its deed shows for its buildings."),
    "station_rent": phrase("A station's rent grows with the stations owned, mortgaged ones too."),
    "utility_rate": phrase(
        "A utility charges a multiple of the throw, and more if both are owned."
    ),
    "card_rate": phrase("The card asks for a fresh throw, and sets its own multiple."),
}
FOR_A_WAIVER = {
    "own": phrase("No rent is due on one's own deed."),
    "mortgaged": phrase("A mortgaged deed earns no rent."),
    "unowned": phrase("A deed that the bank holds earns no rent."),
    "immunity": phrase("By a side deal, the visitor pays no rent here."),
}
FOR_AN_EVENT = variants.RULES | deals.RULES | sitting.RULES
UNDER = {
    "official": phrase("Under the official rules, {rule}"),
    "superpoly": phrase("Under the Superpoly rules, {rule}"),
    "bulgarian": phrase("Under the Bulgarian rules, {rule}"),
}


def rule_behind(voice: Voice, game: Game, event: Event) -> str | None:
    match event:
        case Paid(debt=int()):
            return voice.say(
                "A debt is paid by itself, oldest first, as soon as the cash is there."
            )
        case Paid(payee=payee, reason=reason):
            return _for_payment(voice, reason, to_pot=payee == POT)
        case DebtOpened(reason=reason):
            owed = voice.say("The cash fell short, or an older debt came first, so it is owed.")
            return f"{_for_payment(voice, reason, to_pot=False)} {owed}"
        case RentWaived(cause="owner_in_jail"):
            return _under(
                voice, game, "jailed_collects_rent", phrase("a prisoner collects no rent.")
            )
        case RentWaived(cause=cause):
            return voice.say(FOR_A_WAIVER[cause])
        case TokenMoved():
            return _for_move(voice, game, event)
    if type(event) in FOR_AN_EVENT:
        return voice.say(FOR_AN_EVENT[type(event)])
    return _for_jail(voice, game, event) or _for_deeds(voice, game, event)


def _under(voice: Voice, game: Game, switch: str, rule: str) -> str:
    """Names the rule set, unless the table set that switch itself."""
    is_the_sets = RULE_SETS[game.rule_set].get(switch) == getattr(game.rules, switch)
    frame = UNDER[game.rule_set] if is_the_sets else phrase("Under this table's rules, {rule}")
    return voice.say(frame, rule=voice.say(rule))


def _for_payment(voice: Voice, reason: Reason, *, to_pot: bool) -> str:
    term = reason.working[0] if reason.working else None
    if term and term.what == "winning_bid":
        return voice.say("When buildings run short, the banker may sell one to the highest bidder.")
    if term and term.what == "tenth_of_worth":
        return voice.say("A deed counts at its price and a building at its cost. It is rounded up.")
    rules = [FOR_A_RENT.get(term.what) if term and reason.kind == "rent" else None]
    rules.append(REASONS[reason.kind].rule_behind)
    if term and term.because == "on_go":
        rules.append(phrase("By this table's house rule, landing on it pays double."))
    if to_pot and reason.kind in ("tax", "card", "fine"):
        rules.append(phrase("By this table's house rule, the money goes into the pot."))
    return " ".join(voice.say(rule) for rule in rules if rule)


def _for_move(voice: Voice, game: Game, move: TokenMoved) -> str | None:
    kind = game.edition.squares[move.square].kind
    if move.steps < 0:
        return voice.say("A move backwards pays no salary.")
    if kind == "jail":
        return voice.say("Landing on the jail is just a visit.")
    if kind == "free_parking" and not game.rules.free_parking_pot:
        return voice.say("Free Parking pays nothing, since this table plays without a pot.")
    return None


def _for_jail(voice: Voice, game: Game, event: Event) -> str | None:
    match event:
        case Jailed(cause="third_double"):
            return voice.say("The third double in a turn leads to jail, without moving.")
        case Jailed():
            return voice.say("Going to jail pays no salary, and ends the turn.")
        case StayedInJail():
            said = Plural(
                "Only a double frees a prisoner, and only on the first throw.",
                "Only a double frees a prisoner, and only on the first {count} throws.",
            )
            return voice.say(said, count=game.rules.jail_free_throws)
        case MoveHeld() if game.rules.short_game:
            return voice.say("In a short game a prisoner has one throw, and then pays the fine.")
        case MoveHeld() if game.rules.jail_free_throws < 3:
            rule = phrase("the last throw in jail costs the fine even if it is a double.")
            return _under(voice, game, "jail_free_throws", rule)
        case MoveHeld():
            return voice.say(
                "After the last throw in jail, the player pays the fine and moves by it."
            )
        case Released(cause="double"):
            return voice.say("The double that frees a prisoner gives no further throw.")
    return None


def _for_deeds(voice: Voice, game: Game, event: Event) -> str | None:
    match event:
        case PurchaseDeclined() if game.rules.no_auctions:
            return voice.say("By this table's house rule, a declined deed is not auctioned.")
        case AuctionsCalled(cause="closing"):
            return _under(voice, game, "closing_auction", phrase("the last deeds are auctioned."))
        case AuctionsCalled():
            return voice.say("A deed that is declined, or left to the bank, is auctioned to all.")
        case DebtPaidWithDeed():
            rule = phrase("a debt that cannot be raised is paid with deeds, less their mortgages.")
            return _under(voice, game, "pay_with_deeds", rule)
        case DebtLapsed():
            return voice.say("Debts to and from a player who leaves the game lapse.")
        case GameEnded(cause="last_player"):
            return voice.say("The last player left wins at once, and pays nothing more.")
        case GameEnded(cause="first_bankruptcy"):
            return voice.say("A short game ends at the first bankruptcy, and is won on net worth.")
        case GameEnded() if game.rules.final_score == "cash":
            return _under(voice, game, "final_score", phrase("an early end is won on cash."))
        case GameEnded():
            return voice.say("An early end is won on net worth, with open debts counted.")
    return None
