from django.db import models

from forcesheet.campaigns import columns
from forcesheet.rules.force_and_destiny.encumbrance import armor_load
from forcesheet.rules.force_and_destiny.skills import SKILLS
from forcesheet.systems.force_and_destiny.models.carriers import (
    Carrier,
    catalogue_key,
    modifier_lines,
)

MOST_CREDITS = 2_000_000_000


class Held(models.TextChoices):
    """An item that is neither adds to the encumbrance, but brings no setback die."""

    CARRIED = "carried"
    STOWED = "stowed"


def _held() -> columns.Text:
    return columns.Text(
        "carried or stowed",
        max_length=10,
        choices=Held.choices,
        help_text="Only what is carried can overload you. What is stowed changes nothing.",
    )


def _price() -> columns.Number:
    return columns.Number(high=MOST_CREDITS, help_text="Of one, in credits.")


class Weapon(Carrier):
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
    held = _held()
    price = _price()
    modifiers = modifier_lines()
    key = catalogue_key()


class Armor(Carrier):
    name = columns.Name()
    soak = columns.Number(high=99, help_text="Added to the sheet’s while this is carried and worn.")
    defense = columns.Number("defence", high=20)
    worn = models.BooleanField(default=False)
    encumbrance = columns.Number(high=999)
    description = columns.Prose()
    held = _held()
    price = _price()
    modifiers = modifier_lines()
    key = catalogue_key()

    class Meta:
        verbose_name = verbose_name_plural = "armour"

    @property
    def load(self) -> int:
        return armor_load(self.encumbrance, worn=self.worn)

    @property
    def protects(self) -> bool:
        """A suit that was typed in and never marked is already in the totals that were typed."""
        return self.worn and (self.held == Held.CARRIED or bool(self.key and not self.held))


class Gear(Carrier):
    name = columns.Name()
    quantity = columns.Number(default=1, high=1_000_000)
    encumbrance = columns.Number(high=999)
    description = columns.Prose()
    held = _held()
    price = _price()
    modifiers = modifier_lines()
    key = catalogue_key()

    class Meta:
        verbose_name = "item"


Item = Weapon | Armor | Gear
