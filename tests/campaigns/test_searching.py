"""A search finds the same events however the history falls into stretches."""

import pytest

from forcesheet.campaigns.history import searching
from forcesheet.campaigns.history.timeline import Filters, page_of
from forcesheet.campaigns.models import Event, Stretch
from tests.tables import Table

pytestmark = pytest.mark.django_db
KEY = "force_and_destiny"
ENTRIES = ["Wookiee rage", *["calm"] * 9, "an Ewok", "wookiees", "ewok WOOKIEE", *["calm"] * 8]


def write(table, text, **more):
    table.act("journal.write", title=text, text="-", **more)
    return table.last_event


def search(table, person, text, size=2):
    found, before = [], None
    while True:
        page = page_of(table.member(person), Filters(q=text, before=before), size)
        found += [told.event.pk for told in page.items]
        if not (before := page.before):
            return found


@pytest.mark.parametrize("stretch", [1, 2, 3, 7, 500])
def test_every_match_is_found_once_as_the_history_grows(monkeypatch, stretch):
    monkeypatch.setattr(searching, "STRETCH", stretch)
    table, other = Table(KEY), Table(KEY)
    written = []
    for text in ENTRIES:
        written.insert(0, (write(table, text), text.lower()))
        write(other, "wookiee ewok")
        for query in ("ookie", "calm", "wookiee ewok", "rancor"):
            holds = [pk for pk, said in written if all(word in said for word in query.split())]
            assert search(table, table.owner, query) == holds
    events = Event.objects.filter(campaign=table.id).count()
    assert Stretch.objects.filter(campaign=table.id).count() == events // stretch


def test_a_listed_word_is_still_only_for_its_audience(monkeypatch):
    monkeypatch.setattr(searching, "STRETCH", 1)
    table = Table(KEY)
    secret = write(table, "traitor", private=True, by=table.owner)
    assert search(table, table.owner, "traitor") == [secret]
    assert search(table, table.teammate, "traitor") == []


def test_stretches_without_the_word_are_not_read(monkeypatch):
    monkeypatch.setattr(searching, "STRETCH", 1)
    table = Table(KEY)
    ids = [write(table, text) for text in ("calm", "rage", "rage", "calm")]
    events = Event.objects.filter(campaign=table.id).order_by("pk").values_list("pk", flat=True)
    spans = searching.spans_to_search(table.id, "rage")
    assert [list(events.filter(span)) for span in spans] == [[], ids[1:3]]
