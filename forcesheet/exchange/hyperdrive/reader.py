from functools import partial
from typing import Any

from forcesheet.campaigns.models import Campaign
from forcesheet.exchange import leftovers
from forcesheet.exchange.fitting import fitted, paragraphs
from forcesheet.exchange.hyperdrive import equipment, training
from forcesheet.exchange.incoming import Incoming
from forcesheet.exchange.nodes import Node
from forcesheet.exchange.oggdude import linking
from forcesheet.exchange.oggdude.catalogue import Namer
from forcesheet.exchange.oggdude.equipment import NO_PRICES, NOT_CARRIED
from forcesheet.exchange.oggdude.markup import plain
from forcesheet.exchange.oggdude.reader import headed
from forcesheet.exchange.oggdude.thresholds import morality_included
from forcesheet.rules.errors import BadInput
from forcesheet.rules.force_and_destiny.skills import CHARACTERISTICS
from forcesheet.systems.force_and_destiny.models.sheet import KEY

# The file's WoundThreshold and StrainThreshold are always 0.
_TOTALS = {"WoundThreshold": "Wounds", "StrainThreshold": "Strain"}
_NEEDED = {name: f"Characteristics/{name.capitalize()}" for name in CHARACTERISTICS} | {
    "wound_threshold_base": "Wounds",
    "strain_threshold_base": "Strain",
}
_OPTIONAL = {
    "soak": "Soak",
    "melee_defense": "Defense/Melee",
    "ranged_defense": "Defense/Ranged",
    "credits": "Credits",
    "xp": "XP",
}
_BURDENS = {"obligation": "Obligations", "duty": "Duties"}
_NO_PLACE = {"Vehicles": "Vehicles", "SignatureAbilities": "Signature abilities"}
_UNPLACED = "To mark these powers’ boxes, upload their data set and then link the sheet"
# What is read, and the generator's own working, which the totals include.
_ACCOUNTED_FOR = """
    Name Title Notes imageUrl thumbnailUrl Background Obligations Duties Morality Motivations Mentor
    Species Career Specializations Characteristics Skills CareerSkills CareerRanks SpecSkills
    SpecRanks ExtraCareerSkills SelectedCareerSkills BoughtTalents BoughtPowers ForceRating Weapons
    Armor Gear UsedQualities Modifiers Vehicles SignatureAbilities XP Credits Wounds Strain Soak
    Defense
    ForcePowers MentorBonuses CareerPowerGrants BoughtSpecForceRating WoundThreshold StrainThreshold
    EncumbranceThreshold EncumbranceCurrent currentObject UsedStartingXP Dedications CyberCurrent
    CyberCap
"""


def read(document: dict[str, Any], campaign: Campaign | None = None) -> list[Incoming] | None:
    if not {"Characteristics", "Skills"} <= document.keys():
        return None
    character = Node(document)
    for path in _NEEDED.values():
        if character[path].whole is None:
            raise BadInput(f"This Hyperdrive file has no {path}. Export the character again.")
    used = character.each("UsedQualities")
    namer = Namer(
        given={one["Key"].key: plain(one["QualDesc"].text) for one in used}, campaign=campaign
    )
    rating, morality = character["ForceRating"].whole or 0, character["Morality"]
    sheet: dict[str, Any] = {
        **{name: character[path].whole for name, path in (_NEEDED | _OPTIONAL).items()},
        "force_rating": rating,
        "morality": morality["Score"].whole if _is_on(morality) else None,
        **_story(character, namer),
        **training.Skills(character).maps,
        "talents": training.talents(character, namer, rating),
        "force_powers": training.force_powers(character, namer),
        "talent_trees": training.talent_trees(character, namer),
        **linking.origins(
            namer,
            character["Species/Key"].key,
            character["Career/Key"].key,
            [option["Key"].key for option in training.chosen_options(character)],
        ),
        **equipment.lists(character, namer),
    }
    for name, steps in morality_included(sheet["morality"], partial(_surplus, character)).items():
        sheet[name] -= steps
    unplaced = [one["name"] for one in sheet["force_powers"] if "key" not in one]
    skipped = [
        *_left_out(character),
        *namer.sentences,
        *leftovers.sentences({_UNPLACED: unplaced}),
    ]
    own = {"name": character["Name"].text, "notes": _notes(character)}
    fields = fitted(own, KEY, sheet, skipped)
    if not _is_on(morality):
        fields[KEY]["morality"] = None
    return [Incoming(fields, "Hyperdrive", skipped=skipped)]


def _is_on(part: Node) -> bool:
    return not part["Toggle"] or part["Toggle"].flag


def _surplus(character: Node, tag: str, characteristic: str) -> int:
    talents = training.bought(character, "BoughtTalents")
    if (species := character["Species/StartingAttrs"][tag].whole) is None:
        return 0
    return (
        (character[_TOTALS[tag]].whole or 0)
        - species
        - (character[_NEEDED[characteristic]].whole or 0)
        - sum((talent["Attributes"][tag].whole or 0) * count for talent, count in talents)
    )


def _burden(entry: Node, kind: str) -> str:
    """A size may be set before its kind is chosen."""
    size, text = entry["Total"].whole, entry["Text"].text
    return headed(entry["Name"].text or (kind.capitalize() if size else ""), size, text)


def _story(character: Node, namer: Namer) -> dict[str, str]:
    def called(nodes: list[Node], kind: str) -> str:
        return paragraphs(*(namer.called(node, kind) for node in nodes), between=", ")

    past, morality = character["Background"], character["Morality"]
    pairs = morality.each("StrengthWeakness") if _is_on(morality) else []
    strengths, weaknesses = ([pair[side] for pair in pairs] for side in ("Strength", "Weakness"))
    motivations = [
        headed(
            namer.called(one["Motivation"], "motivations"),
            namer.called(one["SpecificMotivation"], "motivations"),
            one["Text"].text,
        )
        for one in character.each("Motivations")
    ]
    motivations += [
        headed(one["Name"].text, None, one["Text"].text)
        for one in (*strengths, *weaknesses)
        if one["Text"].text
    ]
    origins = [past[path]["Name"].text for path in ("Culture", "Adventure", "Force")]
    return {
        "species": namer.called(character["Species"], "species"),
        "career": namer.called(character["Career"], "careers"),
        "specializations": called(character.each("Specializations"), "specializations"),
        "emotional_strength": called(strengths, "emotions"),
        "emotional_weakness": called(weaknesses, "emotions"),
        "motivation": paragraphs(*motivations),
        "story": paragraphs(past["Text"].text, paragraphs(*origins, between=", ")),
        **{
            kind: paragraphs(*(_burden(one, kind) for one in character.each(path) if _is_on(one)))
            for kind, path in _BURDENS.items()
        },
    }


def _notes(character: Node) -> str:
    abilities = [
        headed(option["Name"].text, None, plain(option["Description"].text))
        for option in training.chosen_options(character)
        # Ranks are on the sheet already.
        if not option["SkillModifiers"].holds_something
        and not option["StartingSkillTraining"].holds_something
    ]
    mentor = [text for part in character["Mentor"].children.values() for text in _names(part)]
    return paragraphs(
        *character["Title"].texts,
        *character["Notes"].texts,
        paragraphs("Species abilities:", *abilities) if any(abilities) else "",
        f"Mentor: {'; '.join(mentor)}" if mentor else "",
        between="\n\n",
    )


def _names(node: Node) -> list[str]:
    return [
        name
        for one in node.each()
        for name in (one["Name"].texts or one["Key"].texts if one.children else one.texts)
    ]


def _left_out(character: Node) -> list[str]:
    items, morality = equipment.items(character), character["Morality"]
    off = [
        _burden(one, kind)
        for kind, path in _BURDENS.items()
        for one in character.each(path)
        if not _is_on(one)
    ]
    told = leftovers.sentences(
        {
            **{
                f"{what} have no place on the sheet": _names(character[path])
                for path, what in _NO_PLACE.items()
            },
            "An Obligation or Duty that is switched off was left out": off,
            "Add what this subspecies gives": _names(character["Species/SubSpecies"]),
            "Add the species’ own weapons": _names(character["Species/WeaponModifiers"]),
            NOT_CARRIED: [
                item["Name"].text
                for item in items
                if item["Carried"] and not item["Carried"].flag and item["Encumbrance"].whole
            ],
            leftovers.NO_PLACE: character.besides(_ACCOUNTED_FOR.split()),
        }
    )
    if not _is_on(morality):
        told.append("Morality is switched off in the file, so the character has none.")
    if any(item["Price"].holds_something for item in items):
        told.append(NO_PRICES)
    told.append("The file gives unspent XP and no total, so check the total on the sheet.")
    if character["imageUrl"].text:
        told.append("The portrait is only a web address in the file. Upload it on the sheet.")
    return told
