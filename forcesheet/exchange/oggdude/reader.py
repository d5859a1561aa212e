from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from forcesheet.campaigns.models import Campaign
from forcesheet.exchange import leftovers
from forcesheet.exchange.fitting import fitted, paragraphs
from forcesheet.exchange.incoming import Incoming
from forcesheet.exchange.nodes import Node
from forcesheet.exchange.oggdude import linking, training
from forcesheet.exchange.oggdude.catalogue import CHARACTERISTIC_KEYS, Namer
from forcesheet.exchange.oggdude.equipment import Outfit
from forcesheet.exchange.oggdude.markup import plain
from forcesheet.exchange.oggdude.thresholds import morality_included
from forcesheet.exchange.oggdude.training import ledger
from forcesheet.rules.errors import BadInput
from forcesheet.systems.force_and_destiny.models.sheet import KEY

_ATTRIBUTES = {
    "wound_threshold_base": "WoundThreshold",
    "strain_threshold_base": "StrainThreshold",
    "soak": "SoakValue",
    "melee_defense": "DefenseMelee",
    "ranged_defense": "DefenseRanged",
    "force_rating": "ForceRating",
}
_LOOKS = ("Gender", "Age", "Height", "Build", "Hair", "Eyes")
_NO_PLACE = {"Vehicles": "Vehicles", "NPCs": "Companions", "Schematics": "Crafting schematics"}
_CODED = {
    "Class/ClassKey": "the social background",
    "Hook/HookKey": "the reason for adventure",
    "Attitude/AttitudeKey": "the attitude to the Force",
    "Species/SubSpeciesKey": "the subspecies",
    "Species/SelectedOptions": "the species’ abilities",
}
# What is read, and the generator's own working, which the ledgers include.
_ACCOUNTED_FOR = """
    Description Characteristics Attributes Skills Species Career Specializations SigAbilities
    ForcePowers Morality Motivations Obligations Duties Experience Credits Story Portrait Weapons
    Armor Gear Vehicles NPCs Schematics Class Hook Attitude
    Key Name FileName LastChanged NotPersisted AutoRecalc SummaryPriorities ObOptions DutOptions
    Grants UseGrants Rigger
"""


def read(root: Element, campaign: Campaign | None = None) -> list[Incoming] | None:
    if root.tag != "Character":
        return None
    character, namer = Node(root), Namer(campaign=campaign)
    if not character["Characteristics/CharCharacteristic"]:
        raise BadInput(
            "This character was not saved by OggDude’s generator: it lacks that program’s "
            "characteristics. No other program’s XML can be read."
        )
    figures = _figures(character)
    sheet: dict[str, Any] = {
        "species": namer.name("species", character["Species/SpeciesKey"].key),
        "career": namer.name("careers", character["Career/CareerKey"].key),
        **figures,
        **_morality(character["Morality"], namer),
        **_story(character, namer),
        **training.skills(character, namer),
        "talents": training.talents(character, namer, figures["force_rating"]),
        "force_powers": training.force_powers(character, namer),
        "talent_trees": training.talent_trees(character, namer),
        **_origins(character, namer),
    }
    for name, steps in morality_included(sheet["morality"], partial(_surplus, character)).items():
        sheet[name] = max(0, sheet[name] - steps)
    outfit = Outfit(character, namer)
    skipped = [*_without_a_place(character), *outfit.sentences, *namer.sentences]
    portrait = character["Portrait"].image(skipped)
    own = {"name": character["Description/CharName"].text}
    return [Incoming(fitted(own, KEY, sheet | outfit.lists, skipped), "OggDude", portrait, skipped)]


def _origins(character: Node, namer: Namer) -> dict[str, Any]:
    species = character["Species"]
    options = [one["OptionKey"].key for one in species.each("SelectedOptions")]
    options.append(species["SubSpeciesKey"].key)
    career = character["Career/CareerKey"].key
    return linking.origins(namer, species["SpeciesKey"].key, career, options)


def _figures(character: Node) -> dict[str, int]:
    ranks = {one["Key"].key: one["Rank"] for one in character.each("Characteristics")}
    for key, name in CHARACTERISTIC_KEYS.items():
        if key not in ranks:
            raise BadInput(f"The file has no {name.capitalize()}. Export the character again.")
    if not character["Attributes"]:
        raise BadInput("The file has no thresholds or soak. Export the character again.")
    earned = ledger(character["Experience/ExperienceRanks"])
    return {
        **{name: max(0, ledger(ranks[key])) for key, name in CHARACTERISTIC_KEYS.items()},
        **{name: max(0, ledger(character["Attributes"][tag])) for name, tag in _ATTRIBUTES.items()},
        "xp_total": earned,
        "xp": earned - (character["Experience/UsedExperience"].whole or 0),
        "credits": character["Credits"].whole or 0,
    }


def _surplus(character: Node, tag: str, characteristic: str) -> int:
    """A threshold starts from the characteristic as it was at creation, before any Dedication."""
    at_creation = sum(
        one["Rank"][source].whole or 0
        for one in character.each("Characteristics")
        if CHARACTERISTIC_KEYS.get(one["Key"].key) == characteristic
        for source in ("StartingRanks", "SpeciesRanks", "PurchasedRanks")
    )
    return (character["Attributes"][tag]["StartingRanks"].whole or 0) - at_creation


def _morality(morality: Node, namer: Namer) -> dict[str, Any]:
    pairs, score = morality.each("MoralityPairs"), morality["MoralityValue"].whole
    # Newer files leave out a zero, which only a character who uses Morality can have reached.
    if score is None and (pairs or morality["ModifiedMorality"].whole):
        score = 0
    return {"morality": score} | {
        f"emotional_{side.lower()}": paragraphs(
            *(namer.name("emotions", pair[f"{side}Key"].key) for pair in pairs), between=", "
        )
        for side in ("Strength", "Weakness")
    }


def _story(character: Node, namer: Namer) -> dict[str, str]:
    looks = character["Description"]
    trees = [namer.called(one, "specializations") for one in character.each("Specializations")]
    return {
        "specializations": paragraphs(*trees, between=", "),
        "appearance": paragraphs(
            *(f"{tag}: {looks[tag].text}" for tag in _LOOKS if looks[tag].text),
            looks["OtherFeatures"].text,
        ),
        "motivation": paragraphs(
            *(_motivation(one, namer) for one in character.each("Motivations"))
        ),
        "obligation": paragraphs(
            *(_burden(one, "ObKey", namer) for one in character.each("Obligations"))
        ),
        "duty": paragraphs(*(_burden(one, "DutKey", namer) for one in character.each("Duties"))),
        "story": character["Story"].text,
    }


def headed(name: str, detail: str | int | None, notes: str) -> str:
    """A line such as "Debt (10): owes a Hutt"."""
    heading = f"{name} ({detail})" if name and detail else name or str(detail or "")
    return paragraphs(heading, notes, between=": ")


def _motivation(node: Node, namer: Namer) -> str:
    specific = namer.name("motivations", node["SpecMotiveKey"].key)
    name = namer.called(node, "motivations", "MotiveKey")
    return headed(name, specific, plain(node["Notes"].text))


def _burden(node: Node, key: str, namer: Namer) -> str:
    return headed(namer.called(node, "burdens", key), node["Size"].whole, plain(node["Notes"].text))


def _without_a_place(character: Node) -> list[str]:
    def called(entry: Node) -> str:
        paths = ("Rename", "Name", "refTemplate/Name", "ItemKey", "TemplateKey")
        return next(filter(None, (entry[path].text for path in paths)), "one with no name")

    others = character.besides(_ACCOUNTED_FOR.split())
    looks = character["Description"].besides([*_LOOKS, "CharName", "GenderValue", "OtherFeatures"])
    others += [
        {"PlayerName": "the player’s name", "Campaign": "the campaign’s name"}.get(tag, tag)
        for tag in looks
    ]
    if character["UseGrants"].flag or character["Grants/UseGrants"].flag:
        others.append("the GM’s grants")
    return leftovers.sentences(
        {
            **{
                f"{what} have no place on the sheet": map(called, character.each(tag))
                for tag, what in _NO_PLACE.items()
            },
            leftovers.NO_PLACE: others,
            "These are only codes in the file, and were left out": [
                what for path, what in _CODED.items() if character[path].holds_something
            ],
            "The file does not say what each upgrade of these does": training.vaguely_upgraded(
                character
            ),
        }
    )
