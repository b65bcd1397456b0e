"""One's own box: an edition's page, and the editor."""

from dataclasses import replace
from functools import partial

from flask import Blueprint, Response, render_template, request, url_for

from api.edition_files.draft import Draft, field_of
from api.edition_files.vocabulary import RENTS
from api.edition_files.writing import fingerprint
from api.pages.device import own_token, this_device
from api.pages.intentions import intended_id, new_intention
from api.pages.replies import Reply, go_to
from api.presentation.wording.cards import card_text
from api.refusals import already_gone
from api.services.editions import is_maker, save_edited
from api.web.context import services, voice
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


@pages.get(EDITION)
def show(edition_id: str) -> Reply:
    edition = services().ledger.editions.get(edition_id)
    return render_template(
        "editions/one.html",
        edition=edition,
        is_own=_is_own(edition_id),
        is_saved=edition.id not in BUILT_IN,
        oddities=list(oddities_of(edition)),
    )


@pages.post(f"{EDITION}/delete")
def delete(edition_id: str) -> Reply:
    with already_gone():
        services().ledger.editions.delete(edition_id, own_token())
    return go_to(url_for("uploads.mine"))


@pages.get(f"{EDITION}/edit")
def edit(edition_id: str) -> Reply:
    own_token()
    edition = services().ledger.editions.get(edition_id)
    draft = Draft.of_edition(edition)
    if _edits_a_copy(edition_id):
        draft.general["name"] = ""
    else:
        draft.general["began_as"] = fingerprint(edition)
    return _editor(edition_id, draft, edition, is_full="full" in request.args)


@pages.post(f"{EDITION}/edit")
def revise(edition_id: str) -> Reply:
    asked, draft = request.form.get("do", ""), Draft.of_form(request.form)
    draft.take_names(request.form.get("pasted", ""), request.form.get("pasted_at", type=int))
    shown, edition = draft.change(asked), draft.read()
    if asked == "save" and not draft.faults and not _edits_a_copy(edition_id):
        draft.check_still_based_on(services().ledger.editions.get(edition_id), edition)
    if asked == "save" and not draft.faults:
        return go_to(url_for(".show", edition_id=_save(edition_id, edition)))
    if asked == "multiply":
        draft.take_sums_of(edition)
    is_full = asked == "full" or ("full" in request.form and asked != "quick")
    if asked != "save":
        # What is still blank is not yet a fault.
        draft.faults = {name: f for name, f in draft.faults.items() if _was_typed(name, shown)}
    is_full |= not all(map(_is_quick, draft.faults))
    page = _editor(edition_id, draft, edition, is_full=is_full, shown=shown)
    return Response(page, 422 if asked == "save" else 200)


def _was_typed(field: str, shown: str | None) -> bool:
    is_new = shown is not None and f"{field}.".startswith(f"{shown}.")
    return not is_new and bool(request.form.get(field, "?").strip())


def _is_quick(field: str) -> bool:
    return field in ("currency", "multiplier", "pasted", "began_as") or field.endswith("name")


def _save(edition_id: str, edition: Edition) -> str:
    """Every Save from one editor names the same copy."""
    if _edits_a_copy(edition_id):
        edition_id = intended_id(f"copy of {edition_id}")
    return save_edited(services(), this_device(), own_token(), edition, edition_id)


@pages.post("/preview")
def preview() -> Reply:
    draft = Draft.of_form(request.form)
    return render_template("editions/drafted.html", edition=draft.read(), draft=draft)


def _editor(
    edition_id: str, draft: Draft, edition: Edition, *, is_full: bool, shown: str | None = None
) -> str:
    oddities = () if any(faults_of(edition)) else oddities_of(edition)
    return render_template(
        "editions/editor.html",
        intention=request.form.get("intention") or new_intention(),
        draft=draft,
        kept_as=f"copy of {edition_id}" if _edits_a_copy(edition_id) else edition_id,
        edition=edition,
        is_full=is_full,
        shown=shown,
        remarks={field_of(each): each.remark for each in oddities} | draft.faults,
        rent_columns=RENTS,
        card_title=partial(card_text, replace(voice(), edition=edition)),
        board_lengths=(MIN_SQUARES, MAX_SQUARES),
    )
