"""Damage as a weapon's line gives it, and the injury that gets through DR."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction

from forcesheet.rules.dice import Dice
from forcesheet.rules.errors import BadInput, NotAllowed
from forcesheet.rules.modifiers import signed
from forcesheet.rules.notation import MOST_DICE

HIGHEST_LISTED_ST = 20
MOST_ADDED = 9_999

_WOUNDING = {"pi-": Fraction(1, 2), "cut": Fraction(3, 2), "pi+": Fraction(3, 2)} | dict.fromkeys(
    ("imp", "pi++"), Fraction(2)
)
_KINDS = {kind: kind for kind in (*_WOUNDING, "pi", "cr", "burn", "cor", "tox", "fat", "tbb")} | {
    "crushing": "cr",
    "cutting": "cut",
    "impaling": "imp",
    "piercing": "pi",
    "burning": "burn",
    "corrosion": "cor",
    "toxic": "tox",
    "fatigue": "fat",
}
_WRITTEN = re.compile(
    r"(?:(?P<muscle>thr(?:ust)?|sw(?:ing)?)|(?P<count>[0-9]{0,3}) ?d(?P<sides>[36])?"
    r"|(?P<flat>-?[0-9]{1,5}))"
    r"(?P<adds>(?: ?[+-] ?[0-9]{1,5}){0,3})"
    r"(?: ?[x×*] ?(?P<times>[0-9]{1,4}))?"
    r"(?: ?\( ?(?P<divisor>[0-9]{1,3}(?:[.,][0-9]{1,4})?) ?\))?"
    r"(?: ?(?P<kind>[a-z]+[+-]{0,2})(?:[ ,]+(?P<rest>.*))?)?"
)


@dataclass(frozen=True)
class Damage:
    count: int
    adds: int = 0
    kind: str = ""
    times: int = 1
    divisor: Fraction = Fraction(1)
    sides: int = 6
    #: "thr" or "sw", until `at_strength` has turned it into dice.
    muscle: str = ""
    #: What follows the type, such as "ex [2d cut]". It is stated and not applied.
    rest: str = ""

    def __str__(self) -> str:
        dice = self.muscle or f"{self.count}d{'' if self.sides == 6 else self.sides}"
        text = dice + (signed(self.adds) if self.adds else "")
        text = text if self.muscle or self.count else str(self.adds)
        text += f"×{self.times}" if self.times != 1 else ""
        text += f"({float(self.divisor):.7g})" if self.divisor != 1 else ""
        return " ".join(filter(None, (text, self.kind, self.rest)))

    def at_strength(self, st: int) -> "Damage":
        if not self.muscle:
            return self
        if not 1 <= st <= HIGHEST_LISTED_ST:
            raise NotAllowed(
                f"Thrust and swing are listed for ST 1 to {HIGHEST_LISTED_ST}. "
                "Edit the weapon and type its dice, such as 4d+1 cut.",
                field="weapon",
            )
        count, adds = thrust(st) if self.muscle == "thr" else swing(st)
        return replace(self, count=count, adds=adds + self.adds, muscle="")

    @property
    def wounding(self) -> Fraction:
        return _WOUNDING.get(self.kind, Fraction(1))

    @property
    def tires(self) -> bool:
        """It costs FP in place of HP."""
        return self.kind == "fat"

    def basic(self, pips: int) -> int:
        return max(0 if self.kind == "cr" else 1, (pips + self.adds) * self.times)

    def roll(self, dice: Dice) -> int:
        if self.count > 1:
            return self.basic(dice.total(self.count, self.sides))
        return self.basic(sum(dice.roll_many(self.count, self.sides)))

    def protection(self, dr: int) -> int:
        return dr // self.divisor

    def injury(self, basic: int, dr: int) -> int:
        through = basic - self.protection(dr)
        return max(1, int(through * self.wounding)) if through > 0 else 0

    def injuries(self, dr: int) -> dict[int, Fraction]:
        """The exact chance of each injury."""
        ways = Counter({0: 1})
        for _ in range(self.count):
            ways, before = Counter[int](), ways
            for pips, count in before.items():
                for face in range(1, self.sides + 1):
                    ways[pips + face] += count
        found = Counter[int]()
        for pips, count in ways.items():
            found[self.injury(self.basic(pips), dr)] += count
        return {injury: Fraction(count, ways.total()) for injury, count in found.items()}


def _dice_at(step: int) -> tuple[int, int]:
    """Step 0 is 1d. From there the dice go 1d+1, 1d+2, 2d−1, 2d and so on."""
    extra = max(0, (step + 1) // 4)
    return 1 + extra, step - 4 * extra


def thrust(st: int) -> tuple[int, int]:
    """The dice, and what is added to them."""
    return _dice_at((st + 1) // 2 - 7)


def swing(st: int) -> tuple[int, int]:
    return _dice_at((st + 1) // 2 - 6 if st <= 8 else st - 10)


def read_damage(text: str) -> Damage:
    found = _WRITTEN.fullmatch(" ".join(re.sub("[−–]", "-", text).lower().split()))
    if not found:
        raise _unreadable(text, "Write it like 2d+1 cut, 8d(5) burn, 6dx4 burn or sw+1 cut.")
    if found["kind"] and found["kind"] not in _KINDS:
        kinds = "cr, cut, imp, pi-, pi, pi+, pi++, burn, cor, tox or fat"
        raise _unreadable(text, f"Its type must be {kinds}.")
    adds = re.findall("[+-][0-9]+", found["adds"].replace(" ", ""))
    damage = Damage(
        count=0 if found["count"] is None else int(found["count"] or 1),
        adds=sum(map(int, adds)) + int(found["flat"] or 0),
        kind=_KINDS.get(found["kind"], ""),
        times=int(found["times"] or 1),
        divisor=Fraction((found["divisor"] or "1").replace(",", ".")),
        sides=int(found["sides"] or 6),
        muscle={"t": "thr", "s": "sw"}.get((found["muscle"] or "")[:1], ""),
        rest=found["rest"] or "",
    )
    if damage.count > MOST_DICE:
        raise _unreadable(text, f"Roll at most {MOST_DICE} dice, and multiply them as in 6dx20.")
    if abs(damage.adds) > MOST_ADDED:
        raise _unreadable(text, f"It can add or take off at most {MOST_ADDED:,}.")
    if not (damage.times and damage.divisor):
        raise _unreadable(text, "Its multiplier and its divisor must be more than 0.")
    return damage


def _unreadable(text: str, advice: str) -> BadInput:
    return BadInput(f"The damage “{text[:40]}” cannot be read. {advice}", field="damage")


def usual_parry(level: int) -> int:
    return level // 2 + 3
