"""What follows from a character's rows: levels, the Dark Side's hold and the points account."""

from collections.abc import Mapping
from typing import Any

from forcesheet.campaigns.effects import effects_of
from forcesheet.campaigns.models import Campaign, Character, Effect
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.gurps import abilities, dark_side, disadvantages, points, wounds
from forcesheet.rules.gurps.wounds import STUNNED_DEFENCE, Peril, Wound
from forcesheet.rules.modifiers import Modifier, Total, total
from forcesheet.rules.names import name_key, same_name
from forcesheet.systems.gurps.models import (
    KEY,
    Ability,
    Disadvantage,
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

# The kinds of effect.
BONUS = "dark_side_bonus"
TEMPTATION = "temptation"
SHOCK = "shock"
#: An HT roll that is owed. Its `value` is the peril, and a death check's `amount` the multiple.
WOUND_ROLL = "wound_roll"

# What can be rolled without a skill.
ATTRIBUTES = {
    **{key: points.SCORES[key].label for key in ("st", "dx", "iq", "ht", "will", "perception")},
    "dodge": "Dodge",
}


def dark_side_steps(campaign: Campaign) -> list[dark_side.Step]:
    steps = [dark_side.Step(row.points, row.bonus, row.penalty) for row in campaign.rows(Threshold)]
    return sorted(steps, key=lambda step: step.points)


def effects_of_kind(character: Character, kind: str) -> list[Effect]:
    return [effect for effect in effects_of(character, KEY) if effect.kind == kind]


def temptations(character: Character) -> list[Effect]:
    """Someone who is unconscious is not asked until they come round."""
    conscious = character.one(GurpsSheet).conscious
    return effects_of_kind(character, TEMPTATION) if conscious else []


def running_bonus(character: Character) -> int:
    return sum(effect.amount for effect in effects_of_kind(character, BONUS))


def next_stain(character: Character) -> dark_side.Stain:
    steps = dark_side_steps(character.campaign)
    return dark_side.gain_point(steps, character.one(GurpsSheet).dark_side_points)


def bonus_for_roll(character: Character, calling: bool) -> int:
    """A new call replaces the bonus that is running."""
    return next_stain(character).step.bonus if calling else running_bonus(character)


def taken_by(character: Character) -> list[disadvantages.Taken]:
    return [row.rule for row in character.rows(Disadvantage)]


def points_owed(character: Character, gained: int = 0) -> int:
    """Now, or after gaining some Dark Side points."""
    return dark_side.points_owed(
        dark_side_steps(character.campaign),
        character.one(GurpsSheet).dark_side_points + gained,
        disadvantages.points_taken(taken_by(character)),
    )


def seduction_parts(character: Character, modifier: int = 0) -> tuple[Modifier, ...]:
    sheet = character.one(GurpsSheet)
    steps = dark_side_steps(character.campaign)
    return dark_side.seduction_parts(steps, sheet.will, sheet.dark_side_points, modifier)


def resistance_parts(character: Character, modifier: int = 0) -> tuple[Modifier, ...]:
    sheet = character.one(GurpsSheet)
    return abilities.resistance_parts(sheet.will, sheet.force_power, modifier)


def _slowed(sheet: GurpsSheet, parts: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    return sheet.body.slowing(sheet.pools.tiring(parts))


def _while_stunned(sheet: GurpsSheet, defence: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    return (*defence, STUNNED_DEFENCE) if sheet.wound_state == Wound.STUNNED else defence


def move_parts(sheet: GurpsSheet) -> tuple[Modifier, ...]:
    return _slowed(sheet, sheet.movement.move_parts)


def defences(character: Character, *, melee: bool) -> dict[str, Total]:
    """Those that are open against an attack that is not critical."""
    sheet = character.one(GurpsSheet)
    if sheet.defeated:
        return {}
    found = {"dodge": Total("Dodge", attribute_parts(sheet, "dodge"), "dodge")}
    best = max(character.rows(Weapon), key=lambda row: row.parries_at, default=None)
    if melee and best and best.parries_at:
        parts = (Modifier(f"Parry with {best}", best.parries_at),)
        found["parry"] = Total("Parry", _while_stunned(sheet, parts), "parry")
    return found


def shock(character: Character) -> int:
    return min(wounds.MOST_SHOCK, sum(one.amount for one in effects_of_kind(character, SHOCK)))


def rolls_owed(character: Character, peril: Peril) -> list[Effect]:
    """A death check lapses once healing has passed its multiple."""
    below = character.one(GurpsSheet).body.multiples_below_zero
    owed = effects_of_kind(character, WOUND_ROLL)
    return [one for one in owed if one.value == peril and one.amount <= below]


def perils(character: Character) -> list[Peril]:
    """The HT rolls that are due, gravest first."""
    sheet = character.one(GurpsSheet)
    felt, awake = sheet.body.wounds, not sheet.defeated
    due = {
        Peril.DEATH: not sheet.body.dead and rolls_owed(character, Peril.DEATH),
        Peril.MAJOR_WOUND: awake and rolls_owed(character, Peril.MAJOR_WOUND),
        Peril.COLLAPSE: awake and Wound.COLLAPSING in felt,
        Peril.STUN: awake and Wound.STUNNED in felt,
    }
    return [peril for peril in Peril if due[peril]]


def attribute_parts(sheet: GurpsSheet, key: str) -> tuple[Modifier, ...]:
    if key == "dodge":
        return _while_stunned(sheet, _slowed(sheet, sheet.movement.dodge_parts))
    parts = (Modifier(ATTRIBUTES[key], getattr(sheet, key)),)
    return sheet.pools.tiring(parts) if key == "st" else parts


def level_parts(ability: Ability) -> tuple[Modifier, ...]:
    sheet = ability.character.one(GurpsSheet)
    return abilities.level_parts(sheet.iq, sheet.force_power, ability.points)


def level_of(ability: Ability) -> int:
    return total(level_parts(ability))


def learned(character: Character) -> list[Skill | Spell]:
    return [*character.rows(Skill), *character.rows(Spell)]


def learned_as(character: Character, name: str) -> list[Skill | Spell]:
    """By the name with its specialisation, or else without."""
    rows, key = learned(character), name_key(name)
    named = [row for row in rows if name_key(str(row)) == key]
    return named or [row for row in rows if name_key(row.name) == key]


def skill_to_roll(character: Character, name: str, level: int | None = None) -> Skill | Spell:
    named = learned_as(character, name)
    if not named:
        raise NotAllowed(f"{character} has no skill called “{name}”.", field="skill")
    return max(named, key=lambda row: (row.level == level, row.level))


def is_due(row: Running | Hold) -> bool:
    return row.due_at <= row.character.campaign.clock


def offered_terms(character: Character, given: Mapping[str, Any]) -> dict[str, Any]:
    """The campaign's terms for an ability of this name, if it offers one."""
    for offered in character.campaign.rows(OfferedAbility):
        if same_name(offered.name, given["name"]):
            return {name: getattr(offered, name) for name in ("dark", "duration", "prerequisites")}
    return {}


def force_costs(character: Character) -> tuple[Modifier, ...]:
    sheet, campaign_sheet = character.one(GurpsSheet), character.campaign.one(GurpsTable)
    return points.force_costs(
        attuned=sheet.force_attuned,
        force_power=sheet.force_power,
        ability_points=[ability.points for ability in character.rows(Ability)],
        force_fp=sheet.force_fp_max,
        attuned_price=campaign_sheet.force_attuned_cost,
        power_price=campaign_sheet.power_price,
    )


def account(character: Character) -> list[Modifier]:
    """Where the character points went. Dark Side disadvantages give none back."""
    sheet = character.one(GurpsSheet)
    traits = [trait.points for trait in character.rows(Trait)]
    bought_off = disadvantages.points_spent_buying_off(taken_by(character))
    costs = [
        *(points.score_cost(key, sheet.scores) for key in points.SCORES),
        *sheet.movement.costs,
        Modifier("Advantages", sum(cost for cost in traits if cost > 0)),
        Modifier("Disadvantages and quirks", sum(cost for cost in traits if cost < 0)),
        Modifier("Skills", sum(skill.points for skill in character.rows(Skill))),
        Modifier("Spells", sum(spell.points for spell in character.rows(Spell))),
        *force_costs(character),
        Modifier("Dark Side disadvantages bought off", bought_off),
        Modifier("Other", sheet.other_points),
    ]
    return [cost for cost in costs if cost.amount]


def points_unspent(character: Character) -> int:
    return character.one(GurpsSheet).points_total - total(account(character))


#: Describes `derive` in the API.
DERIVED = {
    "basic_speed": float,
    "move": int,
    "dodge": int,
    "conditions": [str],
    "wound_states": [str],
    "shock": int,
    "rolls_due": [str],
    "force_cost": int,
    "points_spent": int,
    "points_unspent": int,
    "active": [str],
    "due": [str],
    "holds": [{"id": int, "name": str, "margin": int}],
    "dark_side_bonus": int,
    "seduction_penalty": int,
    "next_threshold": int | None,
    "tempted": bool,
    "disadvantage_points_owed": int,
    "disadvantages": [{"name": str, "points": int, "state": str}],
}


def derive(character: Character) -> dict[str, Any]:
    sheet, steps = character.one(GurpsSheet), dark_side_steps(character.campaign)
    pools, movement, running = sheet.pools, sheet.movement, character.rows(Running)
    spent = total(account(character))
    return {
        "basic_speed": float(movement.speed),
        "move": total(move_parts(sheet)),
        "dodge": total(attribute_parts(sheet, "dodge")),
        "conditions": [state.value for state in pools.weariness],
        "wound_states": [state.value for state in sheet.body.wounds],
        "shock": shock(character),
        "rolls_due": [peril.value for peril in perils(character)],
        "force_cost": total(force_costs(character)),
        "points_spent": spent,
        "points_unspent": sheet.points_total - spent,
        "active": [row.name for row in running if not is_due(row)],
        "due": [row.name for row in running if is_due(row)],
        "holds": [
            {"id": hold.pk, "name": hold.name, "margin": hold.margin}
            for hold in character.rows(Hold)
            if not is_due(hold)
        ],
        "dark_side_bonus": running_bonus(character),
        "seduction_penalty": dark_side.step_at(steps, sheet.dark_side_points).penalty,
        "next_threshold": dark_side.next_threshold(steps, sheet.dark_side_points),
        "tempted": bool(temptations(character)),
        "disadvantage_points_owed": points_owed(character),
        "disadvantages": [
            {"name": row.name, "points": -row.points, "state": row.state}
            for row in character.rows(Disadvantage)
        ],
    }
