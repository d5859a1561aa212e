from django.db import models

from forcesheet.campaigns import columns
from forcesheet.campaigns.effects import effects_of
from forcesheet.campaigns.models import CharacterRow, Effect, Sheet
from forcesheet.rules.dice import Rolled
from forcesheet.rules.force_and_destiny import adversaries, force
from forcesheet.rules.force_and_destiny.adversaries import Adversary
from forcesheet.rules.force_and_destiny.dice import FORCE
from forcesheet.rules.force_and_destiny.entries import Bonus
from forcesheet.rules.force_and_destiny.morality import (
    HIGHEST,
    MORALITY_DIE,
    START,
    Standing,
    is_incapacitated,
)
from forcesheet.rules.modifiers import Modifier, total
from forcesheet.systems.force_and_destiny import temporary
from forcesheet.systems.force_and_destiny.models.carriers import (
    Carrier,
    catalogue_key,
    modifier_lines,
)

KEY = "force_and_destiny"
#: The kind of effect that holds committed Force dice: `amount` of them, for the purpose `value`.
COMMITTED = "committed"
HIGHEST_RATING = 20
MOST_XP = 1_000_000
MOST_COUNTED = 9_999


def _characteristic(name: str) -> columns.Number:
    return columns.Number(name, default=2, high=20)


def _counted() -> columns.Number:
    return columns.Number(low=-MOST_COUNTED, high=MOST_COUNTED, editable=False)


class ForceSheet(Sheet):
    gm_only = frozenset({"triggered"})
    gm_sets = frozenset({"fallen", "adversary", "members"})

    species = columns.Text()
    career = columns.Text()
    specializations = columns.Text(max_length=1_000)
    brawn = _characteristic("Brawn")
    agility = _characteristic("Agility")
    intellect = _characteristic("Intellect")
    cunning = _characteristic("Cunning")
    willpower = _characteristic("Willpower")
    presence = _characteristic("Presence")
    soak = columns.Number(default=2, high=99, help_text="With Brawn, armour and talents.")
    melee_defense = columns.Number("melee defence", high=20)
    ranged_defense = columns.Number("ranged defence", high=20)
    wound_threshold_base = columns.Number("base wound threshold", default=12, high=999)
    strain_threshold_base = columns.Number("base strain threshold", default=12, high=999)
    wounds = columns.Number()
    strain = columns.Number()
    force_rating = columns.Number("Force rating", default=1, high=HIGHEST_RATING)
    morality = columns.OptionalNumber(
        "Morality",
        default=START,
        high=HIGHEST,
        help_text="Leave it empty for a character who has none.",
    )
    fallen = models.BooleanField("dark side status", default=False)
    conflict = columns.Number("Conflict")
    triggered = models.BooleanField("triggered Morality", default=False)
    emotional_strength = columns.Text()
    emotional_weakness = columns.Text()
    xp = columns.Number("unspent XP", low=-MOST_XP, high=MOST_XP)
    xp_total = columns.Number("total XP", low=-MOST_XP, high=MOST_XP)
    credits = columns.Number(low=-2_000_000_000, high=2_000_000_000)
    appearance = columns.Prose()
    motivation = columns.Prose()
    obligation = columns.Prose()
    duty = columns.Prose()
    story = columns.Prose()
    species_key = catalogue_key("species key")
    career_key = catalogue_key("career key")
    adversary = models.CharField(
        max_length=10,
        choices=[(kind.value, kind.capitalize()) for kind in Adversary],
        null=True,
        default=None,
        help_text="Minions and rivals take strain as wounds.",
    )
    members = columns.Number(
        default=1, low=1, high=99, help_text="Of a minion group. Each has the base wound threshold."
    )
    criticals_due = columns.Number("critical injuries to roll", editable=False)
    #: The face of this session's Destiny roll; empty until it is rolled.
    destiny_face = columns.Text(max_length=2, editable=False)
    #: A paragon's or dark sider's change to this session's pool has been made.
    destiny_adjusted = models.BooleanField(default=False, editable=False)
    #: A session has started with this character in it, so their starting Morality is settled.
    began_play = models.BooleanField(default=False, editable=False)
    # How much of each total came from modifiers, so that it can follow when they change.
    counted_soak = _counted()
    counted_melee_defense = _counted()
    counted_ranged_defense = _counted()
    counted_wound_threshold_base = _counted()
    counted_strain_threshold_base = _counted()
    counted_force_rating = _counted()
    counted_brawn = _counted()
    counted_agility = _counted()
    counted_intellect = _counted()
    counted_cunning = _counted()
    counted_willpower = _counted()
    counted_presence = _counted()

    @property
    def linked(self) -> bool:
        """It was built here, or matched with the catalogue."""
        return bool(self.species_key or self.career_key)

    @property
    def standing(self) -> Standing:
        return Standing(self.morality, self.fallen)

    @property
    def minions(self) -> bool:
        return self.adversary == Adversary.MINION

    @property
    def has_strain(self) -> bool:
        return adversaries.has_strain(self.adversary)

    @property
    def group_size(self) -> int:
        return self.members if self.minions else 1

    @property
    def members_left(self) -> int:
        if self.minions:
            return adversaries.members_left(self.wounds, self.share, self.members)
        return 0 if self.incapacitated else 1

    @property
    def share(self) -> int:
        """One member's wound threshold."""
        return max(0, total(self.share_terms))

    @property
    def wound_terms(self) -> list[Modifier]:
        return [*self.share_terms, *adversaries.other_members(self.share, self.group_size)]

    @property
    def share_terms(self) -> list[Modifier]:
        return [
            Modifier("Base", self.wound_threshold_base),
            *self.standing.wound_modifiers(),
            *temporary.terms(self.character, "wound_threshold"),
        ]

    @property
    def strain_terms(self) -> list[Modifier]:
        return [
            Modifier("Base", self.strain_threshold_base),
            *self.standing.strain_modifiers(),
            *temporary.terms(self.character, "strain_threshold"),
        ]

    @property
    def wound_threshold(self) -> int:
        return total(self.wound_terms)

    @property
    def strain_threshold(self) -> int:
        return max(0, total(self.strain_terms))

    def _now(self, stat: str) -> int:
        """A column with its temporary modifiers, which it never holds itself."""
        stored: int = getattr(self, stat)
        return max(0, stored + total(temporary.terms(self.character, stat)))

    @property
    def soak_now(self) -> int:
        return self._now("soak")

    @property
    def melee_defense_now(self) -> int:
        return self._now("melee_defense")

    @property
    def ranged_defense_now(self) -> int:
        return self._now("ranged_defense")

    @property
    def incapacitated(self) -> bool:
        return self.collapses_at(self.wounds, self.strain)

    def collapses_at(self, wounds: int, strain: int) -> bool:
        strain = strain if self.has_strain else 0
        return is_incapacitated(wounds, self.wound_threshold, strain, self.strain_threshold)

    def after(self, wounds: int = 0, strain: int = 0) -> tuple[int, int]:
        """Its wounds and strain after these changes. Minions and rivals take strain as wounds."""
        if strain > 0 and not self.has_strain:
            wounds, strain = wounds + strain, 0
        return max(0, self.wounds + wounds), max(0, self.strain + strain)

    def suffer(self, wounds: int = 0, strain: int = 0) -> None:
        """Without saving. It stops at what the columns hold, since dice may have been rolled."""
        self.wounds, self.strain = (min(MOST_COUNTED, n) for n in self.after(wounds, strain))

    @property
    def commitments(self) -> list[Effect]:
        return [one for one in effects_of(self.character, KEY) if one.kind == COMMITTED]

    @property
    def committed(self) -> int:
        return sum(one.amount for one in self.commitments)

    @property
    def force_dice(self) -> int:
        return force.free_dice(self.force_rating, self.committed)

    @property
    def open_roll(self) -> "OpenRoll | None":
        return next(iter(self.character.rows(OpenRoll)), None)


class OpenRoll(CharacterRow):
    """Force dice on the table, whose pips have yet to be chosen."""

    #: Separated by spaces.
    faces = columns.Name()
    purpose = columns.Text()
    for_check = models.BooleanField("rolled with a check", default=False)

    class Meta:
        verbose_name = "open Force roll"
        constraints = [models.UniqueConstraint(fields=["character"], name="one_open_force_roll")]

    @property
    def rolled(self) -> list[Rolled]:
        return [Rolled(FORCE.name, face) for face in self.faces.split()]

    @property
    def pips(self) -> force.Pips:
        return force.Pips.on(self.faces)


class MoralityRecord(CharacterRow):
    """One session-end roll."""

    most = None

    session = models.PositiveIntegerField()
    die = columns.Number(default=1, low=1, high=MORALITY_DIE)
    conflict = columns.Number()
    before = columns.Number(high=HIGHEST)
    after = columns.Number(high=HIGHEST)
    #: The die of a triggered roll would give the trigger away.
    secret = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = "Morality roll"


class CriticalInjury(Carrier):
    headline = "severity"

    class Severity(models.TextChoices):
        EASY = "easy"
        AVERAGE = "average"
        HARD = "hard"
        DAUNTING = "daunting"

    class Until(models.TextChoices):
        CHECK = "check", "The next check"
        TURN = "turn", "The next turn"
        ENCOUNTER = "encounter", "The encounter’s end"
        OVER = "over", "It has worn off"

    name = columns.Name()
    severity = columns.Name(
        max_length=10,
        choices=Severity.choices,
        default=Severity.EASY.value,
        help_text="The difficulty of healing it.",
    )
    description = columns.Prose()
    modifiers = modifier_lines()
    until = columns.Text(
        "time limit",
        max_length=10,
        choices=Until.choices,
        help_text="Of its effect. With none, that lasts until the injury is healed.",
    )

    class Meta:
        verbose_name_plural = "critical injuries"

    @property
    def in_effect(self) -> bool:
        return self.until != self.Until.OVER

    @property
    def bonuses(self) -> tuple[Bonus, ...]:
        return super().bonuses if self.in_effect else ()
