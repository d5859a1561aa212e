"""Characters and campaigns own rows, and load each kind once for everyone loaded together."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, TypeVar, cast

from django.db.models import QuerySet

from forcesheet.campaigns.models.tracking import Tracked
from forcesheet.campaigns.prepared import prepared
from forcesheet.rules.errors import TooLarge

R = TypeVar("R", bound="Owned")


class Owner(Tracked):
    _company: Sequence["Owner"] = ()
    #: Holds only what a player may know.
    concealed = False

    class Meta:
        abstract = True

    def rows(self, model: type[R]) -> list[R]:
        """This owner's rows of one model, in order, with those just saved or deleted."""
        if model not in self._rows:
            self._load(model)
        return cast(list[R], list(self._rows[model]))

    def one(self, model: type[R]) -> R:
        [row] = self.rows(model)
        return row

    def hold(self, model: type["Owned"], rows: Sequence["Owned"]) -> None:
        """Answer `rows(model)` with these from now on."""
        for row in rows:
            setattr(row, model.owner_field, self)
        if self.concealed:
            rows = [_blanked(row) for row in rows if not row.is_secret]
        self._rows[model] = _in_order(rows)

    def add(self, model: type[R], rows: Sequence[R]) -> None:
        """Save new rows whose values a form has checked, all at once."""
        if rows:
            self._require_room(model, len(rows))
            held = self.rows(model)
            model.insert_together(rows)
            self._rows[model] = _in_order([*held, *rows])

    def remove(self, model: type[R], rows: Sequence[R]) -> None:
        gone = {row.pk for row in rows}
        left: list[Owned] = [row for row in self.rows(model) if row.pk not in gone]
        # Each deletion would otherwise go through the whole list.
        self._rows[model] = []
        model.delete_together(rows)
        self._rows[model] = left

    def _require_room(self, model: type["Owned"], more: int) -> None:
        if model.most is not None and len(self.rows(model)) + more > model.most:
            plural = model._meta.verbose_name_plural
            raise TooLarge(f"{self} can have at most {model.most} {plural}.")

    def conceal(self) -> None:
        """Become what a player may know: no secret rows, and GM-only columns at their defaults."""
        self.concealed = True
        _blanked(self)
        for model, rows in self._rows.items():
            self.hold(model, rows)

    @staticmethod
    def load_together(owners: Sequence["Owner"]) -> None:
        for owner in owners:
            owner._company = owners

    @cached_property
    def _rows(self) -> dict[type["Owned"], list["Owned"]]:
        return {}

    def _load(self, model: type["Owned"]) -> None:
        waiting = {one.pk: one for one in (*self._company, self) if model not in one._rows}
        found: dict[int, list[Owned]] = {pk: [] for pk in waiting}
        for row in _rows_of(model, owners=list(waiting)):
            found[getattr(row, f"{model.owner_field}_id")].append(row)
        for pk, rows in found.items():
            waiting[pk].hold(model, rows)


@prepared
def _rows_of(model: type["Owned"], *, owners: list[int]) -> QuerySet["Owned"]:
    return model._default_manager.filter(**{f"{model.owner_field}__in": owners})


def _in_order(rows: Sequence["Owned"]) -> list["Owned"]:
    return sorted(rows, key=lambda row: (getattr(row, "position", 0), row.pk))


T = TypeVar("T", bound=Tracked)


def _blanked(row: T) -> T:
    for name in row.gm_only:
        setattr(row, name, row.column(name).get_default())
    return row


class Owned(Tracked):
    owner_field: ClassVar[str]
    #: How many one owner may have. None is for logs, which are queried, not loaded by `rows`.
    most: ClassVar[int | None] = None

    class Meta:
        abstract = True

    def save(self, **kwargs: Any) -> None:
        model, owner, adding = type(self), self.holder, self._state.adding
        if adding:
            owner._require_room(model, 1)
        super().save()
        if adding and model in owner._rows:
            owner.hold(model, [*owner._rows[model], self])

    @property
    def holder(self) -> Owner:
        return cast(Owner, getattr(self, self.owner_field))

    @property
    def about(self) -> int | None:
        return getattr(self, "character_id", None) if self.owner_field == "character" else None

    def leave_owner(self) -> None:
        model, owner = type(self), self.holder
        if model in owner._rows:
            owner._rows[model] = [row for row in owner._rows[model] if row.pk != self.pk]
