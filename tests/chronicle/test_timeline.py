import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.chronicle.reading import close, page


def test_events_are_grouped_by_session(table):
    table.act("session.start", title="A false start")
    table.undo(table.last_event)
    table.act("scene.end")
    assert "A false start" in page(table.gm, f"{table.path}/history")
    table.act("session.start", title="The vault")
    close(table)
    table.act("session.edit", number=1, gm_notes="It was a trap")
    table.act("session.start")
    reply = table.gm.browser.get(f"{table.path}/history")
    numbers = [one.session and one.session.number for one in reply.context["chapters"]]
    # The false start is listed under the number that it had.
    assert numbers == [2, None, 1, None, 1, None]
    assert "It was a trap" in reply.text


def test_paging_keeps_the_filters_and_misses_nothing(table):
    kira, taken = table.character(), []
    for _ in range(53):
        kira.act("conflict", amount=1, reason="R&D")
        taken.append(kira.last_event)
        kira.act("harm", strain=1)
    seen, query = [], "?q=r%26d&kind=&session=&utm_source=chat"
    while query:
        context = table.owner.browser.get(f"{table.path}/history{query}").context
        seen += [told.event.pk for chapter in context["chapters"] for told in chapter.events]
        query = context["older"]
    assert seen == taken[::-1]


@pytest.mark.parametrize(
    "query",
    ["history?session=last", "history?kind=x", f"history?q={'a' * 201}", "charts?until=-1"],
    ids=["session", "kind", "search", "until"],
)
def test_a_bad_address_is_explained(table, query):
    assert table.gm.browser.get(f"{table.path}/{query}").status_code == 422


def test_an_event_opens_to_its_values(table):
    kira = table.character(talents=[{"name": "Grit"}])

    def values():
        found = table.owner.browser.get(f"/events/{kira.last_event}/changes").context["differences"]
        return [(one.whose, one.what, one.before, one.after) for one in found]

    kira.act("harm", wounds=2)
    assert values() == [("Kira", "Wounds", "0", "2")]
    kira.act("talents.edit", id=kira["talents"][0]["id"], ranks=2)
    assert values() == [("Kira", "Talent “Grit”: rank", "1", "2")]
    kira.act("critical_injuries.add", name="Winded", severity="hard")
    assert values() == [("Kira", "Critical injury", "none", "Winded (severity Hard)")]


def test_query_counts_do_not_grow(table):
    def play(party):
        table.act("session.start")
        for character in party:
            character.act("conflict", amount=1)
            character.act("harm", strain=1)
            table.act("journal.write", text="Dusk", character=character.id)
        close(table, *party)

    def counts():
        paths = ["history", "sessions", "sessions/1", "recap", "journal", "charts"]
        paths = [f"{table.path}/{path}" for path in paths] + [f"{kira.path}/sessions/1"]
        found = {}
        for who, browser in (("gm", table.gm.browser), ("player", table.owner.browser)):
            for path in paths:
                with CaptureQueriesContext(connection) as queries:
                    assert browser.get(path).status_code == 200
                found[who, path] = len(queries)
        return found

    kira = table.character()
    for _ in range(2):
        play([kira])
    few = counts()
    party = [kira, *(table.character(f"Extra {number}") for number in range(4))]
    for _ in range(4):
        play(party)
    assert counts() == few
