from dataclasses import fields

from django.db import models

from forcesheet.campaigns import columns
from forcesheet.campaigns.models import CharacterRow, Sheet
from forcesheet.rules.spycraft import attack
from forcesheet.rules.spycraft.health import FEWEST_WOUNDS, HOURS_PER_WOUND, MOST_DAMAGE
from forcesheet.rules.spycraft.tables import DISPOSITIONS, FOCUSES, SKILLS, title
from forcesheet.systems.spycraft.models.choices import KEY_LENGTH, one_of, titled

MOST_RANKS = 99


def _attribute(name: str) -> columns.Number:
    return columns.Number(name, default=10, low=1, high=99)


def _save(name: str, help_text: str) -> columns.Number:
    return columns.Number(name, low=-99, high=99, help_text=help_text)


class SpycraftSheet(Sheet):
    gm_sets = frozenset({"dark_side_rating", "light_side_rating", "force_balance", "standard_npc"})

    level = columns.Number(default=1, low=1, high=20)
    strength = _attribute("Strength")
    dexterity = _attribute("Dexterity")
    constitution = _attribute("Constitution")
    intelligence = _attribute("Intelligence")
    wisdom = _attribute("Wisdom")
    charisma = _attribute("Charisma")
    speed = columns.Number("Speed", default=30, high=999, help_text="Feet a round.")
    height = columns.Quantity(default=6, low=0.1, high=999, help_text="In feet.")
    defense_base = columns.Number(
        "base Defense", default=10, low=-99, high=99, help_text="Without Dexterity."
    )
    fortitude_base = _save("base Fortitude save", "Without Constitution.")
    reflex_base = _save("base Reflex save", "Without Dexterity.")
    will_base = _save("base Will save", "Without Wisdom.")
    armor = columns.Text()
    armor_penalty = columns.Number(low=-99, high=0, help_text="0 or less.")
    heavy_armor = models.BooleanField(default=False)
    heavy_load = models.BooleanField(default=False)
    vitality_max = columns.Number("full vitality", default=10)
    vitality = columns.Number(default=10)
    wounds = columns.Number("wounds left", default=10, low=FEWEST_WOUNDS, high=999)
    subdual = columns.Number("subdual damage", high=MOST_DAMAGE)
    stress = columns.Number("stress damage", high=MOST_DAMAGE)
    hours_rested = columns.Number(
        "hours rested toward a wound", high=HOURS_PER_WOUND - 1, editable=False
    )
    action_dice = columns.Number(default=3, high=99)
    force_ranks = columns.Number("Force ranks", high=MOST_RANKS)
    dark_side_rating = columns.Number("Dark Side rating", high=99)
    light_side_rating = columns.Number("Light Side rating", high=99)
    force_balance = columns.Number("Force Balance", low=-99, high=99)
    standard_npc = models.BooleanField(
        "standard NPC", default=False, help_text="Pays for the Force with its Damage save."
    )
    damage_save = _save("Damage save", "For a standard NPC.")
    base_attack = _save("base attack", "Without Strength or Dexterity.")
    initiative_base = _save("base initiative", "Without Dexterity.")
    damage_reduction = columns.Number("Damage Reduction", high=99)


class Skill(CharacterRow):
    headline = "ranks"

    key = columns.Name("skill", choices=titled(SKILLS), max_length=KEY_LENGTH)
    ranks = columns.Number(high=MOST_RANKS)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "key"], name="spycraft_skill_once")
        ]

    def __str__(self) -> str:
        return title(self.key)


class Focus(CharacterRow):
    key = columns.Name("focus", choices=titled(FOCUSES), max_length=KEY_LENGTH)

    class Meta:
        verbose_name_plural = "focuses"
        constraints = [
            models.UniqueConstraint(fields=["character", "key"], name="spycraft_focus_once")
        ]

    def __str__(self) -> str:
        return title(self.key)


class Feat(CharacterRow):
    name = columns.Name()
    notes = columns.Prose()


class Gear(CharacterRow):
    name = columns.Name()
    quantity = columns.Number(default=1)
    weight = columns.Quantity(help_text="Of one, in pounds.", high=999_999)
    notes = columns.Prose()

    class Meta:
        verbose_name = "item"


class Weapon(CharacterRow):
    most = 100

    name = columns.Name()
    damage = columns.Name(
        max_length=20, default="1d6", help_text="Such as 2d6 or 1d8+1, without Strength."
    )
    ranged = models.BooleanField(
        default=False, help_text="Aims with Dexterity, and adds no Strength to damage."
    )
    bonus = columns.Number("attack bonus", low=-99, high=99, help_text="The weapon’s own.")
    error_range = columns.Number(default=1, low=1, high=20, help_text="Its top: 2 means 1–2.")
    threat_range = columns.Number(
        default=20, low=1, high=20, help_text="Its bottom: 19 means 19–20."
    )
    armor_piercing = columns.Number(high=99, help_text="Ignores this much Damage Reduction.")

    @property
    def rule(self) -> attack.Weapon:
        return attack.Weapon(**{one.name: getattr(self, one.name) for one in fields(attack.Weapon)})


class Attitude(CharacterRow):
    """A target's disposition toward this character as the GM set it, before any Mind Trick."""

    target = columns.Name()
    disposition = one_of("disposition", titled(DISPOSITIONS), "neutral")
    secret = models.BooleanField(default=True, editable=False)

    def __str__(self) -> str:
        return self.target
