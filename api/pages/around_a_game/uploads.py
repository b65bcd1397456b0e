"""An edition from a file. Whatever was guessed or assumed is shown before it is saved.

Nothing is stored until then: the file travels in the form.
"""

import base64
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from flask import Blueprint, Response, render_template, request, url_for

from api.edition_files.choices import IGNORE, Choices, Survey
from api.edition_files.reading import name_from, read_edition
from api.edition_files.remarks import BadEdition, Noted, Reading, Remark
from api.edition_files.rows import tidied
from api.edition_files.sheets.grids import MAX_COLUMNS
from api.edition_files.vocabulary import OWNED, RENTS
from api.edition_files.writing import fingerprint
from api.pages.choosing_a_board import labels_of, suggested_edition
from api.pages.device import own_token, this_device
from api.pages.intentions import intended_id, new_intention
from api.pages.replies import Reply, go_to
from api.refusals import Malformed
from api.services.editions import save_upload
from api.web.context import language_code, services
from domain.editions.builtin import BUILT_IN, built_in
from domain.editions.edition import Edition

pages = Blueprint("uploads", __name__, url_prefix="/editions")

SAID_BY_THE_FORM = (
    *(Noted.COLUMN_TAKEN_FOR, Noted.COLUMN_IGNORED, Noted.KINDS_WORKED_OUT),
    *(Noted.BASE_CHOSEN, Noted.SCALED, Noted.OTHER_SCALE),
)


@pages.get("")
def mine(faults: Sequence[Remark] = ()) -> str:
    labels = labels_of(services().ledger.editions.offered_to(own_token()))
    first = suggested_edition().id
    order = sorted(labels, key=lambda key: (key in BUILT_IN, key != first))
    labels = {key: labels[key] for key in order}
    return render_template("editions/mine.html", labels=labels, faults=faults)


@pages.post("")
def upload() -> Reply:
    services().admit_new_game(this_device())
    file = request.files.get("file")
    content, name = (file.read(), name_from(file.filename or "")) if file else (b"", "")
    try:
        reading = _read(content, name, is_scaled=True)
    except BadEdition as bad:
        return _refused(content, name, bad)
    is_plain = all(each.said.kind is Noted.BASE_CHOSEN for each in reading.warnings)
    if is_plain and not (reading.survey and reading.survey.has_guesses):
        return _saved(reading.edition)
    return _review(content, name, reading, is_scaled=True)


@pages.get("/review")
def review_again() -> Reply:
    """After Back or a reload. The page's script sends the file and the choices that it kept."""
    return _page(b"", "", None, None)


@pages.post("/review")
def review() -> Reply:
    is_saving, name = request.form.get("do") == "save", tidied(request.form.get("name", ""))
    if is_saving:
        services().admit_new_game(this_device())
    try:
        content = base64.urlsafe_b64decode(request.form.get("content", ""))
    except ValueError as error:
        raise Malformed.BAD_REQUEST() from error
    # An offer that the form has not shown yet is taken up, as on the first showing.
    is_scaled = "scale" in request.form or "offered" not in request.form
    try:
        reading = _read(content, name, is_scaled=is_scaled)
    except BadEdition as bad:
        return _refused(content, name, bad, 422 if is_saving else 200)
    if is_saving:
        return _saved(reading.edition)
    return _review(content, name, reading, is_scaled=is_scaled)


def _read(content: bytes, name: str, *, is_scaled: bool) -> Reading:
    """Without a base, the sheet gets the built-in edition that it is most like.

    Without a currency, it gets the one that its sums are marked with.
    """
    form, base_id = request.form, request.form.get("base")
    base = services().ledger.editions.get(base_id) if base_id else suggested_edition()
    choices = Choices(
        {at: form[f"column.{at}"] for at in range(MAX_COLUMNS) if f"column.{at}" in form},
        dict(zip(form.getlist("kind_of"), form.getlist("kind"), strict=False)),
        accept_guesses=True,
        currency=tidied(form.get("currency", "")),
        other_bases=[] if base_id else list(map(built_in, BUILT_IN)),
    )
    read = partial(read_edition, content, base, name, language_code())
    reading = read(choices)
    signs = [
        x.said.details["text"] for x in reading.warnings if x.said.kind is Noted.OTHER_CURRENCY
    ]
    suited = replace(
        choices,
        scale=(is_scaled and reading.scale_offered) or choices.scale,
        currency=choices.currency or (signs[0] if len(signs) == 1 else ""),
    )
    return reading if suited == choices else read(suited)


def _saved(edition: Edition) -> Reply:
    new_id = intended_id(f"upload {fingerprint(edition)}")
    saved_id = save_upload(services(), own_token(), edition, new_id)
    return go_to(url_for("editions.show", edition_id=saved_id))


def _refused(content: bytes, name: str, bad: BadEdition, status: int = 422) -> Reply:
    if bad.survey is None:
        return Response(mine(bad.faults), 422)
    return Response(_page(content, name, bad.survey, bad.survey.board, faults=bad.faults), status)


def _review(content: bytes, name: str, reading: Reading, *, is_scaled: bool) -> str:
    return _page(
        content,
        name,
        reading.survey,
        reading.edition,
        warnings=[each for each in reading.warnings if each.said.kind not in SAID_BY_THE_FORM],
        scale=reading.scale_offered,
        is_scaled=is_scaled,
    )


def _page(
    content: bytes,
    name: str,
    survey: Survey | None,
    edition: Edition | None,
    *,
    faults: Sequence[Remark] = (),
    warnings: Sequence[Remark] = (),
    scale: Fraction | None = None,
    is_scaled: bool = False,
) -> str:
    return render_template(
        "editions/review.html",
        intention=request.form.get("intention") or new_intention(),
        content=base64.urlsafe_b64encode(content).decode(),
        name=name,
        survey=survey,
        edition=edition,
        faults=faults,
        warnings=warnings,
        scale=scale,
        is_scaled=is_scaled,
        labels=labels_of(services().ledger.editions.offered_to(own_token())),
        rent_columns=RENTS,
        owned_columns=OWNED,
        IGNORE=IGNORE,
    )
