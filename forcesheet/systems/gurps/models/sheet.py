from dataclasses import asdict
from decimal import Decimal

from django.db import models

from forcesheet.campaigns import columns
from forcesheet.campaigns.models import CharacterRow, Sheet
from forcesheet.rules.effects import DAY
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.gurps import abilities, points
from forcesheet.rules.gurps.damage import usual_parry
from forcesheet.rules.gurps.disadvantages import GISTS, State, Taken
from forcesheet.rules.gurps.fatigue import Pools
from forcesheet.rules.gurps.wounds import Body, Wound

KEY = "gurps"
HIGHEST_SCORE = 99_999
MOST_POINTS = 9_999_999
MOST_DARK_POINTS = 9_999
LONG_NAME = 300


def _score(label: str, default: int = points.AVERAGE, low: int = 0) -> columns.Number:
    return columns.Number(label, default=default, low=low, high=HIGHEST_SCORE)


def _points(label: str = "points", default: int = 0, help_text: str = "") -> columns.Number:
    return columns.Number(
        label, default=default, low=-MOST_POINTS, high=MOST_POINTS, help_text=help_text
    )


class GurpsSheet(Sheet):
    LOWEST_HP = -10 * HIGHEST_SCORE

    st = _score("ST")
    dx = _score("DX")
    iq = _score("IQ")
    ht = _score("HT")
    will = _score("Will")
    perception = _score("Perception")
    hp_max = _score("full HP")
    hp = _score("HP", low=LOWEST_HP)
    fp_max = _score("full FP")
    fp = _score("FP", low=-HIGHEST_SCORE)
    force_fp_max = _score("full Force-only FP", default=0)
    force_fp = _score("Force-only FP", default=0)
    extra_speed = columns.Quantity("extra Basic Speed", low=-HIGHEST_SCORE, high=HIGHEST_SCORE)
    extra_move = _score("extra Move", default=0, low=-HIGHEST_SCORE)
    extra_dodge = _score("extra Dodge", default=0, low=-HIGHEST_SCORE)
    force_attuned = models.BooleanField("Force Attuned", default=False)
    force_power = columns.Number("Force Power", high=100)
    dark_side_points = columns.Number("Dark Side points", high=MOST_DARK_POINTS)
    points_total = _points("total character points", default=150)
    other_points = _points(
        "other points spent",
        help_text="Whatever the account misses. Negative where a trait already pays for a score.",
    )
    dr = _score("DR", default=0)
    wound_state = columns.Text(
        max_length=20,
        choices=[(one.value, one.label) for one in (Wound.STUNNED, Wound.UNCONSCIOUS, Wound.DEAD)],
        help_text="What a failed HT roll has left.",
    )

    @property
    def scores(self) -> dict[str, int]:
        return {key: getattr(self, key) for key in points.SCORES}

    @property
    def movement(self) -> points.Movement:
        speed = Decimal(str(self.extra_speed))
        return points.Movement(self.dx, self.ht, speed, self.extra_move, self.extra_dodge)

    @property
    def pools(self) -> Pools:
        return Pools(self.fp, self.fp_max, self.force_fp, self.force_fp_max, self.hp)

    @property
    def body(self) -> Body:
        return Body(self.hp, self.hp_max, self.wound_state)

    @property
    def conscious(self) -> bool:
        return self.pools.conscious and self.wound_state not in (Wound.UNCONSCIOUS, Wound.DEAD)

    @property
    def defeated(self) -> bool:
        return not self.conscious or self.body.dead

    def require_conscious(self) -> None:
        self.pools.require_conscious()
        if not self.conscious:
            raise NotAllowed(f"This character is {self.wound_state}.")

    def keep(self, pools: Pools) -> None:
        for name, value in asdict(pools).items():
            setattr(self, name, value)
        self.save()


class AbilityTerms(models.Model):
    """What an ability is, whoever learns it."""

    name = columns.Name()
    dark = models.BooleanField(
        "dark side", default=False, help_text="Each roll of it brings a Dark Side point."
    )
    duration = columns.Number(
        "duration in seconds",
        default=abilities.DEFAULT_DURATION,
        high=365 * DAY,
        help_text="0 is instant.",
    )
    prerequisites = columns.Names(help_text="Names of other abilities, one to a line.")

    class Meta:
        abstract = True


class Ability(CharacterRow, AbilityTerms):
    most = 200
    headline = "points"

    points = columns.Number(default=1, low=1, help_text="1, 2, 4, 8, then 4 more for each level.")
    notes = columns.Prose()

    class Meta:
        verbose_name = "Force ability"
        verbose_name_plural = "Force abilities"

    @property
    def rule(self) -> abilities.Ability:
        return abilities.Ability(self.name, self.points, tuple(self.prerequisites))


class Learned(CharacterRow):
    """Something rolled at a level that the player works out."""

    headline = "level"

    name = columns.Name(max_length=LONG_NAME)
    level = _score("level", low=-HIGHEST_SCORE)
    points = _points()
    notes = columns.Prose()

    class Meta:
        abstract = True


class Skill(Learned):
    specialization = columns.Text(max_length=LONG_NAME)
    melee = models.BooleanField(
        "melee combat", default=False, help_text="Calling on the Dark Side helps it."
    )

    def __str__(self) -> str:
        return f"{self.name} ({self.specialization})" if self.specialization else self.name


class Spell(Learned):
    most = 1_500


class Trait(CharacterRow):
    headline = "points"

    name = columns.Name(max_length=LONG_NAME)
    levels = columns.Quantity(low=-HIGHEST_SCORE, high=HIGHEST_SCORE)
    points = _points(help_text="The whole cost. Negative for a disadvantage.")
    notes = columns.Prose()


class Gear(CharacterRow):
    most = 1_000

    name = columns.Name(max_length=LONG_NAME)
    quantity = columns.Quantity(default=1, high=10**9)
    weight = columns.Quantity("pounds each", high=10**9)
    cost = columns.Quantity("cost each", high=10**12)
    carried = models.BooleanField(default=True)
    notes = columns.Prose()

    class Meta:
        verbose_name = "item"


class Weapon(CharacterRow):
    """One way of attacking: a sword that cuts and stabs is two."""

    headline = "level"

    name = columns.Name(max_length=LONG_NAME)
    level = _score("level")
    damage = columns.Text(max_length=60, help_text="Such as 2d+1 cut, 8d(5) burn or sw+1 cut.")
    melee = models.BooleanField(
        default=False, help_text="It can parry, and the Dark Side helps it."
    )
    parry = columns.OptionalNumber(
        high=HIGHEST_SCORE, help_text="Empty for half the level + 3, or 0 if it cannot parry."
    )
    notes = columns.Prose()

    @property
    def parries_at(self) -> int:
        """0 if it cannot."""
        if not self.melee:
            return 0
        return usual_parry(self.level) if self.parry is None else self.parry


class Disadvantage(CharacterRow):
    """One that the Dark Side brought. It stays after it is gone, since it still counts."""

    name = columns.Name()
    points = columns.Number(low=1, default=5)
    state = columns.Name(
        max_length=20,
        default=State.HELD.value,
        choices=[
            (State.HELD.value, "Held"),
            (State.UPGRADED.value, "Upgraded"),
            (State.BOUGHT_OFF.value, "Bought off with points"),
            (State.PLAYED_OFF.value, "Overcome through roleplay"),
        ],
    )

    class Meta:
        verbose_name = "Dark Side disadvantage"

    @property
    def rule(self) -> Taken:
        return Taken(self.name, self.points, State(self.state))

    @property
    def gist(self) -> str:
        return GISTS.get(self.name, "")
