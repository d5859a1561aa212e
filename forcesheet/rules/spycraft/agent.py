"""A character, as the rules see one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from forcesheet.rules.effects import Effect
from forcesheet.rules.spycraft.tables import FORCE, attribute_modifier, title


@dataclass(frozen=True)
class Agent:
    name: str = "The character"
    level: int = 1
    strength: int = 10
    dexterity: int = 10
    constitution: int = 10
    intelligence: int = 10
    wisdom: int = 10
    charisma: int = 10
    speed: int = 30
    height: Fraction = Fraction(6)
    defense_base: int = 10
    armor_penalty: int = 0
    heavy_armor: bool = False
    heavy_load: bool = False
    vitality_max: int = 10
    vitality: int = 10
    wounds: int = 10
    subdual: int = 0
    stress: int = 0
    action_dice: int = 3
    force_ranks: int = 0
    focuses: frozenset[str] = frozenset()
    skills: Mapping[str, int] = field(default_factory=dict)
    dark_side_rating: int = 0
    light_side_rating: int = 0
    standard_npc: bool = False
    effects: tuple[Effect, ...] = ()
    #: Rest that counts toward the next wound healed.
    hours_rested: int = 0
    base_attack: int = 0
    initiative_base: int = 0
    damage_reduction: int = 0

    def modifier(self, attribute: str) -> int:
        return attribute_modifier(getattr(self, attribute))

    def ranks(self, skill: str) -> int:
        return self.force_ranks if skill == FORCE else self.skills.get(skill, 0)

    def having(self, kind: str) -> list[Effect]:
        return [effect for effect in self.effects if effect.kind == kind]

    def as_known(self) -> "Agent":
        """The character without what secret checks have left behind."""
        return replace(self, effects=tuple(each for each in self.effects if not each.secret))


def build_warnings(agent: Agent) -> list[str]:
    """Where the sheet goes past what its level and ranks allow. None of it is refused."""
    most_ranks = agent.level + 3
    warnings = [
        f"{title(skill)} has {agent.ranks(skill)} ranks; level {agent.level} allows {most_ranks}."
        for skill in (FORCE, *agent.skills)
        if agent.ranks(skill) > most_ranks
    ]
    most_focuses = 1 + agent.force_ranks // 4
    if len(agent.focuses) > most_focuses:
        warnings.append(
            f"{len(agent.focuses)} focuses are taken; {agent.force_ranks} Force ranks "
            f"allow {most_focuses}."
        )
    return warnings
