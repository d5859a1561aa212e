"""A block is one system's part of a character or campaign, as it is read and edited."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, get_type_hints

from pydantic import AfterValidator, Field

from forcesheet.campaigns.columns import label_of
from forcesheet.campaigns.forms import Form, Id, OneOf
from forcesheet.campaigns.forms.from_models import (
    Definitions,
    annotation_of,
    definitions,
    editable,
    make_form,
    omissible,
)
from forcesheet.campaigns.forms.replies import Fields, column_type, column_types
from forcesheet.campaigns.models import Owned, Owner, Row
from forcesheet.campaigns.models.tracking import Tracked
from forcesheet.rules.errors import BadInput, Forbidden
from forcesheet.rules.names import name_key

if TYPE_CHECKING:
    from forcesheet.campaigns.play import Play


def assign(play: "Play", row: Tracked, values: Mapping[str, Any], *, new: bool = False) -> None:
    """Set columns, without saving, as far as this person may."""
    for name, value in values.items():
        guarded = name in row.gm_sets and not new and value != getattr(row, name)
        if not play.is_gm and (guarded or name in row.gm_only):
            raise Forbidden(f"Only a GM can change “{label_of(row.column(name))}”.", field=name)
        setattr(row, name, value)


def read_columns(row: Tracked, names: list[str], is_gm: bool) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names if is_gm or name not in row.gm_only}


def new_row(model: type[Row], owner: Owner, **values: Any) -> Row:
    return model(**{model.owner_field: owner}, **values)


@dataclass(frozen=True)
class Amendment:
    """Stands for a whole list in an edit: its new or changed entries, and the ids to remove."""

    entries: list[Any]
    removed: set[int]


@dataclass(frozen=True)
class RowList:
    """Rows as a list of objects. An edit replaces the list; pages change one row at a time.

    `unique` names a column in which rows may not repeat. `derived` adds read-only values, each
    from a function whose return type describes it in the API.
    `suggest(owner, given)` gives values for what an entry leaves out, in place of the defaults.
    With `renames`, an entry that differs only in name from the row in its place renames that row.
    `kept` names columns that stay as they are when an entry leaves them out, as a program does
    that is older than they are.
    """

    model: type[Row]
    unique: str = ""
    derived: Mapping[str, Callable[[Any], Any]] = field(default_factory=dict)
    suggest: Callable[[Any, Mapping[str, Any]], dict[str, Any]] = lambda owner, given: {}
    renames: bool = False
    kept: tuple[str, ...] = ()

    def annotation(self, name: str) -> Any:
        fields = definitions(self.model, editable(self.model), edit=False)
        # What was read can be sent back as it is.
        fields |= {"id": (Id | None, None)} | dict.fromkeys(self.derived, (Any, None))
        entry: Any = make_form(f"{name}_entry", fields, edit=False)
        return Annotated[list[entry], Field(max_length=self.model.most)]

    def reply(self) -> Any:
        derived = {key: get_type_hints(get).get("return", Any) for key, get in self.derived.items()}
        return [column_types(self.model, ["id", *editable(self.model)]) | derived]

    def read(self, owner: Owner, is_gm: bool) -> Any:
        names = ["id", *editable(self.model)]
        return [
            read_columns(row, names, is_gm) | {key: get(row) for key, get in self.derived.items()}
            for row in owner.rows(self.model)
        ]

    def write(self, play: "Play", owner: Owner, entries: Any) -> None:
        """Entries take over the rows with their id or name, so that only differences are kept."""
        held = owner.rows(self.model)
        if isinstance(entries, Amendment):
            gone, entries, reordered = entries.removed, entries.entries, False
            by_id = {row.pk: row for row in held}
            twins = [by_id.get(entry.id) for entry in entries]
        else:
            twins = self._twins(held, entries)
            if self.renames:
                twins = self._with_renamed(owner, twins, entries)
            gone = {row.pk for row in held} - {row.pk for row in twins if row}
            kept = [row for row in held if row.pk not in gone]
            reordered = twins[: len(kept)] != kept
        if self.unique:
            touched = gone | {row.pk for row in twins if row}
            result = [*(row for row in held if row.pk not in touched), *entries]
            self.refuse_repeats([getattr(one, self.unique) for one in result])
        owner.remove(self.model, [row for row in held if row.pk in gone])
        names = editable(self.model)
        added = []
        for position, (twin, entry) in enumerate(zip(twins, entries, strict=True)):
            row, given = twin or new_row(self.model, owner), entry.given()
            values = self._values(owner, entry)
            spared = {*row.gm_only, *(self.kept if twin else ())}
            sent = [name for name in names if name not in spared or name in given]
            assign(play, row, {name: values[name] for name in sent}, new=twin is None)
            if reordered:
                row.position = position
            if twin is None:
                added.append(row)
            elif row.unsaved():
                row.save()
        owner.add(self.model, added)

    def _values(self, owner: Owner, entry: Any) -> dict[str, Any]:
        given = entry.given()
        return {**vars(entry), **self.suggest(owner, given), **given}

    def _with_renamed(
        self, owner: Owner, twins: list[Row | None], entries: Any
    ) -> list[Row | None]:
        others = [name for name in editable(self.model) if name != self.unique]
        found = list(twins)
        for place, (row, entry) in enumerate(zip(owner.rows(self.model), entries, strict=False)):
            if twins[place] is None and row not in twins:
                values = self._values(owner, entry)
                if all(values[name] == getattr(row, name) for name in others):
                    found[place] = row
        return found

    def _twins(self, held: list[Row], entries: Any) -> list[Row | None]:
        label = self.unique or editable(self.model)[0]
        spare = {row.pk: row for row in held}
        by_id = [spare.pop(entry.id, None) for entry in entries]
        named = defaultdict(list)
        for row in reversed(spare.values()):
            named[getattr(row, label)].append(row)
        return [
            row or (namesakes.pop() if (namesakes := named.get(getattr(entry, label))) else None)
            for row, entry in zip(by_id, entries, strict=True)
        ]

    def refuse_repeats(self, values: list[Any]) -> None:
        seen = set()
        for value in values:
            if name_key(str(value)) in seen:
                noun = self.model._meta.verbose_name
                raise BadInput(f"The {noun} “{value}” is listed already.", field=self.unique)
            seen.add(name_key(str(value)))


@dataclass(frozen=True)
class RowMap:
    """Rows as `{key: value}`. An edit merges by key, and null removes the row.

    `tidy` turns a typed key into the stored one, or raises ValueError. `usual` labels the keys
    that most sheets have, when the column takes any.
    """

    model: type[Row]
    key: str
    value: str
    tidy: Callable[[str], str] = str
    usual: Mapping[str, str] = field(default_factory=dict)

    @property
    def usual_keys(self) -> Mapping[str, str]:
        choices = self.model.column(self.key).flatchoices
        return self.usual or {key: str(label) for key, label in choices}

    def annotation(self, name: str) -> Any:
        key: Any = Annotated[annotation_of(self.model.column(self.key)), AfterValidator(self.tidy)]
        value: Any = annotation_of(self.model.column(self.value)) | None
        return Annotated[dict[key, value], Field(max_length=self.model.most)]

    def reply(self) -> Any:
        return {str: column_type(self.model.column(self.value))}

    def read(self, owner: Owner, is_gm: bool) -> Any:
        return {getattr(row, self.key): getattr(row, self.value) for row in owner.rows(self.model)}

    def write(self, play: "Play", owner: Owner, values: Any) -> None:
        rows = {getattr(row, self.key): row for row in owner.rows(self.model)}
        added, removed = [], []
        for key, value in values.items():
            if not key:
                raise BadInput(f"The {self.model._meta.verbose_name} needs a name.")
            if value is not None:
                row = rows.get(key) or new_row(self.model, owner, **{self.key: key})
                assign(play, row, {self.value: value}, new=row.pk is None)
                if key in rows:
                    row.save()
                else:
                    added.append(row)
            elif key in rows:
                removed.append(rows[key])
        owner.remove(self.model, removed)
        owner.add(self.model, added)


@dataclass(frozen=True)
class RowSet:
    """Rows as a list of keys, from `choices` or else the column's own. An edit replaces it."""

    model: type[Row]
    key: str
    choices: Mapping[str, str] | None = None

    def annotation(self, name: str) -> Any:
        key: Any = annotation_of(self.model.column(self.key))
        if self.choices:
            key = Annotated[str, OneOf(self.choices)]
        return Annotated[list[key], Field(max_length=self.model.most)]

    def reply(self) -> Any:
        return [column_type(self.model.column(self.key))]

    def read(self, owner: Owner, is_gm: bool) -> Any:
        return [getattr(row, self.key) for row in owner.rows(self.model)]

    def write(self, play: "Play", owner: Owner, keys: Any) -> None:
        for row in owner.rows(self.model):
            if getattr(row, self.key) not in keys:
                row.delete()
        held = self.read(owner, is_gm=True)
        added = [key for key in dict.fromkeys(keys) if key not in held]
        owner.add(self.model, [new_row(self.model, owner, **{self.key: key}) for key in added])


@dataclass(frozen=True)
class Edit:
    """`given` names the fields and collections sent; `before` has changed columns' old values."""

    created: bool
    given: frozenset[str]
    before: Mapping[str, Any]


def _nothing(*_: Any) -> None:
    return None


@dataclass(frozen=True)
class Block:
    """The hooks take the character or campaign.

    `furnish(owner)` adds the rows that a new sheet starts with. `derive(owner)` gives read-only
    values, and wins over a column of the same name. `review(play, owner, edit)` runs after every
    edit, with the sheet not yet saved: it refuses what the rules forbid and fills in what follows.
    """

    model: type[Owned]
    collections: Mapping[str, RowList | RowMap | RowSet] = field(default_factory=dict)
    #: Columns that the API lists under the campaign's `options`.
    options: tuple[str, ...] = ()
    furnish: Callable[[Any], None] = _nothing
    derive: Callable[[Any], Mapping[str, Any] | None] = _nothing
    review: Callable[["Play", Any, Edit], None] = _nothing
    #: Describes what `derive` returns. `forms/replies.py` has the notation.
    derived: Fields = field(default_factory=dict)

    @property
    def columns(self) -> list[str]:
        return [name for name in editable(self.model) if name not in self.options]

    @property
    def lists(self) -> dict[str, RowList]:
        return {name: one for name, one in self.collections.items() if isinstance(one, RowList)}

    def form(self, name: str) -> type[Form]:
        fields: Definitions = definitions(self.model, self.columns, edit=True)
        for key, collection in self.collections.items():
            title = key.replace("_", " ").capitalize()
            fields[key] = omissible(collection.annotation(f"{name}_{key}"), title)
        return make_form(name, fields, edit=True)

    def reply(self) -> Fields:
        """Describes what `read` returns."""
        return {
            **column_types(self.model, self.columns),
            **{name: one.reply() for name, one in self.collections.items()},
            **self.derived,
        }

    def read(self, owner: Owner, is_gm: bool) -> dict[str, Any]:
        return {
            **read_columns(owner.one(self.model), self.columns, is_gm),
            **{name: one.read(owner, is_gm) for name, one in self.collections.items()},
            **(self.derive(owner) or {}),
        }

    def create(self, play: "Play", owner: Owner, values: Mapping[str, Any]) -> None:
        for model in (self.model, *(rows.model for rows in self.collections.values())):
            owner.hold(model, [])
        self.model(**{self.model.owner_field: owner}).save()
        self.furnish(owner)
        self.write(play, owner, values, created=True)

    def write(
        self, play: "Play", owner: Owner, values: Mapping[str, Any], *, created: bool = False
    ) -> None:
        scalars = {name: value for name, value in values.items() if name not in self.collections}
        assign(play, owner.one(self.model), scalars, new=created)
        for name, collection in self.collections.items():
            if name in values:
                collection.write(play, owner, values[name])
        self.finish(play, owner, frozenset(values), created=created)

    def finish(
        self, play: "Play", owner: Owner, given: frozenset[str], *, created: bool = False
    ) -> None:
        sheet = owner.one(self.model)
        self.review(play, owner, Edit(created, given, sheet.unsaved()))
        sheet.save()
