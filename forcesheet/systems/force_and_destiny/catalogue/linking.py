"""Matches a typed sheet with the catalogue, by names."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from forcesheet.campaigns.models import Character, Row
from forcesheet.catalogue.kinds import E, Kind, folded
from forcesheet.rules.force_and_destiny import advancing, entries
from forcesheet.rules.force_and_destiny.creation import heritage_of
from forcesheet.rules.force_and_destiny.tracing import traced
from forcesheet.rules.force_and_destiny.upgrades import upgrade_counts
from forcesheet.systems.force_and_destiny import catalogue, models
from forcesheet.systems.force_and_destiny.catalogue import copies
from forcesheet.systems.force_and_destiny.catalogue.copies import Values


@dataclass(frozen=True)
class Link:
    """`values` fill what the row leaves empty. Without a row, they make one."""

    model: type[Row]
    row: Row | None
    values: Values


def _likeness(name: str) -> str:
    """The same for "Improved Parry" and "Parry (Improved)", and for either spelling of armour."""
    return " ".join(sorted(folded(name).replace("armour", "armor").split()))


@dataclass
class Linking:
    """Changes nothing: `links` says what linking would do."""

    character: Character
    species: entries.Species | None = None
    career: entries.Career | None = None
    links: list[Link] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)
    _named: dict[str, dict[str, Any]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        sheet = self.character.one(models.ForceSheet)
        if not sheet.species_key:
            self.species = self.species or self._find(catalogue.SPECIES, sheet.species)
        born = self.species or catalogue.SPECIES.get(self.character.campaign, sheet.species_key)
        self._abilities(born)
        if not sheet.career_key:
            self.career = self.career or self._find(catalogue.CAREERS, sheet.career)
        self._trees(sheet, self._talents(born))
        self._powers()
        self._items()

    def _find(self, kind: Kind[E], name: str) -> E | None:
        if not name.strip():
            return None
        if kind.key not in self._named:
            listed = kind.all(self.character.campaign)
            # Of namesakes, the core book's wins.
            listed.sort(key=lambda one: one.key in kind.built_in)
            self._named[kind.key] = {_likeness(one.name): one for one in listed}
        found: E | None = self._named[kind.key].get(_likeness(name))
        if found is None:
            self.unmatched.append(name.strip())
        return found

    def _catch_up(self, kind: Kind[Any], rows: Sequence[Any]) -> None:
        """A row that was imported before its entry was uploaded has only the key."""
        listed = kind.many(self.character.campaign, (row.key for row in rows if row.key))
        for row in rows:
            values = copies.link_of(listed[row.key]) if row.key in listed else {}
            if lacking := {n: one for n, one in values.items() if one and not getattr(row, n)}:
                self.links.append(Link(type(row), row, lacking))

    def _abilities(self, species: entries.Species | None) -> None:
        held = {row.key for row in self.character.rows(models.Ability)}
        for values in copies.abilities_of(species, ()):
            if values["key"] not in held:
                self.links.append(Link(models.Ability, None, values))

    def _talents(self, species: entries.Species | None) -> Counter[str]:
        """The ranks that were bought, by key."""
        self._catch_up(catalogue.TALENTS, self.character.rows(models.Talent))
        ranks = Counter[str]()
        for row in self.character.rows(models.Talent):
            if row.key:
                ranks[row.key] += row.ranks
            elif entry := self._find(catalogue.TALENTS, row.name):
                self.links.append(Link(models.Talent, row, copies.link_of(entry)))
                ranks[entry.key] += row.ranks
        born = heritage_of(species, ()) if species else []
        return ranks - Counter(key for part in born for key in part.talents)

    def _trees(self, sheet: models.ForceSheet, ranks: Counter[str]) -> None:
        rows = self.character.rows(models.Specialization)
        for row in rows:
            if entry := catalogue.SPECIALIZATIONS.get(self.character.campaign, row.key):
                ranks -= Counter(box.key for box in entry.tree if box.place in row.owned)
        held = {_likeness(row.name) for row in rows}
        names = [n for n in copies.names_in(sheet.specializations) if _likeness(n) not in held]
        found = (self._find(catalogue.SPECIALIZATIONS, name) for name in names)
        new = list({one.key: one for one in found if one}.values())
        trees = [(one.tree, {box.place: box.key for box in one.tree}) for one in new]
        for one, owned in zip(new, traced([*trees], ranks), strict=True):
            self.links.append(
                Link(models.Specialization, None, copies.of_specialization(one, owned))
            )

    def _powers(self) -> None:
        for row in self.character.rows(models.ForcePower):
            if row.key or not (power := self._find(catalogue.POWERS, row.name)):
                continue
            upgrades = catalogue.UPGRADES.many(self.character.campaign, (b.key for b in power.tree))
            listed = Counter({folded(n): k for n, k in upgrade_counts(row.upgrade_list).items()})
            labels = {}
            for box in power.tree:
                name = advancing.upgrade_in(upgrades, box.key).name
                # A sheet may say only "Control" for "Control: Hurl".
                labels[box.place] = folded(name if folded(name) in listed else name.split(":")[0])
            labels[power.tree[0].place], listed["\n"] = "\n", 1
            [owned] = traced([(power.tree, labels)], listed)
            self.links.append(
                Link(models.ForcePower, row, copies.link_of_power(power, owned, upgrades))
            )

    def _items(self) -> None:
        shelves: dict[Any, Kind[Any]] = {
            models.Weapon: catalogue.WEAPONS,
            models.Armor: catalogue.ARMOR,
            models.Gear: catalogue.GEAR,
        }
        for model, kind in shelves.items():
            self._catch_up(kind, self.character.rows(model))
            for row in self.character.rows(model):
                if not row.key and (values := self._of_item(kind, row)):
                    self.links.append(Link(model, row, values))

    def _of_item(self, kind: Kind[Any], row: models.Item) -> Values:
        is_worn = isinstance(row, models.Armor) and row.worn
        if row.modifiers and not (row.held or is_worn):
            # With a key, they would stop applying until it was marked as carried.
            return {}
        if entry := self._find(kind, row.name):
            return copies.link_of(entry)
        # Its soak must go when it is taken off, and when a better suit is put on.
        return {"held": models.Held.CARRIED.value} if is_worn and not row.held else {}
