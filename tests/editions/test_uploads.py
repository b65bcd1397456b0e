"""Uploading a file on the pages, with no scripts."""

from io import BytesIO
from random import Random

from werkzeug.datastructures import FileStorage

from api.edition_files.writing import WRITERS
from domain.editions.builtin import built_in
from tests.support.phone import Phone
from tests.support.sheets import SHEETS, changed, rows_of, saved


def upload(phone, content, **fields):
    content = (SHEETS / content).read_bytes() if isinstance(content, str) else content
    return phone.post("/editions", {"file": FileStorage(BytesIO(content), "ours.csv"), **fields})


def answer(phone, page, button, **typed):
    form = phone.form("/editions", button, page.text)
    return phone.post(form.action, form.fields | typed)


def edition_after(client, reply):
    return client.get(f"/api/v1{reply.expect(303).headers['Location']}").json


def test_a_plain_sheet_is_saved_at_once_on_the_base_that_it_is_most_like(client):
    for name in ("superpoly", "classic-uk", "classic-bg"):
        sheet, wanted = WRITERS["xlsx"].write(built_in(name), "en"), built_in(name)
        found = edition_after(client, upload(Phone(client), sheet))
        assert (found["rules"], found["currency"], found["salary"], "derived" in found) == (
            *(wanted.rules, wanted.currency, wanted.salary, wanted.derived),
        )


def test_nothing_is_saved_before_the_guesses_are_confirmed_and_then_only_once(client):
    phone = Phone(client)
    page = upload(phone, "unknown-header.csv").expect(200)
    assert page.text.count("our guess") == 8
    assert "Ours" not in phone.read("/editions")
    first, again = (answer(phone, page, "Save") for _ in range(2))
    assert first.headers["Location"] == again.headers["Location"]
    assert edition_after(client, first)["squares"][1]["rents"] == [3, 15, 40, 110, 190, 280]


def test_a_wrong_choice_is_refused_and_the_file_is_still_there_to_put_it_right(client):
    phone = Phone(client)
    page = upload(phone, "no-header.csv")
    page = answer(phone, page, "Save", **{"column.2": "ignore"}).expect(422)
    assert "No column was found for “name”" in page.text
    swapped = {"column.2": "name", "column.4": "price", "name": "Mine", "base": "classic-uk"}
    found = edition_after(client, answer(phone, page, "Save", **swapped))
    assert (found["name"], found["currency"], found["squares"][1]["price"]) == ("Mine", "£", 70)


def test_a_kind_is_chosen_from_its_menu(client):
    phone = Phone(client)
    sheet = (SHEETS / "reference.csv").read_bytes().replace(b"Green,free_parking", b"Green,Idle")
    page = upload(phone, sheet)
    assert phone.form("/editions", "Save", page.text).fields["kind_of"] == ["Idle"]
    found = edition_after(client, answer(phone, page, "Save", kind="chance"))
    assert found["squares"][12]["kind"] == "chance"


def test_the_offer_to_scale_is_taken_unless_it_is_turned_down(client):
    for name in ("millions.csv", "millions-base-sums.toml"):
        phone = Phone(client)
        page = upload(phone, name)
        assert "cards by 10,000, to match" in page.text
        assert edition_after(client, answer(phone, page, "Save"))["salary"] == 2_000_000
        page = answer(phone, page, "Preview", scale=[])
        assert "The salary is 200" in page.text
        assert edition_after(client, answer(phone, page, "Save"))["salary"] == 200


def test_a_sheet_gets_the_currency_that_its_sums_are_marked_with(client):
    sheet = saved(changed((1, 4, "60 лв.")))
    assert edition_after(client, upload(Phone(client), sheet))["currency"] == "лв."
    phone = Phone(client)
    page = upload(phone, sheet, currency="€")
    assert edition_after(client, answer(phone, page, "Save"))["currency"] == "€"


def test_a_file_at_the_limit_survives_the_way_through_the_form(client):
    chance, phone = Random(1), Phone(client)
    rows = [[*row, *(chance.randbytes(6400).hex() for _ in range(2))] for row in rows_of()[1:]]
    page = upload(phone, saved([rows_of()[0], *rows])).expect(200)
    assert len(edition_after(client, answer(phone, page, "Save"))["squares"]) == 40


def test_a_sheets_text_stays_text(client):
    sheet = (SHEETS / "unknown-header.csv").read_bytes().replace(b"Preis", b"<i>P</i>")
    assert "<i>" not in upload(Phone(client), sheet.replace(b";go;", b';"><i>;')).text
