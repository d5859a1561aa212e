"""The schema describes every reply. `Person.ok` holds each one that any test gets to it."""

import inspect
from dataclasses import replace

import pytest

from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.systems import all_systems
from tests.exchange.archives import imported, restore
from tests.promises.describing import FIRST_RELEASE, action_replies
from tests.replies import as_described, document, faults
from tests.tables import Table

pytestmark = pytest.mark.django_db


def test_every_operation_says_what_it_replies():
    vague = []
    for path, methods in document()["paths"].items():
        for method, operation in methods.items():
            content = operation["responses"]["200"].get("content", {})
            if not content or not content.get("application/json", {"schema": True}).get("schema"):
                vague.append(f"{method} {path}")
    assert vague == []


def test_an_action_that_returns_something_describes_it():
    silent = [
        name
        for name, action in ACTIONS.items()
        if inspect.signature(action.run).return_annotation is not None and not action.outcome
    ]
    assert silent == []


def test_a_played_campaign_reads_as_described():
    copy = restore((FIRST_RELEASE / "campaign.zip").read_bytes())
    code = copy.gm.ok("POST", f"{copy.path}/invitations")["code"]
    player = type(copy.gm)("newcomer")
    player.ok("POST", f"/invitations/{code}/accept")
    assert copy.gm.ok("GET", f"{copy.path}/invitations")["items"]
    for person in (copy.gm, player):
        person.ok("GET", "/campaigns")
        person.ok("GET", f"{copy.path}/members")
        for sheet in person.ok("GET", copy.path)["characters"]:
            person.ok("GET", f"/characters/{sheet['id']}/export")
        person.ok("GET", f"{copy.cast['Kira Réva'].path}?session=1")
        for event in person.ok("GET", f"{copy.path}/events")["items"][:10]:
            person.ok("GET", f"/events/{event['id']}")


def test_an_import_and_its_preview_reply_as_described():
    table, file = Table(*all_systems()), (FIRST_RELEASE / "character.json").read_bytes()
    path = f"{table.path}/imports"
    [made] = as_described("POST", path, imported(table, file))["characters"]
    table.gm.ok("PATCH", f"/characters/{made['id']}", {"name": "Renamed"})
    with (FIRST_RELEASE / "character.json").open("rb") as again:
        parts = {"file": again, "character": made["id"], "preview": "true"}
        preview = table.gm.api.post(f"/api/v1{path}", parts).json()
    assert as_described("POST", path, preview)["lines"]


def test_an_undo_and_its_refusal_reply_as_described():
    table = Table(*all_systems())
    kira = table.character()
    kira.act("character.edit", name="Vex")
    first = kira.last_event
    kira.act("character.edit", name="Ahn")
    blocked = as_described("POST", f"/events/{first}/undo", table.undo(first).json(), 409)
    table.gm.ok("POST", f"/events/{first}/undo", {"also": blocked["also"]})
    assert table.gm.ok("DELETE", table.path) == {}


def test_an_outcome_that_drifts_is_noticed(monkeypatch):
    action = ACTIONS["time.advance"]
    drifted = replace(action, run=lambda *given: action.run(*given) | {"stardate": 1})
    monkeypatch.setitem(ACTIONS, action.name, drifted)
    with pytest.raises(AssertionError, match="stardate is not described"):
        action_replies(action.name)


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ({"id": 1}, "reply.code is missing"),
        ({"id": True, "code": "a"}, "reply.id is True, not integer"),
        ({"id": 1, "code": None}, "reply.code is None, not string"),
    ],
)
def test_the_check_finds_missing_and_mistyped_fields(reply, fault):
    assert list(faults(reply, {"$ref": "#/components/schemas/Invitation"})) == [fault]
