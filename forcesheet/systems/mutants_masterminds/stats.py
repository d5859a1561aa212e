"""What follows from a character's rows: bonuses, warnings and the account of power points."""

from dataclasses import asdict, dataclass
from typing import Any

from forcesheet.campaigns.effects import effects_of
from forcesheet.campaigns.models import Character, Effect
from forcesheet.encounters.order import may_retake_place
from forcesheet.rules.modifiers import Modifier, Total, total
from forcesheet.rules.mutants_masterminds import astrogation, skills
from forcesheet.rules.mutants_masterminds.combat import Condition
from forcesheet.rules.wording import counted
from forcesheet.systems.mutants_masterminds.models import (
    KEY,
    D20Roll,
    Feat,
    HeroSheet,
    HeroTable,
    OtherSkill,
    Power,
    SkillRanks,
    Trip,
    Weapon,
)

SPARE_HERO_BOXES = 5


@dataclass(frozen=True)
class Bonus(Total):
    """Something that a d20 is rolled with. `pk` is that of an other skill's row."""

    ranks: int = 0
    trained_only: bool = False
    covers: str = ""
    pk: int | None = None

    @property
    def usable(self) -> bool:
        return self.ranks > 0 or not self.trained_only


@dataclass(frozen=True)
class Armed:
    row: Weapon
    bonus: Total

    @property
    def pk(self) -> int:
        return self.row.pk


class Hero:
    """A character as the actions and the templates read it."""

    def __init__(self, character: Character) -> None:
        self.character = character
        self.sheet = character.one(HeroSheet)
        self.house = character.campaign.one(HeroTable).house

    def _parts(self, ranks: int, ability: str) -> tuple[Modifier, ...]:
        return skills.bonus_parts(ranks, ability, getattr(self.sheet, ability))

    @property
    def abilities(self) -> list[Bonus]:
        return [Bonus(key.capitalize(), self._parts(0, key), key) for key in skills.ABILITIES]

    @property
    def scores(self) -> list[tuple[str, int, int]]:
        return [(one.label, getattr(self.sheet, one.key), one.value) for one in self.abilities]

    @property
    def defense(self) -> int:
        return skills.BASE_DEFENSE + self.sheet.defense

    @property
    def saves(self) -> list[Bonus]:
        return [
            Bonus(key.capitalize(), self._parts(getattr(self.sheet, key), ability), key)
            for key, ability in skills.SAVES.items()
        ]

    @property
    def initiative(self) -> Total:
        extra = self.sheet.initiative_bonus
        parts = (*self._parts(0, "dexterity"), *[Modifier("Initiative bonus", extra)] * bool(extra))
        return Total("Initiative", parts)

    @property
    def weapons(self) -> list[Armed]:
        attack = Modifier("Attack bonus", self.sheet.attack)
        return [
            Armed(
                row, Total(row.name, (attack, *[Modifier(row.name, row.bonus)] * bool(row.bonus)))
            )
            for row in self.character.rows(Weapon)
        ]

    def toughness_against(self, lethal: bool) -> Total:
        parts = self._parts(self.sheet.toughness, skills.SAVES["toughness"])
        return Total("Toughness", (*parts, *self.sheet.track.penalty(lethal)))

    @property
    def lethal_save(self) -> Total:
        return self.toughness_against(lethal=True)

    @property
    def non_lethal_save(self) -> Total:
        return self.toughness_against(lethal=False)

    @property
    def stuns(self) -> list[Effect]:
        return [one for one in effects_of(self.character, KEY) if one.kind == Condition.STUNNED]

    @property
    def conditions(self) -> list[Condition]:
        held = asdict(self.sheet.track) | {Condition.STUNNED.value: self.stuns}
        return [one for one in Condition if held[one]]

    @property
    def marks(self) -> list[str]:
        bruises, injuries = self.sheet.bruises, self.sheet.injuries
        return [
            *[counted(bruises, "bruise")] * bool(bruises),
            *[counted(injuries, "injury", "injuries")] * bool(injuries),
        ]

    @property
    def damage_in_words(self) -> str:
        marks = [f"at {' and '.join(self.marks)}"] if self.marks else []
        return ", ".join([*self.conditions, *marks]) or "unhurt"

    @property
    def newest_roll(self) -> D20Roll | None:
        return max(self.character.rows(D20Roll), key=lambda row: row.pk, default=None)

    def why_no_reroll(self, row: D20Roll) -> str:
        if row.final:
            return "The last roll has been re-rolled already, or was a secret or a 10 taken."
        if row.rolled_at != self.character.campaign.clock:
            return "The clock has moved since the last roll."
        kept = row.aftermath
        if row.kind == D20Roll.SAVE and kept.after != self.sheet.track:
            return "The damage has changed since that save."
        if row.kind == D20Roll.JUMP and kept.hours and not self.trip:
            return "That course has been given up."
        if row.kind == D20Roll.INITIATIVE and not may_retake_place(self.character):
            return "Initiative can be re-rolled only until the first turn is passed."
        return ""

    @property
    def last_roll(self) -> D20Roll | None:
        """If a hero point could re-roll it."""
        row = self.newest_roll
        return row if row and not self.why_no_reroll(row) else None

    @property
    def skills(self) -> dict[str, Bonus]:
        ranks = dict.fromkeys(skills.SKILLS, 0) | {
            row.key: row.ranks for row in self.character.rows(SkillRanks)
        }
        return {
            key: Bonus(
                one.name, self._parts(ranks[key], "intelligence"), key, ranks[key], True, one.covers
            )
            for key, one in skills.SKILLS.items()
        }

    @property
    def knowledge(self) -> list[Bonus]:
        """The Knowledge skills that can be rolled."""
        return [one for key, one in self.skills.items() if key in skills.KNOWLEDGE and one.usable]

    @property
    def other_skills(self) -> list[Bonus]:
        return [
            Bonus(
                row.name,
                self._parts(row.ranks, row.ability),
                row.name,
                row.ranks,
                row.trained_only,
                pk=row.pk,
            )
            for row in self.character.rows(OtherSkill)
        ]

    @property
    def all_skills(self) -> list[Bonus]:
        return [*self.skills.values(), *self.other_skills]

    @property
    def best_skills(self) -> dict[str, Bonus]:
        ranked = sorted(self.all_skills, key=lambda one: -one.value)
        return {one.label: one for one in ranked if one.usable}

    @property
    def feats(self) -> list[Feat]:
        return self.character.rows(Feat)

    @property
    def powers(self) -> list[Power]:
        return self.character.rows(Power)

    @property
    def trip(self) -> Trip | None:
        return next(iter(self.character.rows(Trip)), None)

    @property
    def warnings(self) -> list[str]:
        level = self.sheet.power_level
        limit = self.house.rank_limit(level)
        return [
            f"{one.label} has {one.ranks} ranks, and power level {level} allows {limit}."
            for one in self.all_skills
            if one.ranks > limit
        ]

    @property
    def skill_ranks(self) -> int:
        return sum(one.ranks for one in self.all_skills)

    @property
    def skill_cost(self) -> int:
        return skills.skill_cost(self.skill_ranks)

    @property
    def account(self) -> list[Modifier]:
        sheet = self.sheet
        scores = [getattr(sheet, key) for key in skills.ABILITIES]
        combat = (sheet.attack + sheet.defense) * skills.COMBAT_BONUS_COST
        costs = [
            Modifier("Abilities, 1 for each point over 10", skills.ability_cost(scores)),
            Modifier("Attack and defense, 2 each", combat),
            Modifier("Saves, 1 a rank", sheet.fortitude + sheet.reflex + sheet.will),
            Modifier(f"{self.skill_ranks} skill ranks, 4 to a point", self.skill_cost),
            Modifier("Feats, 1 a rank", sum(feat.ranks for feat in self.feats)),
            Modifier("Powers", sum(power.cost for power in self.powers)),
        ]
        return [cost for cost in costs if cost.amount]

    @property
    def budget(self) -> list[Modifier]:
        level, each = self.sheet.power_level, skills.POINTS_PER_LEVEL
        return [
            Modifier(f"Power level {level}, {each} each", level * each),
            Modifier("Earned", self.sheet.earned_points),
        ]

    @property
    def points(self) -> int:
        return total(self.budget)

    @property
    def spent(self) -> int:
        return total(self.account)

    @property
    def unspent(self) -> int:
        return self.points - self.spent

    @property
    def overspent(self) -> int:
        return max(0, -self.unspent)

    @property
    def hero_boxes(self) -> list[bool]:
        """For paper: a marked box for each point held, and room for more."""
        return [True] * self.sheet.hero_points + [False] * SPARE_HERO_BOXES

    @property
    def astrogation_tables(self) -> dict[str, Any]:
        troubles = (astrogation.JURY_RIGGED, astrogation.NO_HOLONET)
        return {
            "data": (*astrogation.DATA_AGES, astrogation.NO_DATA),
            "conditions": (*astrogation.NAVIGATION.values(), *troubles),
            "hazards": astrogation.HAZARDS,
        }


#: Describes `derive` in the API.
DERIVED = {
    "saves": {str: int},
    "conditions": [str],
    "last_roll": ({"id": int, "name": str}, None),
    "skill_cost": int,
    "points_spent": int,
    "points_unspent": int,
    "warnings": [str],
    "trip": ({"name": str, "seconds": int | None}, None),
}


def derive(character: Character) -> dict[str, Any]:
    hero = Hero(character)
    last = hero.last_roll
    return {
        "conditions": [one.value for one in hero.conditions],
        "last_roll": last and {"id": last.pk, "name": last.name},
        "saves": {save.key: save.value for save in hero.saves},
        "skill_cost": hero.skill_cost,
        "points_spent": hero.spent,
        "points_unspent": hero.unspent,
        "warnings": hero.warnings,
        "trip": hero.trip and {"name": hero.trip.name, "seconds": hero.trip.seconds},
    }
