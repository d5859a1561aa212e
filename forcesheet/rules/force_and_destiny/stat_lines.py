"""Reads the lists of a stat block, as they are printed and as a GM types them."""

import re
from contextlib import suppress
from typing import Any, get_args

from forcesheet.rules.force_and_destiny import entries
from forcesheet.rules.force_and_destiny.skills import CHARACTERISTICS, SKILLS, skill_key

_USES = re.compile(rf"(.+?) ?[(\[]({'|'.join(CHARACTERISTICS)})[)\]]", re.IGNORECASE)
_FIGURE = re.compile(r"(damage|dam|critical|crit)\W*?(\+?) ?([0-9]+|[-–—])", re.IGNORECASE)
_RANGE = re.compile(rf"(?:range\W*)?({'|'.join(filter(None, get_args(entries.Range)))})\W*", re.I)
WEAPON_EXAMPLE = "Claws (Brawl; Damage +2; Critical 3; Engaged; Pierce 1)"


def parts(text: str) -> list[str]:
    """Between commas or lines, but not those in brackets."""
    found, depth = [""], 0
    for letter in text:
        depth = max(0, depth + (letter == "(") - (letter == ")"))
        if letter in ",;\n" and not depth:
            found.append("")
        else:
            found[-1] += letter
    return [part for one in found if (part := " ".join(one.split()))]


def ranked(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"(.+?) +([0-9]{1,2})\.?", text)
    return (found[1], int(found[2])) if found else (text, 1)


def standard_skill(name: str) -> str:
    if (key := skill_key(name)) not in SKILLS:
        raise ValueError(f"There is no skill called “{name[:60]}”.")
    return key


def skill(text: str) -> dict[str, Any]:
    """Such as "Cool 2" or "Lightsaber (Willpower) 3"."""
    name, ranks = ranked(text)
    uses = _USES.fullmatch(name)
    key = standard_skill(uses[1] if uses else name)
    return {"name": key, "ranks": ranks, "characteristic": uses[2].lower() if uses else ""}


def weapon(text: str) -> dict[str, Any] | None:
    """From a name with its figures in brackets. None if it has no figures."""
    found = re.fullmatch(r"(.+?) ?\(((?:[^()]|\([^()]*\))*)\)\.?", text)
    if not (found and _FIGURE.search(found[2])):
        return None
    values: dict[str, Any] = {"key": "TYPED", "name": found[1]}
    qualities = []
    for part in parts(found[2]):
        if figure := _FIGURE.fullmatch(part):
            amount = int(figure[3]) if figure[3].isdigit() else 0
            is_damage = figure[1].lower().startswith("dam")
            values |= {"damage": amount, "adds_brawn": bool(figure[2])} if is_damage else {}
            values |= {} if is_damage else {"critical": amount}
        elif band := _RANGE.fullmatch(part):
            values["range"] = band[1].lower()
        else:
            with suppress(ValueError):
                values["skill"] = standard_skill(part)
                continue
            qualities.append(part)
    for needed in ("skill", "damage"):
        if needed not in values:
            raise ValueError(f"“{found[1][:60]}” needs its {needed}, as in: {WEAPON_EXAMPLE}.")
    return values | {"qualities": ", ".join(qualities)}
