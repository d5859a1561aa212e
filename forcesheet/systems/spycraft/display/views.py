"""A character as the templates show one. Each part is worked out only if a page asks for it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from forcesheet.campaigns.effects import effects_of
from forcesheet.campaigns.models import Character, Effect
from forcesheet.rules.errors import BadInput
from forcesheet.rules.modifiers import Modifier, Total, total
from forcesheet.rules.spycraft import status
from forcesheet.rules.spycraft.agent import build_warnings
from forcesheet.rules.spycraft.attack import attack_bonus, damage_of, initiative_bonus
from forcesheet.rules.spycraft.attempt import Attempt, Situation
from forcesheet.rules.spycraft.check import Check
from forcesheet.rules.spycraft.checks.catalogue import CHECKS
from forcesheet.rules.spycraft.checks.knowledge import skill_check
from forcesheet.rules.spycraft.checks.mind_trick import current_disposition
from forcesheet.rules.spycraft.lasting import Kind
from forcesheet.rules.spycraft.odds import boost_odds, staying_power
from forcesheet.rules.spycraft.plan import bar, plan
from forcesheet.rules.spycraft.roll import Degree
from forcesheet.rules.spycraft.tables import (
    ACROBATICS,
    ATTRIBUTES,
    CONDITIONS,
    FOCUSES,
    FORCE,
    SKILLS,
    action_dice,
    title,
)
from forcesheet.systems.spycraft.display import words
from forcesheet.systems.spycraft.display.previews import cost_of
from forcesheet.systems.spycraft.models import (
    KEY,
    Feat,
    Gear,
    OpenRoll,
    SpycraftSheet,
    Target,
    Weapon,
)
from forcesheet.systems.spycraft.rolling import standing
from forcesheet.systems.spycraft.stats.agents import (
    agent_of,
    checks_of,
    find_attitude,
    goal_in,
    open_roll_of,
    shortfall_in,
)
from forcesheet.systems.spycraft.stats.saves import SAVES, save_bonus

# Stand-ins for what each roll supplies, so that a check can be listed before it is chosen.
_ANY_ATTEMPT: dict[str, Any] = {"target": "anyone", "dc": 10, "feet": 10, "jump": "standing"}
_MOST_TOKENS = 8


class Attribute(NamedTuple):
    key: str
    label: str
    score: int
    modifier: int


class Marked(NamedTuple):
    key: str
    label: str
    on: bool


class Power(NamedTuple):
    key: str
    name: str
    benefit: str
    price: str
    seconds_left: int | None


class Listing(NamedTuple):
    check: Check
    bonus: int
    cost: str
    ranges: str
    barred: str
    known: bool

    @property
    def caption(self) -> str:
        return self.barred or (f"{self.cost}. {self.ranges}" if self.cost else self.check.summary)


class Armed(NamedTuple):
    row: Weapon
    bonus: int
    damage: str

    @property
    def detail(self) -> str:
        row = self.row
        parts = (
            (True, self.damage),
            (row.ranged, "Ranged"),
            (row.armor_piercing, f"AP {row.armor_piercing}"),
            (row.threat_range < 20, f"Threat {words.span(row.threat_range, 20)}"),
            (row.error_range > 1, f"Error {words.span(1, row.error_range)}"),
        )
        return " · ".join(text for applies, text in parts if applies)


@dataclass(frozen=True)
class Prompt:
    """An open roll. With no `degree`, the viewer may not know how it stands."""

    row: OpenRoll
    values: dict[str, Any]
    degree: Degree | None
    boost_odds: Fraction | None
    feet_short: int = 0

    @property
    def may_settle(self) -> bool:
        """A secret roll and an error wait for the GM."""
        return not (self.row.character.concealed and self.degree in (None, Degree.ERROR))

    @property
    def is_threat(self) -> bool:
        return self.degree == Degree.THREAT

    @property
    def word(self) -> str:
        if self.row.weapon and self.degree in (Degree.SUCCESS, Degree.FAILURE):
            return "Hit" if self.degree.succeeded else "Miss"
        return self.degree.words.capitalize() if self.degree else ""

    @property
    def deals_damage(self) -> bool:
        return bool(self.row.weapon and self.degree and self.degree.succeeded)

    @property
    def is_error(self) -> bool:
        return self.degree == Degree.ERROR

    @property
    def shortfall(self) -> str:
        return f"{'Threat, but ' if self.is_threat else ''}{self.feet_short} ft. short"


class SheetView:
    def __init__(self, character: Character) -> None:
        self.character = character
        self.agent = agent_of(character)
        self.now = character.campaign.clock
        self.action_dice = status.action_dice_left(self.agent)
        self.full_dice, self.die_sides = action_dice(self.agent.level)

    @property
    def dice_tokens(self) -> list[bool]:
        slots = min(_MOST_TOKENS, max(self.full_dice, self.action_dice))
        return [slot < self.action_dice for slot in range(slots)]

    @property
    def losses(self) -> list[tuple[str, int, int]]:
        sheet = self.character.one(SpycraftSheet)
        return [
            ("Vitality", sheet.vitality_max - sheet.vitality, sheet.vitality_max),
            ("Wounds", sheet.constitution - sheet.wounds, sheet.constitution),
        ]

    @cached_property
    def prompt(self) -> Prompt | None:
        row = open_roll_of(self.character)
        if row is None:
            return None
        values, roll = standing(row, not self.character.concealed), row.known_roll
        if roll is None or roll.no_dc:
            return Prompt(row, values, roll.degree if roll else None, None)
        degree = Degree(values["degree"])
        short = shortfall_in(row, roll, degree)
        if degree.succeeded and not short:
            return Prompt(row, values, degree, None)
        return Prompt(row, values, degree, boost_odds(roll, self.die_sides, goal_in(row)), short)

    @cached_property
    def conditions(self) -> list[Marked]:
        """`on` marks those that can be cleared by hand; the rest follow from health."""
        marked = {effect.value for effect in self.agent.having(Kind.CONDITION)}
        return [
            Marked(key, CONDITIONS[key], key in marked) for key in status.conditions(self.agent)
        ]

    @property
    def dead(self) -> bool:
        return status.is_dead(self.agent)

    @property
    def suppressed(self) -> list[str]:
        return [CONDITIONS[key] for key in status.suppressed(self.agent)]

    @cached_property
    def powers(self) -> list[Power]:
        left = staying_power(self.agent, self.now)
        return [
            Power(
                effect.check_key,
                *effect.label.partition(": ")[::2],
                price=words.price(effect.upkeep_cost, effect.upkeep_period),
                seconds_left=left.get(effect.check_key),
            )
            for effect in self.agent.having(Kind.RUNNING)
        ]

    @cached_property
    def effects(self) -> list[Effect]:
        shown_elsewhere = (Kind.RUNNING, Kind.CONDITION)
        return [row for row in effects_of(self.character, KEY) if row.kind not in shown_elsewhere]

    @property
    def urgent(self) -> list[str]:
        kinds = (Kind.SECOND_CHECK, Kind.PERCH, Kind.OFF_BALANCE)
        return [effect.label for effect in self.agent.effects if effect.kind in kinds]

    @property
    def defense(self) -> Total:
        return Total("Defense", status.defense(self.agent), "defense")

    @property
    def initiative(self) -> int:
        return total(initiative_bonus(self.agent))

    @property
    def damage_total(self) -> int:
        return status.damage_total(self.agent)

    @cached_property
    def weapons(self) -> list[Armed]:
        return [self._armed(row) for row in self.character.rows(Weapon)]

    @property
    def subdual_threshold(self) -> Total:
        return Total("Subdual threshold", status.subdual_threshold(self.agent), "subdual")

    @property
    def resistance(self) -> int:
        return status.resistance(self.agent)

    @property
    def saves(self) -> list[Total]:
        return [
            Total(title(save), save_bonus(self.character, self.agent, save), save)
            for save in SAVES
            if save != "damage" or self.agent.standard_npc
        ]

    @property
    def attributes(self) -> list[Attribute]:
        agent = self.agent
        return [
            Attribute(name, title(name), getattr(agent, name), agent.modifier(name))
            for name in ATTRIBUTES
        ]

    @property
    def focuses(self) -> list[Marked]:
        return [Marked(key, title(key), key in self.agent.focuses) for key in FOCUSES]

    @property
    def unruled_focuses(self) -> list[str]:
        """Taken, but with no check until the GM defines one."""
        ruled = {listing.check.focus for listing in self.force_checks}
        return [title(key) for key in FOCUSES if key in self.agent.focuses - ruled]

    @property
    def warnings(self) -> list[str]:
        over = [
            f"{name} is above its maximum."
            for name, value, full in (
                ("Vitality", self.agent.vitality, self.agent.vitality_max),
                ("The count of wounds", self.agent.wounds, self.agent.constitution),
            )
            if value > full
        ]
        return [*build_warnings(self.agent), *over]

    @cached_property
    def force_checks(self) -> list[Listing]:
        checks = checks_of(self.character.campaign).values()
        return [self._listing(check) for check in checks if check.skill == FORCE]

    @property
    def unknown_checks(self) -> list[Listing]:
        return [listing for listing in self.force_checks if not listing.known]

    @cached_property
    def acrobatics_checks(self) -> list[Listing]:
        return [self._listing(check) for check in CHECKS.values() if check.skill == ACROBATICS]

    @cached_property
    def skills(self) -> list[tuple[Total, int]]:
        """Each skill with its ranks, and its bonus."""
        ranks = self.agent.ranks
        return [
            (
                Total(title(key), (Modifier("Ranks", ranks(key)),), key),
                self._listing(skill_check(key), skill=key).bonus,
            )
            for key in SKILLS
        ]

    @property
    def best_checks(self) -> dict[str, Listing]:
        """Those of their focuses first. With no Force ranks, the stunts."""
        known = [one for one in self.force_checks if one.known and self.agent.force_ranks]
        ranked = sorted(known, key=lambda one: not one.check.focus)
        return {one.check.name: one for one in (*ranked, *self.acrobatics_checks)}

    @property
    def best_skills(self) -> dict[str, tuple[Total, int]]:
        ranked = sorted(self.skills, key=lambda one: (-one[0].value, -one[1]))
        return {one[0].label: one for one in ranked}

    @property
    def targets(self) -> list[tuple[str, str]]:
        """How each is disposed toward this character: true only in a GM's view."""
        found = []
        for target in self.character.campaign.rows(Target):
            attitude = find_attitude(self.character, target.name)
            first = attitude.disposition if attitude else "neutral"
            found.append((target.name, current_disposition(self.agent, target.name, first)))
        return found

    @property
    def feats(self) -> list[Feat]:
        return self.character.rows(Feat)

    @property
    def gear(self) -> list[Gear]:
        return self.character.rows(Gear)

    @property
    def carried(self) -> float:
        return sum(item.weight * item.quantity for item in self.gear)

    def _armed(self, row: Weapon) -> Armed:
        try:
            damage = str(damage_of(self.agent, row.rule))
        except BadInput:  # From an archive that was edited: the attack says what is wrong.
            damage = row.damage
        return Armed(row, total(attack_bonus(self.agent, row.rule)), damage)

    def _listing(self, check: Check, **given: Any) -> Listing:
        stand_ins = {name: one for name, one in _ANY_ATTEMPT.items() if name in check.parameters}
        if "opposing_bonus" not in check.parameters:
            stand_ins.pop("target", None)
        planned = plan(check, Situation(self.agent, Attempt(**stand_ins, **given), self.now))
        return Listing(
            check,
            planned.bonus,
            cost_of(planned, self.agent) if planned.cost else "",
            words.ranges(planned),
            bar(planned, self.agent),
            known=not check.focus or check.focus in self.agent.focuses,
        )
