"""No request can put a line break into a one-line field."""

import pytest

from forcesheet.campaigns.forms import parse
from forcesheet.campaigns.models import Character
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.rules.errors import BadInput
from tests.tables import Table


@pytest.mark.django_db
def test_a_name_is_stored_on_one_line_and_notes_keep_theirs():
    table = Table("gurps")
    made = {"name": "Kira\r\nRéva", "notes": "One\nTwo"}
    table.gm.ok("POST", f"{table.path}/characters", made)
    [kira] = Character.objects.filter(campaign=table.id)
    assert (kira.name, kira.notes) == ("Kira Réva", "One\nTwo")


def test_a_name_of_only_line_breaks_is_refused():
    with pytest.raises(BadInput, match="Name cannot be empty"):
        parse(ACTIONS["character.create"].form, {"name": "\n\u2028"})
