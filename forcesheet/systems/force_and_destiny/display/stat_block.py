"""What an adversary's sheet and card show in place of a player's."""

from collections.abc import Mapping
from dataclasses import dataclass

from forcesheet.campaigns.models import Character
from forcesheet.rules.names import name_key
from forcesheet.systems.force_and_destiny import models
from forcesheet.systems.force_and_destiny.stats.skills import KnownSkill

#: The talents that change an attack on their owner.
_FIGHTING = ("adversary", "parry", "reflect")


def kind_of(sheet: models.ForceSheet) -> str:
    return "Minions" if sheet.group_size > 1 else (sheet.adversary or "").capitalize()


def tabs_of(character: Character) -> dict[str, str] | None:
    """No XP and no story, and the Force only for those who have it."""
    sheet = character.one(models.ForceSheet)
    if not sheet.adversary:
        return None
    force = {"force": "Force"} if sheet.force_rating or sheet.morality is not None else {}
    return {"block": "Details", "skills": "Skills", **force, "gear": "Gear"}


@dataclass(frozen=True)
class StatBlock:
    character: Character
    known: Mapping[str, KnownSkill]

    @property
    def kind(self) -> str:
        return kind_of(self.character.one(models.ForceSheet))

    @property
    def skills(self) -> list[KnownSkill]:
        """A group's stay listed when its last member has no ranks in them."""
        listed = {row.key for row in self.character.rows(models.SkillRanks) if row.ranks}
        return [one for key, one in self.known.items() if key in listed]

    @property
    def fighting_talents(self) -> list[models.Talent]:
        return [
            one for one in self.character.rows(models.Talent) if name_key(one.name) in _FIGHTING
        ]

    @property
    def abilities(self) -> list[models.Ability]:
        return self.character.rows(models.Ability)

    @property
    def traits(self) -> list[str]:
        rows = self.character.rows
        return [
            *(
                one.name + f" {one.ranks}" * (one.ranks > 1 or name_key(one.name) in _FIGHTING)
                for one in rows(models.Talent)
            ),
            *(one.name for one in self.abilities),
            *(one.name for one in rows(models.ForcePower)),
        ]
