"""What a real table thinks of: side deals, missed throws, pauses and second thoughts on rules."""

from domain.bank.deals.terms import DealTerm
from domain.bank.exchange import Leg, Side
from domain.bank.pausing import Pause, Resume
from domain.bank.trades import OfferTrade, Trade
from domain.editions.switches import SWITCHES
from domain.lobby.naming import NameGame
from domain.referee.catching_up import CatchUp, Stop
from domain.rulings.changing_rules import ChangeRules, RuleChanges


def any_goods(chance, game, player):
    squares = [deed.square for deed in game.deeds_of(player)]
    return Side(
        chance.choice([0, player.cash // 3]),
        tuple(chance.sample(squares, min(len(squares), chance.randint(0, 2)))),
        chance.randint(0, len(player.release_cards)),
    )


def any_term(chance, game, parties):
    giver, holder = chance.sample(parties, 2)
    owned = [deed.square for deed in game.deeds_of(giver)]
    times = chance.choice([None, 1, 1, 2])
    kind = chance.choice(["loan", "immunity", "share"]) if owned else "loan"
    if kind == "loan":
        amount = giver.cash // 4 + 1
        return DealTerm(kind, giver.name, holder.name, amount, amount + amount // 5, times)
    squares = tuple(chance.sample(owned, chance.randint(1, len(owned))))
    if kind == "immunity":
        return DealTerm(kind, visitor=holder.name, squares=squares, landings=times)
    return DealTerm(kind, partner=holder.name, squares=squares, percent=chance.choice([7, 33, 50]))


def any_deal(chance, game):
    players = game.active_players
    parties = chance.sample(players, chance.randint(2, min(len(players), 4)))
    names = [player.name for player in parties]
    circle = zip(parties, names[1:] + names[:1], strict=True)
    legs = [Leg.of(giver.name, to, any_goods(chance, game, giver)) for giver, to in circle]
    count = chance.randint(1, 2) if game.rules.side_deals else 0
    answerable = [offer.offer for offer in game.offers if names[0] in offer.parties]
    return chance.choice([Trade, OfferTrade, OfferTrade])(
        *names[:2],
        others=tuple(names[2:]),
        legs=tuple(legs) if names[2:] or not count else (),
        terms=tuple(any_term(chance, game, parties) for _ in range(count)),
        counters=next(iter(answerable), None),
    )


def any_catching_up(chance, game):
    stops = []
    for player in chance.choices(game.active_players, k=chance.randint(1, 4)):
        total = chance.randint(2, 12)
        laps, square = divmod(player.position + total, len(game.edition.squares))
        is_free = square in game.deeds and not game.deeds[square].owner
        fine = player.in_jail and chance.random() < 0.5
        stops.append(Stop(player.name, square, bool(laps), is_free, total, fine))
    return CatchUp(tuple(stops), chance.choice(game.active_players).name)


def any_rule_change(chance, game):
    open_to_change = [name for name, switch in SWITCHES.items() if not switch.fixed]
    flags = [name for name in open_to_change if isinstance(getattr(game.rules, name), bool)]
    flag = chance.choice([*flags, "free_parking_pot", "free_parking_pot"])
    changes = {flag: not getattr(game.rules, flag)}
    if chance.random() < 0.2:
        changes["salary"] = chance.choice([0, 1, 2]) * game.edition.salary
    return ChangeRules(RuleChanges(**changes))


def any_table_habit(chance, game):
    if not game.rules.side_deals and chance.random() < 0.3:
        return ChangeRules(RuleChanges(side_deals=True))
    habits = [
        (8, any_deal),
        (4 if game.mode == "full" else 0, any_catching_up),
        (2, any_rule_change),
        (2, lambda *_: Resume() if game.paused else Pause()),
        (0.3, lambda *_: NameGame(f"Round {game.version}")),
    ]
    weights, makers = zip(*habits, strict=True)
    return chance.choices(makers, weights)[0](chance, game)
