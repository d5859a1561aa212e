"""Notices what an action changes, so that no action describes or reverses itself."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import date
from itertools import count
from typing import Any, ClassVar, Self

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, models
from django.db.models.deletion import Collector
from django.db.models.signals import pre_delete

from forcesheet.campaigns.columns import Bounded, label_of
from forcesheet.campaigns.models.querysets import TrackedQuerySet
from forcesheet.campaigns.prepared import insert_all, update
from forcesheet.rules.errors import NotAllowed

Image = dict[str, Any]


class Tracked(models.Model):
    """A row whose changes go into the history. Save and delete it one row at a time."""

    #: Columns that players never receive. A row with a true `secret` column is withheld whole.
    gm_only: ClassVar[frozenset[str]] = frozenset()
    #: Columns that players read but only a GM edits.
    gm_sets: ClassVar[frozenset[str]] = frozenset()

    objects: ClassVar[models.Manager[Self]] = TrackedQuerySet.as_manager()

    _stored: Image

    class Meta:
        abstract = True

    def save(self, **kwargs: Any) -> None:
        recorder = self._recorder()
        if self._state.adding:
            self._refuse_overflow(self._values())
            if recorder.rehearsal:
                recorder.pretend_to_insert([self])
            else:
                super().save(force_insert=True)
            recorder.note(self, None, self.image())
        elif before := self.unsaved():
            self._refuse_overflow(before)
            if not recorder.rehearsal:
                update(self, [self.column(name) for name in before])
            after = {name: getattr(self, name) for name in before}
            recorder.note(self, _as_json(before), _as_json(after))
        self._stored = self._values()

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        if self._recorder().rehearsal:
            _note_deletion(self)
            return 0, {}
        return super().delete(*args, **kwargs)

    @classmethod
    def insert_together(cls, rows: Sequence[Self]) -> None:
        """`save` for new rows whose values a form has checked, at a fraction of the cost."""
        recorder = cls._recorder()
        (recorder.pretend_to_insert if recorder.rehearsal else insert_all)(rows)
        for row in rows:
            row._stored = row._values()
            image = _as_json(row._stored)
            del image["id"]
            recorder.note(row, None, image)

    @classmethod
    def delete_together(cls, rows: Sequence[Self]) -> None:
        if cls._recorder().rehearsal:
            for row in rows:
                row.delete()
        elif rows:
            collector = Collector(DEFAULT_DB_ALIAS)
            collector.collect(rows)
            collector.delete()

    @classmethod
    def _recorder(cls) -> "Recorder":
        if recorder := _recorder.get():
            return recorder
        raise RuntimeError(f"{cls._meta.label} rows change only inside an action.")

    @classmethod
    def from_db(
        cls, db: str | None, field_names: Collection[str], values: Collection[Any], **more: Any
    ) -> Self:
        row = super().from_db(db, field_names, values, **more)
        row._stored = dict(zip(field_names, values, strict=True))
        return row

    @classmethod
    def column(cls, name: str) -> "models.Field[Any, Any]":
        field = cls._meta.get_field(name)
        assert isinstance(field, models.Field)
        return field

    def unsaved(self) -> Image:
        """The stored values of the columns that have been assigned something else."""
        return {name: old for name, old in self._stored.items() if getattr(self, name) != old}

    def image(self) -> Image:
        """Every column but the id, as the history stores it."""
        return _as_json({name: value for name, value in self._values().items() if name != "id"})

    def assume(self, image: Image) -> None:
        for name, value in image.items():
            setattr(self, name, None if value is None else self.column(name).to_python(value))

    @property
    def is_secret(self) -> bool:
        return bool(getattr(self, "secret", False))

    @property
    def about(self) -> int | None:
        """The id of the character that this row belongs to."""
        return None

    def leave_owner(self) -> None:
        """Called as the row is deleted, by itself or in a cascade."""

    def _values(self) -> Image:
        return {field.attname: getattr(self, field.attname) for field in self._meta.fields}

    def _refuse_overflow(self, names: Collection[str]) -> None:
        for name in names:
            column, value = self.column(name), getattr(self, name)
            if value is None:
                continue
            if isinstance(column, Bounded) and not column.low <= value <= column.high:
                raise NotAllowed(
                    f"{label_of(column)} must stay between {column.low:,} and {column.high:,}."
                )
            if column.max_length and len(value) > column.max_length:
                raise NotAllowed(f"{label_of(column)} holds {column.max_length:,} characters.")


def _as_json(values: Image) -> Image:
    return {
        name: value.isoformat() if isinstance(value, date) else value
        for name, value in values.items()
    }


@dataclass
class RowChange:
    """The net change to one row. `before` is None for a new row, `after` for a deleted one."""

    row: Tracked
    row_id: int
    before: Image | None
    after: Image | None

    def extend(self, row: Tracked, before: Image | None, after: Image | None) -> None:
        self.row = row
        if self.before is not None:
            self.before = (before or {}) | self.before
        self.after = None if after is None else (self.after or {}) | after


class Recorder:
    """In a `rehearsal`, rows change only in memory, so that a preview needs no lock."""

    def __init__(self, *, rehearsal: bool = False) -> None:
        self.rehearsal = rehearsal
        self._rows: dict[tuple[type[Tracked], int], RowChange] = {}
        self._unused_ids = count(2**60)

    def pretend_to_insert(self, rows: Sequence[Tracked]) -> None:
        for row in rows:
            row.pk, row._state.adding = next(self._unused_ids), False

    @contextmanager
    def apart(self) -> Iterator[None]:
        """Inside, `changes` has only what happens inside, however much came before."""
        earlier, self._rows = self._rows, {}
        try:
            yield
        finally:
            inside, self._rows = self._rows, earlier
            for key, change in inside.items():
                if first := earlier.get(key):
                    first.extend(change.row, change.before, change.after)
                else:
                    earlier[key] = change

    def note(self, row: Tracked, before: Image | None, after: Image | None) -> None:
        change = self._rows.setdefault((type(row), row.pk), RowChange(row, row.pk, before, after))
        change.extend(row, before, after)

    def changes(self) -> list[RowChange]:
        """In the order first touched, without whatever ended as it began."""
        net = []
        for change in self._rows.values():
            before, after = change.before, change.after
            if before is not None and after is not None:
                names = [name for name in after if before[name] != after[name]]
                before = {name: before[name] for name in names}
                after = {name: after[name] for name in names}
            if before or after:
                net.append(RowChange(change.row, change.row_id, before, after))
        return net


_recorder: ContextVar[Recorder | None] = ContextVar("recorder", default=None)


@contextmanager
def recording(*, rehearsal: bool = False) -> Iterator[Recorder]:
    recorder = Recorder(rehearsal=rehearsal)
    token = _recorder.set(recorder)
    try:
        yield recorder
    finally:
        _recorder.reset(token)


def tracked_models() -> list[type[Tracked]]:
    return [model for model in apps.get_models() if issubclass(model, Tracked)]


def watch_deletions() -> None:
    """A signal, not an override of `delete`, so that cascades are noticed too."""
    for model in tracked_models():
        pre_delete.connect(_note_deletion, sender=model)


def _note_deletion(instance: Tracked, **_: Any) -> None:
    if recorder := _recorder.get():
        recorder.note(instance, instance.image() | _as_json(instance.unsaved()), None)
        instance.leave_owner()
