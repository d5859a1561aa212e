"""What an action accepts. One form checks the API's JSON and a page's fields."""

from forcesheet.campaigns.forms.base import EditForm, Form, RollForm
from forcesheet.campaigns.forms.fields import (
    LARGEST_ID,
    MOST_CHARACTERS,
    MOST_TYPED_DICE,
    ONE_LINE,
    CharacterIds,
    Faces,
    Fractional,
    Id,
    Name,
    OneOf,
    Reason,
    Secret,
    Shown,
    Whole,
    key_form,
)
from forcesheet.campaigns.forms.parsing import F, parse

__all__ = [
    "LARGEST_ID",
    "MOST_CHARACTERS",
    "MOST_TYPED_DICE",
    "ONE_LINE",
    "CharacterIds",
    "EditForm",
    "F",
    "Faces",
    "Form",
    "Fractional",
    "Id",
    "Name",
    "OneOf",
    "Reason",
    "RollForm",
    "Secret",
    "Shown",
    "Whole",
    "key_form",
    "parse",
]
