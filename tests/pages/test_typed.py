from typing import Annotated
from urllib.parse import urlencode

import pytest
from django.http import QueryDict

from forcesheet.campaigns.forms import CharacterIds, EditForm, Form, OneOf, RollForm, Whole, parse
from forcesheet.campaigns.forms.schemas import spec_of
from forcesheet.pages.typed import flattened, params_from
from forcesheet.rules.errors import BadInput


class Entry(Form):
    die: Whole | None = None
    skip: bool = False


class Sample(RollForm):
    modifier: Whole = 2
    age: Whole | None = 7
    side: Annotated[str, OneOf({"light_side": "The light", "dark_side": "The dark"})] = "light_side"
    who: CharacterIds = []
    entries: dict[int, Entry] = {}
    helpers: list[Entry] = []
    ranks: dict[str, Whole] = {}


class Edit(EditForm):
    brawn: Whole = 2


def read(form, query):
    return parse(form, params_from(spec_of(form), QueryDict(query)))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("modifier=&age=&dice=&side=", {"age": None, "dice": None}),
        ("dice=3, 4 + ll", {"dice": ["3", "4", "ll"]}),
        ("side=Dark-Side", {"side": "dark_side"}),
        ("side=the dark", {"side": "dark_side"}),
        ("who=&who=4&who=4&who=5", {"who": [4, 5]}),
        ("who.4=4&who.4=&who.5=5", {"who": [5]}),
        ("entries.9.skip=false&entries.9.skip=true", {"entries": {9: Entry(skip=True)}}),
        ("ranks.Dr. Aphra lore=2&_kept=x", {"ranks": {"Dr. Aphra lore": 2}}),
    ],
)
def test_a_pages_fields_become_a_forms_values(query, expected):
    assert read(Sample, query).given() == expected


def test_an_emptied_box_in_an_edit_is_a_mistake():
    with pytest.raises(BadInput, match="Brawn must be a whole number"):
        read(Edit, "brawn=")


def test_flattened_values_read_back():
    values = {"who": [1, 2], "helpers": [{"die": 4, "skip": True}], "age": None, "modifier": -1}
    query = urlencode([pair for name, value in values.items() for pair in flattened(name, value)])
    assert read(Sample, query) == Sample(**values)
