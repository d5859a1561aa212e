"""A bonus as a line of text, which is how a sheet stores one and how a player types one.

+2 wound threshold
+1 boost on Stealth
+1 difficulty on Brawn
+1 soak, with armour, soak 2+
+1 Intellect, once
Lightsaber uses Agility
Lore is a career skill
No boost dice
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from forcesheet.rules.errors import BadInput
from forcesheet.rules.force_and_destiny.entries import Bonus
from forcesheet.rules.force_and_destiny.skills import CHARACTERISTICS, skill_key, skill_name
from forcesheet.rules.names import key_form

EXAMPLES = (
    "“+2 wound threshold”, “+1 boost on Stealth”, “-1 setback on Cool”, "
    "“Lightsaber uses Agility” or “Lore is a career skill”"
)
OF_THE_SHEET = {
    "wound_threshold": "wound threshold",
    "strain_threshold": "strain threshold",
    "soak": "soak",
    "melee_defense": "melee defence",
    "ranged_defense": "ranged defence",
    "force_rating": "Force rating",
    "encumbrance_threshold": "encumbrance threshold",
}
_OF_A_CHECK = {
    "damage": "damage",
    "ranks": "rank",
    "boost": "boost",
    "setback": "setback",
    "upgrade": "upgrade",
    "difficulty_upgrade": "difficulty upgrade",
    "difficulty": "difficulty",
    "force_dice": "Force die",
    "success": "success",
    "advantage": "advantage",
    "threat": "threat",
}
_WORDS = OF_THE_SHEET | _OF_A_CHECK
_STATS = {
    key_form(spelling + ending): stat
    for stat, words in _WORDS.items()
    for spelling in (stat, words)
    for ending in ("", "s", "es", " die", " dice")
}
_NEEDS = {"armor": "armour", "brawl": "Brawl", "melee": "Melee", "lightsaber": "Lightsaber"}
_CONDITIONS: dict[str, dict[str, Any]] = {"once": {"once": True}} | {
    key_form(f"with {spelling}"): {"requires": need}
    for need, words in _NEEDS.items()
    for spelling in (need, words)
}
#: More than any pool has.
_NO_BOOST = Bonus("boost", -99)
_AMOUNT = re.compile(r"([+-]?) ?([0-9]{1,2}) (.+?)(?: (?:on|to) (.+?)(?: checks)?)?")


def effect_in_words(bonus: Bonus) -> str:
    """Without its conditions."""
    skill = skill_name(bonus.skill) if bonus.skill else ""
    characteristic = bonus.characteristic.capitalize()
    if bonus == _NO_BOOST:
        return "no boost dice"
    if bonus.stat == "uses":
        return f"{skill or 'Any skill'} uses {characteristic}"
    if bonus.stat == "career_skill":
        return f"{skill or 'Any skill'} is a career skill"
    if bonus.stat == "ranks_to_damage":
        return f"{skill or 'Any skill'} adds its ranks to damage"
    if bonus.stat == "characteristic":
        return f"{bonus.amount:+d} {characteristic}"
    removes = bonus.stat == "remove_setback"
    stat, amount = ("setback", -bonus.amount) if removes else (bonus.stat, bonus.amount)
    scope = (skill or characteristic) if stat in _OF_A_CHECK else ""
    return f"{amount:+d} {_WORDS[stat]}" + (f" on {scope}" if scope else "")


def line_of(bonus: Bonus) -> str:
    parts = (
        effect_in_words(bonus),
        f"with {_NEEDS[bonus.requires]}" if bonus.requires else "",
        f"soak {bonus.least_soak}+" if bonus.least_soak else "",
        "once" if bonus.once else "",
    )
    return ", ".join(filter(None, parts))


def written(bonuses: Iterable[Bonus]) -> str:
    """For a row's `modifiers`. One that lacks the characteristic it needs would do nothing."""
    needy = ("uses", "characteristic")
    return "\n".join(line_of(b) for b in bonuses if b.characteristic or b.stat not in needy)


def read_line(line: str) -> Bonus:
    tidy = " ".join(re.sub("[−–]", "-", line).casefold().split()).rstrip(".")
    effect, *conditions = (part.strip() for part in tidy.split(","))
    values = _effect(effect)
    for condition in conditions:
        if soak := re.fullmatch(r"soak ([0-9]{1,2})\+", condition):
            more: dict[str, Any] | None = {"least_soak": int(soak[1])}
        else:
            more = _CONDITIONS.get(key_form(condition))
        values = values | more if values and more else None
    if values is None:
        raise BadInput(
            f"“{line.strip()[:60]}” is not a modifier. Write one on each line, like {EXAMPLES}.",
            field="modifiers",
        )
    return Bonus(**values)


def _skill(words: str) -> str:
    return "" if words == "any skill" else skill_key(words)


def _effect(text: str) -> dict[str, Any] | None:
    if text == "no boost dice":
        return vars(_NO_BOOST)
    skill, _, characteristic = text.rpartition(" uses ")
    if skill and characteristic in CHARACTERISTICS:
        return {"stat": "uses", "skill": _skill(skill), "characteristic": characteristic}
    if (skill := text.removesuffix(" is a career skill")) != text:
        return {"stat": "career_skill", "skill": _skill(skill)}
    if (skill := text.removesuffix(" adds its ranks to damage")) != text:
        return {"stat": "ranks_to_damage", "skill": _skill(skill)}
    if not (found := _AMOUNT.fullmatch(text)):
        return None
    amount, what, scope = int(found[1] + found[2]), key_form(found[3]), found[4] or ""
    if what in CHARACTERISTICS and not scope:
        return {"stat": "characteristic", "amount": amount, "characteristic": what}
    stat = _STATS.get(what)
    if stat is None or (scope and stat not in _OF_A_CHECK):
        return None
    if stat == "setback" and amount < 0:
        stat, amount = "remove_setback", -amount
    narrowed = {"characteristic": scope} if scope in CHARACTERISTICS else {"skill": _skill(scope)}
    return {"stat": stat, "amount": amount, **narrowed}


@lru_cache(maxsize=2048)
def read(text: str) -> tuple[Bonus, ...]:
    """Stored text. An edit refuses a line that is no bonus, but an archive may hold anything."""
    bonuses = []
    for line in filter(str.strip, text.splitlines()):
        with suppress(BadInput):
            bonuses.append(read_line(line))
    return tuple(bonuses)
