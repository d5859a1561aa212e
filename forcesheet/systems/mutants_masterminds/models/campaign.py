"""A campaign's house rules."""

from django.db import models

from forcesheet.campaigns import columns
from forcesheet.campaigns.models import CampaignSheet
from forcesheet.rules.mutants_masterminds.skills import HouseRules
from forcesheet.systems.mutants_masterminds.models.sheet import MOST_RANKS

_HOUSE = HouseRules()


class HeroTable(CampaignSheet):
    take_10 = models.BooleanField(
        "allow taking 10 when not rushed", default=_HOUSE.take_10, help_text="House default."
    )
    ranks_above_level = columns.Number(
        "skill ranks allowed above power level",
        default=_HOUSE.ranks_above_level,
        high=MOST_RANKS,
        help_text="House default. More shows a warning.",
    )
    delay_percent = columns.Number(
        "delay for each point of a miss, in percent",
        default=_HOUSE.delay_percent,
        high=1_000,
        help_text="House default.",
    )
    mishap_margin = columns.Number(
        "miss that makes a mishap",
        default=_HOUSE.mishap_margin,
        low=1,
        high=100,
        help_text="House default.",
    )

    @property
    def house(self) -> HouseRules:
        return HouseRules(
            self.take_10, self.ranks_above_level, self.delay_percent, self.mishap_margin
        )
