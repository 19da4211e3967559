import pytest

from tests.playing import HTMX, client_of, open_table

pytestmark = pytest.mark.django_db

PAGE = HTMX | {"HX-Current-URL": "http://testserver/"}


def test_a_redirect_leads_the_whole_page_on_when_htmx_asked():
    match = open_table()
    answer = client_of("north").post(f"/matches/{match.code}/leave/", headers=PAGE)
    assert (answer.status_code, answer["HX-Redirect"]) == (204, "/")
    assert "no-store" in answer["Cache-Control"]


@pytest.mark.parametrize("headers", [{}, HTMX])
def test_a_script_is_redirected_as_ever(headers):
    match = open_table()
    answer = client_of("north").post(f"/matches/{match.code}/leave/", headers=headers)
    assert (answer.status_code, answer["Location"]) == (302, "/")


def test_the_queue_answers_a_page_with_nothing_and_a_script_with_json():
    north = client_of("north")
    place = north.post("/games/soluna/pairing/", {"pace": "180+2"})["Location"]
    answer = north.get(place, headers=PAGE)
    assert (answer.status_code, answer.get("HX-Redirect")) == (204, None)
    assert north.get(place, headers={"Accept": "application/json"}).json() == {"go": ""}
