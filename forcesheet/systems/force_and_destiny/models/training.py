"""What XP buys, and the log of XP itself."""

from django.db import models

from forcesheet.campaigns import columns
from forcesheet.campaigns.models import CharacterRow
from forcesheet.rules.force_and_destiny.skills import CHARACTERISTICS, skill_name
from forcesheet.rules.force_and_destiny.trees import Place, read_places
from forcesheet.systems.force_and_destiny.models.carriers import (
    Carrier,
    catalogue_key,
    modifier_lines,
)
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


class Talent(Carrier):
    class Period(models.TextChoices):
        SESSION = "session"
        ENCOUNTER = "encounter"

    name = columns.Name()
    ranks = columns.Number("rank", default=1, low=1, high=99)
    force = models.BooleanField(
        "Force talent", default=False, help_text="Needs a Force rating of at least 1."
    )
    description = columns.Prose()
    modifiers = modifier_lines()
    conflict = models.BooleanField(
        "Conflict talent", default=False, help_text="1 Conflict as each session starts."
    )
    once_per = columns.Text("usable once per", max_length=10, choices=Period.choices)
    used = models.BooleanField(default=False)
    chosen = columns.Text("choices made", max_length=1_000)
    choices_due = columns.Number("choices still to make", high=99)
    key = catalogue_key()


class Ability(Carrier):
    """What a species gives, or anything else that is neither a talent nor an item."""

    most = 100

    name = columns.Name()
    description = columns.Prose()
    modifiers = modifier_lines()
    key = catalogue_key()

    class Meta:
        verbose_name_plural = "abilities"


def _boxes() -> columns.Text:
    return columns.Text(
        "boxes owned", max_length=500, help_text="Each as its row and column, like “1.3 2.3”."
    )


def _tree() -> columns.Prose:
    return columns.Prose(help_text="As it was when bought. If empty, the catalogue’s is used.")


class Specialization(CharacterRow):
    """A talent tree that is owned. The sheet's `specializations` is only their names."""

    most = 50

    name = columns.Name()
    key = catalogue_key()
    boxes = _boxes()
    tree = _tree()

    class Meta:
        verbose_name = "talent tree"

    @property
    def owned(self) -> frozenset[Place]:
        return read_places(self.boxes)


class ForcePower(Carrier):
    most = 100

    name = columns.Name()
    upgrades = columns.Prose(help_text="One on each line.")
    description = columns.Prose()
    modifiers = modifier_lines()
    key = catalogue_key()
    boxes = _boxes()
    tree = _tree()

    class Meta:
        verbose_name = "Force power"

    @property
    def owned(self) -> frozenset[Place]:
        return read_places(self.boxes)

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
