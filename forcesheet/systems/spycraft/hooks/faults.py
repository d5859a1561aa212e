"""The ways in which a sheet can be one that no play could have left."""

from collections import Counter
from collections.abc import Iterator

from forcesheet.campaigns.models import Character
from forcesheet.rules.spycraft.lasting import Kind, identity
from forcesheet.rules.spycraft.status import is_dead
from forcesheet.systems.spycraft.stats.agents import agent_of, checks_of, open_roll_of


def faults(character: Character) -> Iterator[str]:
    agent = agent_of(character).as_known()
    copies = Counter(map(identity, agent.effects))
    for effect in agent.effects:
        if copies[identity(effect)] > 1 and effect.kind != Kind.DIE_SPENT:
            yield f"{character} would have “{effect.label}” twice."
    for power in agent.having(Kind.RUNNING):
        keeps_up = f"{character} would keep up {power.label.partition(':')[0]}"
        if is_dead(agent):
            yield f"{keeps_up} while dead."
        if character.archived:
            yield f"{keeps_up} while out of play."
        if power.check_key not in checks_of(character.campaign):
            yield f"{keeps_up}, which would not be one of the campaign’s checks."
        if power.upkeep_cost and (power.due_at or 0) <= character.campaign.clock:
            yield f"{keeps_up} without having paid for the time that has passed."
    if character.archived and open_roll_of(character):
        yield f"{character} would have a roll open while out of play."
