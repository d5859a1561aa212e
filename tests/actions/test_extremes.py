"""Sheets at the very limits of their numbers still act, and still open."""

import pytest

from forcesheet.campaigns.columns import Bounded
from forcesheet.campaigns.models.rows import CharacterRow, Sheet
from forcesheet.campaigns.models.tracking import tracked_models
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.systems import all_systems
from tests.actions.test_every_action import scene
from tests.tables import Table

pytestmark = [pytest.mark.django_db, pytest.mark.parametrize("end", ["low", "high"])]

OF_THE_RULES = [name for name in ACTIONS if ACTIONS[name].system and name.count(".") == 1]


def push_to(end):
    for model in tracked_models():
        columns = [one for one in model._meta.fields if isinstance(one, Bounded) and one.editable]
        if columns and issubclass(model, Sheet | CharacterRow):
            model.objects.update(**{column.name: getattr(column, end) for column in columns})


# A counter that is already full can refuse a roll's consequence.
@pytest.mark.filterwarnings("ignore::forcesheet.rules.errors.LateRefusalWarning")
@pytest.mark.parametrize("name", OF_THE_RULES)
def test_an_action_works_or_is_refused(name, end):
    table, subject, params = scene(name)
    push_to(end)
    if ACTIONS[name].preview and subject is not table:
        assert table.gm.send("POST", subject.route(name, "odds"), params).status_code < 500
    assert table.gm.send("POST", subject.route(name), params).status_code in (200, 409, 422)


def test_the_pages_open_and_a_session_ends(end):
    table = Table(*all_systems())
    kira = table.character()
    push_to(end)
    table.act("session.start")
    for path in (table.path, kira.path, f"{kira.path}/print"):
        assert table.gm.browser.get(path).status_code == 200
    assert table.act("session.end") == {"session": 1}
