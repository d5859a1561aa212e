"""Modifiers that run out by themselves. Each is an effect, and no stored total includes one."""

from forcesheet.campaigns.effects import add_effect, effects_of
from forcesheet.campaigns.models import Character, Effect
from forcesheet.rules import effects
from forcesheet.rules.force_and_destiny import bonuses
from forcesheet.rules.force_and_destiny.bonuses import Applied
from forcesheet.rules.modifiers import Modifier

_SYSTEM = "force_and_destiny"
#: The kind of effect that changes the stat `value` by `amount`.
MODIFIER = "modifier"
#: The `target` of a die that every ally holds, until the first of them rolls.
NEXT_ALLY = "the next ally who rolls"
PROTECTION = ("soak", "melee_defense", "ranged_defense")
_STATS = bonuses.ROLLED | {"wound_threshold", "strain_threshold", *PROTECTION}
_ENDS_ON = {"check": effects.NEXT_CHECK, "encounter": effects.ENCOUNTER}


def add_modifier(character: Character, stat: str, amount: int, until: str, source: str) -> Effect:
    """`until` is "check", "encounter", "scene" or "session"."""
    effect = effects.Effect(
        MODIFIER,
        bonuses.passing(source, stat, amount).effect,
        source,
        amount,
        stat,
        ends_on=_ENDS_ON.get(until, ""),
        ends_with_scene=until in ("encounter", "scene"),
        ends_with_session=until == "session",
    )
    return add_effect(character, _SYSTEM, effect)


def running(character: Character) -> list[Effect]:
    found = effects_of(character, _SYSTEM)
    return [one for one in found if one.kind == MODIFIER and one.value in _STATS]


def until_next_check(character: Character) -> list[Effect]:
    return [one for one in running(character) if one.ends_on == _ENDS_ON["check"]]


def applied_to(character: Character) -> list[Applied]:
    return [
        bonuses.passing(one.source or "Temporary", one.value, one.amount)
        for one in running(character)
    ]


def terms(character: Character, stat: str) -> list[Modifier]:
    return bonuses.terms(applied_to(character), stat)
