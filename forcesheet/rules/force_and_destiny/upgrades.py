"""A Force power's upgrades in play: those that a sheet lists, and the points put into them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from forcesheet.rules.errors import BadInput, NotAllowed
from forcesheet.rules.names import name_key, same_name
from forcesheet.rules.wording import counted

_REPEATED = re.compile(r"(.+?) (?:[×x] ?)?([0-9]{1,2})")


def upgrade_counts(lines: Iterable[str]) -> Counter[str]:
    """A line such as "Range ×2" stands for two."""
    counts = Counter[str]()
    for line in lines:
        name, count = found.groups() if (found := _REPEATED.fullmatch(line)) else (line, 1)
        counts[next((one for one in counts if same_name(one, name)), name)] += int(count)
    return counts


def upgrades_of_both(held: str, other: str) -> str:
    """`held`, and the lines that only `other` has. "Control" may stand for "Control: Hurl"."""

    def kind(name: str) -> str:
        return name_key(name.partition(":")[0])

    def listed(text: str) -> list[str]:
        return list(upgrade_counts(filter(None, map(str.strip, text.splitlines()))).elements())

    spare, further = Counter(map(kind, listed(held))), []
    for name in listed(other):
        spare[kind(name)] -= 1
        further += [name] * (spare[kind(name)] < 0)
    return "\n".join(filter(None, [held, *further]))


def owned_upgrade(name: str, owned: Iterable[str], power: str, field: str) -> str:
    """As the sheet spells it."""
    for one in owned:
        if same_name(one, name):
            return one
    raise BadInput(f"{power or 'This roll'} has no upgrade “{name[:60]}”.", field=field)


def activations(
    wanted: Mapping[str, int], owned: Iterable[str], power: str, points: int
) -> Counter[str]:
    """Each takes at least a Force point. What a given one takes beyond that is the table's."""
    names, chosen = list(owned), Counter[str]()
    for name, times in wanted.items():
        if times:
            chosen[owned_upgrade(name, names, power, "upgrades")] += times
    if chosen.total() > points:
        needed = counted(chosen.total(), "Force point")
        raise NotAllowed(f"That takes at least {needed}, not {points}.", field="upgrades")
    return chosen


def in_words(chosen: Mapping[str, int]) -> str:
    """Such as "Range twice, Strength once"."""
    often = {1: "once", 2: "twice"}
    return ", ".join(f"{name} {often.get(n, f'{n} times')}" for name, n in chosen.items())
