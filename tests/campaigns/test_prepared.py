"""`prepared` leans on Django's private compiler, so each query is held to the plain ORM's answer.

Arguments are chosen by their names. A query with a new kind of parameter fails until it is added.
"""

import inspect
import re
from importlib import import_module
from itertools import product
from pathlib import Path

import pytest

import forcesheet
from forcesheet.campaigns.models import Audience, Campaign, Character, Event, Line, Member, Owned
from forcesheet.campaigns.models.tracking import tracked_models
from forcesheet.campaigns.prepared import PREPARED, insert_all
from forcesheet.campaigns.registry import Kind
from forcesheet.campaigns.systems import all_systems
from forcesheet.campaigns.visibility import as_onlooker
from forcesheet.exchange.archive.returning import RESTORE
from forcesheet.notifications.models import Webhook
from tests.tables import Table

ROOT = Path(forcesheet.__file__).parent
KEY = "it's 100%s"


def declared():
    """Importing each module that has one fills the registry."""
    count = 0
    for path in ROOT.rglob("*.py"):
        if found := re.findall(r"^@prepared", path.read_text(encoding="utf-8"), re.MULTILINE):
            import_module(".".join(path.relative_to(ROOT.parent).with_suffix("").parts))
            count += len(found)
    return count


def play_with_secrets():
    table = Table(*all_systems())
    kira = table.character(talents=[{"name": "Grit"}])
    kira.act("check", skill="cool")
    table.character("Toro", by=table.teammate).act("character.archive", by=table.gm)
    table.character("Inquisitor", npc=True).act("harm", wounds=2)
    spy = table.character("Spy", npc=True)
    for revealed in (True, False):
        table.gm.ok("PATCH", spy.path, {"revealed": revealed})
    table.gm.ok("POST", kira.route("harm"), {"wounds": 1}, key=KEY)
    for person, audience in product((table.gm, table.owner, table.teammate), Audience):
        event = Event.objects.filter(campaign=table.id).latest("pk")
        event.actor, event.public, event.request_key = person.user, audience == "party", None
        insert_all([event])
        Line.objects.create(event=event, character_id=kira.id, audience=audience, text=audience)
    event.action, event.kind = RESTORE, Kind.TABLE
    insert_all([event])
    Webhook.objects.get_or_create(campaign_id=Campaign.objects.earliest("pk").pk)
    return table


def arguments(table):
    def ids(rows):
        return list(rows.order_by("pk").values_list("pk", flat=True))

    members = list(Member.objects.order_by("pk"))
    events, characters = ids(Event.objects), ids(Character.objects)
    campaigns = sorted({member.campaign_id for member in members})
    users = [person.user.pk for person in (table.gm, table.owner, table.outsider)]
    some_events = [events, events[-1:], []]
    return {
        "viewer": [*members, as_onlooker(table.member(table.gm))],
        "user": users,
        "actor": users,
        "campaign": campaigns,
        "pk": sorted({*campaigns, *characters, events[0], events[-1]}),
        "character": characters,
        "events": some_events,
        "ids": [*some_events, characters],
        "owners": [characters, campaigns],
        "model": [model for model in tracked_models() if issubclass(model, Owned)],
        "noun": ["campaign", "character", "event"],
        "archived": [False, True, None],
        "lock": [False, True],
        "size": [2, 100],
        "key": [KEY, "another"],
    }


def whole(row):
    """Its columns with their types, and the rows that came with it."""
    columns = {name: (type(one), one) for name, one in vars(row).items() if name != "_state"}
    related = {name: one and whole(one) for name, one in row._state.fields_cache.items()}
    return type(row), row._state.db, row._state.adding, columns, related


def test_the_registry_holds_every_prepared_query():
    assert declared() == len(PREPARED) > 0


@pytest.mark.django_db
def test_every_prepared_query_returns_what_the_plain_orm_does():
    declared()
    Table("gurps").character("From another table")
    known = arguments(play_with_secrets())
    for build, run in PREPARED.items():
        name, parameters = build.__qualname__, inspect.signature(build).parameters.values()
        answers = set()
        for chosen in product(*(known[one.name] for one in parameters)):
            given = list(zip(parameters, chosen, strict=True))
            choices = [value for one, value in given if one.kind is not one.KEYWORD_ONLY]
            values = {one.name: value for one, value in given if one.kind is one.KEYWORD_ONLY}
            plain, quick = build(*choices, **values), run(*choices, **values)
            if not plain.ordered:
                plain, quick = (sorted(rows, key=lambda row: row.pk) for rows in (plain, quick))
            assert [*map(whole, quick)] == [*map(whole, plain)], (name, chosen)
            answers.add(tuple(row.pk for row in plain))
        assert len(answers) > 1, f"The scene does not put {name}'s filters to work."
