"""An action's dialog: its fields as chosen so far, and what the action would then do."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.http import QueryDict
from django.utils.safestring import SafeString

from forcesheet.campaigns.engine import access
from forcesheet.campaigns.engine.previews import preview
from forcesheet.campaigns.forms.schemas import FieldSpec, spec_of
from forcesheet.campaigns.models import Campaign, Character, Member
from forcesheet.campaigns.registry import ACTIONS, Action, Offer, Preview, Terms
from forcesheet.campaigns.visibility import characters_for
from forcesheet.pages.controls import Control
from forcesheet.pages.typed import flattened, params_from
from forcesheet.rules.errors import BadInput, Refusal


@dataclass(frozen=True)
class Forecast:
    preview: Preview | None = None
    refusal: Refusal | None = None

    @property
    def barred(self) -> bool:
        """The rules refuse it; otherwise the form is merely not filled in yet."""
        return not isinstance(self.refusal, BadInput | None)


class Dialog:
    def __init__(
        self, viewer: Member, action: Action, subject: Character | Campaign, fields: QueryDict
    ) -> None:
        self.viewer, self.action, self.subject = viewer, action, subject
        self.spec = spec_of(action.form)
        given = params_from(self.spec, fields)
        self.terms, self.offer = self._fitted(given)
        fixed, carried = self.terms.fixed, self.terms.carried
        names = self.spec.fields if self.offer.fields is None else self.offer.fields
        self._shown = [
            name
            for name in names
            if self.spec.fields[name].widget != "hidden" and name not in fixed
        ]
        values = {**self.offer.initial, **self.terms.params}
        # What the opening button sent unseen stays; a field that a later choice hid does not.
        self.opening = "_kept" not in fields
        kept = list(values) if self.opening else fields.getlist("_kept")
        kept = [*carried, *(name for name in kept if name not in fixed and name not in carried)]
        self.kept = [name for name in kept if name in values and name not in self._shown]
        self.values = {name: values[name] for name in (*self._shown, *self.kept) if name in values}

    def _fitted(self, given: dict[str, Any]) -> tuple[Terms, Offer]:
        action, subject = self.action, self.subject

        def offer(params: Mapping[str, Any]) -> Offer:
            return action.offer(self.viewer, subject, params) if action.offer else Offer()

        terms = action.terms(subject, given) if action.terms else None
        if terms is None:
            # What the dialog would suggest may be the very roll that is asked for.
            plain = offer(given)
            terms = action.terms(subject, {**plain.initial, **given}) if action.terms else None
            if terms is None:
                return Terms(given), plain
        return terms, offer(terms.params)

    @property
    def templates(self) -> list[str]:
        folder = self.action.system or "pages"
        name = self.action.name.removeprefix(f"{folder}.")
        return [self.action.dialog or f"{folder}/dialogs/{name}.html", "pages/dialog.html"]

    @property
    def removal(self) -> str:
        """The action that removes the row being edited, if this dialog edits a list's row."""
        name = self.action.name.removesuffix(".edit") + ".remove"
        return name if name in ACTIONS and "id" in self.values else ""

    @property
    def hidden(self) -> list[tuple[str, str]]:
        unseen = [pair for name in self.kept for pair in flattened(name, self.values[name])]
        return [("_kept", name) for name in ("", *self.kept)] + unseen

    @property
    def stored(self) -> list[str]:
        """Sent only once changed, so that they do not overwrite what others change meanwhile."""
        if not (self.spec.is_edit or self.offer.edits):
            return []
        unasked = self.offer.initial.keys() - self.terms.params.keys()
        return [n for n in self._shown if n in unasked and not self.spec.fields[n].required]

    @property
    def main_fields(self) -> list[str]:
        return [name for name in self._drawable if not self._tucked_away(name)]

    @property
    def more_fields(self) -> list[str]:
        return [name for name in self._drawable if self._tucked_away(name)]

    @property
    def more_label(self) -> str:
        fields = self.more_fields
        if fields == ["dice"]:
            return "Type in physical dice"
        return "More options and physical dice" if "dice" in fields else "More options"

    @property
    def submit_label(self) -> str:
        return self.offer.submit or ("Roll" if self.action.rolls else self.action.label)

    @property
    def names_character(self) -> bool:
        """Players need no telling that a dialog is about their own character."""
        subject, viewer = self.subject, self.viewer
        return isinstance(subject, Character) and (viewer.is_gm or subject.owner_id != viewer.pk)

    @cached_property
    def characters(self) -> list[Character]:
        return characters_for(self.viewer)

    @cached_property
    def forecast(self) -> Forecast:
        try:
            if self.action.rolls and isinstance(self.subject, Character):
                access.require_no_open_roll(self.subject)
            if not self.action.preview:
                return Forecast()
            return Forecast(preview(self.viewer, self.action, self.subject, self.values))
        except Refusal as refusal:
            return Forecast(refusal=refusal)

    def value_at(self, path: str) -> Any:
        value: Any = self.values
        for name in self.spec.steps(path):
            held = dict(enumerate(value)) if isinstance(value, list) else value
            entries = {str(key): one for key, one in held.items()} if isinstance(held, dict) else {}
            if name not in entries:
                return self.spec.at(path).default
            value = entries[name]
        return value

    def control(self, path: str, css: str = "", **changes: Any) -> SafeString:
        if path in self.terms.fixed:
            return SafeString()
        spec = replace(self.spec.at(path), **changes)
        spec = replace(spec, choices=self._choices(path, spec))
        suggestions = self.offer.suggestions.get(path, ())
        value = self.value_at(path)
        return Control(spec, f"dialog-{path}", path, value, css, suggestions=suggestions).html()

    def _choices(self, path: str, spec: FieldSpec) -> dict[str, str]:
        if path in self.offer.choices:
            return {str(key): label for key, label in self.offer.choices[path].items()}
        if spec.widget == "characters":
            system = self.action.system
            return {
                str(one.pk): one.name for one in self.characters if not system or one.plays(system)
            }
        return dict(spec.item.choices if spec.item else spec.choices)

    @property
    def _drawable(self) -> list[str]:
        """Nested fields need a template of the action's own."""
        specs = {name: self.spec.fields[name] for name in self._shown}
        return [
            name
            for name, spec in specs.items()
            if spec.type != "object" and not (spec.item and spec.item.fields)
        ]

    def _tucked_away(self, name: str) -> bool:
        spec = self.spec.fields[name]
        return spec.more or spec.widget == "dice"
