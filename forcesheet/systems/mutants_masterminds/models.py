from django.db import models

from forcesheet.campaigns import columns
from forcesheet.campaigns.models import CampaignSheet, CharacterRow, Sheet
from forcesheet.rules.mutants_masterminds import skills
from forcesheet.rules.mutants_masterminds.skills import HouseRules

KEY = "mutants_masterminds"
MOST_RANKS = 100
_HOUSE = HouseRules()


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


class Trip(CharacterRow):
    """The course that a character plotted last, until it is flown or given up."""

    name = columns.Text(max_length=300)
    #: None after a mishap: the GM says how long that takes.
    seconds = models.BigIntegerField(null=True)

    @property
    def mishap(self) -> bool:
        return self.seconds is None
