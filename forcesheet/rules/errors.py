"""The one family of errors. Each carries a sentence for a person."""


class Refusal(Exception):
    """A request that was turned down and changed nothing."""

    status = 409

    def __init__(self, message: str, *, field: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.field = field


class NotAllowed(Refusal):
    """The rules or the state of the game forbid it."""


class BadInput(Refusal):
    """The request makes no sense, whatever the state of the game."""

    status = 422


class Forbidden(Refusal):
    """Someone else may do this, but not this person."""

    status = 403


class NotFound(Refusal):
    """It does not exist, or this person may not know that it does."""

    status = 404


class TooLarge(Refusal):
    status = 413


class TooFast(Refusal):
    status = 429


class LateRefusalWarning(RuntimeWarning):
    """An action refused after the server had rolled, which hands out a free re-roll."""
