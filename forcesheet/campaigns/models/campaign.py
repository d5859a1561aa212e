import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone

from forcesheet.campaigns import columns
from forcesheet.campaigns.models.owner import Owner


class Campaign(Owner):
    gm_only = frozenset({"gm_notes"})

    name = columns.Name()
    gm_notes = columns.Prose("GM notes")
    system_keys = models.TextField("rule systems", default="", editable=False)
    archived = models.BooleanField(default=False, editable=False)
    #: The open session's number.
    session = models.PositiveIntegerField(null=True, editable=False)
    scene = models.PositiveIntegerField(default=1, editable=False)
    mission = models.PositiveIntegerField(default=1, editable=False)
    #: Game seconds since the campaign began.
    clock = models.PositiveBigIntegerField(default=0, editable=False)

    def __str__(self) -> str:
        return self.name

    def plays(self, system_key: str) -> bool:
        return system_key in self.system_keys.split()


class Member(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    is_gm = models.BooleanField(default=False)
    online_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "campaign"], name="member_once")]

    def __str__(self) -> str:
        return self.user.get_username()

    @property
    def online(self) -> bool:
        return self.online_until is not None and self.online_until > timezone.now()


def new_code() -> str:
    return secrets.token_urlsafe(16)


class Invitation(models.Model):
    """Anyone with the code joins as a player. Revoking deletes it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    code = models.CharField(max_length=40, unique=True, default=new_code)
    created = models.DateTimeField(default=timezone.now)


class Leftover(models.Model):
    """Marks a campaign whose rows are to be cleared away. It has no members, and may not exist."""

    campaign = models.BigIntegerField(unique=True)
