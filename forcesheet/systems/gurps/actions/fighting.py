"""The order of turns, attacks, and the defence against a hit that waits."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.forms import Id, OneOf, RollForm, Shown
from forcesheet.campaigns.forms.fields import Faces
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, character_action
from forcesheet.encounters import hits, targets
from forcesheet.encounters.attacking import TargetId, attack_offer, named_by, require_other
from forcesheet.encounters.fighting import Fighting, Initiative, Standing, register_fighting
from forcesheet.encounters.seen import tell_seen
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.gurps import abilities, odds, rolls
from forcesheet.rules.gurps.damage import Damage, read_damage
from forcesheet.rules.gurps.wounds import Wound
from forcesheet.rules.modifiers import Modifier, figure, total
from forcesheet.rules.odds import chance
from forcesheet.rules.verdicts import Flash, Tone, Verdict
from forcesheet.systems.gurps import consequences, stats
from forcesheet.systems.gurps.actions.forms import SuccessRollForm
from forcesheet.systems.gurps.actions.rolling import (
    ROLL_OUTCOME,
    Calling,
    Situation,
    call_warnings,
    forecast,
    outcome_of,
    stain_warnings,
    tell_roll,
)
from forcesheet.systems.gurps.display import verdicts
from forcesheet.systems.gurps.models import KEY, GurpsSheet, Weapon

Parts = tuple[Modifier, ...]
_DEFENCES = {"dodge": "Dodge", "parry": "Parry", "none": "Take it"}


@dataclass(frozen=True)
class Blow:
    """A hit that waits. `damage` is in dice, or empty for an attack that does none."""

    damage: str
    melee: bool
    critical: bool

    @property
    def rule(self) -> Damage | None:
        return read_damage(self.damage) if self.damage else None


def _initiative(play: Play, character: Character) -> Initiative:
    sheet = character.one(GurpsSheet)
    speed = sheet.movement.speed
    return Initiative("" if character.npc else f"Speed {speed:.2f}", float(speed), sheet.dx)


def _turn_begins(play: Play, character: Character) -> None:
    """Shock lasts for this turn, and so to the end of the round."""
    for shock in stats.effects_of_kind(character, stats.SHOCK):
        shock.expires_at = play.campaign.clock + 1
        shock.save()


register_fighting(
    Fighting(
        key=KEY,
        round_seconds=1,
        initiative=_initiative,
        standing=lambda character: Standing(0 if character.one(GurpsSheet).defeated else 1),
        particulars=Blow,
        turn_begins=_turn_begins,
    )
)


class AttackForm(SuccessRollForm):
    weapon: Id
    target: TargetId
    modifier: Situation = 0
    dark_side: Calling = False


def _armed(character: Character, form: AttackForm) -> tuple[Weapon, Parts, str]:
    """The weapon, the level and the dice of its damage."""
    sheet = character.one(GurpsSheet)
    sheet.require_conscious()
    if sheet.body.dead:
        raise NotAllowed("This character is dead.")
    weapon = next((row for row in character.rows(Weapon) if row.pk == form.weapon), None)
    if weapon is None:
        raise NotAllowed(f"{character} has no such weapon.", field="weapon")
    if form.dark_side and not weapon.melee:
        raise NotAllowed(
            f"The Dark Side helps melee attacks, and {weapon} is ranged.", field="dark_side"
        )
    parts = abilities.skill_parts(
        weapon.name,
        weapon.level,
        melee=weapon.melee,
        dark_side_bonus=stats.bonus_for_roll(character, form.dark_side),
        modifier=form.modifier,
    )
    rolls.require_rollable(total(parts))
    damage = str(read_damage(weapon.damage).at_strength(sheet.st)) if weapon.damage else ""
    return weapon, parts, damage


def _reminders(character: Character) -> list[str]:
    sheet, shock = character.one(GurpsSheet), stats.shock(character)
    felt = [one for one in sheet.body.wounds if one in (Wound.STUNNED, Wound.COLLAPSING)]
    return [
        *consequences.will_roll_reminder(sheet),
        *([f"Shock is {figure(-shock)} this turn, and is not counted in the level."] * bool(shock)),
        *(f"{one.label}: {one.meaning}" for one in felt),
    ]


def _forecast_attack(viewer: Member, character: Character, form: AttackForm) -> Preview:
    _, parts, damage = _armed(character, form)
    require_other(character, targets.preview_target(viewer, form.target, KEY))
    calling = call_warnings(character, form.dark_side) + stain_warnings(character, form.dark_side)
    shown = forecast(parts, [*_reminders(character), *calling])
    return replace(shown, facts={**shown.facts, "Damage": damage or "None"})


def _offer_attack(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    weapons = character.rows(Weapon)
    chosen = [row for row in weapons if str(row.pk) == str(given.get("weapon"))] or weapons
    calling = ["dark_side"] if chosen and chosen[0].melee else []
    return attack_offer(viewer, character, KEY, weapons, given, ["modifier", *calling, "dice"])


@character_action(
    "gurps.attack",
    "Attack",
    AttackForm,
    Kind.ROLL,
    rolls=True,
    preview=_forecast_attack,
    offer=_offer_attack,
    help="Roll 3d6 at or under the level. A hit waits for the target to defend or take it.",
    outcome=ROLL_OUTCOME,
)
def attack(play: Play, character: Character, form: AttackForm) -> Outcome:
    weapon, parts, damage = _armed(character, form)
    target = require_other(character, targets.find_target(play, form.target, KEY))
    hits.require_room_for_hit(target)
    if weapon.melee:
        consequences.draw_on_dark_side(play, character, form.dark_side)
    roll, named = rolls.roll(total(parts), play.dice), named_by(character, target)
    verdict = verdicts.of_attack(f"{weapon} at {named}", roll)
    doing = f"attacks {named} with {weapon}"
    tell_roll(play, character, doing, roll, parts, _reminders(character), verdict=verdict)
    if roll.success:
        blow = Blow(damage, weapon.melee, roll.critical_success)
        summary = (damage or "No damage") + ", critical" * blow.critical
        hits.add_hit(
            play, KEY, character, target, weapon=weapon.name, summary=summary, particulars=blow
        )
    return outcome_of(roll)


class TakeHitForm(RollForm):
    hit: hits.HitId = None
    defense: Annotated[str | None, OneOf(_DEFENCES), Shown("segments")] = Field(
        None, title="Defence"
    )
    modifier: Situation = 0
    dice: Faces | None = Field(
        None,
        title="Physical dice",
        description="The defence’s 3d6, then the damage dice if it fails: faces, or each total.",
    )


def _defence(character: Character, blow: Blow, form: TakeHitForm) -> tuple[str, Parts]:
    """Which it is, and its level. Taking the hit has no parts."""
    possible = {} if blow.critical else stats.defences(character, melee=blow.melee)
    situation = (Modifier("Situation", form.modifier),) if form.modifier else ()
    key = form.defense
    if key is None:
        can_dodge = "dodge" in possible and rolls.can_roll(possible["dodge"].value + form.modifier)
        key = "dodge" if can_dodge else "none"
    if key == "none":
        return key, ()
    if key not in possible:
        raise NotAllowed(_why_no_defence(character, blow), field="defense")
    parts = (*possible[key].parts, *situation)
    rolls.require_rollable(total(parts))
    return key, parts


def _why_no_defence(character: Character, blow: Blow) -> str:
    if blow.critical:
        return "There is no defence against a critical hit."
    if character.one(GurpsSheet).defeated:
        return f"{character} is down, and cannot defend."
    if not blow.melee:
        return "Only a melee attack can be parried."
    return f"{character} has no melee weapon that can parry."


def _forecast_hit(viewer: Member, character: Character, form: TakeHitForm) -> Preview:
    blow, sheet = (
        hits.particulars_of(hits.find_hit(character, KEY, form.hit)),
        character.one(GurpsSheet),
    )
    _, parts = _defence(character, blow, form)
    success = chance(odds.rolls(total(parts)), lambda roll: roll.success) if parts else None
    facts: dict[str, str | int] = {"Roll at or under": total(parts)} if parts else {}
    chances: dict[str, Fraction] = {}
    if damage := blow.rule:
        injuries, lands = damage.injuries(sheet.dr), 1 - (success or Fraction(0))
        facts |= {"Damage": blow.damage, "DR": damage.protection(sheet.dr)}
        facts["Injury if it lands"] = f"{min(injuries)} to {max(injuries)}"
        chances["Injury"] = lands * chance(injuries, bool)
        if not damage.tires:
            chances["Major wound"] = lands * chance(injuries, sheet.body.is_major)
    return Preview(success=success, chances=chances, facts=facts, working=parts)


def _offer_hit(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    hit = hits.hit_of_dialog(character, KEY, given)
    if hit is None:
        return Offer()
    blow = hits.particulars_of(hit)
    possible = {} if blow.critical else stats.defences(character, melee=blow.melee)
    keys = [*sorted(possible, key=lambda key: -possible[key].value), "none"]
    return Offer(
        submit="Roll",
        initial={"hit": hit.pk, "defense": keys[0]},
        choices={"defense": {key: _DEFENCES[key] for key in keys}},
    )


@character_action(
    "gurps.take_hit",
    "Defend or take a hit",
    TakeHitForm,
    Kind.ROLL,
    preview=_forecast_hit,
    offer=_offer_hit,
    help="A retreat or a shield is a modifier. What is not stopped goes through DR.",
    outcome={"defended": bool, "injury": int, "major_wound": bool},
)
def take_hit(play: Play, character: Character, form: TakeHitForm) -> Outcome:
    hit = hits.find_hit(character, KEY, form.hit)
    blow, which = hits.particulars_of(hit), str(hit)
    damage, (key, parts) = blow.rule, _defence(character, blow, form)
    hit.delete()
    unharmed = {"defended": False, "injury": 0, "major_wound": False}
    if parts:
        roll = rolls.roll(total(parts), play.dice)
        # What is shown large is the injury, where the table may know it.
        is_last = roll.success or damage is None or character.hidden
        verdict = verdicts.of_defence(_DEFENCES[key], roll) if is_last else None
        tell_roll(play, character, f"tries to {key} {which}", roll, parts, verdict=verdict)
        if roll.success:
            return unharmed | {"defended": True}
    if damage is None:
        tell_seen(play, f"{character} takes {which}, which does no damage by itself.", character)
        return unharmed
    return unharmed | _suffer(play, character, which, damage)


def _suffer(play: Play, character: Character, which: str, damage: Damage) -> Outcome:
    sheet, used = character.one(GurpsSheet), len(play.dice.rolled)
    basic = damage.roll(play.dice)
    injury, dr = damage.injury(basic, sheet.dr), damage.protection(sheet.dr)
    major = sheet.body.is_major(injury) and not damage.tires
    text = f"{character} takes {which}: {damage} comes to {basic}."
    if character.hidden:  # What gets through would give away DR.
        tell_seen(play, text, character, dice=play.dice.rolled[used:])
    else:
        verdict = Verdict(
            "Damage",
            "Injury" if injury else "No injury",
            Tone.of(not injury),
            str(injury or ""),
            f"{basic} against DR {dr}",
            flashes=(Flash("Major wound", Tone.BAD),) * major,
        )
        play.tell(text, character, dice=play.dice.rolled[used:], verdict=verdict)
    wounding = f", × {float(damage.wounding):g}" if injury and damage.wounding != 1 else ""
    doing = f"suffers {injury or 'no'} injury ({basic} less DR {dr}{wounding})"
    if damage.tires:
        after = sheet.pools.after_losing(min(injury, sheet.fp + sheet.fp_max))
        consequences.change_pools(play, character, after, doing)
    else:
        after = replace(sheet.pools, hp=max(sheet.hp - injury, sheet.LOWEST_HP))
        consequences.change_pools(play, character, after, doing, injury=injury, shocks=True)
    return {"injury": injury, "major_wound": major}
