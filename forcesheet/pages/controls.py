"""Draws one labelled input for a form's field."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from forcesheet.campaigns.forms.schemas import Shape
from forcesheet.pages.typed import as_text

MOST_SEGMENTS = 12


@dataclass(frozen=True)
class Control:
    """`saves` has the attributes of a box that saves itself; a dialog's fields have none."""

    shape: Shape
    id: str
    name: str
    value: Any
    css: str = ""
    saves: Mapping[str, str] = field(default_factory=dict)
    suggestions: Sequence[str] = ()

    def html(self) -> SafeString:
        shape = self.shape
        if shape.widget == "hidden":
            return format_html('<input type="hidden" name="{}" value="{}">', self.name, self._text)
        if shape.type == "boolean":
            return self._checkbox()
        if shape.type == "array" and shape.widget not in ("dice", "lines"):
            chosen = [as_text(one) for one in self.value or ()]
            return self._group("checkbox", shape.choices, chosen)
        if shape.widget == "segments":
            return self._group("radio", shape.choices or self._numbers(), [self._text])
        if shape.choices:
            return self._labelled("choice", self._select())
        if shape.widget in ("prose", "lines"):
            # The parser drops one newline after the tag, which would otherwise be the user's.
            area = format_html(
                '<textarea rows="4"{}>\n{}</textarea>', self._attributes(), self._text
            )
            return self._labelled("prose", area)
        if shape.type in ("integer", "number"):
            return self._labelled("number", self._number())
        return self._labelled("text", self._line())

    def read_only(self) -> SafeString:
        shape, text = self.shape, self._text
        if shape.type == "boolean":
            text = "Yes" if self.value else "No"
        kind = "number" if shape.type in ("integer", "number") else shape.widget or "text"
        return format_html(
            '<div class="field field--{} {}"><span class="field__label">{}</span>'
            '<span class="field__value">{}</span></div>',
            kind,
            self.css,
            shape.label,
            shape.choices.get(text, text) or "—",
        )

    @property
    def _text(self) -> str:
        if isinstance(self.value, list):
            return ("\n" if self.shape.widget == "lines" else " ").join(map(as_text, self.value))
        return as_text(self.value)

    def _attributes(self, **more: Any) -> SafeString:
        described = {"aria-describedby": f"{self.id}-help"} if self.shape.help else {}
        return flatatt({"id": self.id, "name": self.name, **described, **self.saves, **more})

    def _help(self) -> str:
        if not self.shape.help:
            return ""
        return format_html(
            '<small class="field__help" id="{}-help">{}</small>', self.id, self.shape.help
        )

    def _labelled(self, kind: str, box: SafeString) -> SafeString:
        return format_html(
            '<div class="field field--{} {}"><label class="field__label" for="{}">{}</label>'
            "{}{}</div>",
            kind,
            self.css,
            self.id,
            self.shape.label,
            box,
            self._help(),
        )

    def _checkbox(self) -> SafeString:
        unticked = format_html('<input type="hidden" name="{}" value="false">', self.name)
        return format_html(
            '<div class="field field--flag {}">{}<label class="check">'
            '<input type="checkbox" value="true"{}> {}</label>{}</div>',
            self.css,
            "" if self.saves else unticked,
            self._attributes(checked=self._text.lower() in ("true", "1", "on")),
            self.shape.label,
            self._help(),
        )

    def _numbers(self) -> dict[str, str]:
        low = int(self.shape.low or 0)
        high = min(int(self.shape.high or low + MOST_SEGMENTS), low + MOST_SEGMENTS)
        return {str(number): str(number) for number in range(low, high + 1)}

    def _group(self, kind: str, choices: Mapping[str, str], chosen: list[str]) -> SafeString:
        options = format_html_join(
            "",
            '<label class="segment"><input type="{}" name="{}" value="{}"{}>'
            "<span>{}</span></label>",
            (
                (kind, self.name, key, flatatt({**self.saves, "checked": key in chosen}), label)
                for key, label in choices.items()
            ),
        )
        nothing = format_html('<input type="hidden" name="{}" value="">', self.name)
        return format_html(
            '<fieldset class="field field--group {}" id="{}">'
            '<legend class="field__label">{}</legend>'
            '{}<div class="segments">{}</div>{}</fieldset>',
            self.css,
            self.id,
            self.shape.label,
            nothing if kind == "checkbox" else "",
            options,
            self._help(),
        )

    def _select(self) -> SafeString:
        choices = dict(self.shape.choices)
        if self.shape.optional or self._text not in choices:
            choices = {"": "None" if self.shape.optional else "Choose…"} | choices
        options = format_html_join(
            "",
            '<option value="{}"{}>{}</option>',
            (
                (key, " selected" if key == self._text else "", label)
                for key, label in choices.items()
            ),
        )
        return format_html("<select{}>{}</select>", self._attributes(), options)

    def _number(self) -> SafeString:
        shape = self.shape
        # Phones' number pads have no minus sign.
        pad = "numeric" if shape.type == "integer" else "decimal"
        mode = pad if shape.low is not None and shape.low >= 0 else None
        if self.saves:
            # A text box, since a number box would swallow what it could not read.
            attributes = self._attributes(value=self._text, inputmode=mode, autocomplete="off")
            return format_html("<input{}>", attributes)
        step = 1 if shape.type == "integer" else "any"
        box = self._attributes(
            value=self._text, inputmode=mode, min=shape.low, max=shape.high, step=step
        )
        if step == "any":
            return format_html('<input type="number"{}>', box)
        return format_html(
            '<span class="stepper"><button type="button" data-step="down" tabindex="-1" '
            'aria-label="Less">−</button><input type="number"{}><button type="button" '
            'data-step="up" tabindex="-1" aria-label="More">+</button></span>',
            box,
        )

    def _line(self) -> SafeString:
        listed = f"{self.id}-list" if self.suggestions else None
        box = format_html(
            "<input{}>", self._attributes(value=self._text, list=listed, autocomplete="off")
        )
        if not listed:
            return box
        options = format_html_join("", '<option value="{}">', ((one,) for one in self.suggestions))
        return format_html('{}<datalist id="{}">{}</datalist>', box, listed, options)
