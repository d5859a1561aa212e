"""A character as the rules of advancing see them, and their trees with each box's state."""

from dataclasses import dataclass, replace

from forcesheet.campaigns.models import Character
from forcesheet.rules.force_and_destiny import advancing, entries
from forcesheet.rules.force_and_destiny.advancing import BoxState, Quote, Trainee
from forcesheet.rules.force_and_destiny.trees import Tree, read_drawing
from forcesheet.rules.names import name_key, same_name
from forcesheet.systems.force_and_destiny import catalogue
from forcesheet.systems.force_and_destiny.catalogue.copies import names_in
from forcesheet.systems.force_and_destiny.models import (
    ForcePower,
    ForceSheet,
    Specialization,
    Talent,
)
from forcesheet.systems.force_and_destiny.stats.modifiers import modifiers_of, totals_of
from forcesheet.systems.force_and_destiny.stats.skills import skills_of


def trainee_of(character: Character) -> Trainee:
    sheet = character.one(ForceSheet)
    totals = totals_of(sheet, modifiers_of(character))
    return Trainee(
        sheet.xp,
        {stat: one.value for stat, one in totals.items()},
        {one.key or name_key(one.name): one.ranks for one in character.rows(Talent)},
        {key for key, known in skills_of(character).items() if known.career},
    )


def _stored(drawing: str) -> Tree:
    """Anything can be typed there."""
    try:
        return read_drawing(drawing)
    except ValueError:
        return ()


def talent_boxes(character: Character, row: Specialization) -> list[BoxState]:
    """Empty if neither the row nor the catalogue has its tree."""
    campaign = character.campaign
    tree = _stored(row.tree)
    if not tree and (listed := catalogue.SPECIALIZATIONS.get(campaign, row.key)):
        tree = listed.tree
    talents = catalogue.TALENTS.many(campaign, (box.key for box in tree))
    return advancing.talent_states(tree, row.owned, talents, trainee_of(character))


def power_boxes(character: Character, row: ForcePower) -> list[BoxState]:
    """The first is the basic power's. Empty for a power that has no tree."""
    campaign = character.campaign
    tree = _stored(row.tree)
    if not tree and (listed := catalogue.POWERS.get(campaign, row.key)):
        tree = listed.tree
    if not tree:
        return []
    power = entries.Power(key=row.key, name=row.name, tree=tree)
    upgrades = catalogue.UPGRADES.many(campaign, (box.key for box in tree))
    owned = row.owned | {tree[0].place}
    return advancing.upgrade_states(power, owned, upgrades, trainee_of(character))


def career_of(character: Character) -> entries.Career | None:
    sheet, campaign = character.one(ForceSheet), character.campaign
    if sheet.career_key:
        return catalogue.CAREERS.get(campaign, sheet.career_key)
    careers = catalogue.CAREERS.all(campaign) if sheet.career else []
    return next((one for one in careers if same_name(one.name, sheet.career)), None)


@dataclass(frozen=True)
class Prospects:
    """Prices any number of specializations with no further query."""

    trainee: Trainee
    trees: list[Specialization]
    #: The sheet's `specializations`, which is all that a typed sheet has.
    named: list[str]
    career: entries.Career | None

    @classmethod
    def of(cls, character: Character) -> "Prospects":
        sheet = character.one(ForceSheet)
        species = catalogue.SPECIES.get(character.campaign, sheet.species_key)
        trainee = replace(trainee_of(character), no_force=bool(species and species.no_force))
        named = names_in(sheet.specializations)
        return cls(trainee, character.rows(Specialization), named, career_of(character))

    def owns(self, entry: entries.Specialization) -> bool:
        if any(one.key == entry.key for one in self.trees):
            return True
        # A data set may list two trees of one name.
        treeless = {name_key(n) for n in self.named} - {name_key(one.name) for one in self.trees}
        return name_key(entry.name) in treeless

    def quote(self, entry: entries.Specialization) -> Quote:
        owned = max(len(self.trees), len(self.named))
        of_the_career = self.career.specializations if self.career else ()
        return advancing.specialization_quote(entry, self.trainee, owned, of_the_career)


def knows_power(character: Character, entry: entries.Power) -> bool:
    return any(
        one.key == entry.key or (not one.key and same_name(one.name, entry.name))
        for one in character.rows(ForcePower)
    )
