from dataclasses import asdict, dataclass, field, fields
from fractions import Fraction
from typing import Any

from django.db import models
from pydantic import TypeAdapter, ValidationError

from forcesheet.campaigns import columns
from forcesheet.campaigns.models import Character, CharacterRow, Sheet
from forcesheet.rules.mutants_masterminds import skills
from forcesheet.rules.mutants_masterminds.combat import Blow, Track

KEY = "mutants_masterminds"
MOST_RANKS = 100
MOST_MARKS = 999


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
    initiative_bonus = columns.Number(
        low=-MOST_RANKS, high=MOST_RANKS, help_text="Beyond the Dexterity modifier."
    )
    impervious = columns.Number(
        "Impervious rank", high=MOST_RANKS, help_text="Less damage needs no save."
    )
    minion = models.BooleanField(default=False, help_text="One failed save defeats them.")
    bruises = columns.Number(high=MOST_MARKS)
    injuries = columns.Number(high=MOST_MARKS)
    staggered = models.BooleanField(default=False)
    disabled = models.BooleanField(default=False)
    unconscious = models.BooleanField(default=False)
    dying = models.BooleanField(default=False)

    @property
    def track(self) -> Track:
        return Track(**{one.name: getattr(self, one.name) for one in fields(Track)})

    def keep(self, track: Track) -> None:
        for name, value in asdict(track).items():
            setattr(self, name, min(value, MOST_MARKS))
        self.save()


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


class Weapon(CharacterRow):
    """Any attack: a blaster, a fist or a power."""

    most = 100
    headline = "damage"

    name = columns.Name()
    bonus = columns.Number(
        low=-MOST_RANKS, high=MOST_RANKS, help_text="Beyond the sheet’s attack bonus."
    )
    damage = columns.Number(
        low=-5, high=MOST_RANKS, help_text="The whole damage bonus, with Strength if it adds."
    )
    lethal = models.BooleanField(default=False)

    @property
    def blow(self) -> Blow:
        return Blow(self.damage, self.lethal)


@dataclass(frozen=True)
class Aftermath:
    """What a re-roll needs to put the first result right. Each kind of roll has its own part."""

    #: The number of the GM's call that a check answered.
    call: int | None = None
    #: An attack's damage without a critical's, and whether its hit was left waiting.
    blow: Blow = field(default_factory=lambda: Blow(0, False))
    waits: bool = False
    #: Either side of a save against `blow`.
    before: Track = field(default_factory=Track)
    after: Track = field(default_factory=Track)
    stunned: bool = False
    #: A jump's, with its time as planned.
    hazard_total: int = 0
    hours: Fraction | None = None
    outcome: dict[str, Any] = field(default_factory=dict)


_AFTERMATH = TypeAdapter(Aftermath)


class D20Roll(CharacterRow):
    """One of a character's last few. A hero point can re-roll the newest."""

    CHECK, INITIATIVE, ATTACK, SAVE, JUMP = "check", "initiative", "attack", "save", "jump"
    # Each roll clears out the oldest, and a character file has no use for them.
    most = None
    gm_only = frozenset({"target_id"})

    kind = columns.Name(
        max_length=20,
        default=CHECK,
        choices=[(one, one.capitalize()) for one in (CHECK, INITIATIVE, ATTACK, SAVE, JUMP)],
    )
    name = columns.Text(max_length=300)
    rolled_at = models.BigIntegerField(default=0)
    die = columns.Number(high=20)
    bonus = columns.Number(low=-9_999)
    dc = columns.Number("DC", low=-9_999)
    success = models.BooleanField(default=False)
    #: It has been re-rolled, or never could be.
    final = models.BooleanField(default=False)
    target = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    #: Its `aftermath`, as JSON.
    particulars = columns.Prose()

    class Meta:
        verbose_name = "d20 roll"

    @property
    def aftermath(self) -> Aftermath:
        try:
            return _AFTERMATH.validate_json(self.particulars)
        except ValidationError:  # A restored archive may hold anything.
            return Aftermath()

    @aftermath.setter
    def aftermath(self, value: Aftermath) -> None:
        self.particulars = _AFTERMATH.dump_json(value, exclude_defaults=True).decode()

    @property
    def check_made(self) -> skills.Check:
        return skills.Check(self.die, self.bonus, self.dc)


class Trip(CharacterRow):
    """The course that a character plotted last, until it is flown or given up."""

    name = columns.Text(max_length=300)
    #: None after a mishap: the GM says how long that takes.
    seconds = models.BigIntegerField(null=True)

    @property
    def mishap(self) -> bool:
        return self.seconds is None
