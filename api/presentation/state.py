"""A game's state as the API gives it."""

from functools import lru_cache

from api.presentation import state_types
from api.presentation.open_actions import Move, open_action, open_actions
from domain.bank.cards import CardAwaited
from domain.bank.rent import RentThrowAwaited
from domain.bank.taxes import TaxAwaited
from domain.plain import plain, plain_command
from domain.play.clock import deadline
from domain.play.moves import (
    banker_moves,
)
from domain.play.timeline import Timeline
from domain.referee.sales import PurchaseOffered
from domain.referee.speed_die import MoveAwaited
from domain.state.deals import Immunity, Loan, SideDeal
from domain.state.game import Game
from domain.state.pieces import Auction, Debt, Player, Throw
from projections.stats.odds import risk_shown

_options = lru_cache(maxsize=256)(plain)


def state_view(game_id: str, timeline: Timeline, game: Game) -> state_types.State:
    ends_at, actions = deadline(timeline, game), open_actions(timeline, game)
    return {
        "id": game_id,
        "version": game.version,
        "status": game.status,
        "mode": game.mode,
        "dice": game.dice,
        "edition": game.edition.id,
        "rules": game.rule_set,
        "options": _options(game.rules),
        "first": game.first,
        "turn": game.turn if game.status == "playing" else None,
        "awaiting": _awaiting(game),
        "players": [_player(game, each, actions[each.name]) for each in game.players.values()],
        "deeds": [
            {
                "square": deed.square,
                "owner": deed.owner,
                "buildings": deed.buildings,
                "mortgaged": deed.mortgaged,
            }
            for deed in game.deeds.values()
        ],
        "bank": {
            "houses": max(game.houses_left, 0),
            "hotels": max(game.hotels_left, 0),
            "pot": game.pot,
        },
        "debts": [
            {"debtor": debt.debtor, "creditor": debt.creditor, "amount": debt.amount}
            for debt in game.debts
        ],
        "auctions": [
            {"square": auction.square, "bidder": auction.bidder, "bid": auction.bid}
            for auction in game.auctions
        ],
        "offers": [plain(offer) for offer in game.offers],
        "claims": [
            {"player": c.player, "square": c.square, "owner": c.owner, "amount": c.reason.total}
            for c in game.claims
        ],
        "ends_at": ends_at.isoformat(timespec="milliseconds") if ends_at else None,
        "time_up": game.time_up,
        "risk": risk_shown(game),
        "disputes": [plain(dispute) for dispute in game.disputes],
        "proposed_ruling": _proposed_ruling(game),
        "banker_actions": [open_action(move) for move in banker_moves(game)],
        "winners": list(game.winners),
        "name": game.name,
        "paused": game.paused,
        "deals": [_deal(deal) for deal in game.deals],
    }


def _deal(deal: SideDeal) -> state_types.OpenDeal:
    if isinstance(deal, Loan):
        return {
            "deal": deal.id,
            "kind": "loan",
            "lender": deal.holder,
            "borrower": deal.borrower,
            "repay": deal.repay,
            "laps": deal.laps,
        }
    if isinstance(deal, Immunity):
        return {
            "deal": deal.id,
            "kind": "immunity",
            "visitor": deal.holder,
            "squares": deal.squares,
            "landings": deal.landings and deal.landings - deal.used,
        }
    return {
        "deal": deal.id,
        "kind": "share",
        "partner": deal.holder,
        "squares": deal.squares,
        "percent": deal.percent,
    }


def _proposed_ruling(game: Game) -> state_types.ProposedRuling | None:
    if game.proposal is None:
        return None
    return {"ruling": plain_command(game.proposal.ruling), "approvers": game.proposal.approvers}


def _awaiting(game: Game) -> state_types.Awaiting | None:
    match game.awaited:
        case Throw(player=player):
            return {"what": "roll", "player": player}
        case PurchaseOffered(player=player, square=square):
            return {"what": "buy", "player": player, "square": square}
        case CardAwaited(player=player, deck=deck, or_pay=0):
            return {"what": "card", "player": player, "deck": deck}
        case CardAwaited(player=player, deck=deck, or_pay=fine):
            return {"what": "card", "player": player, "deck": deck, "or_pay": fine}
        case MoveAwaited(player=player):
            return {"what": "move", "player": player}
        case TaxAwaited(player=player, square=square):
            return {"what": "tax", "player": player, "square": square}
        case RentThrowAwaited(player=player, square=square):
            return {"what": "rent_roll", "player": player, "square": square}
        case Auction(square=square):
            return {"what": "auction", "square": square}
        case Debt(debtor=player):
            return {"what": "debt", "player": player}
    return None


def _player(game: Game, player: Player, actions: list[Move]) -> state_types.Player:
    return {
        "name": player.name,
        "colour": player.colour,
        "cash": player.cash,
        "position": player.position,
        "in_jail": player.in_jail,
        "jail_throws": player.jail_throws,
        "release_cards": len(player.release_cards),
        "passed_go": player.passed_go,
        "bankrupt": player.bankrupt,
        "net_worth": game.net_worth(player),
        "salary": game.salary_of(player),
        "actions": actions,
    }
