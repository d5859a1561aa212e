"""What a target with a sheet sets against the Force."""

from forcesheet.rules.spycraft.agent import Agent
from forcesheet.rules.spycraft.check import Check
from forcesheet.rules.spycraft.checks.mind_trick import MIND_TRICK
from forcesheet.rules.spycraft.checks.stun import STUN
from forcesheet.rules.spycraft.checks.telekinesis import TELEKINESIS_DISARM, TELEKINESIS_HURL

#: The checks that use a target's own figures, and leave their result on it.
REACHING = (STUN.key, MIND_TRICK.key, TELEKINESIS_DISARM.key, TELEKINESIS_HURL.key)


def own_resistance(check: Check, target: Agent, will_save: int) -> int:
    """The target has the choice, so a Force-user resists with the better of two bonuses."""
    if check.attack:
        plain, force = target.base_attack + target.modifier("strength"), target.force_ranks
    else:
        plain, force = will_save, target.force_ranks + target.modifier(check.attribute)
    return max(plain, force) if target.force_ranks else plain
