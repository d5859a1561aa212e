"""Initiative and attacks."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from pydantic import Field

from forcesheet.campaigns.forms import Id, RollForm, Whole
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, character_action
from forcesheet.encounters import hits, order, targets
from forcesheet.encounters.attacking import TargetId, attack_offer, named_by, require_other
from forcesheet.encounters.fighting import Fighting, Initiative, Standing, register_fighting
from forcesheet.encounters.seen import tell_seen
from forcesheet.rules.dice import Dice
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.modifiers import Modifier, figure, signed, total
from forcesheet.rules.mutants_masterminds import combat, skills
from forcesheet.rules.mutants_masterminds.combat import Attack, Blow, Condition
from forcesheet.rules.odds import chance, distribution
from forcesheet.rules.verdicts import Flash, Tone, Verdict
from forcesheet.systems.mutants_masterminds.actions import damage
from forcesheet.systems.mutants_masterminds.actions.remembering import offering_reroll, remember
from forcesheet.systems.mutants_masterminds.models import KEY, D20Roll, HeroSheet, Weapon
from forcesheet.systems.mutants_masterminds.stats import Hero

_LIKELY_DEFENSES = (10, 15, 20)


def initiative_of(character: Character, result: int) -> Initiative:
    return Initiative(figure(result), result, character.one(HeroSheet).dexterity)


def _roll_initiative(play: Play, character: Character, dice: Dice) -> Initiative:
    parts = Hero(character).initiative.parts
    check = skills.check(parts, 0, dice)
    verdict = offering_reroll(Verdict("Initiative", "Rolls", figure=figure(check.result)))
    tell_seen(
        play,
        f"{character} rolls {figure(check.result)} for initiative.",
        character,
        dice=dice.rolled,
        working=[Modifier("d20", check.die), *parts],
        verdict=None if character.npc else verdict,
    )
    remember(play, character, D20Roll.INITIATIVE, "Initiative", check, success=False)
    return initiative_of(character, check.result)


register_fighting(
    Fighting(
        key=KEY,
        round_seconds=combat.ROUND_SECONDS,
        initiative=lambda play, character: _roll_initiative(play, character, play.dice_from(None)),
        standing=lambda character: Standing(0 if character.one(HeroSheet).track.defeated else 1),
        initiative_taps={"Roll initiative": {}},
        particulars=Blow,
        turn_begins=damage.end_stuns,
    )
)


def _forecast_initiative(viewer: Member, character: Character, form: RollForm) -> Preview:
    order.require_to_roll(character, KEY)
    bonus = Hero(character).initiative
    return Preview(facts={"Bonus": signed(bonus.value)}, working=bonus.parts)


@character_action(
    "mutants_masterminds.initiative",
    "Initiative",
    RollForm,
    Kind.ROLL,
    preview=_forecast_initiative,
    help="d20 + the Dexterity modifier + the initiative bonus. Ties go to Dexterity.",
    outcome={"result": int},
)
def initiative(play: Play, character: Character, form: RollForm) -> Outcome:
    order.require_to_roll(character, KEY)
    rolled = _roll_initiative(play, character, play.dice)
    order.take_place(play, character, rolled)
    return {"result": int(rolled.rank)}


class AttackForm(RollForm):
    weapon: Id
    target: TargetId
    modifier: Whole = Field(0, ge=-99, le=99)


def _armed(character: Character, form: AttackForm) -> tuple[Weapon, tuple[Modifier, ...]]:
    hero = Hero(character)
    if hero.sheet.track.defeated:
        raise NotAllowed(f"{character} is down, and cannot attack.")
    armed = next((one for one in hero.weapons if one.pk == form.weapon), None)
    if armed is None:
        raise NotAllowed(f"{character} has no such weapon.", field="weapon")
    situation = [Modifier("Situation", form.modifier)] if form.modifier else []
    return armed.row, (*armed.bonus.parts, *situation)


def _chance(bonus: int, defense: int, *, critical: bool = False) -> Fraction:
    rolls = distribution(lambda dice: combat.attack(bonus, defense, dice))
    return chance(rolls, lambda roll: roll.critical if critical else roll.hits)


def _forecast_attack(viewer: Member, character: Character, form: AttackForm) -> Preview:
    weapon, parts = _armed(character, form)
    target = require_other(character, targets.preview_target(viewer, form.target, KEY))
    bonus, stunned = total(parts), Condition.STUNNED in Hero(character).conditions
    facts: dict[str, str | int] = {"Bonus": signed(bonus), "Save": str(weapon.blow)}
    warnings = [f"{character} is stunned, and loses this round’s action."] * stunned
    if target.hidden and not viewer.is_gm:
        chances = {f"Against Defense {one}": _chance(bonus, one) for one in _LIKELY_DEFENSES}
        return Preview(chances=chances, facts=facts, working=parts, warnings=warnings)
    defense = Hero(target).defense
    return Preview(
        success=_chance(bonus, defense),
        chances={"Critical": _chance(bonus, defense, critical=True)},
        facts=facts | {"Defense": defense},
        working=parts,
        warnings=warnings,
    )


def _offer_attack(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    return attack_offer(viewer, character, KEY, character.rows(Weapon), given, ["modifier", "dice"])


@character_action(
    "mutants_masterminds.attack",
    "Attack",
    AttackForm,
    Kind.ROLL,
    rolls=True,
    preview=_forecast_attack,
    offer=_offer_attack,
    help="d20 + the bonus, against Defense. A hit waits for the target’s Toughness save.",
    outcome={"result": int, "dc": int, "success": bool, "critical": bool},
)
def attack(play: Play, character: Character, form: AttackForm) -> Outcome:
    weapon, parts = _armed(character, form)
    target = require_other(character, targets.find_target(play, form.target, KEY))
    hits.require_room_for_hit(target)
    roll = combat.attack(total(parts), Hero(target).defense, play.dice)
    play.tell(
        f"{character} attacks {named_by(character, target)} with {weapon}: "
        f"{attack_in_words(character, target, roll)}.",
        character,
        tag="critical" * roll.critical,
        dice=play.dice.rolled,
        working=[Modifier("d20", roll.check.die), *parts],
        verdict=offering_reroll(attack_verdict(character, target, weapon.name, roll)),
    )
    waits = roll.hits and land(play, character, target, weapon.name, weapon.blow.after(roll))
    remember(
        play,
        character,
        D20Roll.ATTACK,
        weapon.name,
        roll.check,
        success=roll.hits,
        target=target,
        blow=weapon.blow,
        waits=waits,
    )
    return attack_outcome(roll)


def _against(attacker: Character, target: Character, roll: Attack) -> str:
    """The party is not told a hidden character's Defense."""
    return "" if target.hidden and not attacker.hidden else f"against Defense {roll.check.dc}"


def attack_in_words(attacker: Character, target: Character, roll: Attack) -> str:
    result = f"{figure(roll.check.result)} {_against(attacker, target, roll)}".strip()
    return f"{result}, {'a critical hit' if roll.critical else 'a hit' if roll.hits else 'a miss'}"


def attack_verdict(attacker: Character, target: Character, weapon: str, roll: Attack) -> Verdict:
    return Verdict(
        f"{weapon} at {named_by(attacker, target)}",
        "Hit" if roll.hits else "Miss",
        Tone.of(roll.hits),
        "" if attacker.hidden else figure(roll.check.result),
        _against(attacker, target, roll),
        flashes=(Flash("Critical", Tone.GOOD),) * roll.critical,
    )


def attack_outcome(roll: Attack) -> Outcome:
    check = roll.check
    return {"result": check.result, "dc": check.dc, "success": roll.hits, "critical": roll.critical}


def land(play: Play, attacker: Character, target: Character, weapon: str, blow: Blow) -> bool:
    """Whether the hit is left waiting."""
    if target.npc and blow.is_stopped_by(target.one(HeroSheet).impervious):
        tell_seen(play, f"The hit does nothing to {target}.", target)
        return False
    hits.add_hit(play, KEY, attacker, target, weapon=weapon, summary=str(blow), particulars=blow)
    return True
