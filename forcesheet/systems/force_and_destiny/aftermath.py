"""What harm and fear leave behind: stimpacks used, a breath to catch, Conflict on offer."""

from forcesheet.campaigns.effects import add_effect, effects_of
from forcesheet.campaigns.models import Character, Effect
from forcesheet.rules import effects
from forcesheet.rules.force_and_destiny.recovery import STIMPACKS_BETWEEN_RESTS
from forcesheet.systems.force_and_destiny.models.sheet import KEY, ForceSheet

#: Kinds of effect.
STIMPACKS, BREATHER, FEAR = "stimpacks", "breather", "fear_conflict"


def held(character: Character, *kinds: str) -> list[Effect]:
    return [one for one in effects_of(character, KEY) if one.kind in kinds]


def clear(character: Character, *kinds: str) -> None:
    for effect in held(character, *kinds):
        effect.delete()


def stimpacks_used(character: Character) -> int:
    return sum(one.amount for one in held(character, STIMPACKS))


def count_stimpack(patient: Character) -> None:
    used = stimpacks_used(patient) + 1
    clear(patient, STIMPACKS)
    label = f"{used} of {STIMPACKS_BETWEEN_RESTS} stimpacks used"
    add_effect(patient, KEY, effects.Effect(STIMPACKS, label, amount=used, ends_on="rest"))


def offer_breather(character: Character) -> None:
    if not character.npc and character.one(ForceSheet).strain and not held(character, BREATHER):
        label = "The offer to catch their breath"
        offer = effects.Effect(BREATHER, label, ends_with_scene=True, ends_with_session=True)
        add_effect(character, KEY, offer)


def offer_conflict(character: Character, amount: int) -> None:
    label = f"The offer of {amount} Conflict for fear"
    add_effect(character, KEY, effects.Effect(FEAR, label, amount=amount, ends_with_session=True))
