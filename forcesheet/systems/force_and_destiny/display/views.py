"""What the templates show, worked out when first asked for."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from forcesheet.campaigns.columns import label_of
from forcesheet.campaigns.models import Campaign, Character, Row
from forcesheet.rules.force_and_destiny import bonuses
from forcesheet.rules.force_and_destiny.checks import Pool
from forcesheet.rules.force_and_destiny.force import DestinyCost, Pips
from forcesheet.rules.force_and_destiny.morality import Alignment, Redemption
from forcesheet.rules.force_and_destiny.odds import MoralityOdds, Outlook
from forcesheet.rules.force_and_destiny.skills import CHARACTERISTICS
from forcesheet.rules.modifiers import Modifier, Total, total
from forcesheet.systems.force_and_destiny import destiny, models
from forcesheet.systems.force_and_destiny.display import paper, trees, words
from forcesheet.systems.force_and_destiny.hooks import sessions
from forcesheet.systems.force_and_destiny.stats import derived, modifiers, outlook
from forcesheet.systems.force_and_destiny.stats.skills import KnownSkill, skills_of

ALIGNMENT_NAMES = {
    Alignment.DARK: "Dark side",
    Alignment.NEUTRAL: "Light side",
    Alignment.PARAGON: "Paragon",
}
RECENT_XP = 10
PROSE = (
    "emotional_strength",
    "emotional_weakness",
    "motivation",
    "obligation",
    "duty",
    "appearance",
    "story",
)


@dataclass(frozen=True)
class Armed:
    """A weapon as its owner wields it."""

    pk: int
    name: str
    weapon: models.Weapon
    known: KnownSkill
    damage: int
    pool: Pool

    @property
    def printed_details(self) -> str:
        return paper.weapon_line(self.weapon)


@dataclass(frozen=True)
class Forecast:
    average: Fraction
    rolls: int
    outlooks: tuple[Outlook, ...]


class SheetView:
    characteristics = CHARACTERISTICS

    def __init__(self, character: Character) -> None:
        self.character = character
        self.sheet = character.one(models.ForceSheet)
        self.alignment = ALIGNMENT_NAMES[self.sheet.standing.alignment]

    @cached_property
    def skills(self) -> dict[str, KnownSkill]:
        return skills_of(self.character)

    @cached_property
    def applied(self) -> list[bonuses.Applied]:
        return modifiers.modifiers_of(self.character)

    @cached_property
    def totals(self) -> dict[str, Total]:
        return modifiers.totals_of(self.sheet, self.applied)

    @property
    def explained(self) -> list[Total]:
        """The thresholds, and any other total that a modifier has a part in."""
        return [
            one
            for stat, one in self.totals.items()
            if stat.endswith("threshold") or any(part.label != "Base" for part in one.parts)
        ]

    @property
    def vital_totals(self) -> list[Total]:
        """Soak, whose figure opens the list, and then those that have something to explain."""
        soak = self.totals["soak"]
        return [soak, *(one for one in self.explained if one is not soak)]

    @property
    def skill_groups(self) -> list[tuple[str, list[KnownSkill]]]:
        groups: dict[str, list[KnownSkill]] = {}
        for known in self.skills.values():
            groups.setdefault(known.skill.group, []).append(known)
        return list(groups.items())

    @property
    def best_skills(self) -> dict[str, KnownSkill]:
        """Without those that a weapon's own button rolls."""
        armed = {one.known.key for one in self.weapons}
        ranked = sorted(self.skills.values(), key=lambda one: (-one.ranks, -one.score))
        return {one.skill.name: one for one in ranked if one.key not in armed}

    @property
    def scores(self) -> list[tuple[str, int]]:
        return [(name.capitalize(), getattr(self.sheet, name)) for name in CHARACTERISTICS]

    @property
    def owes_destiny(self) -> bool:
        return destiny.owes_roll(self.character)

    @property
    def pip_prices(self) -> str:
        return words.pip_prices(self.sheet.standing, DestinyCost(self._table.destiny_cost))

    @property
    def morality_rules(self) -> str:
        return words.morality_rules(Redemption(self._table.redemption))

    @property
    def _table(self) -> models.ForceTable:
        return self.character.campaign.one(models.ForceTable)

    @property
    def free_pips(self) -> Pips:
        """Those of the open roll that cost nothing."""
        roll = self.sheet.open_roll
        return Pips(light=roll.pips.light if roll and not self.sheet.fallen else 0)

    @cached_property
    def tonight(self) -> MoralityOdds | None:
        """None for a character who will not roll, whatever Conflict they gain."""
        return outlook.tonight(self.character) if self.character.present else None

    @cached_property
    def next_conflict(self) -> MoralityOdds | None:
        return outlook.tonight(self.character, 1) if self.character.present else None

    @cached_property
    def turns(self) -> list[tuple[str, Fraction, Fraction]]:
        """Each turning point within reach: its chance now, and after one more Conflict."""
        now, then = outlook.labelled_turns(self.tonight), outlook.labelled_turns(self.next_conflict)
        never = Fraction(0)
        return [(name, now.get(name, never), then.get(name, never)) for name in now | then]

    @property
    def why_no_roll(self) -> str:
        return sessions.why_no_roll(self.character)

    @cached_property
    def morality_in_play(self) -> bool:
        return self.sheet.morality is not None and derived.morality_in_play(self.character)

    @cached_property
    def forecast(self) -> Forecast:
        average, rolls = outlook.average_conflict(self.character)
        return Forecast(average, rolls, outlook.forecast(self.character, average))

    @property
    def force_dice_terms(self) -> list[Modifier]:
        held = [
            Modifier(f"Committed to {one.value}", -one.amount) for one in self.sheet.commitments
        ]
        rating = modifiers.total_terms(self.sheet, self.applied, "force_rating", "Force rating")
        return [*rating, *held]

    @property
    def weapons(self) -> list[Armed]:
        return [self._armed(one) for one in self.character.rows(models.Weapon)]

    def _armed(self, weapon: models.Weapon) -> Armed:
        known = self.skills[weapon.skill]
        lines, brawn = known.lines_with(weapon), self.sheet.brawn if weapon.adds_brawn else 0
        damage = max(0, weapon.damage + brawn + bonuses.amount(lines, "damage"))
        pool = bonuses.pool_with(lines, known.score, known.ranks)
        return Armed(weapon.pk, weapon.name, weapon, known, damage, pool)

    @cached_property
    def carried(self) -> list[Modifier]:
        return modifiers.load_terms(self.character)

    @property
    def load(self) -> int:
        return total(self.carried)

    @property
    def capacity_terms(self) -> list[Modifier]:
        return modifiers.capacity_terms(self.character, self.applied)

    @property
    def capacity(self) -> int:
        return total(self.capacity_terms)

    @property
    def injuries(self) -> list[models.CriticalInjury]:
        return self.character.rows(models.CriticalInjury)

    @property
    def recent_xp(self) -> list[models.XpEntry]:
        return self.character.rows(models.XpEntry)[::-1][:RECENT_XP]

    @property
    def earlier_xp(self) -> list[models.XpEntry]:
        return self.character.rows(models.XpEntry)[::-1][RECENT_XP:]

    @property
    def trees(self) -> list[trees.DrawnTree]:
        every = [*trees.talent_trees(self.character), *trees.power_trees(self.character)]
        return [one for one in every if one.states]

    @property
    def printed_lists(self) -> list[tuple[str, list[tuple[Row, str]]]]:
        return paper.printed_lists(self.character)

    @property
    def printed_prose(self) -> list[tuple[str, str]]:
        texts = ((label_of(self.sheet.column(name)), getattr(self.sheet, name)) for name in PROSE)
        return [(label, text) for label, text in texts if text]


@dataclass(frozen=True)
class TableView:
    campaign: Campaign
    characters: list[Character]

    @cached_property
    def waiting(self) -> list[Character]:
        return destiny.yet_to_roll(self.characters)

    @cached_property
    def rolled(self) -> list[tuple[Character, str]]:
        """Who has rolled for Destiny this session, and the face."""
        faces = [(one, one.one(models.ForceSheet).destiny_face) for one in self.characters]
        return [(one, face) for one, face in faces if face and self.campaign.session]

    @property
    def opening(self) -> bool:
        """Rolls or their adjustments are still owed."""
        owed = self.waiting or destiny.owed_adjustments(self.characters)
        return bool(self.campaign.session and owed)

    @property
    def present_ids(self) -> list[int]:
        return [one.pk for one in self.characters if one.present]
