"""The entries of a data set for OggDude's generator. A file's root says what it holds."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from forcesheet.catalogue.kinds import Kind
from forcesheet.exchange.data_sets import bonuses
from forcesheet.exchange.data_sets.bonuses import Values, skills_in, skills_of_type
from forcesheet.exchange.fitting import paragraphs
from forcesheet.exchange.nodes import Node
from forcesheet.exchange.oggdude import mods
from forcesheet.exchange.oggdude.catalogue import Namer, skill_of
from forcesheet.exchange.oggdude.equipment import weapon_profile
from forcesheet.exchange.oggdude.markup import plain
from forcesheet.exchange.oggdude.training import granted_talents
from forcesheet.rules.errors import BadInput
from forcesheet.rules.force_and_destiny import entries, trees
from forcesheet.rules.force_and_destiny.skills import CHARACTERISTICS
from forcesheet.rules.wording import single_spaced
from forcesheet.systems.force_and_destiny import catalogue

_ACTIVATIONS = {
    "taAction": "action",
    "taManeuver": "maneuver",
    "taIncidental": "incidental",
    "taIncidentalOOT": "out_of_turn",
}
_WITHIN = {"Career": "career", "Specialization": "specialization", "NonCareer": "non_career"}
_STEPS = {"Up": (-1, 0), "Down": (1, 0), "Left": (0, -1), "Right": (0, 1)}
_ONCE = re.compile(r"\bonce per (?:game )?(session|encounter)", re.IGNORECASE)
_MOST_FREE_RANKS = 20


def _named(node: Node) -> Values:
    sources = [one for one in (node["Source"], *node.each("Sources")) if one.text]
    # Of several printings, the one that this game's tables own.
    source = min(sources, key=lambda one: one.text != catalogue.CORE_BOOK, default=None)
    page = re.match(r"[0-9]{1,4}", source.value.get("Page", "").strip()) if source else None
    name = _line(node["Name"]) or node["Key"].text
    # A description starts with its entry's name, as a heading.
    description = plain(node["Description"].text).removeprefix(f"{name}\n")
    return {
        "key": node["Key"].key,
        "name": name,
        "book": _line(source) if source else "",
        "page": int(page[0]) if page else 0,
        "description": description[: entries.LONGEST_DESCRIPTION],
    }


def _line(node: Node) -> str:
    return single_spaced(node.text)[: entries.LONGEST_NAME]


def _heritage(node: Node) -> Values:
    ranks: list[str] = []
    career: list[str] = []
    for one in node.each("SkillModifiers"):
        skills = [skill_of(one["Key"].key)] if one["Key"].key else skills_of_type(one["SkillType"])
        free = (one["RankStart"].whole or 0) + (one["RankAdd"].whole or 0)
        ranks += skills * min(free, _MOST_FREE_RANKS)
        career += skills if one["isCareer"].flag else []
    talents = granted_talents([node]).items()
    return _named(node) | {
        "ranks": ranks,
        "rank_choices": [
            _training(one) for one in node.each("StartingSkillTraining") if one["SkillCount"].whole
        ],
        "talents": [key for key, count in talents for _ in range(min(count, _MOST_FREE_RANKS))],
        "weapons": [_natural_weapon(one, node) for one in node.each("WeaponModifiers")],
        "bonuses": [*bonuses.career_skills(career), *bonuses.of_dice(node)],
        "choices": [
            {"key": one["Key"].key, "name": _line(one["Name"]), "options": options}
            for one in node.each("OptionChoices")
            if (options := [_option(option) for option in one.each("Options")])
        ],
    }


def _training(training: Node) -> Values:
    needs = training["Requirement"]
    return {
        "count": training["SkillCount"].whole,
        "among": skills_of_type(needs["SkillType"]),
        "within": next((name for tag, name in _WITHIN.items() if needs[tag].flag), ""),
    }


def _natural_weapon(weapon: Node, owner: Node) -> Values:
    name = _line(weapon["UnarmedName"]) or f"Unarmed ({_line(owner['Name'])[:80]})"
    profile = weapon_profile(weapon, name, Namer())
    skill = profile["skill"] or skill_of(weapon["AllSkillKey"].key) or "brawl"
    return profile | {
        "key": owner["Key"].key,
        "name": name,
        "skill": skill,
        "adds_brawn": not weapon["Damage"].whole,
        "range": profile["range"] or "engaged",
        "qualities": mods.qualities(mods.mods_in(weapon.each("Qualities"))),
    }


def _option(node: Node) -> Values:
    values = _heritage(node)
    # An option and a sub-species name the same figures differently.
    for added in (node["StartingAttributes"], node["StartingAttrs"]):
        values["bonuses"] += bonuses.of_attributes(added)
        values["xp"] = values.get("xp", 0) + (added["Experience"].whole or 0)
    values["bonuses"] += [
        {"stat": "characteristic", "characteristic": name, "amount": amount}
        for name in CHARACTERISTICS
        if (amount := node["StartingChars"][name.capitalize()].whole)
    ]
    return values


def _species(node: Node) -> Values:
    starting, values = node["StartingAttrs"], _heritage(node)
    if not node["StartingChars"].holds_something:
        raise BadInput("It has no starting characteristics.")
    if kinds := [_option(one) for one in node.each("SubSpeciesList")]:
        values["choices"].insert(
            0, {"key": entries.SUB_SPECIES, "name": "Sub-species", "options": kinds}
        )
    values["bonuses"] += bonuses.of_attributes(starting, but=("WoundThreshold", "StrainThreshold"))
    return values | {
        **{name: node["StartingChars"][name.capitalize()].whole or 0 for name in CHARACTERISTICS},
        "wound_threshold": starting["WoundThreshold"].whole or 0,
        "strain_threshold": starting["StrainThreshold"].whole or 0,
        "xp": starting["Experience"].whole or 0,
        "no_force": node["NoForceAbilities"].flag,
    }


def _calling(node: Node) -> Values:
    """What careers and specializations share."""
    return _named(node) | {
        "skills": skills_in(node, "CareerSkills"),
        "force_rating": node["Attributes/ForceRating"].whole or 0,
        "bonuses": bonuses.of_attributes(node["Attributes"], but=["ForceRating"]),
    }


def _career(node: Node) -> Values:
    return _calling(node) | {
        "specializations": [one.key for one in node.each("Specializations") if one.key],
        "free_ranks": node["FreeRanks"].whole or 4,
    }


def _specialization(node: Node) -> Values:
    needs = ("Attributes/Requirement/MinForceRating", "Requirements/ForceRating")
    return _calling(node) | {
        "skill_choice": _skill_choice(node["AddlCareerSkills"]),
        "universal": node["Universal"].flag,
        "least_force_rating": max(node[path].whole or 0 for path in needs),
        "tree": _tree(node.each("TalentRows"), _talent_cells),
    }


def _skill_choice(node: Node) -> Values | None:
    if not (count := node["SkillCount"].whole):
        return None
    listed = skills_in(node, "SkillList") or skills_in(node, "NewSkills")
    return {"count": count, "among": listed or skills_of_type(node["TypeValue"])}


def _talent_cells(row: Node) -> list[trees.Cell]:
    return [trees.Cell(one.key, row["Cost"].whole or None) for one in row.each("Talents")]


def _upgrade_cells(row: Node) -> list[trees.Cell]:
    spans, costs = (
        dict(enumerate(one.whole for one in row.each(path))) for path in ("AbilitySpan", "Costs")
    )
    return [
        trees.Cell(one.key, costs.get(place) or 0, continues=spans.get(place) == 0)
        for place, one in enumerate(row.each("Abilities"))
    ]


def _tree(rows: list[Node], cells: Callable[[Node], list[trees.Cell]]) -> trees.Tree:
    """Rows are in the file's order, since their `Index` is often missing or 0."""
    joins = [
        ((row, column), (row + down, column + right))
        for row, node in enumerate(rows, 1)
        for column, directions in enumerate(node.each("Directions"), 1)
        for tag, (down, right) in _STEPS.items()
        if directions[tag].flag
    ]
    try:
        return trees.grown([cells(row) for row in rows], joins)
    except ValueError as error:
        raise BadInput(str(error)) from None


def _power(node: Node) -> Values:
    return _named(node) | {
        "least_force_rating": max(1, node["MinForceRating"].whole or 0),
        "tree": _tree(node.each("AbilityRows"), _upgrade_cells),
    }


def _upgrade(node: Node) -> Values:
    return _named(node) | {"bonuses": bonuses.of_dice(node)}


def _talent(node: Node) -> Values:
    values = _named(node)
    career = _skill_choice(node["ChooseCareerSkills"])
    adds_damage = node["SkillChoice/AddDamagePerSkillRank"].flag
    once = _ONCE.search(values["description"])
    return values | {
        "ranked": node["Ranked"].flag,
        "force": node["ForceTalent"].flag,
        "activation": _ACTIVATIONS.get(node["ActivationValue"].text, "passive"),
        "conflict": node["Conflict"].whole or 0,
        "once_per": once[1].lower() if once else "",
        "characteristic_choice": sum(
            one["Bonus"].whole or 0 for one in node.each("CharacteristicChoices")
        ),
        "skill_choice": career or _skill_choice(node["SkillChoice"]),
        "chosen_skills": "career" if career else "damage" if adds_damage else "",
        "bonuses": bonuses.of_talent(node),
    }


def _item(node: Node, shown: set[str] | None = None) -> Values:
    values, base = _named(node), node.each("BaseMods")
    effects = mods.effects(base, shown or set(), Namer())
    return values | {
        "description": paragraphs(values["description"], *effects)[: entries.LONGEST_DESCRIPTION],
        "category": _line(node["Type"]),
        "price": round(node["Price"].number or 0),
        "rarity": node["Rarity"].whole or 0,
        "restricted": node["Restricted"].flag,
        # Some gear is the size of a building.
        "encumbrance": min(node["Encumbrance"].whole or 0, entries.HEAVIEST),
        "bonuses": bonuses.of_mods(base),
    }


def _weapon(node: Node) -> Values:
    profile = weapon_profile(node, "", Namer())
    rated = mods.mods_in([*node.each("Qualities"), *node.each("BaseMods")])
    figures = {
        "skill": profile["skill"] or "",
        "damage": max(0, profile["damage"]),
        "qualities": mods.qualities(rated),
    }
    return profile | _item(node, mods.quality_keys()) | figures


def _armor(node: Node) -> Values:
    return _item(node) | {"soak": node["Soak"].whole or 0, "defense": node["Defense"].whole or 0}


def _emotion(node: Node) -> Values:
    return _named(node) | {
        "strength": node["Type"].key == "STRENGTH",
        "weakness": node["WeakKey"].key,
    }


def completed(kind: Kind[Any], entry: Any) -> Any:
    """No data set says how often a talent can be used, and many leave the book's text out."""
    if built_in := kind.built_in.get(entry.key):
        if kind is catalogue.TALENTS and not entry.once_per:
            entry = replace(entry, once_per=built_in.once_per)
        entry = replace(entry, summary=built_in.summary)
    return entry


#: By an entry's tag. A file is one entry, or a list of them.
READERS: dict[str, tuple[Kind[Any], Callable[[Node], Values]]] = {
    "Species": (catalogue.SPECIES, _species),
    "Career": (catalogue.CAREERS, _career),
    "Specialization": (catalogue.SPECIALIZATIONS, _specialization),
    "Talent": (catalogue.TALENTS, _talent),
    "ForcePower": (catalogue.POWERS, _power),
    "ForceAbility": (catalogue.UPGRADES, _upgrade),
    "Weapon": (catalogue.WEAPONS, _weapon),
    "Armor": (catalogue.ARMOR, _armor),
    "Gear": (catalogue.GEAR, _item),
    "Morality": (catalogue.EMOTIONS, _emotion),
}
LISTS = {"Talents", "ForceAbilities", "Weapons", "Armors", "Gears", "Moralities"}
