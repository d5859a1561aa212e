"""An attack: what goes into its pool, and what a hit does to its target."""

from dataclasses import dataclass

from forcesheet.rules.errors import BadInput, NotAllowed
from forcesheet.rules.force_and_destiny.bonuses import Applied
from forcesheet.rules.force_and_destiny.entries import Bonus, Stat
from forcesheet.rules.force_and_destiny.qualities import Qualities
from forcesheet.rules.modifiers import Modifier, total

RANGES = ("engaged", "short", "medium", "long", "extreme")
MELEE_SKILLS = frozenset({"brawl", "melee", "lightsaber"})
MOST_DEFENSE = 4
DEFLECT_STRAIN = 3
SOAK_PER_BREACH = 10


def ranges_for(skill: str, reach: str) -> tuple[str, ...]:
    """`reach` is the weapon's range, or empty if it has none."""
    if skill in MELEE_SKILLS:
        return RANGES[:1]
    return RANGES[skill == "gunnery" : RANGES.index(reach or "extreme") + 1]


def usual_range(skill: str, reach: str) -> str:
    return "short" if "short" in ranges_for(skill, reach) else "engaged"


def difficulty_at(band: str, skill: str, reach: str) -> int:
    if band not in ranges_for(skill, reach):
        if skill in MELEE_SKILLS:
            why = "A melee weapon reaches only an engaged target."
        elif band == "engaged":
            why = "Gunnery cannot fire at an engaged target."
        else:
            why = f"That weapon reaches no further than {reach} range."
        raise NotAllowed(why, field="range")
    if band == "engaged":
        return 3 if skill == "ranged_heavy" else 2
    return RANGES.index(band)


def stuns(qualities: Qualities, band: str, *, chosen: bool) -> bool:
    if chosen and not qualities.stundamage:
        if not qualities.stunsetting:
            raise BadInput("That weapon has no Stun Setting.", field="stun")
        if band not in RANGES[:2]:
            raise NotAllowed("A Stun Setting reaches no further than short range.", field="stun")
    return chosen or bool(qualities.stundamage)


def _lines(*lines: tuple[str, Stat, int]) -> list[Applied]:
    return [Applied(source, Bonus(stat, amount)) for source, stat, amount in lines if amount > 0]


def handling(
    qualities: Qualities, brawn: int, agility: int, *, aim: int, auto_fire: bool
) -> list[Applied]:
    if auto_fire and not qualities.autofire:
        raise BadInput("That weapon has no Auto-fire.", field="auto_fire")
    return _lines(
        ("Aim", "boost", aim),
        ("Accurate", "boost", qualities.accurate),
        ("Inaccurate", "setback", qualities.inaccurate),
        ("Auto-fire", "difficulty", int(auto_fire)),
        ("Cumbersome", "difficulty", qualities.cumbersome - brawn),
        ("Unwieldy", "difficulty", qualities.unwieldy - agility),
    )


def defending(defense: int, adversary: int, *, named: bool) -> list[Applied]:
    """Unless `named`, the lines say no more than the pool does."""
    return _lines(
        ("Defence" if named else "The target", "setback", min(MOST_DEFENSE, defense)),
        ("Adversary" if named else "The target", "difficulty_upgrade", adversary),
    )


@dataclass(frozen=True)
class Blow:
    """One hit, before anything is taken off."""

    damage: int = 0
    melee: bool = False
    pierce: int = 0
    breach: int = 0
    stun: bool = False
    #: Shared by the hits of one attack and its result, in an archive too.
    mark: str = ""

    @property
    def talent(self) -> str:
        """The one that deflects it."""
        return "Parry" if self.melee else "Reflect"

    def __str__(self) -> str:
        rated = {"Pierce": self.pierce, "Breach": self.breach}
        qualities = "".join(f", {name} {rating}" for name, rating in rated.items() if rating)
        return f"{self.damage} {'stun ' * self.stun}damage{qualities}"


@dataclass(frozen=True)
class Strike:
    """What an attack's symbols can still buy. Its blow lacks the net successes."""

    weapon: str = ""
    blow: Blow = Blow()
    critical_rating: int = 0
    #: Vicious and Lethal Blows.
    critical_terms: tuple[Modifier, ...] = ()
    linked: int = 0
    auto_fire: bool = False


def deflected(ranks: int) -> int:
    return 2 + ranks


def past_soak(blow: Blow, soak: int, *, ranks: int = 0, cortosis: bool = False) -> list[Modifier]:
    """The terms of what gets through, which never add up to less than 0. `ranks` deflect it."""
    terms = [Modifier("Damage", blow.damage)]
    if ranks:
        terms.append(Modifier(blow.talent, -min(blow.damage, deflected(ranks))))
    ignored = 0 if cortosis else min(soak, blow.pierce + SOAK_PER_BREACH * blow.breach)
    label = f"Soak {soak}, less {ignored} ignored" if ignored else "Soak"
    return [*terms, Modifier(label, -min(total(terms), soak - ignored))]
