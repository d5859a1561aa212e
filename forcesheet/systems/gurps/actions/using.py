"""Using a Force ability, on a target that resists or on none."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.forms import Id, Secret, Shown, Whole
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, character_action
from forcesheet.campaigns.visibility import characters_for
from forcesheet.rules.effects import duration
from forcesheet.rules.errors import BadInput, Forbidden, NotAllowed, NotFound
from forcesheet.rules.gurps import odds, rolls
from forcesheet.rules.modifiers import total
from forcesheet.rules.odds import chance
from forcesheet.systems.gurps import stats, upkeep
from forcesheet.systems.gurps.actions.effort import (
    EffortForm,
    effort_for,
)
from forcesheet.systems.gurps.actions.rolling import ROLL_OUTCOME, outcome_of, tell_roll
from forcesheet.systems.gurps.display import verdicts
from forcesheet.systems.gurps.models import KEY, Ability


class UseForm(EffortForm):
    target: Id | None = Field(None, title="Resisted by")
    resistance: Whole | None = Field(
        None, ge=0, le=999, title="Resistance", description="Will + Force Power, if any."
    )
    living: Annotated[bool, Shown(more=True)] = Field(
        True,
        title="The target is alive",
        description="Then the level is held to 16 or their resistance, whichever is higher.",
    )
    secret: Secret = False


def _require_concealable(member: Member, ability: Ability, form: UseForm) -> None:
    if not form.secret:
        return
    if not member.is_gm:
        raise Forbidden("Only a GM can roll in secret.", field="secret")
    if any(not running.secret for running in upkeep.running_of(ability)):
        raise NotAllowed(
            f"Players would see a success replace the {ability.name} that is running. "
            "Drop it first.",
            field="secret",
        )


def _resistance(character: Character, form: UseForm, target: Character | None) -> int | None:
    if target is None:
        return form.resistance
    if form.resistance is not None:
        raise BadInput("Give a target or a resistance, not both.", field="resistance")
    if target.pk == character.pk:
        raise BadInput("Nobody resists their own ability. Leave the target empty.", field="target")
    return total(stats.resistance_parts(target))


def _forecast_use(viewer: Member, character: Character, form: UseForm) -> Preview:
    target = None
    if form.target is not None:
        target = next((one for one in characters_for(viewer) if one.pk == form.target), None)
        if target is None:
            raise NotFound("There is no such character in this campaign.")
    resistance = _resistance(character, form, target)
    effort = effort_for(character, form, resistance if form.living else None)
    _require_concealable(viewer, effort.ability, form)
    shown = effort.forecast()
    if resistance is None:
        return shown
    contests = odds.contests(total(effort.parts), resistance)
    return replace(
        shown,
        success=chance(contests, lambda contest: contest.works),
        chances={"Resisted": chance(contests, lambda contest: contest.resisted), **shown.chances},
        facts={**shown.facts, "Resistance": resistance},
    )


def _offer_use(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    known = {
        row.name: f"{row.name} ({stats.level_of(row)}{', dark' * row.dark})"
        for row in character.rows(Ability)
    }
    others = {
        one.pk: one.name
        for one in characters_for(viewer)
        if one.pk != character.pk and one.plays(KEY)
    }
    resisting = [*(["target"] if others else []), *([] if given.get("target") else ["resistance"])]
    more = ["living", *(["secret"] if viewer.is_gm else []), "dice"]
    return Offer(
        fields=["ability", "fatigue", "modifier", "dark_side", *resisting, *more],
        initial={"ability": next(iter(known), "")},
        choices={"ability": known, "target": others},
    )


@character_action(
    "gurps.use",
    "Use an ability",
    UseForm,
    Kind.FORCE,
    rolls=True,
    preview=_forecast_use,
    offer=_offer_use,
    help="It takes effect this turn. FP are declared before the roll and are spent either way. "
    "With physical dice, type your roll, then the target’s if you succeeded.",
    outcome=ROLL_OUTCOME | {"resisted": bool},
)
def use(play: Play, character: Character, form: UseForm) -> Outcome:
    target = None if form.target is None else play.character(form.target)
    resistance = _resistance(character, form, target)
    effort = effort_for(character, form, resistance if form.living else None)
    ability = effort.ability
    _require_concealable(play.member, ability, form)
    play.secret |= form.secret
    effort.prepare(play)
    contest = rolls.contest(total(effort.parts), resistance, play.dice)

    aimed = f" on {target}" if target and not target.hidden else ""
    lasts = (
        [f"It lasts {duration(ability.duration)}."] if contest.works and ability.duration else []
    )
    doing = f"uses {ability.name}{aimed}"
    tell_roll(
        play,
        character,
        doing,
        contest.attack,
        effort.parts,
        effort.reminders + lasts,
        verdict=verdicts.of_roll(ability.name, contest.attack),
    )
    if contest.attack.success and resistance is not None:
        _tell_defence(play, character, target, ability, contest)
    effort.pay(play)
    if contest.works and ability.duration:
        upkeep.begin(play, ability, contest.attack.margin, target, form.resistance)
    return outcome_of(contest.attack) | {"resisted": contest.resisted}


def _tell_defence(
    play: Play,
    attacker: Character,
    target: Character | None,
    ability: Ability,
    contest: rolls.Contest,
) -> None:
    defence, who = contest.defence, target or "The target"
    if defence is None:
        play.tell(f"{who} is too weak-willed to resist {ability.name}.", target or attacker)
        return
    play.tell(
        f"{who} {'resists' if contest.resisted else 'fails to resist'} {ability.name}: "
        f"{defence.total} against {defence.level}, {defence.verdict}, "
        f"where a margin of {max(0, contest.attack.margin)} was needed.",
        target or attacker,
        dice=play.dice.rolled[3:],
        working=stats.resistance_parts(target) if target else (),
        verdict=verdicts.of_resistance(f"Against {ability.name}", defence, contest.resisted),
    )
