"""A game's state as the API gives it."""

from dataclasses import asdict

from domain.events import CardAwaited, PurchaseOffered, RentThrowAwaited
from domain.plain import Json, plain, plain_command
from domain.play.moves import Move, banker_moves, player_moves
from domain.state.game import Game
from domain.state.pieces import Auction, Debt, Player, Throw
from projections.stats.odds import risk_shown


def state_view(game_id: str, game: Game) -> Json:
    return {
        "id": game_id,
        "version": game.version,
        "status": game.status,
        "mode": game.mode,
        "dice": game.dice,
        "edition": game.edition.id,
        "rules": game.rule_set,
        "options": plain(game.rules),
        "first": game.first,
        "turn": game.turn if game.status == "playing" else None,
        "awaiting": _awaiting(game),
        "players": [_player(game, player) for player in game.players.values()],
        "deeds": [
            {
                "square": deed.square,
                "owner": deed.owner,
                "buildings": deed.buildings,
                "mortgaged": deed.mortgaged,
            }
            for deed in game.deeds.values()
        ],
        "bank": {"houses": game.houses_left, "hotels": game.hotels_left, "pot": game.pot},
        "debts": [
            {"debtor": debt.debtor, "creditor": debt.creditor, "amount": debt.amount}
            for debt in game.debts
        ],
        "auctions": [
            {"square": auction.square, "bidder": auction.bidder, "bid": auction.bid}
            for auction in game.auctions
        ],
        "offers": [plain(offer) for offer in game.offers],
        "risk": asdict(risk) if (risk := risk_shown(game)) else None,
        "disputes": [plain(dispute) for dispute in game.disputes],
        "proposed_ruling": game.proposal
        and {
            "ruling": plain_command(game.proposal.ruling),
            "approvers": game.proposal.approvers,
        },
        "banker_actions": [_move(move) for move in banker_moves(game)],
        "winners": list(game.winners),
    }


def _awaiting(game: Game) -> Json | None:
    match game.awaited:
        case Throw(player=player):
            return {"what": "roll", "player": player}
        case PurchaseOffered(player=player, square=square):
            return {"what": "buy", "player": player, "square": square}
        case CardAwaited(player=player, deck=deck):
            return {"what": "card", "player": player, "deck": deck}
        case RentThrowAwaited(player=player, square=square):
            return {"what": "rent_roll", "player": player, "square": square}
        case Auction(square=square):
            return {"what": "auction", "square": square}
        case Debt(debtor=player):
            return {"what": "debt", "player": player}
    return None


def _player(game: Game, player: Player) -> Json:
    return {
        "name": player.name,
        "colour": player.colour,
        "cash": player.cash,
        "position": player.position,
        "in_jail": player.in_jail,
        "jail_throws": player.jail_throws,
        "release_cards": len(player.release_cards),
        "bankrupt": player.bankrupt,
        "net_worth": game.net_worth(player),
        "actions": [_move(move) for move in player_moves(game, player)],
    }


def _move(move: Move) -> Json:
    action = plain_command(move.command)
    for name in move.needs:
        action.pop(name, None)
    return {"action": action, "cost": move.cost, "proceeds": move.proceeds, "needs": move.needs}
