"""Skills, talents and Force powers. What came free is listed only where it arose."""

from collections import Counter, defaultdict
from typing import Any

from forcesheet.exchange.fitting import paragraphs
from forcesheet.exchange.hyperdrive.equipment import mods_in_use
from forcesheet.exchange.nodes import Node
from forcesheet.exchange.oggdude import linking
from forcesheet.exchange.oggdude.catalogue import CHARACTERISTIC_KEYS, Namer, names, skill_of
from forcesheet.exchange.oggdude.markup import plain
from forcesheet.exchange.oggdude.training import granted_talents, skill_maps, upgrade_lines
from forcesheet.rules.force_and_destiny.trees import COLUMNS, MOST_ROWS, Place
from forcesheet.systems.force_and_destiny.catalogue import POWERS, TALENTS

Entry = dict[str, Any]


def chosen_options(character: Node) -> list[Node]:
    """A choice with one option is an ability that the whole species has."""
    chosen = []
    for choice in character.each("Species/OptionChoices", "OptionChoice"):
        options = choice.each("Options", "Option")
        picked = {one.key for one in choice.each("Selected")}
        chosen += [one for one in options if len(options) == 1 or one["Key"].key in picked]
    return chosen


def bought(character: Node, path: str) -> list[tuple[Node, int]]:
    counted = [(one["data"], one["count"].whole or 0) for one in character.each(path)]
    return [(data, count) for data, count in counted if count > 0 and data]


class Skills:
    def __init__(self, character: Node) -> None:
        self._character = character
        self._listed = {
            skill_of(one["Key"].key, one["skill"].text): one for one in character.each("Skills")
        }
        # Other lists call a skill by its key or by its name, which may be translated.
        self._known = {key: skill_of(key) for key in names()["skills"]} | {
            one[path].key: key
            for key, one in self._listed.items()
            for path in ("Key", "skill")
            if one[path].key
        }
        self._talents = [talent for talent, _ in bought(character, "BoughtTalents")]
        self._species = [
            (self._key(modifier["Key"].text), modifier)
            for source in (character["Species"], *chosen_options(character))
            for modifier in source.each("SkillModifiers", "SkillModifier")
        ]
        self._gear = [
            (self._known[mod["Key"].key], mod["Count"].whole or 0)
            for mod in mods_in_use(character)
            if mod["Key"].key in self._known
        ]

    @property
    def maps(self) -> dict[str, Any]:
        ranks, career, uses = self._ranks(), self._career(), self._characteristics()
        return skill_maps(
            (key, ranks[key], key in career, uses.get(key, ""))
            for key in [*ranks, *sorted(career), *uses]
        )

    def _key(self, skill: str) -> str:
        return self._known.get(skill.upper()) or skill_of(skill.upper(), skill)

    def _keys(self, node: Node, *paths: str) -> list[str]:
        return [self._key(text) for path in paths for text in node[path].texts]

    def _ranks(self) -> Counter[str]:
        character = self._character
        ranks = Counter({key: one["value"].whole or 0 for key, one in self._listed.items()})
        ranks.update(self._keys(character, "CareerRanks", "SpecRanks"))
        for key, modifier in self._species:
            ranks[key] += (modifier["RankStart"].whole or 0) + (modifier["RankAdd"].whole or 0)
        # The file may state a species' pick or an item's bonus in two places. It counts once.
        picks = Counter(self._keys(character, "Species/SelectedSkills"))
        ranks.update(picks | Counter(self._keys(character, "Species/OptionSelectedSkills")))
        worn = Counter[str]()
        for key, count in self._gear:
            worn[key] += count
        summed = character["Modifiers/Skills"].children
        ranks.update(worn | Counter({self._key(k): one.whole or 0 for k, one in summed.items()}))
        return ranks

    def _career(self) -> set[str]:
        character = self._character
        own = ("CareerSkills", "SpecSkills", "ExtraCareerSkills", "SelectedCareerSkills")
        career = set(self._keys(character, *own))
        for tree in (character["Career"], *character.each("Specializations")):
            career.update(self._keys(tree, "CareerSkills"))
        for talent in self._talents:
            career.update(self._keys(talent, "ChooseCareerSkills/NewSkills"))
        career.update(key for key, modifier in self._species if modifier["isCareer"].flag)
        return career | {key for key, count in self._gear if not count}

    def _characteristics(self) -> dict[str, str]:
        """A talent such as a lightsaber technique offers another, so the best one is used."""

        def score(name: str) -> int:
            return self._character["Characteristics"][name.capitalize()].whole or 0

        uses = {key: one["characteristic"].text.lower() for key, one in self._listed.items()}
        for talent in self._talents:
            for offer in talent.each("SkillChars", "SkillChar"):
                key = self._key(offer["SkillKey"].text)
                other = CHARACTERISTIC_KEYS.get(offer["CharKey"].key)
                if other and score(other) >= score(uses.get(key, "")):
                    uses[key] = other
        return uses


def talents(character: Node, namer: Namer, force_rating: int) -> list[Entry]:
    free = granted_talents([character["Species"], *chosen_options(character)])
    listed = {one["data/Key"].key: one["data"] for one in character.each("BoughtTalents")}
    owned = [
        (talent, count + free.pop(talent["Key"].key, 0))
        for talent, count in bought(character, "BoughtTalents")
    ]
    owned += [
        (listed.get(key) or Node({"Key": key, "Ranked": True}), count)
        for key, count in free.items()
    ]
    entries = []
    for talent, count in owned:
        name, force = talent["Name"].text, talent["ForceTalent"].flag
        if not name:
            name, force = namer.talent(talent["Key"].key)
        entries.append(
            {
                "name": name or "Unnamed talent",
                "ranks": count if talent["Ranked"].flag else 1,
                "force": force and force_rating > 0,
                "description": plain(talent["Description"].text),
                **linking.linked(namer, TALENTS, talent["Key"].key),
            }
        )
    return entries


def _places(rows: list[Node]) -> list[Place]:
    """Each row is a list of flags."""
    return [
        (row, column)
        for row, flags in enumerate(rows, 1)
        for column, flag in enumerate(flags.value if isinstance(flags.value, list) else (), 1)
        if flag is True
    ]


def talent_trees(character: Node, namer: Namer) -> list[Entry]:
    return [
        linking.tree(
            namer,
            tree["Key"].key,
            namer.called(tree, "specializations"),
            _places(tree.each("BoughtTalents")),
        )
        for tree in character.each("Specializations")
    ]


def _power_link(character: Node, part: str, namer: Namer) -> Entry:
    """A power's key is only in the keys of its parts, and over its grid of boxes."""
    grids = character["ForcePowers"].children
    key = max((one for one in grids if part.startswith(one.upper())), key=len, default="")
    rows = [grids[key][str(row)] for row in range(MOST_ROWS)] if key else []
    # A row has a flag for each box, however wide, so only the tree can say which column one is in.
    flagged = _places(rows)
    if entry := namer.entry(POWERS, key.upper()):
        boxes = [[box for box in entry.tree if box.row == row][n - 1 : n] for row, n in flagged]
        return linking.power(namer, entry.key, [box.place for found in boxes for box in found])
    if all(n == 1 or len(rows[row - 1].value) == COLUMNS for row, n in flagged):
        return linking.power(namer, key.upper(), flagged)
    return {}


def force_powers(character: Node, namer: Namer) -> list[Entry]:
    upgrades: defaultdict[str, list[str]] = defaultdict(list)
    descriptions: defaultdict[str, list[str]] = defaultdict(list)
    parts: dict[str, str] = {}
    for part, count in bought(character, "BoughtPowers"):
        name = namer.called(part, "powers") or "Force power"
        power, text = part["Power"].text or name, plain(part["Description"].text)
        parts.setdefault(power, part["Key"].key)
        if "BASIC" in part["Key"].key:
            descriptions[power].insert(0, text)
        else:
            upgrades[power].append(f"{name} ×{count}" if count > 1 else name)
            descriptions[power].append(text and f"{name}: {text}")
    return [
        {"name": name, "upgrades": upgrade_lines(upgrades[name]), "description": paragraphs(*texts)}
        | _power_link(character, parts[name], namer)
        for name, texts in descriptions.items()
    ]
