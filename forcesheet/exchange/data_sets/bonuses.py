"""What an entry of an OggDude data set changes, as the values of its bonuses."""

from collections.abc import Iterable
from typing import Any

from forcesheet.exchange.nodes import Node
from forcesheet.exchange.oggdude.catalogue import CHARACTERISTIC_KEYS, names, skill_of
from forcesheet.rules.force_and_destiny.skills import SKILLS

Values = dict[str, Any]

_ATTRIBUTES = {
    "WoundThreshold": "wound_threshold",
    "StrainThreshold": "strain_threshold",
    "SoakValue": "soak",
    "DefenseMelee": "melee_defense",
    "DefenseRanged": "ranged_defense",
    "ForceRating": "force_rating",
    "EncumbranceBonus": "encumbrance_threshold",
}
_REQUIREMENTS = {
    "WearingArmor": "armor",
    "WieldingBrawl": "brawl",
    "WieldingMelee": "melee",
    "WieldingLightsaber": "lightsaber",
}
_DICE = {
    "BoostCount": ("boost", 1),
    "SetbackCount": ("remove_setback", 1),
    "AddSetbackCount": ("setback", 1),
    "ForceCount": ("force_dice", 1),
    "SuccessCount": ("success", 1),
    "AdvantageCount": ("advantage", 1),
    "ThreatCount": ("threat", 1),
    "UpgradeAbilityCount": ("upgrade", 1),
    "UpgradeDifficultyCount": ("difficulty_upgrade", 1),
    "DecreaseDifficultyCount": ("difficulty", -1),
    "DecreaseDifficulty": ("difficulty", -1),
}
# What each count of a mod is worth.
_MODS = {
    "ENCTADD": {"encumbrance_threshold": 1},
    "ENCTADD3": {"encumbrance_threshold": 3},
    "ENCTSUB": {"encumbrance_threshold": -1},
    "SOAKADD": {"soak": 1},
    "STRAINADD": {"strain_threshold": 1},
    "FORCEADD": {"force_rating": 1},
    "DEFADD": {"melee_defense": 1, "ranged_defense": 1},
    "MELEEDEFADD": {"melee_defense": 1},
    "RANGEDEFADD": {"ranged_defense": 1},
    "BOOSTADD": {"boost": 1},
    "SETBACKADD": {"setback": 1},
}


def skills_in(node: Node, path: str) -> list[str]:
    return list(dict.fromkeys(skill_of(one.key) for one in node.each(path, "Key") if one.key))


def skills_of_type(kind: Node) -> list[str]:
    """A type is written "Knowledge" or "stKnowledge". "stAll" narrows nothing."""
    group = kind.text.removeprefix("st")
    return [key for key, skill in SKILLS.items() if skill.group == group]


def of_attributes(attributes: Node, but: Iterable[str] = ()) -> list[Values]:
    needs = attributes["Requirement"]
    requirement = {
        "requires": next((name for tag, name in _REQUIREMENTS.items() if needs[tag].flag), ""),
        "least_soak": needs["SoakAtLeast"].whole or 0,
    }
    return [
        {"stat": stat, "amount": amount, **requirement}
        for tag, stat in _ATTRIBUTES.items()
        if tag not in but and (amount := attributes[tag].whole)
    ]


def of_dice(node: Node) -> list[Values]:
    return [
        {"stat": stat, "amount": sign * count, "skill": skill, "once": dice["ApplyOnce"].flag}
        for dice in node.each("DieModifiers", "DieModifier")
        for tag, (stat, sign) in _DICE.items()
        if (count := dice[tag].whole)
        for skill in _skills_rolled(dice)
    ]


def _skills_rolled(dice: Node) -> list[str]:
    if key := dice["SkillKey"].key:
        return [skill_of(key)]
    if uses := CHARACTERISTIC_KEYS.get(dice["SkillChar"].key):
        return [key for key, skill in SKILLS.items() if skill.characteristic == uses]
    return skills_of_type(dice["SkillType"]) or [""]


def of_talent(talent: Node) -> list[Values]:
    bonuses = [*of_attributes(talent["Attributes"]), *of_dice(talent)]
    if damage := talent["Damage/Bonus"].whole:
        skills = skills_in(talent, "Damage/Skills") or [""]
        bonuses += [{"stat": "damage", "amount": damage, "skill": skill} for skill in skills]
    for pair in talent.each("SkillChars", "SkillChar"):
        if (uses := CHARACTERISTIC_KEYS.get(pair["CharKey"].key)) and pair["SkillKey"].key:
            skill = skill_of(pair["SkillKey"].key)
            bonuses.append({"stat": "uses", "skill": skill, "characteristic": uses})
    if not talent["ChooseCareerSkills/SkillCount"].whole:
        bonuses += career_skills(skills_in(talent, "ChooseCareerSkills/NewSkills"))
    return bonuses


def career_skills(skills: Iterable[str]) -> list[Values]:
    return [{"stat": "career_skill", "skill": skill} for skill in skills]


def of_mods(mods: Iterable[Node]) -> list[Values]:
    bonuses: list[Values] = []
    for mod in mods:
        key, count = mod["Key"].key, mod["Count"].whole or 0
        bonuses += of_dice(mod)
        if key in _MODS:
            worth = _MODS[key].items()
            bonuses += [{"stat": stat, "amount": each * (count or 1)} for stat, each in worth]
        elif name := CHARACTERISTIC_KEYS.get(key):
            bonuses.append({"stat": "characteristic", "amount": count or 1, "characteristic": name})
        elif key in names()["skills"]:
            if mod["SkillIsCareer"].flag or not count:
                bonuses += career_skills([skill_of(key)])
            else:
                bonuses.append({"stat": "ranks", "amount": count, "skill": skill_of(key)})
    return bonuses
