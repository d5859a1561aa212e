"""The entries of the Star Wars: Adversaries collection, whose JSON was written by many hands."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any, get_args

from forcesheet.exchange.data_sets.bonuses import Values
from forcesheet.exchange.fitting import paragraphs
from forcesheet.exchange.nodes import Node
from forcesheet.rules.force_and_destiny import entries
from forcesheet.rules.force_and_destiny.skills import (
    CHARACTERISTICS,
    DIFFICULTIES,
    SKILLS,
    skill_key,
)
from forcesheet.rules.names import key_form
from forcesheet.rules.wording import single_spaced

_PIPS = {
    "force": "Force die",
    "forcepip": "Force point",
    "lightside": "light pip",
    "darkside": "dark pip",
}
_DICE = "boost setback ability difficulty proficiency challenge"
_SYMBOLS = "success advantage triumph failure threat despair"
_MARKUP = (
    {word: f"[{word}]" for word in f"{_DICE} {_SYMBOLS}".split()}
    | {word: f"[{name}]" for word, name in _PIPS.items()}
    | {
        name.lower(): f"{name} ({'[difficulty]' * dice})" if dice else name
        for dice, name in enumerate(DIFFICULTIES)
    }
)
_USES = re.compile(rf"(.+?)\W*[(\[] ?({'|'.join(CHARACTERISTICS)}) ?[)\]]", re.IGNORECASE)
_RANKED = re.compile(r"(.+?) ([0-9]{1,2})")
_GRADED = re.compile(r"(?:(?:Improved|Supreme) (.+)|(.+) [(\[](?:Improved|Supreme)[)\]])", re.I)
_POWER = re.compile(r"Force Powers? ?[:-] ?(.+)", re.IGNORECASE)
_TYPES = ("minion", "rival", "nemesis")


def is_adversary(value: Any) -> bool:
    """A vehicle has characteristics too, but not these."""
    figures = value.get("characteristics") if isinstance(value, dict) else None
    return isinstance(figures, dict) and any(name.lower() in CHARACTERISTICS for name in figures)


def is_weapon(value: Any) -> bool:
    return isinstance(value, dict) and {"name", "skill"} <= value.keys()


def weapon_name(name: str) -> str:
    """The same for "Vibro-ax" and "vibroax"."""
    return key_form(name).replace("_", "")


def key_for(name: str) -> str:
    return key_form(name).upper()[: entries.LONGEST_KEY - 5] or "UNNAMED"


def _prose(node: Node) -> str:
    text = re.sub(r":([a-z]{4,11})(?:-[0-9])?:", lambda tag: _MARKUP.get(tag[1], tag[0]), node.text)
    return text[: entries.LONGEST_DESCRIPTION]


def _name(node: Node) -> str:
    named = node["name"] if isinstance(node.value, dict) else node
    return single_spaced(_prose(named))[: entries.LONGEST_NAME]


def _figure(node: Node) -> int:
    """A figure may be text, such as "+2", "5 (with armour)" or "-"."""
    found = re.match(r"\+?([0-9]{1,6})", node.text)
    return int(found[1]) if found else 0


def read_skill(text: str) -> tuple[str, str]:
    """Its key, and the characteristic that it names in brackets."""
    uses = _USES.fullmatch(text)
    key = re.sub(r"^pilot_", "piloting_", skill_key(uses[1] if uses else text))
    if key not in SKILLS:
        misspelt = get_close_matches(key.removeprefix("knowledge_"), SKILLS, 1, 0.85)
        key = misspelt[0] if misspelt else key
    return key, uses[2].lower() if uses else ""


def _skills(node: Node) -> Iterator[Values]:
    if isinstance(node.value, dict):
        ranked = [(name, _figure(ranks)) for name, ranks in node.children.items()]
    else:
        ranked = [(_name(one), 1) for one in node.each()]
    for name, ranks in ranked:
        key, uses = read_skill(name[: entries.LONGEST_NAME])
        knowledge = [key for key, skill in SKILLS.items() if skill.group == "Knowledge"]
        for one in knowledge if key == "knowledge_all" else filter(None, [key]):
            yield {"name": one, "ranks": ranks, "characteristic": uses}


def read_weapon(node: Node) -> Values:
    skill, band = read_skill(_name(node["skill"]))[0], node["range"].text.lower()
    adds_brawn = bool(node["plus-damage"].text) or node["damage"].text.startswith("+")
    return {
        "key": key_for(_name(node)),
        "name": _name(node),
        "skill": skill if skill in SKILLS else "",
        "damage": _figure(node["plus-damage"] if node["plus-damage"].text else node["damage"]),
        "adds_brawn": adds_brawn,
        "critical": _figure(node["critical"]),
        "range": band if band in get_args(entries.Range) else "",
        "qualities": ", ".join(filter(None, map(_name, node.each("qualities")))),
        "description": _prose(node["notes"]),
    }


def _training(node: Node) -> Values:
    """Talents and abilities turn up in each other's lists."""
    talents: dict[str, Values] = {}
    found: Values = {"abilities": [], "powers": []}

    def learn(name: str, ranks: int, description: str = "") -> None:
        known = talents.setdefault(key_form(name), {"name": name, "ranks": 0})
        known["ranks"] = max(known["ranks"], ranks)
        known["description"] = description or known.get("description", "")

    for listed in ("talents", "abilities"):
        for one in filter(_name, node.each(listed)):
            text = _name(one)
            description = _prose(one["description"]) if isinstance(one.value, dict) else ""
            ranked = _RANKED.fullmatch(text)
            name, ranks = (ranked[1], int(ranked[2])) if ranked else (text, 1)
            if key_form(name) == "force_rating":
                found["force_rating"] = ranks
            elif power := _POWER.fullmatch(text):
                found["powers"].append({"name": power[1], "description": description})
            elif ranked and (graded := _GRADED.fullmatch(name)):
                learn(graded[1] or graded[2], ranks)
                learn(name, 1, description)
            elif ranked or listed == "talents":
                learn(name, ranks, description)
            else:
                found["abilities"].append({"name": name, "description": description})
            if weapon_name(name) == "darksideforceuser":
                found["fallen"] = True
    return found | {"talents": list(talents.values())}


def _type(node: Node) -> str:
    if (stated := node["type"].text.lower()) in _TYPES:
        return stated
    if _figure(node["derived/strain"]):
        return "nemesis"
    return "minion" if isinstance(node["skills"].value, list) else "rival"


def read_adversary(node: Node, armoury: Mapping[str, Any], unknown: list[str]) -> Values:
    """A weapon that is only a name is looked up in `armoury`, or else noted in `unknown`."""
    derived = node["derived"]
    defence = [_figure(one) for one in derived.each("defence") or derived.each("defense")]
    gear = [single_spaced(_prose(one)) for one in node.each("gear") if isinstance(one.value, str)]
    weapons = []
    for one in filter(_name, node.each("weapons")):
        if is_weapon(one.value):
            weapons.append(read_weapon(one))
        elif stock := armoury.get(weapon_name(_name(one))):
            weapons.append(stock)
        else:
            unknown.append(_name(one))
            gear.append(_name(one))
    figures = {name.lower(): one for name, one in node["characteristics"].children.items()}
    return {
        "key": key_for(_name(node)),
        "name": _name(node),
        "type": _type(node),
        "description": paragraphs(_prose(node["description"]), _prose(node["notes"]))[
            : entries.LONGEST_DESCRIPTION
        ],
        **{name: _figure(figures.get(name, Node(None))) for name in CHARACTERISTICS},
        "soak": _figure(derived["soak"]),
        "wound_threshold": _figure(derived["wounds"]),
        "strain_threshold": _figure(derived["strain"]),
        "melee_defense": defence[0] if defence else 0,
        "ranged_defense": defence[-1] if defence else 0,
        "skills": list(_skills(node["skills"])),
        "weapons": weapons,
        "gear": list(filter(None, gear)),
        "tags": list(filter(None, map(_name, node.each("tags")))),
        **_training(node),
    }
