"""Attacking a target, and taking a hit that waits."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from secrets import token_hex
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.forms import Form, Id, OneOf, Shown, Whole
from forcesheet.campaigns.models import Audience, Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, character_action
from forcesheet.encounters.attacking import TargetId, keeping_chosen, named_by, require_other
from forcesheet.encounters.hits import HitId, find_hit, particulars_of, require_room_for_hit
from forcesheet.encounters.seen import is_known
from forcesheet.encounters.targets import find_target, preview_target, target_choices
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.force_and_destiny import attacks, bonuses, criticals
from forcesheet.rules.force_and_destiny.attacks import Blow, Strike
from forcesheet.rules.force_and_destiny.checks import Symbols
from forcesheet.rules.force_and_destiny.qualities import read_qualities
from forcesheet.rules.force_and_destiny.skills import DIFFICULTIES
from forcesheet.rules.modifiers import Modifier, total
from forcesheet.systems.force_and_destiny import attempts, hits, injuries, results
from forcesheet.systems.force_and_destiny.attempts import Attempt, DiceForm, Several
from forcesheet.systems.force_and_destiny.display import verdicts
from forcesheet.systems.force_and_destiny.models import ForceSheet, Weapon
from forcesheet.systems.force_and_destiny.models.sheet import KEY
from forcesheet.systems.force_and_destiny.stats import combat
from forcesheet.systems.force_and_destiny.stats.skills import find_skill, find_weapon

_RANGES = {band: band.capitalize() for band in attacks.RANGES}


class AttackForm(DiceForm):
    """`dice` has the Force dice when `symbols` is given, and otherwise every face."""

    weapon: Annotated[Id, Shown("hidden")]
    target: TargetId
    range: Annotated[Annotated[str, OneOf(_RANGES)] | None, Shown("segments")] = Field(
        None, description="Left out, it is engaged for a melee weapon and otherwise short."
    )
    aim: Annotated[Whole, Shown("segments")] = Field(0, ge=0, le=2)
    stun: bool = Field(False, title="Set to stun")
    auto_fire: bool = Field(False, title="Auto-fire")
    difficulty: Annotated[Several | None, Shown(more=True)] = Field(
        None, description="In place of the one that the range gives."
    )


@dataclass(frozen=True)
class _Plan:
    attempt: Attempt
    strike: Strike
    #: Before the net successes.
    damage: list[Modifier]
    notes: list[str]


def _plan(character: Character, target: Character, form: AttackForm) -> _Plan:
    weapon, sheet = find_weapon(character, form.weapon), character.one(ForceSheet)
    require_other(character, target)
    qualities, melee = read_qualities(weapon.qualities), weapon.skill in attacks.MELEE_SKILLS
    band = form.range or attacks.usual_range(weapon.skill, weapon.range)
    difficulty = form.difficulty
    if difficulty is None:
        difficulty = attacks.difficulty_at(band, weapon.skill, weapon.range)
    stun = attacks.stuns(qualities, band, chosen=form.stun)
    theirs = target.one(ForceSheet)
    more = attacks.handling(
        qualities, sheet.brawn, sheet.agility, aim=form.aim, auto_fire=form.auto_fire
    ) + attacks.defending(
        theirs.melee_defense_now if melee else theirs.ranged_defense_now,
        combat.talent_ranks(target, "Adversary"),
        named=not target.hidden,
    )
    title = f"{weapon} attack on {named_by(character, target)}"
    attempt = attempts.prepare(
        character, form, weapon.skill, difficulty=difficulty, weapon=weapon, more=more, title=title
    )
    damage = [
        Modifier("Weapon damage", weapon.damage),
        Modifier("Brawn", sheet.brawn if weapon.adds_brawn else 0),
        *bonuses.terms(attempt.lines, "damage"),
    ]
    lethal = combat.talent_ranks(character, "Lethal Blows")
    strike = Strike(
        weapon.name,
        Blow(total(damage), melee, qualities.pierce, qualities.breach, stun, token_hex(4)),
        weapon.critical,
        criticals.steps(("Vicious", qualities.vicious), ("Lethal Blows", lethal)),
        qualities.linked,
        form.auto_fire,
    )
    notes = [f"{_RANGES[band]} range: {attempts.difficulty_name(difficulty)}."]
    if qualities.others:
        notes.append(f"For the table to apply: {', '.join(qualities.others)}.")
    return _Plan(attempt, strike, [term for term in damage if term.amount], notes)


def _preview(viewer: Member, character: Character, form: AttackForm) -> Preview:
    plan = _plan(character, preview_target(viewer, form.target, KEY), form)
    preview = attempts.preview_of(character, plan.attempt)
    own = {one.key for one in plan.attempt.known.lines_with(plan.attempt.weapon)}
    sources = [f"{one}." for one in plan.attempt.lines if one.key not in own]
    extra = preview.extra | {"sources": [*plan.notes, *sources]}
    return replace(preview, notes=[*preview.notes, *plan.notes], extra=extra)


def _offer(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    first = next((one.pk for one in character.rows(Weapon)), None)
    weapon = find_weapon(character, given.get("weapon") or first)
    targets, qualities = target_choices(viewer, character, KEY), read_qualities(weapon.qualities)
    optional = {"stun": qualities.stunsetting, "auto_fire": qualities.autofire}
    return Offer(
        title=weapon.name,
        submit="Roll",
        fields=[name for name in AttackForm.model_fields if optional.get(name, True)],
        initial={"weapon": weapon.pk, "range": attacks.usual_range(weapon.skill, weapon.range)}
        | ({"target": next(iter(targets))} if targets else {}),
        choices={
            "target": keeping_chosen(targets, given.get("target")),
            "range": {one: _RANGES[one] for one in attacks.ranges_for(weapon.skill, weapon.range)},
            "aim": {0: "No aim", 1: "Aim", 2: "Aim twice"},
            "difficulty": {"": "By the range", **dict(enumerate(DIFFICULTIES))},
            "force_dice": {n: str(n) for n in range(character.one(ForceSheet).force_dice + 1)},
        },
        extra=attempts.switches(find_skill(character, weapon.skill).lines_with(weapon), given),
    )


@character_action(
    "force_and_destiny.attack",
    "Attack",
    AttackForm,
    Kind.ROLL,
    rolls=True,
    preview=_preview,
    offer=_offer,
    outcome=attempts.CHECK_OUTCOME | {"damage?": int},
)
def attack(play: Play, character: Character, form: AttackForm) -> Outcome:
    target = find_target(play, form.target, KEY)
    Character.load_together([character, target])
    plan = _plan(character, target, form)
    require_room_for_hit(target)
    attempt, strike = plan.attempt, plan.strike
    symbols = attempts.roll(play, character, attempt)
    damage = hits.blow_of(strike, symbols.net_successes).damage if symbols.succeeded else 0
    _tell(play, character, plan, symbols, damage)
    if is_known(character) and not is_known(target):
        play.tell(f"The target is {target}.", target, to=Audience.GM)
    wounded = False
    if symbols.succeeded and not attempt.force_dice:
        play.secret = attempt.secret
        wounded = hits.deliver(play, character, target, strike, symbols.net_successes)
        play.secret = False
    if check := results.last_check(character):
        check.target, check.strike, check.wounded = target, hits.written(strike), wounded
        check.undecided = bool(attempt.force_dice)
        check.save()
    injuries.pay_for_action(play, character)
    return attempts.finish(play, character, attempt, symbols, {"damage": damage})


def _tell(play: Play, character: Character, plan: _Plan, symbols: Symbols, damage: int) -> None:
    attempt, notes = plan.attempt, list(plan.notes)
    text = f"{character}’s {attempt.title} {symbols.in_words()}."
    if symbols.succeeded:
        text += f" It deals {hits.blow_of(plan.strike, symbols.net_successes)} before soak."
        terms = [*plan.damage, Modifier("Net successes", symbols.net_successes)]
        notes.append(f"The damage is {' + '.join(f'{one.amount} ({one.label})' for one in terms)}.")
    if attempt.force_dice:
        text += " It waits for the Force points."
    verdict = verdicts.of_attack(attempt.title, symbols, damage)
    attempts.tell_result(play, character, attempt, symbols, text=text, verdict=verdict, notes=notes)


class TakeHitForm(Form):
    hit: HitId = None
    deflect: bool = Field(
        False,
        title="Parry or Reflect",
        description="It costs 3 strain, and takes off 2 + the talent’s ranks.",
    )


@character_action(
    "force_and_destiny.take_hit",
    "Take the waiting hit",
    TakeHitForm,
    Kind.HEALTH,
    outcome={"past_soak": int, "wounds": int, "strain": int, "incapacitated": bool},
)
def take_hit(play: Play, character: Character, form: TakeHitForm) -> Outcome:
    hit, sheet = find_hit(character, KEY, form.hit), character.one(ForceSheet)
    blow: Blow = particulars_of(hit)
    if form.deflect and (why := combat.why_not_deflect(character, blow)):
        raise NotAllowed(why, field="deflect")
    if through := hits.land(play, character, blow, deflect=form.deflect):
        hits.note_wound(play, hit, blow)
    hit.delete()
    return {
        "past_soak": through,
        "wounds": sheet.wounds,
        "strain": sheet.strain,
        "incapacitated": sheet.incapacitated,
    }
