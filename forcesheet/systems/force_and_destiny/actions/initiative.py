"""Initiative: a check with no difficulty, whose result makes a slot for the roller's side."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.forms import OneOf, Shown, parse
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, character_action
from forcesheet.encounters.fighting import Initiative
from forcesheet.encounters.order import require_to_roll, take_place
from forcesheet.encounters.seen import tell_seen
from forcesheet.rules.dice import Dice
from forcesheet.rules.force_and_destiny import checks
from forcesheet.rules.wording import counted
from forcesheet.systems.force_and_destiny import attempts, results
from forcesheet.systems.force_and_destiny.attempts import Attempt, PoolForm
from forcesheet.systems.force_and_destiny.display import verdicts
from forcesheet.systems.force_and_destiny.models.sheet import KEY
from forcesheet.systems.force_and_destiny.open_roll import has_open_roll
from forcesheet.systems.force_and_destiny.stats.skills import find_skill

SKILLS = {"cool": "Cool", "vigilance": "Vigilance"}


class InitiativeForm(PoolForm):
    skill: Annotated[str, OneOf(SKILLS), Shown("segments")] = Field(
        "vigilance", description="Cool if they were ready for the fight, and otherwise Vigilance."
    )


def _roll(
    play: Play, character: Character, attempt: Attempt, dice: Dice, *, large: bool = False
) -> checks.Symbols:
    symbols = attempts.throw(play, character, attempt, dice)
    if not has_open_roll(character):
        results.forget(character)
    skill = attempt.known.skill.name
    tell_seen(
        play,
        f"{character} rolls {skill} for initiative: {_result(symbols).shown}.",
        character,
        dice=dice.rolled,
        notes=attempt.notes,
        verdict=verdicts.of_initiative(skill, symbols) if large else None,
    )
    return symbols


def _result(symbols: checks.Symbols) -> Initiative:
    successes, advantages = symbols.net_successes, symbols.net_advantages
    good = counted(successes, "success", "successes")
    first = counted(-successes, "failure") if successes < 0 else good
    second = counted(abs(advantages), "threat" if advantages < 0 else "advantage")
    return Initiative(f"{first}, {second}", successes, advantages)


def roll_unasked(play: Play, character: Character) -> Initiative:
    form = parse(InitiativeForm, {})
    attempt = attempts.prepare(character, form, form.skill)
    return _result(_roll(play, character, attempt, play.dice_from(None)))


def _prepare(character: Character, form: InitiativeForm) -> Attempt:
    require_to_roll(character, KEY)
    return attempts.prepare(character, form, form.skill)


def _preview(viewer: Member, character: Character, form: InitiativeForm) -> Preview:
    return attempts.preview_of(character, _prepare(character, form))


def _offer(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    known = find_skill(character, str(given.get("skill") or "vigilance"))
    return Offer(submit="Roll", extra=attempts.switches(known.lines_with(None), given))


@character_action(
    "force_and_destiny.initiative",
    "Initiative",
    InitiativeForm,
    Kind.ROLL,
    preview=_preview,
    offer=_offer,
    outcome={
        "pool": dict.fromkeys(asdict(checks.Pool()), int),
        **dict.fromkeys(["successes", "advantages", "triumphs"], int),
    },
)
def initiative(play: Play, character: Character, form: InitiativeForm) -> Outcome:
    attempt = _prepare(character, form)
    symbols = _roll(play, character, attempt, play.dice, large=not character.npc)
    take_place(play, character, _result(symbols))
    return {
        "pool": asdict(attempt.pool),
        "successes": symbols.net_successes,
        "advantages": symbols.net_advantages,
        "triumphs": symbols.triumph,
    }
