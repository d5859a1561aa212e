import pytest
from django.test import Client

from forcesheet.campaigns.registry import ACTIONS
from tests.tables import Table

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("{", 422),
        ("[]", 422),
        ("[" * 100_000, 422),
        (b"\xff", 422),
        ('{"name": NaN}', 422),
        (" " * 3_000_000, 413),
    ],
    ids=["cut short", "a list", "nested", "not text", "not a number", "huge"],
)
def test_an_unreadable_body_gets_a_sentence(body, status):
    gm = Table("force_and_destiny").gm
    reply = gm.api.generic("POST", "/api/v1/campaigns", body, "application/json")
    assert (reply.status_code, reply.json()["error"].endswith(".")) == (status, True)


@pytest.mark.parametrize(
    ("path", "status"),
    [
        (f"/campaigns/{10**30}", 404),
        (f"/events/{10**30}", 404),
        ("/nowhere", 404),
        ("{campaign}/events?session=first", 422),
        (f"{{campaign}}/events?character={10**30}", 422),
        ("{campaign}/events?q=%00", 422),
        ("{character}?session=1", 404),
    ],
)
def test_an_impossible_address_gets_a_sentence(path, status):
    table = Table("force_and_destiny")
    reply = table.gm.send("GET", path.format(campaign=table.path, character=table.character().path))
    assert (reply.status_code, bool(reply.json()["error"])) == (status, True)


def test_a_session_cookie_is_no_token():
    assert Table("force_and_destiny").gm.browser.get("/api/v1/campaigns").status_code == 401


def test_the_schema_describes_every_action_with_its_limits():
    schema = Client().get("/api/v1/openapi.json").json()
    named = {path.rpartition("/")[2] for path in schema["paths"] if "/actions/" in path}
    assert named == set(ACTIONS)
    morality = schema["components"]["schemas"]["ForceAndDestinySheet"]["properties"]["morality"]
    assert morality["anyOf"][0] == {"type": "integer", "minimum": 0, "maximum": 100}


def test_a_wrong_method_gets_a_sentence_that_names_the_right_ones():
    table = Table("force_and_destiny")
    reply = table.gm.send("GET", table.route("scene.end"))
    assert (reply.status_code, reply["Allow"]) == (405, "POST")
    assert reply.json() == {"error": "This address takes only POST requests."}
    page = table.gm.browser.get("/account/logout")
    assert (page.status_code, "<h1" in page.text, "only POST" in page.text) == (405, True, True)
