"""Refuses the writes to many rows at once, which the history would not notice."""

from typing import Any, NoReturn, TypeVar

from django.db.models import Manager, Model, QuerySet

M = TypeVar("M", bound=Model)


class TrackedQuerySet(QuerySet[M]):
    """Django's `aupdate` and the like call these, so they are refused too."""

    def update(self, **kwargs: Any) -> NoReturn:
        self._refuse("update", "save each row")

    def bulk_update(self, *args: Any, **kwargs: Any) -> NoReturn:
        self._refuse("bulk_update", "save each row")

    def bulk_create(self, *args: Any, **kwargs: Any) -> NoReturn:
        self._refuse("bulk_create", "use insert_together")

    def delete(self) -> NoReturn:
        self._refuse("delete", "use delete_together")

    # As in Django, a manager has no `delete`.
    delete.queryset_only = True  # type: ignore[attr-defined]

    def _refuse(self, method: str, instead: str) -> NoReturn:
        raise RuntimeError(
            f"{method}() would change {self.model._meta.label} rows behind the history's back. "
            f"In an action, {instead}. For work that is no part of play, use untracked()."
        )


def untracked(rows: Manager[M] | QuerySet[M]) -> QuerySet[M]:
    """The same rows, open to bulk writes. For restoring, erasing and seeding, never for play.

    It takes any model's rows, a migration's too.
    """
    chosen = rows.all()
    return QuerySet(chosen.model, chosen.query, chosen.db)
