"""A skill check: alone, opposed, or with a weapon or Force dice."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.columns import NAME_LENGTH
from forcesheet.campaigns.forms import ONE_LINE, Id, Shown
from forcesheet.campaigns.models import Audience, Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, character_action
from forcesheet.encounters.seen import is_known
from forcesheet.encounters.targets import find_target, preview_target, target_choices
from forcesheet.rules.errors import BadInput
from forcesheet.rules.force_and_destiny import bonuses, checks
from forcesheet.rules.force_and_destiny.skills import DIFFICULTIES, OPPOSED_BY, SKILLS, skill_key
from forcesheet.rules.modifiers import total
from forcesheet.systems.force_and_destiny import attempts, injuries
from forcesheet.systems.force_and_destiny.attempts import Attempt, DiceForm, Several
from forcesheet.systems.force_and_destiny.display import verdicts
from forcesheet.systems.force_and_destiny.models import ForceSheet, Weapon
from forcesheet.systems.force_and_destiny.models.sheet import KEY
from forcesheet.systems.force_and_destiny.stats.skills import (
    KnownSkill,
    find_skill,
    find_weapon,
    skill_checked,
    skills_of,
)

AVERAGE = DIFFICULTIES.index("Average")
SkillName = Annotated[str, Field(max_length=NAME_LENGTH), ONE_LINE]


class CheckForm(DiceForm):
    """`dice` has the Force dice when `symbols` is given, and otherwise every face."""

    skill: SkillName = ""
    weapon: Annotated[Id | None, Shown("hidden")] = None
    difficulty: Annotated[Several, Shown("segments")] = 0
    opponent: Id | None = Field(
        None, title="Opposed by", description="Their skill’s dice replace the difficulty."
    )
    opposing_skill: SkillName = Field(
        "", title="Their skill", description="Left out, it is the one that usually opposes yours."
    )


def _opposing(opponent: Character, name: str, blind: bool) -> KnownSkill:
    if blind and skill_key(name) not in SKILLS:
        raise BadInput(f"Choose a standard skill for {opponent}.", field="opposing_skill")
    if known := skills_of(opponent).get(skill_key(name)):
        return known
    raise BadInput(f"{opponent} has no skill called “{name}”.", field="opposing_skill")


def _prepare(
    member: Member, character: Character, form: CheckForm, opponent: Character | None
) -> Attempt:
    weapon = find_weapon(character, form.weapon) if form.weapon else None
    skill = skill_checked(character, form)
    if opponent is None:
        if form.opposing_skill:
            raise BadInput("Choose who opposes the check.", field="opponent")
        return attempts.prepare(character, form, skill, difficulty=form.difficulty, weapon=weapon)
    if opponent.pk == character.pk:
        raise BadInput(f"{character} cannot oppose their own check.", field="opponent")
    blind = attempts.is_blind(member, opponent)
    theirs = _opposing(opponent, form.opposing_skill or OPPOSED_BY.get(skill, skill), blind)
    who = attempts.name_beside(character, opponent)
    # Even the name of a custom skill is part of a hidden sheet.
    what = f"’s {theirs.skill.name}" if theirs.key in SKILLS or not opponent.hidden else ""
    return attempts.prepare(
        character,
        form,
        skill,
        difficulty=theirs.pool.ability,
        challenge=theirs.pool.proficiency,
        weapon=weapon,
        title=f"{find_skill(character, skill).skill.name} check against {who}{what}",
        blind=blind,
    )


def _preview(viewer: Member, character: Character, form: CheckForm) -> Preview:
    pk = form.opponent
    opponent = preview_target(viewer, pk, KEY, field="opponent") if pk else None
    return attempts.preview_of(character, _prepare(viewer, character, form, opponent))


def _offer(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    skills, free = skills_of(character), character.one(ForceSheet).force_dice
    weapon = find_weapon(character, given["weapon"]) if given.get("weapon") else None
    key = given.get("skill") or (weapon.skill if weapon else next(iter(skills)))
    known = find_skill(character, str(key))
    usual = skills[OPPOSED_BY.get(known.key, known.key)].skill.name
    return Offer(
        title=weapon.name if weapon else f"{known.skill.name} check",
        help=known.skill.use,
        submit="Roll",
        initial={"skill": key, "difficulty": AVERAGE},
        choices={
            "skill": {key: known.skill.name for key, known in skills.items()},
            "difficulty": dict(enumerate(DIFFICULTIES)),
            "force_dice": {count: str(count) for count in range(free + 1)},
            "opponent": {"": "Nobody", **target_choices(viewer, character, KEY)},
            "opposing_skill": {"": f"{usual} (usual)"} | {k: one.name for k, one in SKILLS.items()},
        },
        extra=attempts.switches(known.lines_with(weapon), given),
    )


@character_action(
    "force_and_destiny.check",
    "Skill check",
    CheckForm,
    Kind.ROLL,
    rolls=True,
    preview=_preview,
    offer=_offer,
    outcome=attempts.CHECK_OUTCOME | {"damage?": int, "critical?": bool},
)
def check(play: Play, character: Character, form: CheckForm) -> Outcome:
    opponent = find_target(play, form.opponent, KEY, field="opponent") if form.opponent else None
    attempt = _prepare(play.member, character, form, opponent)
    symbols = attempts.roll(play, character, attempt)
    more: Outcome = {}
    if attempt.weapon:
        more = _tell_hit(play, character, attempt, attempt.weapon, symbols)
    else:
        attempts.tell_result(play, character, attempt, symbols)
    if opponent and is_known(character) and not is_known(opponent):
        play.tell(f"It is {opponent} who opposes.", opponent, to=Audience.GM)
    injuries.pay_for_action(play, character)
    return attempts.finish(play, character, attempt, symbols, more)


def _tell_hit(
    play: Play, character: Character, attempt: Attempt, weapon: Weapon, symbols: checks.Symbols
) -> Outcome:
    brawn = character.one(ForceSheet).brawn if weapon.adds_brawn else 0
    more = bonuses.terms(attempt.lines, "damage")
    hit = checks.weapon_hit(symbols, weapon.damage, brawn, weapon.critical, more)
    damage = max(0, total(hit.damage)) if hit else 0
    text, notes = f"{character}’s {attempt.title} {symbols.in_words()}.", []
    if hit:
        critical = ", and can inflict a critical injury if any gets through"
        text += f" It deals {damage} damage before soak{critical * hit.critical}."
        terms = " + ".join(f"{term.amount} ({term.label})" for term in hit.damage)
        notes.append(f"The damage is {terms}.")
    verdict = verdicts.of_attack(weapon.name, symbols, damage)
    attempts.tell_result(play, character, attempt, symbols, text=text, verdict=verdict, notes=notes)
    return {"damage": damage, "critical": bool(hit and hit.critical)}
