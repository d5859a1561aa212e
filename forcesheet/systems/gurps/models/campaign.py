"""A campaign's GURPS settings and lists."""

from django.db import models

from forcesheet.campaigns import columns
from forcesheet.campaigns.models import CampaignRow, CampaignSheet
from forcesheet.rules.gurps import points
from forcesheet.systems.gurps.models.sheet import AbilityTerms


class GurpsTable(CampaignSheet):
    detect_force = models.BooleanField("Force Attuned includes Detect Force", default=True)
    force_attuned_cost = columns.Number(
        "cost of Force Attuned", default=points.FORCE_ATTUNED_COST, high=1_000
    )
    force_power_cost = columns.Number(
        "cost of a level of Force Power",
        default=points.FORCE_POWER_COST,
        high=1_000,
        help_text="Without Detect Force it is 12, or less if you set less: 10 is usual.",
    )
    minimum_ability_points = columns.Number(
        "fewest points in an ability", default=1, low=1, high=100
    )

    @property
    def power_price(self) -> int:
        return points.force_power_price(self.force_power_cost, self.detect_force)


class Threshold(CampaignRow):
    """A column of the Dark Side Point Table."""

    most = 25

    points = columns.Number("from Dark Side points")
    bonus = columns.Number("bonus for calling", low=-99, high=99)
    penalty = columns.Number("seduction penalty", low=-99, high=99)

    class Meta:
        verbose_name = "Dark Side threshold"

    def __str__(self) -> str:
        return f"{self.points} points"


class OfferedAbility(CampaignRow, AbilityTerms):
    most = 200

    class Meta:
        verbose_name = "offered ability"
        verbose_name_plural = "offered abilities"
