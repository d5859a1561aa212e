"""Skills, talents and Force powers. The file lists whole trees, bought or not."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from forcesheet.exchange.nodes import Node
from forcesheet.exchange.oggdude import linking
from forcesheet.exchange.oggdude.catalogue import CHARACTERISTIC_KEYS, Namer, names, skill_of
from forcesheet.rules.force_and_destiny.skills import CHARACTERISTICS, SKILLS
from forcesheet.rules.force_and_destiny.trees import Place
from forcesheet.rules.wording import counted
from forcesheet.systems.force_and_destiny.catalogue import SPECIES, TALENTS

_UPGRADE = re.compile(
    r"(BASIC|CONT|DURATION|MAGNITUDE|MASTERY|NUMBER|RANGE|STRENGTH)(ROL|POWER)?\d*$"
)
# NonCareerRanks repeats ranks that are counted already, for their price.
_WEIGHTS = {"NonCareerRanks": 0, "InjuryRanks": -1}


def ledger(node: Node) -> int:
    """The generator stores where each rank came from, and no total."""
    ranks = [one for one in node.each() if one.value.tag.endswith("Ranks")]
    return sum(_WEIGHTS.get(one.value.tag, 1) * (one.whole or 0) for one in ranks)


def skill_maps(skills: Iterable[tuple[str, int, bool, str]]) -> dict[str, Any]:
    """From each skill's key, ranks, career mark and characteristic. Defaults are left out."""
    ranked, career, changed = {}, {}, {}
    for key, ranks, is_career, uses in skills:
        if not key or (key not in SKILLS and not ranks and not is_career):
            continue
        if ranks or key not in SKILLS:
            ranked[key] = ranks
        if is_career:
            career[key] = True
        if uses in CHARACTERISTICS and (key not in SKILLS or uses != SKILLS[key].characteristic):
            changed[key] = uses
    return {"skills": ranked, "career_skills": career, "skill_characteristics": changed}


def skills(character: Node, namer: Namer) -> dict[str, Any]:
    for skill in character.each("Skills"):
        if ledger(skill["Rank"]) or skill["isCareer"].flag:
            # A custom skill is called by its key, which the player should know.
            namer.name("skills", skill["Key"].key)
    return skill_maps(
        (
            skill_of(skill["Key"].key),
            ledger(skill["Rank"]),
            skill["isCareer"].flag,
            CHARACTERISTIC_KEYS.get(skill["CharKeyOverride"].key, ""),
        )
        for skill in character.each("Skills")
    )


def _bought(node: Node, path: str) -> list[Node]:
    return [one for one in node.each(path) if one["Purchased"].flag and one["Key"].key]


def _places(boxes: Iterable[Node]) -> list[Place]:
    """The file counts from 0."""
    return [((one["Row"].whole or 0) + 1, (one["Col"].whole or 0) + 1) for one in boxes]


def talent_trees(character: Node, namer: Namer) -> list[dict[str, Any]]:
    return [
        linking.tree(
            namer,
            tree["Key"].key,
            namer.called(tree, "specializations"),
            _places(_bought(tree, "Talents")),
        )
        for tree in character.each("Specializations")
    ]


def granted_talents(sources: Iterable[Node]) -> Counter[str]:
    """The ranks that a species or its options give, by key."""
    ranks = Counter[str]()
    for source in sources:
        for modifier in source.each("TalentModifiers", "TalentModifier"):
            if key := modifier["Key"].key:
                ranks[key] += modifier["RankAdd"].whole or 1
    return ranks


def _born_with(stated: Node, namer: Namer) -> list[str]:
    """A character's file does not list the talents of its species or sub-species."""
    key = stated["SpeciesKey"].key
    if not (species := namer.entry(SPECIES, key)):
        return names()["species_talents"].get(key, "").split()
    options = (option for choice in species.choices for option in choice.options)
    kinds = [one for one in options if one.key == stated["SubSpeciesKey"].key]
    return [talent for source in (species, *kinds) for talent in source.talents]


def talents(character: Node, namer: Namer, force_rating: int) -> list[dict[str, Any]]:
    free = granted_talents(character.each("Species/SelectedOptions"))
    free.update(_born_with(character["Species"], namer))
    bought = defaultdict[str, list[Node]](list, {key: [] for key in free})
    for tree in character.each("Specializations"):
        for talent in _bought(tree, "Talents"):
            bought[talent["Key"].key].append(talent)
    entries = []
    for key, copies in bought.items():
        name, force = namer.talent(key)
        chosen = [choice for talent in copies for choice in _choices(talent, namer)]
        entries.append(
            {
                "name": name,
                # An unranked talent that is known already comes free in a second tree.
                "ranks": max(1, free[key] + sum(not talent["Free"].flag for talent in copies)),
                "force": force and force_rating > 0,
                "description": f"Chosen: {', '.join(chosen)}." if chosen else "",
                **linking.linked(namer, TALENTS, key),
            }
        )
    for tree in character.each("SigAbilities"):
        if nodes := _bought(tree, "SigAbilityNodes"):
            more = len(nodes) - 1
            description = f"Signature ability, with {counted(more, 'upgrade')}."
            name = namer.called(tree, "talents")
            entries.append({"name": name or "Signature ability", "description": description})
    return sorted(entries, key=lambda entry: str(entry["name"]))


def _choices(talent: Node, namer: Namer) -> list[str]:
    keys = [*talent.each("SelectedSkills"), *talent.each("CareerSkills")]
    raised = [CHARACTERISTIC_KEYS.get(one["CharKey"].key) for one in talent.each("BonusChars")]
    return [
        *(namer.name("skills", one.key) for one in keys),
        *(name.capitalize() for name in raised if name),
    ]


def vaguely_upgraded(character: Node) -> list[str]:
    """The powers and signature abilities whose upgrades differ in ways that only a code tells."""
    trees = [
        power
        for power in character.each("ForcePowers")
        if any("CONT" in one["Key"].key for one in _bought(power, "ForceAbilities"))
    ]
    trees += [one for one in character.each("SigAbilities") if _bought(one, "SigAbilityNodes")[1:]]
    return [tree["Name"].text or tree["Key"].text for tree in trees]


def upgrade_lines(upgrades: Iterable[str]) -> str:
    counts = Counter(upgrades)
    return "\n".join(f"{name} ×{count}" if count > 1 else name for name, count in counts.items())


def force_powers(character: Node, namer: Namer) -> list[dict[str, Any]]:
    entries = []
    for power in character.each("ForcePowers"):
        if bought := _bought(power, "ForceAbilities"):
            kinds = [_upgrade(one["Key"].key, namer) for one in bought]
            name = namer.called(power, "powers") or "Force power"
            link = linking.power(namer, power["Key"].key, _places(bought))
            entries.append({"name": name, "upgrades": upgrade_lines(filter(None, kinds))} | link)
    return entries


def _upgrade(key: str, namer: Namer) -> str:
    """Empty for the basic power, which is no upgrade."""
    kind = found[1] if (found := _UPGRADE.search(key[-40:])) else namer.name("upgrades", key)
    return {"BASIC": "", "CONT": "Control"}.get(kind, kind.capitalize())
