"""Picks the template in `templates/controls` for a form's field, and its values."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.forms.utils import flatatt
from django.utils.safestring import SafeString

from forcesheet.campaigns.forms.schemas import FieldSpec
from forcesheet.pages.fragments import draw, draw_cached
from forcesheet.pages.typed import as_text

MOST_SEGMENTS = 12


@dataclass(frozen=True)
class Control:
    """`saves` has the attributes of a box that saves itself; a dialog's fields have none."""

    spec: FieldSpec
    id: str
    name: str
    value: Any
    css: str = ""
    saves: Mapping[str, str] = field(default_factory=dict)
    suggestions: Sequence[str] = ()

    def html(self) -> SafeString:
        spec = self.spec
        if spec.widget == "hidden":
            return draw("controls/hidden.html", name=self.name, text=self._text)
        if spec.type == "boolean":
            return self._checkbox()
        if spec.type == "array" and spec.widget not in ("dice", "lines"):
            chosen = [as_text(one) for one in self.value or ()]
            return self._group("checkbox", spec.choices, chosen)
        if spec.widget == "segments":
            return self._group("radio", spec.choices or self._numbers(), [self._text])
        if spec.choices:
            return self._select()
        if spec.widget in ("prose", "lines"):
            return self._prose()
        if spec.type in ("integer", "number"):
            return self._number()
        return self._line()

    def read_only(self) -> SafeString:
        spec, text = self.spec, self._text
        if spec.type == "boolean":
            text = "Yes" if self.value else "No"
        kind = "number" if spec.type in ("integer", "number") else spec.widget or "text"
        text = spec.choices.get(text, text)
        return draw("controls/read_only.html", kind=kind, text=text, **self._labelling)

    @property
    def _text(self) -> str:
        if isinstance(self.value, list):
            return ("\n" if self.spec.widget == "lines" else " ").join(map(as_text, self.value))
        return as_text(self.value)

    def _attributes(self, **more: Any) -> SafeString:
        described = {"aria-describedby": f"{self.id}-help"} if self.spec.help else {}
        return flatatt({"id": self.id, "name": self.name, **described, **self.saves, **more})

    @property
    def _labelling(self) -> dict[str, str]:
        return {"id": self.id, "css": self.css, "label": self.spec.label, "help": self.spec.help}

    def _draw(self, template: str, **values: Hashable) -> SafeString:
        return draw_cached(f"controls/{template}.html", name=self.name, **self._labelling, **values)

    def _checkbox(self) -> SafeString:
        attributes = self._attributes(checked=self._text.lower() in ("true", "1", "on"))
        return self._draw("checkbox", attributes=attributes, saves_itself=bool(self.saves))

    def _numbers(self) -> dict[str, str]:
        low = int(self.spec.low or 0)
        high = min(int(self.spec.high or low + MOST_SEGMENTS), low + MOST_SEGMENTS)
        return {str(number): str(number) for number in range(low, high + 1)}

    def _group(self, kind: str, choices: Mapping[str, str], chosen: list[str]) -> SafeString:
        options = tuple(
            (key, label, flatatt({**self.saves, "checked": key in chosen}))
            for key, label in choices.items()
        )
        return self._draw("group", kind=kind, options=options)

    def _select(self) -> SafeString:
        choices = dict(self.spec.choices)
        if self.spec.optional or self._text not in choices:
            choices = {"": "None" if self.spec.optional else "Choose…"} | choices
        return self._draw(
            "select",
            kind="choice",
            attributes=self._attributes(),
            options=tuple(choices.items()),
            chosen=self._text,
        )

    def _prose(self) -> SafeString:
        """Not cached, as the text may be long."""
        # The parser drops one newline after the tag, which would otherwise be the user's.
        text, attributes = f"\n{self._text}", self._attributes()
        return draw(
            "controls/prose.html", kind="prose", attributes=attributes, text=text, **self._labelling
        )

    def _number(self) -> SafeString:
        spec = self.spec
        # Phones' number pads have no minus sign.
        pad = "numeric" if spec.type == "integer" else "decimal"
        mode = pad if spec.low is not None and spec.low >= 0 else None
        steps = spec.type == "integer" and not self.saves
        limits = {"data-min": spec.low, "data-max": spec.high} if steps else {}
        # A text box, since a number box would swallow what it could not read.
        box = self._attributes(
            type="text", value=self._text, inputmode=mode, autocomplete="off", **limits
        )
        return self._draw("stepper" if steps else "field", kind="number", attributes=box)

    def _line(self) -> SafeString:
        listed = f"{self.id}-list" if self.suggestions else None
        return self._draw(
            "suggesting" if listed else "field",
            kind="text",
            attributes=self._attributes(value=self._text, list=listed, autocomplete="off"),
            suggestions=tuple(self.suggestions),
        )
