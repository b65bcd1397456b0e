"""One's own box: the list of editions, the editor, and uploads."""

import hashlib
from dataclasses import replace
from functools import partial

from flask import Blueprint, Response, render_template, request, url_for

from api.edition_files.draft import Draft, field_of
from api.edition_files.reading import name_from, read_edition
from api.edition_files.remarks import BadEdition
from api.edition_files.rows import tidied
from api.edition_files.vocabulary import RENTS
from api.pages.device import own_token, this_device
from api.pages.intentions import intended_id, new_intention
from api.pages.replies import Reply, go_to
from api.pages.upload_warnings import keep_warnings, kept_warnings
from api.presentation.wording.cards import card_text
from api.refusals import already_gone
from api.services.editions import is_maker, save_edited, save_upload
from api.web.context import language_code, services, voice
from domain.editions.builtin import BUILT_IN
from domain.editions.edition import Edition
from domain.editions.faults import faults_of, oddities_of
from domain.limits import MAX_SQUARES, MIN_SQUARES

pages = Blueprint("editions", __name__, url_prefix="/editions")

EDITION = "/<edition:edition_id>"


def _is_own(edition_id: str) -> bool:
    return is_maker(services(), own_token(), edition_id)


def _edits_a_copy(edition_id: str) -> bool:
    return "copy" in request.args or not _is_own(edition_id)


@pages.get("")
def mine(bad: BadEdition | None = None) -> str:
    offered = services().ledger.editions.offered_to(own_token())
    return render_template("editions/mine.html", editions=offered, faults=bad.faults if bad else ())


@pages.post("")
def upload() -> Reply:
    services().admit_new_game(this_device())
    editions, file = services().ledger.editions, request.files.get("file")
    base = editions.get(request.form.get("base", ""))
    base = replace(base, currency=tidied(request.form.get("currency", "")) or base.currency)
    content, name = (file.read(), name_from(file.filename or "")) if file else (b"", "")
    try:
        edition, warnings = read_edition(content, base, name, language_code())
    except BadEdition as bad:
        return Response(mine(bad), 422)
    new_id = intended_id(f"upload {hashlib.sha256(repr(edition).encode()).hexdigest()}")
    saved_id = save_upload(services(), own_token(), edition, new_id)
    if not warnings:
        return go_to(url_for(".show", edition_id=saved_id))
    keep_warnings(url_for(".show", edition_id=saved_id), warnings)
    return go_to(url_for(".show", edition_id=saved_id, uploaded="yes"))


@pages.get(EDITION)
def show(edition_id: str) -> Reply:
    edition = services().ledger.editions.get(edition_id)
    warnings = kept_warnings() if "uploaded" in request.args else []
    return render_template(
        "editions/one.html",
        edition=edition,
        is_own=_is_own(edition_id),
        is_saved=edition.id not in BUILT_IN,
        warnings=warnings,
        oddities=[] if warnings else list(oddities_of(edition)),
    )


@pages.post(f"{EDITION}/delete")
def delete(edition_id: str) -> Reply:
    with already_gone():
        services().ledger.editions.delete(edition_id, own_token())
    return go_to(url_for(".mine"))


@pages.get(f"{EDITION}/edit")
def edit(edition_id: str) -> Reply:
    own_token()
    edition = services().ledger.editions.get(edition_id)
    draft = Draft.of_edition(edition)
    if _edits_a_copy(edition_id):
        draft.general["name"] = ""
    return _editor(draft, edition, is_full="full" in request.args)


@pages.post(f"{EDITION}/edit")
def revise(edition_id: str) -> Reply:
    asked, draft = request.form.get("do", ""), Draft.of_form(request.form)
    shown, edition = draft.change(asked), draft.read()
    if asked == "save" and not draft.faults:
        return go_to(url_for(".show", edition_id=_save(edition_id, edition)))
    if not draft.faults:
        # Its multiplier has now been applied.
        draft = Draft.of_edition(edition)
    is_full = asked == "full" or ("full" in request.form and asked != "quick")
    if asked != "save":
        # What is still blank is not yet a fault.
        draft.faults = {name: f for name, f in draft.faults.items() if _was_typed(name, shown)}
    is_full |= not all(map(_is_quick, draft.faults))
    page = _editor(draft, edition, is_full=is_full, shown=shown)
    return Response(page, 422 if asked == "save" else 200)


def _was_typed(field: str, shown: str | None) -> bool:
    is_new = shown is not None and f"{field}.".startswith(f"{shown}.")
    return not is_new and bool(request.form.get(field, "?").strip())


def _is_quick(field: str) -> bool:
    return field in ("name", "currency", "multiplier") or field.endswith(".name")


def _save(edition_id: str, edition: Edition) -> str:
    """Every Save from one editor names the same copy."""
    if _edits_a_copy(edition_id):
        edition_id = intended_id(f"copy of {edition_id}")
    return save_edited(services(), this_device(), own_token(), edition, edition_id)


@pages.post("/preview")
def preview() -> Reply:
    return render_template("editions/preview.html", edition=Draft.of_form(request.form).read())


def _editor(draft: Draft, edition: Edition, *, is_full: bool, shown: str | None = None) -> str:
    oddities = () if any(faults_of(edition)) else oddities_of(edition)
    return render_template(
        "editions/editor.html",
        intention=request.form.get("intention") or new_intention(),
        draft=draft,
        edition=edition,
        is_full=is_full,
        shown=shown,
        remarks={field_of(each): each.remark for each in oddities} | draft.faults,
        rent_columns=RENTS,
        card_title=partial(card_text, replace(voice(), edition=edition)),
        board_lengths=(MIN_SQUARES, MAX_SQUARES),
    )
