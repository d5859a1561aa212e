"""Model fields that carry their own limits, for the database and for forms alike."""

from typing import TYPE_CHECKING, Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper

NAME_LENGTH = 120
PROSE_LENGTH = 20_000

if TYPE_CHECKING:
    _Integer = models.IntegerField[int, int]
    _OptionalInteger = models.IntegerField[int | None, int | None]
    _Float = models.FloatField[float, float]
    _Char = models.CharField[str, str]
    _Text = models.TextField[str, str]
    _Names = models.TextField[list[str], list[str]]
else:
    _Integer = _OptionalInteger = models.IntegerField
    _Float, _Char, _Text = models.FloatField, models.CharField, models.TextField
    _Names = models.TextField


class Bounded:
    """A range that the database enforces."""

    column: str | None

    def __init__(self, *args: Any, low: float = 0, high: float = 9_999, **kwargs: Any) -> None:
        self.low, self.high = low, high
        super().__init__(*args, **kwargs)

    def deconstruct(self) -> Any:
        name, path, args, kwargs = super().deconstruct()  # type: ignore[misc]
        return name, path, args, {**kwargs, "low": self.low, "high": self.high}

    def db_check(self, connection: BaseDatabaseWrapper) -> str:
        return f"{connection.ops.quote_name(str(self.column))} BETWEEN {self.low} AND {self.high}"


class Number(Bounded, _Integer):
    """A whole number from `low` to `high`."""

    def __init__(self, *args: Any, default: int = 0, **kwargs: Any) -> None:
        super().__init__(*args, default=default, **kwargs)


class OptionalNumber(Bounded, _OptionalInteger):
    def __init__(self, *args: Any, default: int | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **{**kwargs, "default": default, "null": True, "blank": True})


class Quantity(Bounded, _Float):
    """A number that may have a fraction, such as a weight."""

    def __init__(self, *args: Any, default: float = 0, **kwargs: Any) -> None:
        super().__init__(*args, default=default, **kwargs)


class Name(_Char):
    """One line of text that must be given."""

    def __init__(self, *args: Any, max_length: int = NAME_LENGTH, **kwargs: Any) -> None:
        super().__init__(*args, max_length=max_length, **kwargs)


def _may_be_empty(length: int) -> dict[str, Any]:
    return {"max_length": length, "default": "", "blank": True}


class Text(_Char):
    """One line of text that may be empty."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **_may_be_empty(NAME_LENGTH) | kwargs)


class Prose(_Text):
    """Paragraphs of text."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **_may_be_empty(PROSE_LENGTH) | kwargs)


class Names(_Names):
    """A few names, such as prerequisites: a list everywhere but the database, one to a line."""

    most = 20

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        options: dict[str, Any] = {"default": list, "blank": True} | kwargs
        super().__init__(*args, **options)

    def to_python(self, value: Any) -> list[str]:
        return value.splitlines() if isinstance(value, str) else list(value)

    def from_db_value(self, value: str, *_: Any) -> list[str]:
        return self.to_python(value)

    def get_prep_value(self, value: Any) -> str:
        return "\n".join(self.to_python(value))


def label_of(column: "models.Field[Any, Any]") -> str:
    name = str(column.verbose_name)
    return name[:1].upper() + name[1:]
