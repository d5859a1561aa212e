"""The classes that forms inherit."""

from typing import Any

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    field_validator,
)

from forcesheet.campaigns.forms.fields import Faces


def _sentence_case(name: str, _field: Any) -> str:
    return name.replace("_", " ").capitalize()


class Form(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        str_strip_whitespace=True,
        allow_inf_nan=False,
        defer_build=True,
        field_title_generator=_sentence_case,
    )

    @field_validator("*")
    @classmethod
    def _storable(cls, value: Any) -> Any:
        # PostgreSQL cannot store this character.
        texts = value if isinstance(value, list) else [value]
        if isinstance(value, dict):
            texts = [*value, *value.values()]
        if any(isinstance(text, str) and "\0" in text for text in texts):
            raise ValueError("cannot hold a null character")
        return value

    def given(self) -> dict[str, Any]:
        """The fields that the request named."""
        return {name: value for name, value in self if name in self.model_fields_set}


class EditForm(Form):
    """Changes only the fields given, so an emptied box is a mistake and not the default."""

    model_config = ConfigDict(json_schema_extra={"x-edit": True})


class RollForm(Form):
    """Its `dice`, when given, become `play.dice`."""

    dice: Faces | None = Field(
        None, title="Physical dice", description="Type the faces, or leave empty to roll here."
    )
