from django.db import models

from forcesheet.campaigns import columns
from forcesheet.campaigns.models import CampaignRow, CampaignSheet
from forcesheet.rules.force_and_destiny.conflict import PRESETS, Preset
from forcesheet.rules.force_and_destiny.destiny import Destiny
from forcesheet.rules.force_and_destiny.force import DestinyCost
from forcesheet.rules.force_and_destiny.morality import TRIGGERED_MULTIPLIER, Redemption

MOST_DESTINY = 999
MOST_CONFLICT_AT_ONCE = 1_000


class ForceTable(CampaignSheet):
    destiny_light = columns.Number("light Destiny", high=MOST_DESTINY)
    destiny_dark = columns.Number("dark Destiny", high=MOST_DESTINY)
    destiny_cost = columns.Name(
        "Destiny cost of the other side’s pips",
        max_length=10,
        choices=[
            (DestinyCost.PER_PIP.value, "One point for each pip"),
            (DestinyCost.PER_CHECK.value, "One point for the whole roll"),
        ],
        default=DestinyCost.PER_PIP.value,
        help_text="One point for the whole roll is the published rule.",
    )
    redemption = columns.Name(
        max_length=10,
        choices=[
            (Redemption.ABOVE_70.value, "When Morality passes 70"),
            (Redemption.AT_30.value, "When Morality is back at 30"),
        ],
        default=Redemption.ABOVE_70.value,
        help_text="When a fallen character leaves the dark side.",
    )
    morality_needs_conflict = models.BooleanField(
        "Morality needs Conflict",
        default=False,
        help_text="A character with no Conflict does not roll as the session ends.",
    )
    triggered_multiplier = columns.Number(
        "triggered Morality multiplier",
        default=TRIGGERED_MULTIPLIER,
        low=1,
        high=10,
        help_text="House default: 2. It multiplies a triggered character’s net change.",
    )
    knight_level = models.BooleanField(
        "Knight-level play",
        default=False,
        help_text="New characters get 150 more XP and 9,000 more credits, and skills up to 3.",
    )

    @property
    def destiny(self) -> Destiny:
        return Destiny(self.destiny_light, self.destiny_dark)

    def store_destiny(self, pool: Destiny) -> None:
        self.destiny_light, self.destiny_dark = pool.light, pool.dark
        self.save()


class ConflictPreset(CampaignRow):
    most = 100
    headline = "amount"

    name = columns.Name("deed")
    amount = columns.Number("Conflict", default=1, low=1, high=MOST_CONFLICT_AT_ONCE)

    class Meta:
        verbose_name = "Conflict preset"

    def is_house_default(self) -> bool:
        return Preset(self.name, self.amount, house=True) in PRESETS
