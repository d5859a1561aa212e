from typing import Any
from xml.etree.ElementTree import Element

from forcesheet.exchange.fitting import fitted, paragraphs, some_of
from forcesheet.exchange.incoming import Incoming
from forcesheet.exchange.nodes import Node
from forcesheet.exchange.oggdude import training
from forcesheet.exchange.oggdude.catalogue import Namer, name_of
from forcesheet.exchange.oggdude.equipment import Outfit
from forcesheet.exchange.oggdude.markup import plain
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


def read(root: Element) -> list[Incoming] | None:
    if root.tag != "Character":
        return None
    character, namer = Node(root), Namer()
    if not character["Characteristics/CharCharacteristic"]:
        raise BadInput(
            "This character was not saved by OggDude’s generator: it lacks that program’s "
            "characteristics. No other program’s XML can be read."
        )
    figures = _figures(character)
    sheet = {
        "species": namer.name("species", character["Species/SpeciesKey"].key),
        "career": namer.name("careers", character["Career/CareerKey"].key),
        **figures,
        **_morality(character["Morality"]),
        **_story(character),
        **training.skills(character),
        "talents": training.talents(character, namer, figures["force_rating"]),
        "force_powers": training.force_powers(character),
    }
    outfit = Outfit(character, namer)
    skipped = [*_without_a_place(character), *outfit.sentences, *namer.sentences]
    portrait = character["Portrait"].image(skipped)
    own = {"name": character["Description/CharName"].text}
    return [Incoming(fitted(own, KEY, sheet | outfit.lists, skipped), "OggDude", portrait, skipped)]


def _figures(character: Node) -> dict[str, int]:
    ranks = {one["Key"].key: one["Rank"] for one in character.each("Characteristics")}
    for key, name in training.CHARACTERISTIC_KEYS.items():
        if key not in ranks:
            raise BadInput(f"The file has no {name.capitalize()}. Export the character again.")
    if not character["Attributes"]:
        raise BadInput("The file has no thresholds or soak. Export the character again.")
    earned = ledger(character["Experience/ExperienceRanks"])
    return {
        **{name: max(0, ledger(ranks[key])) for key, name in training.CHARACTERISTIC_KEYS.items()},
        **{name: max(0, ledger(character["Attributes"][tag])) for name, tag in _ATTRIBUTES.items()},
        "xp_total": earned,
        "xp": earned - (character["Experience/UsedExperience"].whole or 0),
        "credits": character["Credits"].whole or 0,
    }


def _morality(morality: Node) -> dict[str, Any]:
    pairs, score = morality.each("MoralityPairs"), morality["MoralityValue"].whole
    # Newer files leave out a zero, which only a character who uses Morality can have reached.
    if score is None and (pairs or morality["ModifiedMorality"].whole):
        score = 0
    return {"morality": score} | {
        f"emotional_{side.lower()}": paragraphs(
            *(name_of("emotions", pair[f"{side}Key"].key) for pair in pairs), between=", "
        )
        for side in ("Strength", "Weakness")
    }


def _story(character: Node) -> dict[str, str]:
    looks = character["Description"]
    trees = [
        one["Name"].text or one["Key"].text.title() for one in character.each("Specializations")
    ]
    return {
        "specializations": paragraphs(*trees, between=", "),
        "appearance": paragraphs(
            *(f"{tag}: {looks[tag].text}" for tag in _LOOKS if looks[tag].text),
            looks["OtherFeatures"].text,
        ),
        "motivation": paragraphs(*map(_motivation, character.each("Motivations"))),
        "obligation": paragraphs(*map(_burden, character.each("Obligations"))),
        "duty": paragraphs(*map(_burden, character.each("Duties"))),
        "story": character["Story"].text,
    }


def headed(name: str, detail: str | int | None, notes: str) -> str:
    """A line such as "Debt (10): owes a Hutt"."""
    return paragraphs(f"{name} ({detail})" if name and detail else name, notes, between=": ")


def _motivation(node: Node) -> str:
    specific = name_of("motivations", node["SpecMotiveKey"].key)
    return headed(node["Name"].text, specific, plain(node["Notes"].text))


def _burden(node: Node) -> str:
    return headed(node["Name"].text, node["Size"].whole, plain(node["Notes"].text))


def _without_a_place(character: Node) -> list[str]:
    sentences = []
    for tag, what in _NO_PLACE.items():
        if entries := character.each(tag):
            called = [one["Name"].text or one["refTemplate/Name"].text for one in entries]
            which = some_of(called) if all(called) else f"{len(entries)} in the file"
            sentences.append(f"{what} have no place on the sheet: {which}.")
    if any(character[path].text for path in ("Class/ClassKey", "Hook/HookKey")):
        sentences.append("The background choices are only codes in the file, and were left out.")
    return sentences
