"""The figures that the GURPS templates show, each worked out when it is first read."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from forcesheet.campaigns.models import Campaign, Character, Effect
from forcesheet.rules.errors import Refusal
from forcesheet.rules.gurps import abilities, dark_side, disadvantages, odds
from forcesheet.rules.gurps.damage import read_damage
from forcesheet.rules.gurps.fatigue import Weariness
from forcesheet.rules.gurps.rolls import can_roll
from forcesheet.rules.modifiers import Modifier, Total
from forcesheet.rules.names import name_key
from forcesheet.systems.gurps import stats, upkeep
from forcesheet.systems.gurps.display.figures import Armed, Chance, Entry, Held, TrackRow, Upkept
from forcesheet.systems.gurps.models import (
    Ability,
    Disadvantage,
    Gear,
    GurpsSheet,
    GurpsTable,
    Hold,
    OfferedAbility,
    Running,
    Skill,
    Spell,
    Threshold,
    Trait,
    Weapon,
)


def _best_first(entries: list[Entry]) -> dict[str, Entry]:
    return {one.name: one for one in sorted(entries, key=lambda one: -one.lasting_level)}


class SheetView:
    def __init__(self, character: Character) -> None:
        self.character = character
        self.sheet = character.one(GurpsSheet)
        self.clock = character.campaign.clock
        self.weariness = self.sheet.pools.weariness
        self.steps = stats.dark_side_steps(character.campaign)
        self.step = dark_side.step_at(self.steps, self.sheet.dark_side_points)
        self.next_threshold = dark_side.next_threshold(self.steps, self.sheet.dark_side_points)
        self.next_call = stats.next_stain(character)
        self.owed = stats.points_owed(character)
        self.bonus = stats.running_bonus(character)
        self.seduction = Total("Will against seduction", stats.seduction_parts(character))
        self.resistance = Total("Resistance", stats.resistance_parts(character))

    @property
    def bonuses(self) -> list[Effect]:
        return stats.effects_of_kind(self.character, stats.BONUS)

    @property
    def bonus_seconds(self) -> int:
        return max((effect.expires_at or 0) - self.clock for effect in self.bonuses)

    @property
    def worst_weariness(self) -> Weariness:
        return self.weariness[-1]

    @property
    def temptations(self) -> list[Effect]:
        return stats.temptations(self.character)

    @cached_property
    def giving_in(self) -> Fraction:
        return odds.giving_in(self.seduction.value)

    @property
    def track(self) -> list[TrackRow]:
        points, will = self.sheet.dark_side_points, self.sheet.will
        return [
            TrackRow(
                step, f"{dark_side.progress(self.steps, step, points):.1%}", will + step.penalty
            )
            for step in self.steps
        ]

    @property
    def debt(self) -> tuple[Modifier, ...]:
        taken = disadvantages.points_taken(stats.taken_by(self.character))
        return (Modifier("Highest threshold reached", self.step.points), Modifier("Taken", -taken))

    @property
    def dark_boxes(self) -> int:
        """On paper, the track runs ten points past the last threshold."""
        return max(self.steps[-1].points, self.sheet.dark_side_points) + 10

    @property
    def losses(self) -> list[tuple[str, int, int]]:
        sheet = self.sheet
        pools = (
            ("HP", sheet.hp, sheet.hp_max),
            ("FP", sheet.fp, sheet.fp_max),
            ("Force FP", sheet.force_fp, sheet.force_fp_max),
        )
        return [(label, full - left, full) for label, left, full in pools if full]

    @property
    def disadvantages(self) -> list[Disadvantage]:
        return self.character.rows(Disadvantage)

    @property
    def held_disadvantages(self) -> list[Disadvantage]:
        return [row for row in self.disadvantages if row.state == disadvantages.State.HELD]

    @cached_property
    def _opponents(self) -> dict[Running | Hold, str]:
        return upkeep.names_in_holds(self.character)

    @property
    def in_force(self) -> list[Upkept]:
        rows = [row for row in self.character.rows(Running) if not stats.is_due(row)]
        return [Upkept(row, row.due_at - self.clock, self._opponents[row]) for row in rows]

    @property
    def due(self) -> list[Running]:
        return [row for row in self.character.rows(Running) if stats.is_due(row)]

    @property
    def maintains_freely(self) -> bool:
        """Whether 1 FP can go without a warning: it costs no HP and brings no new weariness."""
        pools = self.sheet.pools
        if not pools.conscious or pools.spendable < abilities.MAINTENANCE_FP:
            return False
        after = pools.after_spending(abilities.MAINTENANCE_FP)
        return (after.hp, after.weariness) == (pools.hp, pools.weariness)

    @property
    def holds(self) -> list[Held]:
        level = self.resistance.value
        rows = [row for row in self.character.rows(Hold) if not stats.is_due(row)]
        if not can_roll(level):
            return [Held(row, self._opponents[row], False, None) for row in rows]
        return [
            Held(
                row,
                self._opponents[row],
                row.last_roll_at < self.clock,
                odds.resisting(level, row.margin),
            )
            for row in rows
        ]

    @cached_property
    def abilities(self) -> list[Entry]:
        return [
            Entry(
                row,
                Total(
                    "Level",
                    abilities.use_parts(stats.level_parts(row), dark_side_bonus=self.bonus),
                ),
                abilities.points_for_next_level(row.points),
            )
            for row in self.character.rows(Ability)
        ]

    @property
    def unlearned(self) -> list[OfferedAbility]:
        known = {name_key(row.name) for row in self.character.rows(Ability)}
        offered = self.character.campaign.rows(OfferedAbility)
        return [row for row in offered if name_key(row.name) not in known]

    @property
    def unlearned_names(self) -> list[str]:
        return [row.name.lower() for row in self.unlearned]

    @property
    def attuned_price(self) -> str:
        campaign_sheet = self.character.campaign.one(GurpsTable)
        detecting = ", with Detect Force" if campaign_sheet.detect_force else ""
        return f"{campaign_sheet.force_attuned_cost} points{detecting}."

    @property
    def power_price(self) -> str:
        return f"{self.character.campaign.one(GurpsTable).power_price} points a level."

    @property
    def detect(self) -> Total | None:
        sheet = self.sheet
        if not (sheet.force_attuned and self.character.campaign.one(GurpsTable).detect_force):
            return None
        return Total("Detect Force", abilities.detect_parts(sheet.perception, sheet.force_power, 0))

    @property
    def skills(self) -> list[Entry]:
        return [self._learned(row, row.melee) for row in self.character.rows(Skill)]

    @property
    def spells(self) -> list[Entry]:
        return [self._learned(row, False) for row in self.character.rows(Spell)]

    @property
    def learned(self) -> list[tuple[str, list[Entry]]]:
        return [("Skills", self.skills), ("Spells", self.spells)]

    @property
    def best_abilities(self) -> dict[str, Entry]:
        return _best_first(self.abilities)

    @property
    def best_skills(self) -> dict[str, Entry]:
        return _best_first([*self.skills, *self.spells])

    def _learned(self, row: Skill | Spell, melee: bool) -> Entry:
        parts = abilities.skill_parts(str(row), row.level, melee=melee, dark_side_bonus=self.bonus)
        return Entry(row, Total("Level", parts))

    @property
    def attributes(self) -> list[Total]:
        return [
            Total(label, stats.attribute_parts(self.sheet, key), key)
            for key, label in stats.ATTRIBUTES.items()
        ]

    @property
    def move(self) -> Total:
        return Total("Move", stats.move_parts(self.sheet))

    @cached_property
    def weapons(self) -> list[Armed]:
        return [self._armed(row) for row in self.character.rows(Weapon)]

    def _armed(self, row: Weapon) -> Armed:
        parts = abilities.skill_parts(
            row.name, row.level, melee=row.melee, dark_side_bonus=self.bonus
        )
        try:
            damage = str(read_damage(row.damage).at_strength(self.sheet.st))
        except Refusal:  # An attack with it says why.
            damage = row.damage
        return Armed(row, Total("Level", parts), damage)

    @property
    def melee_defences(self) -> list[Chance]:
        levels = stats.defences(self.character, melee=True).values()
        ranked = sorted(levels, key=lambda level: -level.value)
        return [Chance(level) for level in ranked if can_roll(level.value)]

    @property
    def ranged_defences(self) -> list[Chance]:
        return [one for one in self.melee_defences if one.level.key == "dodge"]

    @property
    def parry(self) -> Total | None:
        return stats.defences(self.character, melee=True).get("parry")

    @property
    def shock(self) -> int:
        return -stats.shock(self.character)

    @cached_property
    def perils(self) -> list[Chance]:
        body, ht = self.sheet.body, self.sheet.ht
        return [
            Chance(Total(one.label, body.roll_parts(ht, one), one.value), one.stakes)
            for one in stats.perils(self.character)
        ]

    @property
    def dodge(self) -> Total:
        return Total("Dodge", stats.attribute_parts(self.sheet, "dodge"))

    @property
    def speed(self) -> str:
        return f"{self.sheet.movement.speed:.2f}"

    @property
    def force_cost(self) -> Total:
        return Total("Points in the Force", stats.force_costs(self.character))

    @cached_property
    def spent(self) -> Total:
        return Total("Spent", tuple(stats.account(self.character)))

    @property
    def unspent(self) -> int:
        return self.sheet.points_total - self.spent.value

    @property
    def traits(self) -> list[Trait]:
        return self.character.rows(Trait)

    @property
    def gear(self) -> list[Gear]:
        return self.character.rows(Gear)

    @property
    def weight_carried(self) -> float:
        return sum(item.weight * item.quantity for item in self.gear if item.carried)

    @property
    def gear_worth(self) -> float:
        return sum(item.cost * item.quantity for item in self.gear)


@dataclass(frozen=True)
class TableView:
    campaign: Campaign
    characters: list[Character]

    @property
    def thresholds(self) -> list[Threshold]:
        return sorted(self.campaign.rows(Threshold), key=lambda row: row.points)

    @property
    def next_step(self) -> dark_side.Step:
        """What a new row starts as."""
        last = stats.dark_side_steps(self.campaign)[-1]
        return replace(last, points=last.points + 10)

    @property
    def present_ids(self) -> list[int]:
        return [one.pk for one in self.characters if one.present]

    @property
    def tempted(self) -> list[Character]:
        return [one for one in self.characters if stats.temptations(one)]
