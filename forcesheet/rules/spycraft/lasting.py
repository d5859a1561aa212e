"""The kinds of effect that Spycraft checks leave behind."""

from collections.abc import Iterable
from enum import StrEnum

from forcesheet.rules import names
from forcesheet.rules.effects import Effect
from forcesheet.rules.spycraft.tables import CONDITIONS


class Kind(StrEnum):
    RUNNING = "running"  # amount: the result that started it
    BOON = "boon"  # cap +5, threat range +1
    SETBACK = "setback"  # cap −5, error range +1
    ERROR_RANGE = "error_range"
    RETRY = "retry"  # error range, adding up
    DC = "dc"
    COST = "cost"  # amount: the new cost
    BAN = "ban"
    CONDITION = "condition"  # value: which
    SUBDUAL_THRESHOLD = "subdual_threshold"
    DAMAGE_SAVE = "damage_save"  # adding up
    OFF_BALANCE = "off_balance"
    EXPOSED = "exposed"  # no Dexterity bonus to Defense
    SECOND_CHECK = "second_check"
    PERCH = "perch"  # amount: the DC to hold on; value: the drop in feet
    DISPOSITION = "disposition"  # value: which
    GRADE = "grade"  # a permanent change of disposition
    FONDNESS = "fondness"
    FIND = "find"  # on checks to find the target
    SOUGHT = "sought"  # Sense looked for the target in secret, whatever it found
    TARGET_STUNNED = "target_stunned"
    HELP = "help"  # value: whose
    RUINED = "ruined"  # value: by whom
    DIE_SPENT = "die_spent"  # an action die spent in secret
    DAMAGE_TOTAL = "damage_total"  # a standard character's, adding up
    SWAYED = "swayed"  # on a Mind Trick's target; value: the disposition


ADDING_UP = (Kind.RETRY, Kind.DAMAGE_SAVE, Kind.DAMAGE_TOTAL)
CAP_STEP = 5
_TOLD_APART_BY_VALUE = (Kind.DISPOSITION, Kind.FONDNESS, Kind.HELP, Kind.RUINED)
_ENDING_WITH_SCENE = ("flat_footed", "sprawled", "disarmed")


def name_key(name: str) -> str:
    """Spaces do not count at all here, so "Guard 2" and "guard2" are one target."""
    return names.name_key(name).replace(" ", "")


def identity(effect: Effect) -> tuple[str, ...]:
    """Effects with one identity are the same effect, which does not stack with itself."""
    if effect.kind == Kind.CONDITION:
        return (effect.kind, effect.value)
    if effect.kind == Kind.RUNNING:
        return (effect.kind, effect.check_key)
    value = effect.value if effect.kind in _TOLD_APART_BY_VALUE else ""
    return (effect.kind, effect.source, effect.check_key, name_key(effect.target), value)


def distinct(effects: Iterable[Effect]) -> list[Effect]:
    """One of each: a secret effect may repeat one that has been revealed."""
    return list({identity(effect): effect for effect in effects}.values())


def aimed_at(effect: Effect, target: str) -> bool:
    return not effect.target or name_key(effect.target) == name_key(target)


def condition(key: str, source: str = "") -> Effect:
    return Effect(
        Kind.CONDITION,
        CONDITIONS[key],
        source,
        value=key,
        ends_with_scene=key in _ENDING_WITH_SCENE,
    )


def boon(name: str, *, ends_on: str = "") -> Effect:
    label = f"{name}: cap +{CAP_STEP}, threat range +1"
    return Effect(Kind.BOON, label, ends_with_scene=True, ends_on=ends_on)


def setback(name: str, *, ends_on: str = "", for_session: bool = False) -> Effect:
    return Effect(
        Kind.SETBACK,
        f"{name}: cap −{CAP_STEP}, error range +1",
        ends_with_scene=not for_session,
        ends_with_session=for_session,
        ends_on=ends_on,
    )


def cheaper(name: str, cost: int) -> Effect:
    return Effect(Kind.COST, f"{name} costs {cost} vitality", amount=cost, ends_with_scene=True)


def scene_ban(name: str, check_key: str = "") -> Effect:
    return Effect(Kind.BAN, f"No {name} checks", check_key=check_key, ends_with_scene=True)
