from django.db import models

from forcesheet.campaigns import columns
from forcesheet.campaigns.models import CharacterRow, Sheet
from forcesheet.rules.mutants_masterminds import skills

KEY = "mutants_masterminds"
MOST_RANKS = 100


def _ability(label: str) -> columns.Number:
    return columns.Number(label, default=skills.AVERAGE, high=200)


def _ranks(label: str = "ranks", default: int = 0) -> columns.Number:
    return columns.Number(label, default=default, high=MOST_RANKS)


class HeroSheet(Sheet):
    power_level = columns.Number(default=10, high=50)
    earned_points = columns.Number("power points earned", low=-9_999)
    strength = _ability("Strength")
    dexterity = _ability("Dexterity")
    constitution = _ability("Constitution")
    intelligence = _ability("Intelligence")
    wisdom = _ability("Wisdom")
    charisma = _ability("Charisma")
    attack = _ranks("attack bonus")
    defense = _ranks("defense bonus")
    toughness = _ranks("Toughness from powers and gear")
    fortitude = _ranks("Fortitude ranks")
    reflex = _ranks("Reflex ranks")
    will = _ranks("Will ranks")
    hero_points = columns.Number(default=1, high=99)
    notes = columns.Prose("complications and notes")


class SkillRanks(CharacterRow):
    headline = "ranks"

    key = columns.Name(
        "skill", max_length=40, choices=[(key, one.name) for key, one in skills.SKILLS.items()]
    )
    ranks = _ranks()

    class Meta:
        verbose_name = "skill"

    def __str__(self) -> str:
        return skills.SKILLS[self.key].name


class OtherSkill(CharacterRow):
    most = 100
    headline = "ranks"

    name = columns.Name()
    ability = columns.Name(
        max_length=20,
        default="intelligence",
        choices=[(key, key.capitalize()) for key in skills.ABILITIES],
    )
    ranks = _ranks(default=1)
    trained_only = models.BooleanField(default=False)


class Feat(CharacterRow):
    name = columns.Name()
    ranks = _ranks(default=1)
    notes = columns.Prose()


class Power(CharacterRow):
    headline = "ranks"

    name = columns.Name()
    ranks = _ranks(default=1)
    cost_per_rank = columns.Quantity(default=1, high=100)
    flat_cost = columns.Number(low=-999, high=999, help_text="Power feats less drawbacks.")
    notes = columns.Prose()

    @property
    def cost(self) -> int:
        return skills.power_cost(self.ranks, self.cost_per_rank, self.flat_cost)


class Trip(CharacterRow):
    """The course that a character plotted last, until it is flown or given up."""

    name = columns.Text(max_length=300)
    #: None after a mishap: the GM says how long that takes.
    seconds = models.BigIntegerField(null=True)

    @property
    def mishap(self) -> bool:
        return self.seconds is None
