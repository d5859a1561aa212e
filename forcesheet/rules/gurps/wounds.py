"""What lost Hit Points do: reeling, shock, major wounds, collapse and death."""

from dataclasses import dataclass
from enum import StrEnum

from forcesheet.rules.gurps.rolls import LOWEST_LEVEL, Roll
from forcesheet.rules.modifiers import Modifier, total

MOST_SHOCK = 4
FATAL_MULTIPLE = 5
STUNNED_DEFENCE = Modifier("Stunned", -4)
_KNOCKOUT_MARGIN = -5


class Wound(StrEnum):
    """Mildest first."""

    REELING = "reeling"
    STUNNED = "stunned"
    COLLAPSING = "collapsing"
    UNCONSCIOUS = "unconscious"
    DEAD = "dead"

    @property
    def label(self) -> str:
        return self.capitalize()

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]


_MEANINGS = {
    Wound.REELING: "Move and Dodge are halved.",
    Wound.STUNNED: "Knocked down, at −4 to defend, and can do nothing else.",
    Wound.COLLAPSING: "Each turn of action takes an HT roll to stay conscious.",
    Wound.UNCONSCIOUS: "No action or defence is possible.",
    Wound.DEAD: "",
}


class Peril(StrEnum):
    """What an HT roll is made against, gravest first."""

    DEATH = "death"
    MAJOR_WOUND = "major_wound"
    COLLAPSE = "collapse"
    STUN = "stun"

    @property
    def label(self) -> str:
        return _PERILS[self][0]

    @property
    def stakes(self) -> str:
        return _PERILS[self][1]

    def leaves(self, roll: Roll) -> Wound | None:
        if roll.success:
            return None
        if self is Peril.DEATH:
            return Wound.DEAD
        is_bad = roll.critical_failure or roll.margin <= _KNOCKOUT_MARGIN
        if self is Peril.COLLAPSE or (self is Peril.MAJOR_WOUND and is_bad):
            return Wound.UNCONSCIOUS
        return Wound.STUNNED


_PERILS = {
    Peril.DEATH: ("Death check", "or die"),
    Peril.MAJOR_WOUND: ("Major wound", "or fall stunned"),
    Peril.COLLAPSE: ("Staying conscious", "each turn, or pass out"),
    Peril.STUN: ("Shaking off stun", "each turn, to recover"),
}


@dataclass(frozen=True)
class Body:
    """`state` is what a failed HT roll left, if anything. With no full HP, HP cause nothing."""

    hp: int
    hp_max: int
    state: str = ""

    @property
    def multiples_below_zero(self) -> int:
        return max(0, -self.hp) // self.hp_max if self.hp_max else 0

    @property
    def reeling(self) -> bool:
        return self.hp_max > 0 and 3 * self.hp < self.hp_max

    @property
    def dead(self) -> bool:
        return self.state == Wound.DEAD or self.multiples_below_zero >= FATAL_MULTIPLE

    @property
    def wounds(self) -> tuple[Wound, ...]:
        if self.dead:
            return (Wound.DEAD,)
        applies = {
            Wound.REELING: self.reeling,
            Wound.COLLAPSING: self.reeling and self.hp <= 0 and self.state != Wound.UNCONSCIOUS,
        }
        return tuple(one for one in Wound if applies.get(one, one == self.state))

    def slowing(self, parts: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
        """The parts of Move or Dodge, with the halving as one of them. Halves round up."""
        lost = (total(parts) + 1) // 2 - total(parts) if self.reeling else 0
        return (*parts, Modifier("Halved while reeling", lost)) if lost else parts

    def is_major(self, injury: int) -> bool:
        return 2 * injury > self.hp_max > 0

    def shock(self, injury: int) -> int:
        """The penalty to DX and IQ for one turn. From 20 HP, a point takes a tenth of them."""
        return min(MOST_SHOCK, injury // max(1, self.hp_max // 10))

    def death_checks_since(self, before: "Body") -> range:
        """The multiples of full HP below 0 that have been reached."""
        reached = 0 if self.dead else self.multiples_below_zero
        return range(before.multiples_below_zero + 1, reached + 1)

    def roll_parts(self, ht: int, peril: Peril, modifier: int = 0) -> tuple[Modifier, ...]:
        """The roll cannot be declined, and a 3 or 4 always succeeds."""
        below = self.multiples_below_zero if peril is Peril.COLLAPSE else 0
        extras = (
            Modifier("Multiples of HP below 0", -below),
            Modifier("Situation", modifier),
            Modifier(f"Never under {LOWEST_LEVEL}", max(0, LOWEST_LEVEL - ht + below - modifier)),
        )
        return (Modifier("HT", ht), *(extra for extra in extras if extra.amount))

    def state_after(self, peril: Peril, roll: Roll) -> str:
        left, order = peril.leaves(roll), ["", *Wound]
        if left is None:
            return "" if peril is Peril.STUN else self.state
        return str(max(left, self.state, key=order.index))
