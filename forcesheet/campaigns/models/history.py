"""An event is one action: lines that tell it, and the values that it changed."""

from typing import Any, cast
from unicodedata import normalize

from django.apps import apps
from django.conf import settings
from django.db import models
from django.utils import timezone

from forcesheet.campaigns.models.campaign import Campaign
from forcesheet.campaigns.models.character import Character
from forcesheet.campaigns.models.tracking import Tracked

KEY_LENGTH = 200
# The combining accents, and what Unicode does not take apart into a letter and an accent.
_PLAIN = (
    dict.fromkeys(range(0x300, 0x370), "")
    | {ord(odd): plain for odd, plain in zip("’‘−øłđħı", "''-oldhi", strict=True)}
    | {ord("æ"): "ae", ord("œ"): "oe"}
)


class Event(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    #: Outlives the account, and travels in exports.
    actor_name = models.CharField(max_length=150)
    action = models.CharField(max_length=100)
    kind = models.CharField(max_length=20)
    #: The character that the action was taken for.
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    session = models.PositiveIntegerField(null=True)
    at = models.DateTimeField(default=timezone.now)
    game_time = models.PositiveBigIntegerField(default=0)
    has_dice = models.BooleanField(default=False)
    #: At least one line is for the whole party.
    public = models.BooleanField(default=True)
    undone = models.BooleanField(default=False)
    undoes = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    request_key = models.CharField(max_length=KEY_LENGTH, null=True)
    #: The actor's reply, kept to answer a repeated request.
    outcome = models.JSONField(default=dict)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "id"], name="event_order"),
            models.Index(fields=["campaign", "session", "id"], name="event_session"),
            models.Index(fields=["campaign", "kind", "id"], name="event_kind"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["actor", "request_key", "campaign"], name="request_once"
            )
        ]


class Audience(models.TextChoices):
    PARTY = "party"
    OWNER = "owner", "The GMs and the character’s player"
    GM = "gm", "The GMs"
    AUTHOR = "author", "Only whoever wrote it"


class Line(models.Model):
    """One sentence of an event, for one audience."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="lines")
    character = models.ForeignKey(
        Character, models.CASCADE, null=True, related_name="+", db_index=False
    )
    audience = models.CharField(max_length=6, choices=Audience.choices, default=Audience.PARTY)
    text = models.TextField()
    #: The text as `search_form` gives it: SQLite ignores case in ASCII only.
    folded = models.TextField()
    #: Marks what a session's page lists, such as "conflict" or "critical".
    tag = models.CharField(max_length=20, default="")
    #: Any of `dice`, `working` and `notes`.
    detail = models.JSONField(default=dict)

    class Meta:
        indexes = [models.Index(fields=["character", "event"], name="line_character")]

    @staticmethod
    def search_form(text: str) -> str:
        """Without case or accents."""
        if not text.isascii():
            text = normalize("NFC", normalize("NFKD", text).casefold().translate(_PLAIN))
        return " ".join(text.lower().split())


class Stretch(models.Model):
    """What is in the events with ids above `after`, up to `through`. It can be made again."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    after = models.BigIntegerField()
    through = models.BigIntegerField()
    words = models.TextField()
    #: What `topics.marks_in` gives, each between spaces.
    marks = models.TextField(default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "through"], name="stretch_once")]


class Change(models.Model):
    """One column's values before and after an event, or, with no `field`, a whole row's.

    Model labels and column names here are a stored format: renaming either needs a migration.
    """

    event = models.ForeignKey(Event, models.CASCADE, related_name="changes")
    character = models.ForeignKey(
        Character, models.CASCADE, null=True, related_name="+", db_index=False
    )
    model = models.CharField(max_length=100)
    row = models.BigIntegerField()
    field = models.CharField(max_length=60, default="")
    before: Any = models.JSONField(null=True)
    after: Any = models.JSONField(null=True)
    secret = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["row", "model", "field", "event"], name="change_row"),
            models.Index(fields=["character", "event"], name="change_character"),
        ]

    @property
    def tracked_model(self) -> type[Tracked]:
        return cast(type[Tracked], apps.get_model(self.model))

    @property
    def creates(self) -> bool:
        return not self.field and self.before is None

    @property
    def deletes(self) -> bool:
        return not self.field and self.after is None
