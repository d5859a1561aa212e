"""How Force and Destiny's fights run."""

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.play import Play
from forcesheet.encounters.fighting import Fighting, Standing, register_fighting
from forcesheet.rules.force_and_destiny import criticals
from forcesheet.rules.force_and_destiny.attacks import Blow
from forcesheet.systems.force_and_destiny import aftermath, injuries
from forcesheet.systems.force_and_destiny.actions import initiative
from forcesheet.systems.force_and_destiny.hooks import talents
from forcesheet.systems.force_and_destiny.models.sheet import KEY, ForceSheet
from forcesheet.systems.force_and_destiny.stats.combat import suffers_from


def _standing(character: Character) -> Standing:
    sheet = character.one(ForceSheet)
    dead = suffers_from(character, criticals.DEAD)
    return Standing(0 if dead else sheet.members_left, sheet.group_size)


def _encounter_ends(play: Play, character: Character) -> None:
    talents.encounter_ends(play, character)
    aftermath.offer_breather(character)


register_fighting(
    Fighting(
        key=KEY,
        round_seconds=6,
        initiative=initiative.roll_unasked,
        standing=_standing,
        initiative_taps={label: {"skill": key} for key, label in initiative.SKILLS.items()},
        claims=True,
        particulars=Blow,
        turn_begins=injuries.turn_begins,
        encounter_ends=_encounter_ends,
    )
)
