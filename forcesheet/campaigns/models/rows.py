"""The four kinds of model that a rule system can add."""

from typing import ClassVar

from django.db import models

from forcesheet.campaigns.models.campaign import Campaign
from forcesheet.campaigns.models.character import Character
from forcesheet.campaigns.models.owner import Owned

LAST = 32_000


class Sheet(Owned):
    """One system's part of a character."""

    owner_field = "character"
    character = models.OneToOneField(Character, models.CASCADE, related_name="+")

    class Meta:
        abstract = True


class CampaignSheet(Owned):
    """One system's part of a campaign: its options and what the whole table shares."""

    owner_field = "campaign"
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")

    class Meta:
        abstract = True


class Row(Owned):
    """An entry in a list. The history calls it by its `str`."""

    most: ClassVar[int | None] = 500
    #: A column that the history quotes when the row is added, such as its ranks.
    headline: ClassVar[str] = ""

    position = models.PositiveSmallIntegerField(default=LAST, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(getattr(self, "name", self._meta.verbose_name))


class CharacterRow(Row):
    owner_field = "character"
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")

    class Meta:
        abstract = True


class CampaignRow(Row):
    owner_field = "campaign"
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")

    class Meta:
        abstract = True
