"""A character's skills, standard and custom, put together from the rows that they have."""

from dataclasses import dataclass
from typing import Any

from forcesheet.campaigns.models import Character
from forcesheet.rules.errors import BadInput
from forcesheet.rules.force_and_destiny import adversaries, bonuses
from forcesheet.rules.force_and_destiny.bonuses import Applied
from forcesheet.rules.force_and_destiny.checks import Pool
from forcesheet.rules.force_and_destiny.skills import (
    CHARACTERISTICS,
    SKILLS,
    Skill,
    skill_key,
    skill_name,
)
from forcesheet.rules.wording import counted
from forcesheet.systems.force_and_destiny.models import (
    CareerSkill,
    ForceSheet,
    SkillCharacteristic,
    SkillRanks,
    Weapon,
)
from forcesheet.systems.force_and_destiny.stats.modifiers import modifiers_of, of_weapon


@dataclass(frozen=True)
class KnownSkill:
    key: str
    skill: Skill
    characteristic: str
    score: int
    ranks: int
    career: bool
    #: The characteristic and the career mark as the sheet stores them, before any modifier.
    own_characteristic: str
    marked_career: bool
    #: What changes its checks.
    lines: tuple[Applied, ...] = ()
    #: What gave it a better characteristic.
    form: Applied | None = None

    @property
    def pool(self) -> Pool:
        return bonuses.pool_with(self.lines, self.score, self.ranks)

    @property
    def basis(self) -> str:
        ranks = counted(self.ranks, "rank")
        form = f" ({self.form.source})" if self.form else ""
        return f"{self.characteristic.capitalize()} {self.score}{form} and {ranks}"

    def lines_with(self, weapon: Weapon | None) -> list[Applied]:
        """A weapon brings its own modifiers, and without one there is no damage to change."""
        if weapon is None:
            return [one for one in self.lines if one.bonus.stat != "damage"]
        return bonuses.for_check([*self.lines, *of_weapon(weapon)], self.key, self.characteristic)


def skills_of(character: Character, only: str | None = None) -> dict[str, KnownSkill]:
    sheet = character.one(ForceSheet)
    ranks = {row.key: row.ranks for row in character.rows(SkillRanks)}
    if sheet.minions:
        of_group = adversaries.group_ranks(sheet.members_left)
        ranks = {key: of_group if listed else 0 for key, listed in ranks.items()}
    changed = {row.key: row.characteristic for row in character.rows(SkillCharacteristic)}
    career = {row.key for row in character.rows(CareerSkill) if row.career}
    custom = sorted(ranks.keys() - SKILLS.keys())
    every = SKILLS | {key: Skill(skill_name(key), "intellect", "Custom", "") for key in custom}
    applied = modifiers_of(character)
    scores = {name: getattr(sheet, name) for name in CHARACTERISTICS}
    known = {}
    for key, skill in every.items():
        if only not in (None, key):
            continue
        own, bearing = changed.get(key, skill.characteristic), bonuses.for_skill(applied, key)
        form = bonuses.best_characteristic(bearing, key, own, scores)
        uses = form.bonus.characteristic if form else own
        known[key] = KnownSkill(
            key,
            skill,
            uses,
            scores[uses],
            ranks.get(key, 0),
            career=key in career or bonuses.amount(bearing, "career_skill") > 0,
            own_characteristic=own,
            marked_career=key in career,
            lines=tuple(bonuses.for_check(bearing, key, uses)),
            form=form,
        )
    return known


def find_skill(character: Character, name: str) -> KnownSkill:
    if not name:
        raise BadInput("Choose a skill.", field="skill")
    for known in skills_of(character, only=skill_key(name)).values():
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
