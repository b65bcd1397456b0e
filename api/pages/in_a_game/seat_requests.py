"""The banker's answers to phones that ask for a seat, from whichever screen is open."""

from flask import Blueprint, request

from api.pages.device import known_token, own_token
from api.pages.replies import Reply, go_to, way_back
from api.pages.screen import Screen, game_page
from api.services.seat_requests import Door
from api.web.context import services

pages = Blueprint("seat_requests", __name__)


@pages.app_template_global()
def door_of(screen: Screen) -> Door:
    return Door(services().ledger, screen.id, screen.timeline, known_token() or "")


@game_page(pages, "/seats/agree", "POST")
def agree(screen: Screen) -> Reply:
    door_of(screen).requests.answer(own_token(), request.form.get("request", ""), "agreed")
    return go_to(way_back(screen.home()))


@game_page(pages, "/seats/decline", "POST")
def decline(screen: Screen) -> Reply:
    door_of(screen).requests.answer(own_token(), request.form.get("request", ""), "declined")
    return go_to(way_back(screen.home()))


@game_page(pages, "/seats/everybody", "POST")
def welcome_back(screen: Screen) -> Reply:
    shown = set(request.form.getlist("request")), set(request.form.getlist("holder"))
    door_of(screen).requests.welcome_back(own_token(), *shown)
    if "unlock" in request.form and screen.invitation.locked:
        services().ledger.seats.lock(screen.id, locked=False)
    return go_to(way_back(screen.home()))


@game_page(pages, "/seats/close", "POST")
def close_seats(screen: Screen) -> Reply:
    screen.visit.need_banker()
    door_of(screen).requests.close_seats()
    return go_to(way_back(screen.home()))
