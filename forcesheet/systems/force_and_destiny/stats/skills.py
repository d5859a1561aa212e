"""A character's skills, standard and custom, put together from the rows that they have."""

from dataclasses import dataclass
from typing import Any

from forcesheet.campaigns.models import Character
from forcesheet.rules.errors import BadInput
from forcesheet.rules.force_and_destiny.checks import Pool, build_pool
from forcesheet.rules.force_and_destiny.skills import SKILLS, Skill, skill_key, skill_name
from forcesheet.rules.wording import counted
from forcesheet.systems.force_and_destiny.models import (
    CareerSkill,
    ForceSheet,
    SkillCharacteristic,
    SkillRanks,
    Weapon,
)


@dataclass(frozen=True)
class KnownSkill:
    key: str
    skill: Skill
    characteristic: str
    score: int
    ranks: int
    career: bool

    @property
    def pool(self) -> Pool:
        return build_pool(self.score, self.ranks)

    @property
    def basis(self) -> str:
        ranks = counted(self.ranks, "rank")
        return f"{self.characteristic.capitalize()} {self.score} and {ranks}"


def skills_of(character: Character) -> dict[str, KnownSkill]:
    sheet = character.one(ForceSheet)
    ranks = {row.key: row.ranks for row in character.rows(SkillRanks)}
    changed = {row.key: row.characteristic for row in character.rows(SkillCharacteristic)}
    career = {row.key for row in character.rows(CareerSkill) if row.career}
    custom = sorted(ranks.keys() - SKILLS.keys())
    every = SKILLS | {key: Skill(skill_name(key), "intellect", "Custom", "") for key in custom}
    known = {}
    for key, skill in every.items():
        uses = changed.get(key, skill.characteristic)
        known[key] = KnownSkill(
            key, skill, uses, getattr(sheet, uses), ranks.get(key, 0), key in career
        )
    return known


def find_skill(character: Character, name: str) -> KnownSkill:
    if not name:
        raise BadInput("Choose a skill.", field="skill")
    if known := skills_of(character).get(skill_key(name)):
        return known
    raise BadInput(f"{character} has no skill called “{name}”.", field="skill")


def find_weapon(character: Character, pk: Any) -> Weapon:
    for weapon in character.rows(Weapon):
        if str(weapon.pk) == str(pk):
            return weapon
    raise BadInput(f"{character} has no such weapon.", field="weapon")


def skill_checked(character: Character, form: Any) -> str:
    """The key of the skill that a check's form names, itself or through a weapon."""
    weapon = find_weapon(character, form.weapon) if form.weapon else None
    return find_skill(character, form.skill or (weapon.skill if weapon else "")).key
