"""The screens for catching up and for putting things right, at their most crowded."""

import json
from urllib.parse import urlencode


def catching_up_screens(new_game):
    """As `screens`. `new_game` takes more switches, and gives a crowded game that has begun."""
    yield from _getting_ahead(new_game({"income_tax_choice": True}))
    yield from _disagreeing(new_game({}))
    yield from _going_back(new_game({}))
    watched = new_game({"second_approval": True})
    watched.do("roll", _names(watched)[0], dice=[1, 2])
    yield _screen("challenge first", watched, "/actions/3/what-if", do='{"type":"nothing"}')


def _names(game):
    return [player["name"] for player in game.state["players"]]


def _screen(name, game, tail, **arguments):
    return name, game, f"/g/{game.id}{tail}?{urlencode(arguments)}"


def _getting_ahead(game):
    first = _names(game)[0]
    stops = "0-12~1-4~2-19~3-7~4-39~5-10"
    yield _screen("ahead", game, "/ahead")
    yield _screen("ahead with stops", game, "/ahead", stops=stops)
    yield _screen("nobody moved", game, "/ahead", turn=_names(game)[1])
    game.do("roll", first, dice=[2, 4])
    yield _screen("ahead of a purchase", game, "/ahead")
    yield _screen("ahead and overtaken", game, "/ahead", stops=stops, opened=2)


def _disagreeing(game):
    first, second, prisoner, *_ = _names(game)
    game.do("transfer", **{"from": first, "to": second, "amount": 380_000})
    yield _screen("disagree", game, "/disagree")
    yield _screen("wrong token", game, "/disagree", token=prisoner)
    yield _screen("wrong deed", game, "/disagree", deed=31)
    yield _screen("wrong cash", game, "/disagree", cash=second, should_be="lots", do="{}")
    yield _screen("wrong turn", game, "/disagree", turn="")
    yield _screen("wrong debt", game, "/disagree", debts="")


def _going_back(game):
    first, second, third, *_ = _names(game)
    game.do("roll", first, dice=[2, 4])
    game.do("buy", first)
    game.do("trade", first, to=second, give={"deeds": [6]}, take={"cash": 123_456})
    game.do("roll", second, dice=[2, 4])
    game.do("build", first, squares=[31])
    game.do("roll", third, dice=[1, 2])
    game.do("mortgage", first, square=5)
    game.do("roll", _names(game)[3], dice=[4, 6])
    right = {"type": "roll", "player": first, "dice": [1, 4]}
    yield _screen("whose throw", game, "/actions/3/what-if")
    yield _screen("other thrower", game, "/actions/3/what-if", thrower=second)
    yield _screen("later changes", game, "/actions/3/what-if", do=json.dumps(right))
    game.do("undo", to=2)
    yield _screen("right throw first", game, "")
    game.act(right).expect(201)
    game.do("roll", second, dice=[2, 4])
    game.do("buy", second)
    yield _screen("enter again", game, "")
    yield _screen("enter again on the board", game, "/board")
