import unicodedata
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.validators import RegexValidator
from django.db import models

from forcesheet.rules.names import name_key

NAME_LENGTH = 40
name_validator = RegexValidator(
    r"\A\w[\w .'’@+-]*\Z",
    "Start with a letter or digit, then use letters, digits, spaces and . ' @ + - _",
)


def fold(name: str) -> str:
    """A name as it is compared. SQLite can ignore case in ASCII only, so Python does it."""
    return name_key(unicodedata.normalize("NFKC", name))


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=fold(username or ""))

    def named(self, username: str) -> "User | None":
        return self.filter(folded_name=fold(username)).first()


class User(auth.AbstractUser):
    username = models.CharField(
        "name", max_length=NAME_LENGTH, unique=True, validators=[name_validator]
    )
    folded_name = models.TextField(unique=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = fold(self.username)
        super().save(*args, **kwargs)

    @property
    def browser_key(self) -> str:
        """Marks what a browser keeps for this account. A new database uses the same ids again."""
        return f"{self.pk}-{self.date_joined.timestamp():.0f}"


class Token(models.Model):
    """An API token. Only its hash is kept, so a copy of the database lets no one in."""

    NAME_LENGTH = 60

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)
    last_used = models.DateField(null=True)


class Tally(models.Model):
    """How often something was tried in the current window of a rate limit."""

    digest = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField()
    resets = models.DateTimeField(db_index=True)
