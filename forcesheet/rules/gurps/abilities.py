"""Force abilities: their levels, what a sheet needs to hold them, and the rolls that use them."""

from collections.abc import Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.gurps.rolls import cap_against, held_to_rule_of_16
from forcesheet.rules.modifiers import Modifier
from forcesheet.rules.names import name_key as _shared_name_key
from forcesheet.rules.wording import counted, plural

DEFAULT_DURATION = 60
MAINTENANCE_FP = 1

# The abilities that every campaign offers, with their durations in seconds.
OFFERED = {"Move Object": 60, "Mind Trick": 60, "Force Choke": 60, "Inflict Pain": 1}
DARK_BY_DEFAULT = ("Force Choke", "Inflict Pain")


@dataclass(frozen=True)
class Ability:
    name: str
    points: int
    prerequisites: tuple[str, ...] = ()


def name_key(name: str) -> str:
    """The older path of `names.name_key`."""
    return _shared_name_key(name)


def relative_level(points: int) -> int:
    """The Very Hard table: 1, 2, 4 and 8 points give −3 to +0, and each further 4 give +1."""
    return points.bit_length() - 4 if points < 8 else points // 4 - 2


def points_for_next_level(points: int) -> int:
    return 1 << points.bit_length() if points < 8 else (points // 4 + 1) * 4


def level_parts(iq: int, force_power: int, points: int) -> tuple[Modifier, ...]:
    spent = f"{counted(points, 'point')} spent"
    return (
        Modifier("IQ", iq),
        *_unless_zero(Modifier("Force Power", force_power)),
        Modifier(spent, relative_level(points)),
    )


def check_attunement(attuned: bool, force_power: int, abilities: Sequence[Ability]) -> None:
    if not attuned and abilities:
        raise NotAllowed("Force abilities need the Force Attuned advantage.")
    if not attuned and force_power:
        raise NotAllowed("Force Power needs the Force Attuned advantage.")


def check_minimum(ability: Ability, minimum: int) -> None:
    if ability.points < minimum:
        raise NotAllowed(
            f"{ability.name} has {ability.points}, and this campaign asks for at least "
            f"{minimum} points in each ability."
        )


def check_prerequisites(abilities: Sequence[Ability]) -> None:
    """Refuse repeated names, and prerequisites that are missing or that go in a circle."""
    names: dict[str, str] = {}
    for ability in abilities:
        if name_key(ability.name) in names:
            raise NotAllowed(f"{ability.name} is on the sheet twice.")
        names[name_key(ability.name)] = ability.name
    for ability in abilities:
        for needed in ability.prerequisites:
            if name_key(needed) not in names:
                raise NotAllowed(f"{ability.name} needs {needed}, which the sheet lacks.")
    needs = {name_key(one.name): map(name_key, one.prerequisites) for one in abilities}
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        circle = " needs ".join(names[key] for key in reversed(error.args[1]))
        raise NotAllowed(f"These prerequisites go in a circle: {circle}.") from None


def use_parts(
    level: Sequence[Modifier],
    *,
    fatigue: int = 0,
    dark_side_bonus: int = 0,
    modifier: int = 0,
    living_resistance: int | None = None,
) -> tuple[Modifier, ...]:
    """The effective level of an ability. `living_resistance` is that of a living target."""
    parts = (
        *level,
        *_unless_zero(
            Modifier(f"{fatigue} FP spent", fatigue),
            Modifier("Dark Side", dark_side_bonus),
            Modifier("Situation", modifier),
        ),
    )
    return parts if living_resistance is None else held_to_rule_of_16(parts, living_resistance)


def waste_under_cap(
    level: int, resistance: int, *, fatigue: int, bonus: int, calling: bool
) -> list[str]:
    """What is paid for nothing against a living target. `level` is without the FP and bonus."""
    cap, wasted = cap_against(resistance), []
    held = f"The level is held to {cap} against a living target"
    if idle := min(fatigue, max(0, level + bonus + fatigue - cap)):
        share = f"{idle} of the {fatigue}" if idle < fatigue else f"the {fatigue}"
        wasted.append(f"{held}, so {share} FP {plural(idle, 'is', 'are')} spent for nothing.")
    if calling and level + fatigue >= cap:
        wasted.append(f"{held}, so the call on the Dark Side adds nothing to this roll.")
    return wasted


def skill_parts(
    name: str, level: int, *, melee: bool = False, dark_side_bonus: int = 0, modifier: int = 0
) -> tuple[Modifier, ...]:
    return (
        Modifier(name, level),
        *_unless_zero(
            Modifier("Dark Side", dark_side_bonus if melee else 0), Modifier("Situation", modifier)
        ),
    )


def resistance_parts(will: int, force_power: int, modifier: int = 0) -> tuple[Modifier, ...]:
    return (
        Modifier("Will", will),
        *_unless_zero(Modifier("Force Power", force_power), Modifier("Situation", modifier)),
    )


def detect_parts(
    perception: int, force_power: int, miles: float, modifier: int = 0
) -> tuple[Modifier, ...]:
    return (
        Modifier("Perception", perception),
        *_unless_zero(
            Modifier("Force Power", force_power),
            Modifier("Distance", distance_modifier(miles)),
            Modifier("Situation", modifier),
        ),
    )


def check_can_detect(attuned: bool, campaign_has_detect: bool) -> None:
    if not campaign_has_detect:
        raise NotAllowed("Nobody can detect the Force in this campaign.")
    if not attuned:
        raise NotAllowed("Detecting the Force needs the Force Attuned advantage.")


def distance_modifier(miles: float) -> int:
    """Long-distance modifiers: 200 yards, half a mile, then 1, 3, 10, 30 miles and so on."""
    if miles <= 200 / 1760:
        return 0
    if miles <= 0.5:
        return -1
    step = 0
    while miles > (3 if step % 2 else 1) * 10 ** (step // 2):
        step += 1
    return -2 - step


def _unless_zero(*modifiers: Modifier) -> list[Modifier]:
    return [modifier for modifier in modifiers if modifier.amount]
