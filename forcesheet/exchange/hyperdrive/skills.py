"""A skill's `value` is only its bought ranks. The free ones are listed where they arose."""

from collections import Counter
from typing import Any

from forcesheet.exchange.nodes import Node
from forcesheet.exchange.oggdude.catalogue import skill_of
from forcesheet.exchange.oggdude.training import skill_maps


def chosen_options(species: Node) -> list[Node]:
    """A choice with one option is an ability that the whole species has."""
    chosen = []
    for choice in species.each("OptionChoices"):
        options = choice.each("Options")
        picked = {one.key for one in choice.each("Selected")}
        chosen += [one for one in options if len(options) == 1 or one["Key"].key in picked]
    return chosen


def skills(character: Node) -> dict[str, Any]:
    listed = {skill_of(one["Key"].key, one["skill"].text): one for one in character.each("Skills")}
    # Other lists call a skill by its key or by its name, which may be translated.
    known = {one[path].key: key for key, one in listed.items() for path in ("Key", "skill")}

    def key_of(skill: Node) -> str:
        return known.get(skill.key) or skill_of(skill.key, skill.text)

    def keys_in(node: Node, *paths: str) -> list[str]:
        entries = [one for path in paths for one in node.each(path)]
        return [key_of(one) for one in entries if isinstance(one.value, str) and one.text]

    species = character["Species"]
    ranks = Counter({key: one["value"].whole or 0 for key, one in listed.items()})
    ranks.update(keys_in(character, "CareerRanks", "SpecRanks", "Species/SelectedSkills"))
    career = set(keys_in(character, "CareerSkills", "SpecSkills", "ExtraCareerSkills"))
    for tree in (character["Career"], *character.each("Specializations")):
        career.update(keys_in(tree, "CareerSkills"))
    for source in (species, *chosen_options(species)):
        for modifier in source.each("SkillModifiers"):
            key = key_of(modifier["Key"])
            ranks[key] += (modifier["RankStart"].whole or 0) + (modifier["RankAdd"].whole or 0)
            if modifier["isCareer"].flag:
                career.add(key)
    uses = {key: one["characteristic"].text.lower() for key, one in listed.items()}
    return skill_maps(
        (key, ranks[key], key in career, uses.get(key, "")) for key in [*ranks, *sorted(career)]
    )
