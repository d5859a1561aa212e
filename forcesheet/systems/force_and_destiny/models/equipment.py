from django.db import models

from forcesheet.campaigns import columns
from forcesheet.campaigns.models import CharacterRow
from forcesheet.rules.force_and_destiny.encumbrance import armor_load
from forcesheet.rules.force_and_destiny.skills import SKILLS


class Weapon(CharacterRow):
    class Range(models.TextChoices):
        ENGAGED = "engaged"
        SHORT = "short"
        MEDIUM = "medium"
        LONG = "long"
        EXTREME = "extreme"

    name = columns.Name()
    skill = columns.Name(
        choices={key: skill.name for key, skill in SKILLS.items()}, default="ranged_light"
    )
    damage = columns.Number(high=999)
    adds_brawn = models.BooleanField("add Brawn to the damage", default=False)
    critical = columns.Number(
        "critical rating", high=20, help_text="The advantages that a critical takes; 0 for none."
    )
    range = columns.Text(max_length=10, choices=Range.choices)
    qualities = columns.Text(max_length=1_000)
    quantity = columns.Number(default=1, high=1_000_000)
    encumbrance = columns.Number(high=999)
    description = columns.Prose()


class Armor(CharacterRow):
    name = columns.Name()
    soak = columns.Number(high=99, help_text="For reference: the sheet’s soak is the total.")
    defense = columns.Number("defence", high=20)
    worn = models.BooleanField(default=False)
    encumbrance = columns.Number(high=999)
    description = columns.Prose()

    class Meta:
        verbose_name = verbose_name_plural = "armour"

    @property
    def load(self) -> int:
        return armor_load(self.encumbrance, worn=self.worn)


class Gear(CharacterRow):
    name = columns.Name()
    quantity = columns.Number(default=1, high=1_000_000)
    encumbrance = columns.Number(high=999)
    description = columns.Prose()

    class Meta:
        verbose_name = "item"
