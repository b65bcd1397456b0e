"""What the API takes for a new game, but is a slip when a person fills in the form."""

from api.i18n.voice import Voice
from api.refusals import LeftBlank
from domain.editions.switches import SWITCHES
from domain.lobby.creation import NewGame, create
from domain.plain import Json
from domain.refusals import Forbidden, Invalid


def need_sensible_switches(voice: Voice, asked: Json) -> None:
    """A switch that cannot apply does no harm, but whoever ticked it expects it to work."""
    chosen = {name for name, value in asked.get("options", {}).items() if value}
    labels = {name: voice.say(switch.label) for name, switch in SWITCHES.items() if name in chosen}
    for name, label in labels.items():
        if SWITCHES[name].needs_throws and asked.get("mode") == "bank":
            raise Invalid.IDLE_SWITCH(name=label, field=f"options.{name}")
    for name, label in labels.items():
        if (other := SWITCHES[name].clashes_with) in labels:
            raise Invalid.SWITCHES_CLASH(
                name=label, other_name=labels[other], field=f"options.{name}"
            )


def need_whole_position(new: NewGame) -> None:
    """What is left out would be filled in as at the start of a game."""
    for index, player in enumerate(new.setup.players):
        row = f"setup.players.{index}"
        if player.cash is None:
            raise LeftBlank.CASH_LEFT_BLANK(player=player.name, field=f"{row}.cash")
        if player.position is None and not player.in_jail and new.created.mode == "full":
            raise LeftBlank.SQUARE_LEFT_BLANK(player=player.name, field=f"{row}.position")
    if new.setup.players and new.created.rules.free_parking_pot and new.setup.pot is None:
        raise LeftBlank.POT_LEFT_BLANK(field="setup.pot")


def need_table_for_position(new: NewGame) -> None:
    """Whatever would refuse the game is better heard before a whole position is typed in."""
    if len(new.players) < 2:
        raise Forbidden.TOO_FEW_PLAYERS(limit=2)
    create(new)
