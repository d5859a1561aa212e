"""What a check's advantages and threats can buy."""

from dataclasses import dataclass

from forcesheet.rules.errors import BadInput, NotAllowed
from forcesheet.rules.force_and_destiny.attacks import Strike
from forcesheet.rules.force_and_destiny.checks import Symbols
from forcesheet.rules.wording import counted


@dataclass(frozen=True)
class Use:
    label: str
    #: In advantages, or in threats. With 0, only a Triumph or a Despair pays for it.
    cost: int
    threat: bool = False


USES = {
    "critical": Use("Critical injury", 0),
    "extra_hit": Use("Another hit", 2),
    "strain": Use("Recover 1 strain", 1),
    "boost_next": Use("Boost the next ally", 1),
    "boost": Use("Boost someone", 2),
    "setback": Use("Set the target back", 2),
    "threat_strain": Use("1 strain", 1, threat=True),
    "threat_setback": Use("A setback die", 2, threat=True),
}


def cost_of(on: str, strike: Strike | None) -> int:
    return strike.critical_rating if on == "critical" and strike else USES[on].cost


def price(on: str, strike: Strike | None, times: int, rare: int) -> Symbols:
    """`rare` of the `times` are paid for by a Triumph each, or for threats by a Despair."""
    threat, cost = USES[on].threat, cost_of(on, strike)
    if rare > times:
        why = f"That pays for {counted(rare, 'use')}, but only {times} is asked for."
        raise BadInput(why, field="despairs" if threat else "triumphs")
    if not cost and rare < times:
        raise NotAllowed("That weapon has no critical rating, so a critical takes a Triumph.")
    plain = cost * (times - rare)
    return Symbols(threat=plain, despair=rare) if threat else Symbols(advantage=plain, triumph=rare)


def cheapest(on: str, strike: Strike | None, left: Symbols) -> Symbols | None:
    """One use, which takes a Triumph or a Despair only if it must."""
    for rare in (0, 1) if cost_of(on, strike) else (1,):
        if affords(left, paid := price(on, strike, 1, rare)):
            return paid
    return None


def affords(left: Symbols, paid: Symbols) -> bool:
    return all(getattr(left, name) >= count for name, count in vars(paid).items())


def in_words(symbols: Symbols) -> str:
    counts = {
        "advantage": symbols.advantage,
        "threat": symbols.threat,
        "Triumph": symbols.triumph,
        "Despair": symbols.despair,
    }
    return " and ".join(counted(n, name) for name, n in counts.items() if n) or "nothing"


def require_affords(left: Symbols, paid: Symbols) -> None:
    if not affords(left, paid):
        raise NotAllowed(f"That costs {in_words(paid)}, and the check has {in_words(left)} left.")
