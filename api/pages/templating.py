"""What every template can call."""

import re
from types import SimpleNamespace
from typing import Any

from flask import Flask, g, request
from jinja2 import StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup

from api.i18n.languages import LANGUAGES
from api.pages import fragments, links
from api.pages.device import THEME_COOKIE
from api.pages.filters import FILTERS
from api.pages.intentions import new_intention
from api.pages.static_files import STATIC
from api.presentation import history
from api.presentation.drawing import (
    board,
    career,
    charts,
    deeds,
    glances,
    groups,
    illustrated,
    spotlight,
    steps,
)
from api.presentation.drawing import cards as card_faces
from api.presentation.drawing import chances as chance_charts
from api.presentation.exports.spreadsheets import separator_expected
from api.presentation.tournament import drawn_by_lot, seconds_left
from api.presentation.wording import (
    boards,
    brief,
    cards,
    chances,
    deals,
    deciding,
    editor,
    names,
    payments,
    rulings,
    sentences,
    sitting,
    story,
    switches,
    tournaments,
    turnings,
)
from api.presentation.wording.reasons import REASONS
from api.web.context import language_code, voice
from domain.bank.buildings import contested_streets
from domain.bank.deals.rights import immunity_of, open_rights
from domain.bank.debts import raisable
from domain.bank.dice import has_speed_die
from domain.bank.ending import final_score, scores_by_cash
from domain.bank.waiting import out_of_order
from domain.commands import Actor
from domain.editions.edition import EFFECT_FIELDS
from domain.editions.switches import counts_laps
from domain.limits import HOTEL
from domain.lobby.creation import is_taken_over
from domain.lobby.starting import may_draw_lots
from domain.play.moves import reported_rent
from domain.play.situation import outdated
from domain.randomness import SPEED_FACES
from domain.state import deals as side_deals
from domain.state import pieces
from domain.text import Plural, phrase
from domain.topics import COMMANDS, EVENTS
from projections import reach
from projections.analysis.answers import ERRORS_TO_TELL
from projections.analysis.positions import shows_chances, was_ended_early
from projections.appraisal import appraise, deals_of, sides_of, whole_groups
from projections.disputes.statement import last_change
from projections.rounds import round_after
from projections.standings import ratings_by_game
from projections.stats import places
from projections.stats.fortunes import gone_out
from projections.stats.odds import risk_shown

# These are given the request's voice as their first argument.
SPOKEN: tuple[Any, ...] = (
    boards.board_name,
    boards.caution_text,
    cards.card_hint,
    cards.card_text,
    cards.effect_text,
    card_faces.card_face,
    chances.caveats,
    chances.chance_text,
    chances.fairness_text,
    chances.points_text,
    chances.way_text,
    chances.worth_text,
    deciding.better_text,
    deciding.decision_text,
    deciding.swing_text,
    deeds.rent_lines,
    glances.glance,
    illustrated.in_parts,
    steps.step_of,
    steps.winners_parts,
    sentences.sentence,
    deals.deal_text,
    deals.leg_text,
    deals.side_text,
    deals.struck_text,
    deals.term_text,
    sitting.handicap_text,
    brief.briefly,
    brief.gist,
    history.told,
    names.group_name,
    names.street_group_name,
    payments.drafted_text,
    payments.owing_text,
    payments.payment_text,
    payments.reason_text,
    payments.why_briefly,
    rulings.actor_text,
    sentences.condition_text,
    sentences.deed_text,
    sentences.built_text,
    sentences.winners_text,
    story.award_texts,
    story.headline,
    story.score_text,
    story.what_decided,
    separator_expected,
    switches.value_text,
    tournaments.points_figure,
    tournaments.round_name,
    tournaments.scoring_text,
    tournaments.table_name,
    turnings.turning_text,
)
PLAIN: tuple[Any, ...] = (
    board.cells,
    board.colour_of,
    board.is_dark,
    board.lane,
    card_faces.in_order,
    career.play_chart,
    chance_charts.chances_chart,
    chance_charts.stacked,
    chance_charts.weightiest,
    career.rating_chart,
    groups.needs,
    reach.costs_the_fine,
    reach.ends_in_jail,
    reach.prospects,
    reach.prospects_of_throw,
    reach.rent_prospects,
    places.leader_of,
    places.net_worths,
    places.places_of,
    spotlight.spotlight,
    last_change,
    fragments.drawn_once,
    fragments.same_for_the_table,
    links.addresses_to_choose,
    links.is_on_home_network,
    links.local_root,
    links.out_of_reach,
    links.qr_code,
    links.site_root,
    round_after,
    deeds.by_group,
    deeds.earns_rent,
    appraise,
    deals_of,
    sides_of,
    whole_groups,
    immunity_of,
    open_rights,
    outdated,
    contested_streets,
    counts_laps,
    final_score,
    scores_by_cash,
    gone_out,
    has_speed_die,
    is_taken_over,
    language_code,
    may_draw_lots,
    new_intention,
    out_of_order,
    phrase,
    Plural,
    raisable,
    ratings_by_game,
    reported_rent,
    risk_shown,
    seconds_left,
    drawn_by_lot,
    shows_chances,
    voice,
    was_ended_early,
    zip,
)
# As in `awaited is a(events.CardAwaited)`. A test looks for names that are not there.
CLASSES = {
    "commands": SimpleNamespace(**{kind.__name__: kind for kind in COMMANDS.values()}),
    "events": SimpleNamespace(**{kind.__name__: kind for kind in EVENTS.values()}),
    "pieces": pieces,
    "side_deals": side_deals,
}


class Unindented(Extension):
    """A template's indentation is for its readers, and is a tenth of a page's weight."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        # One space stays, since it may be all that parts two words.
        return re.sub(r"(?m)^ +", " ", source)


def set_up_templates(app: Flask) -> None:
    environment = app.jinja_env
    environment.undefined = StrictUndefined
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.add_extension(Unindented)
    environment.globals |= {function.__name__: function for function in PLAIN}
    environment.globals |= {function.__name__: _spoken(function) for function in SPOKEN}
    environment.globals |= {
        "say": lambda sentence, /, **blanks: voice().say(sentence, **blanks),
        "money": lambda amount: voice().money(amount),
        "stretches": lambda items, field: g.moments.stretches(items, field),
        "here": lambda: request.full_path.removesuffix("?"),
        "theme": lambda: request.cookies.get(THEME_COOKIE, ""),
        "colours_of": lambda game: {name: each.colour for name, each in game.players.items()},
        "stylesheet": lambda name: Markup((STATIC / "css" / f"{name}.css").read_text("utf-8")),
        **CLASSES,
        "charts": charts,
        "Actor": Actor,
        "ERRORS_TO_TELL": ERRORS_TO_TELL,
        "GRADES": deciding.GRADES,
        "REASONS": REASONS,
        "switches": switches,
        "tournaments": tournaments,
        "editor": editor,
        "EFFECT_FIELDS": EFFECT_FIELDS,
        "SPEED_FACES": tuple(dict.fromkeys(SPEED_FACES)),
        "THROWS_BY_TOTAL": reach.THROWS_BY_TOTAL,
        "HOTEL": HOTEL,
        "LANGUAGES": LANGUAGES,
        "TOKENS": names.TOKENS,
    }
    # Jinja's own ChainMap of them is searched name by name for every imported macro.
    environment.make_globals = lambda _: environment.globals  # type: ignore[method-assign, assignment]
    environment.filters |= FILTERS
    environment.tests["starting_with"] = str.startswith
    environment.tests["a"] = lambda value, *kinds: isinstance(value, kinds)


def _spoken(function: Any) -> Any:
    return lambda *arguments, **named: function(voice(), *arguments, **named)
