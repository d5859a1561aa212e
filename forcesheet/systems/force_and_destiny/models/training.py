"""What XP buys, and the log of XP itself."""

from django.db import models

from forcesheet.campaigns import columns
from forcesheet.campaigns.models import CharacterRow
from forcesheet.rules.force_and_destiny.skills import CHARACTERISTICS, skill_name
from forcesheet.systems.force_and_destiny.models.sheet import MOST_XP

HIGHEST_RANKS = 20
CHARACTERISTIC_NAMES = {key: key.capitalize() for key in CHARACTERISTICS}


class SkillRow(CharacterRow):
    """One fact about a skill. A standard skill with no row has its default."""

    most = 200

    key = columns.Name("skill")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return skill_name(self.key)


class SkillRanks(SkillRow):
    headline = "ranks"

    ranks = columns.Number("rank", high=HIGHEST_RANKS)

    class Meta:
        verbose_name = "skill"
        constraints = [models.UniqueConstraint(fields=["character", "key"], name="fad_ranks_once")]


class SkillCharacteristic(SkillRow):
    headline = "characteristic"

    characteristic = columns.Name(max_length=10, choices=CHARACTERISTIC_NAMES)

    class Meta:
        verbose_name = "changed skill"
        constraints = [models.UniqueConstraint(fields=["character", "key"], name="fad_change_once")]


class CareerSkill(SkillRow):
    career = models.BooleanField("career mark", default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "key"], name="fad_career_once")]


class Talent(CharacterRow):
    name = columns.Name()
    ranks = columns.Number("rank", default=1, low=1, high=99)
    force = models.BooleanField(
        "Force talent", default=False, help_text="Needs a Force rating of at least 1."
    )
    description = columns.Prose()


class ForcePower(CharacterRow):
    most = 100

    name = columns.Name()
    upgrades = columns.Prose(help_text="One on each line.")
    description = columns.Prose()

    class Meta:
        verbose_name = "Force power"

    @property
    def upgrade_list(self) -> list[str]:
        return [line.strip() for line in self.upgrades.splitlines() if line.strip()]


class XpEntry(CharacterRow):
    """An award, or, below zero, a purchase. Editing the log leaves the sheet's XP alone."""

    most = 2_000
    headline = "amount"

    reason = columns.Text(max_length=500)
    amount = columns.Number("XP", low=-MOST_XP, high=MOST_XP)
    session = columns.OptionalNumber(low=1, high=1_000_000)

    class Meta:
        verbose_name = "XP entry"
        verbose_name_plural = "XP entries"

    def __str__(self) -> str:
        return self.reason or ("Award" if self.amount >= 0 else "Purchase")
