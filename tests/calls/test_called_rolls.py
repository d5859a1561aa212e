import re

import pytest

from forcesheet.calls.models import CalledRoll
from forcesheet.calls.reading import callable_checks
from tests.actions.examples.calls import CALLS
from tests.tables import Table

pytestmark = pytest.mark.django_db


def page(person, subject):
    return person.browser.get(subject.path).content.decode()


@pytest.mark.parametrize("name", callable_checks())
def test_every_callable_check_is_prompted_answered_and_gathered(name):
    sheet, terms = CALLS[f"{name}_call"]
    table = Table(name.partition(".")[0])
    kira = table.character(**sheet)
    table.act(f"{name}_call", characters=[kira.id], reason="The floor shakes", **terms)
    assert "The floor shakes" in page(table.owner, kira)
    assert "0 of 1 in" in page(table.gm, table)

    kira.act(name, **CalledRoll.objects.get().parameters)
    assert "The GM calls for" not in page(table.owner, kira)
    assert "1 of 1 in" in page(table.gm, table)
    assert CalledRoll.objects.get().result == table.events()[0]["summary"]


def test_a_call_is_worded_by_its_check_and_shows_each_chance():
    table = Table("mutants_masterminds")
    kira, joss = table.character(intelligence=14, skills={"jedi_lore": 3}), table.character("Joss")
    call = {"characters": [kira.id, joss.id], "skill": "jedi_lore", "dc": 16}
    dialog = table.gm.browser.get(
        f"{table.path}/actions/mutants_masterminds.knowledge_call", call, HTTP_HX_REQUEST="true"
    ).content.decode()
    # +5 against 16 needs 11 or more; Joss is untrained.
    assert re.search(r"<dt>Kira</dt>\s*<dd>\s*50%\s*</dd>", dialog)
    assert "<dt>Joss</dt>" not in dialog
    assert table.refusal("knowledge_call", **call | {"characters": [joss.id]})[0] == 409


def test_only_the_check_called_for_answers():
    table = Table("force_and_destiny")
    kira = table.character()
    table.act("check_call", characters=[kira.id], skill="discipline", difficulty=3)
    assert table.events()[0]["summary"] == "Kira is asked to roll Discipline (Hard)."
    kira.act("check", skill="cool", difficulty=3)
    assert not CalledRoll.objects.get().answered
    kira.act("check", skill="Discipline", difficulty=3)
    assert table.undo(kira.last_event).status_code == 200
    assert "The GM calls for" in page(table.owner, kira)


def test_a_boost_changes_the_gathered_result_and_a_later_roll_does_not():
    table = Table("spycraft")
    kira = table.character(wisdom=10, skills={"notice": 1})
    check = {"check": "skill", "skill": "notice", "dc": 15}
    table.act("check_call", characters=[kira.id], **check)
    kira.act("check", dice=[12], **check)
    kira.act("boost", dice=[3])
    kira.act("settle")
    result = CalledRoll.objects.get().result
    assert "16" in result

    kira.act("check", dice=[5], **check)
    kira.act("settle")
    assert CalledRoll.objects.get().result == result


def test_a_secret_result_reaches_only_the_gm():
    table = Table("force_and_destiny")
    kira = table.character()
    table.act("check_call", characters=[kira.id], skill="perception", secret=True)
    kira.act("check", skill="perception", secret=True, symbols={"success": 2})
    assert "Perception check succeeds" in page(table.gm, table)
    assert "succeeds" not in page(table.owner, table) + page(table.owner, kira)


def test_a_call_lapses_with_the_session_and_makes_room_when_answered():
    table = Table("force_and_destiny")
    kira = table.character()
    table.act("session.start")
    for _ in range(CalledRoll.most + 1):
        kira.act("call.pass", **table.act("check_call", characters=[kira.id], skill="cool"))
    table.act("check_call", characters=[kira.id], skill="cool")
    table.act("session.end")
    assert "The GM calls for" not in page(table.owner, kira)
