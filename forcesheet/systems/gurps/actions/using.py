"""Using a Force ability, maintaining it and dropping it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.access import require_no_open_roll
from forcesheet.campaigns.forms import Form, Id, Name, OneOf, RollForm, Shown, Whole
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, character_action
from forcesheet.campaigns.visibility import characters_for
from forcesheet.rules.effects import duration
from forcesheet.rules.errors import BadInput, NotAllowed, NotFound
from forcesheet.rules.gurps import abilities, odds, rolls
from forcesheet.rules.gurps.abilities import MAINTENANCE_FP, name_key
from forcesheet.rules.gurps.fatigue import Pools
from forcesheet.rules.modifiers import Modifier, total
from forcesheet.rules.odds import chance
from forcesheet.systems.gurps import consequences, reading
from forcesheet.systems.gurps.actions.dark_side import stain_warning
from forcesheet.systems.gurps.actions.rolling import Situation, forecast, outcome_of, tell_roll
from forcesheet.systems.gurps.models import Ability, GurpsSheet, Hold, Running


class EffortForm(RollForm):
    ability: Name
    fatigue: Whole = Field(0, ge=0, le=999, title="FP to spend, +1 each")
    modifier: Situation = 0


def _ability(character: Character, name: str) -> Ability:
    for ability in character.rows(Ability):
        if name_key(ability.name) == name_key(name):
            return ability
    raise NotAllowed(f"{character} has no ability called “{name}”.", field="ability")


def _running(character: Character, name: str) -> Running:
    for running in character.rows(Running):
        if name_key(running.name) == name_key(name):
            return running
    raise NotAllowed(f"{character} is not using {name}.", field="ability")


@dataclass(frozen=True)
class Effort:
    """A roll of an ability that the rules allow, with its price."""

    ability: Ability
    fatigue: int
    parts: tuple[Modifier, ...]
    pools_after: Pools
    reminders: list[str]

    def forecast(self) -> Preview:
        character = self.ability.character
        before = character.one(GurpsSheet).pools
        warnings = [*self.reminders, *consequences.new_weariness(before, self.pools_after)]
        if self.ability.dark:
            warnings.append(f"This is a dark ability. {stain_warning(character)}")
        shown = forecast(self.parts, warnings)
        cost = consequences.pool_changes(before, self.pools_after)
        return replace(shown, facts={**shown.facts, **({"Cost": cost} if cost else {})})

    def pay(self, play: Play) -> None:
        """Success or not."""
        character = self.ability.character
        if self.fatigue:
            doing = f"spends {self.fatigue} FP on it"
            consequences.change_pools(play, character, self.pools_after, doing)
        if self.ability.dark:
            consequences.stain(play, character, f"is stained by using {self.ability.name}")


def _effort(character: Character, form: EffortForm, living_resistance: int | None = None) -> Effort:
    sheet, ability = character.one(GurpsSheet), _ability(character, form.ability)
    sheet.pools.require_conscious()
    parts = abilities.use_parts(
        reading.level_parts(ability),
        fatigue=form.fatigue,
        dark_side_bonus=reading.running_bonus(character),
        modifier=form.modifier,
        living_resistance=living_resistance,
    )
    after = sheet.pools.after_spending(form.fatigue)
    return Effort(ability, form.fatigue, parts, after, consequences.will_roll_reminder(sheet))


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


def _resistance(character: Character, form: UseForm, target: Character | None) -> int | None:
    if target is None:
        return form.resistance
    if form.resistance is not None:
        raise BadInput("Give a target or a resistance, not both.", field="resistance")
    if target.pk == character.pk:
        raise BadInput("Nobody resists their own ability. Leave the target empty.", field="target")
    return total(reading.resistance_parts(target))


def _forecast_use(viewer: Member, character: Character, form: UseForm) -> Preview:
    target = None
    if form.target is not None:
        target = next((one for one in characters_for(viewer) if one.pk == form.target), None)
        if target is None:
            raise NotFound("There is no such character in this campaign.")
    resistance = _resistance(character, form, target)
    effort = _effort(character, form, resistance if form.living else None)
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
    known = {row.name: f"{row.name} ({reading.level_of(row)})" for row in character.rows(Ability)}
    others = {one.pk: one.name for one in characters_for(viewer) if one.pk != character.pk}
    resisting = [*(["target"] if others else []), *([] if given.get("target") else ["resistance"])]
    return Offer(
        fields=["ability", "fatigue", "modifier", *resisting, "living", "dice"],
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
    "With physical dice, type your three, then the target’s three if you succeeded.",
)
def use(play: Play, character: Character, form: UseForm) -> Outcome:
    target = None if form.target is None else play.character(form.target)
    resistance = _resistance(character, form, target)
    effort = _effort(character, form, resistance if form.living else None)
    ability = effort.ability
    contest = rolls.contest(total(effort.parts), resistance, play.dice)

    aimed = f" on {target}" if target and not target.hidden else ""
    lasts = (
        [f"It lasts {duration(ability.duration)}."] if contest.works and ability.duration else []
    )
    doing = f"uses {ability.name}{aimed}"
    tell_roll(play, character, doing, contest.attack, effort.parts, effort.reminders + lasts)
    if contest.attack.success and resistance is not None:
        _tell_defence(play, character, target, ability, contest)
    effort.pay(play)
    if contest.works and ability.duration:
        _begin(play, ability, contest.attack.margin, target)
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
        working=reading.resistance_parts(target) if target else (),
    )


def _begin(play: Play, ability: Ability, margin: int, target: Character | None) -> None:
    character, now = ability.character, play.campaign.clock
    for earlier in character.rows(Running):
        if earlier.name == ability.name:
            consequences.end_running(play, earlier)
    terms = {"name": ability.name, "margin": margin, "due_at": now + ability.duration}
    Running(character=character, target=_known_name(target), **terms).save()
    if target:
        known_as = _known_name(character)
        Hold(
            character=target, attacker=character, attacker_name=known_as, last_roll_at=now, **terms
        ).save()


def _known_name(character: Character | None) -> str:
    return character.name if character and not character.hidden else ""


class MaintainForm(EffortForm):
    by: Annotated[str, OneOf({"fatigue": "1 FP", "roll": "A new roll"}), Shown("segments")] = Field(
        "fatigue", title="Maintain it with"
    )


def _due(character: Character, form: MaintainForm) -> Running:
    running = _running(character, form.ability)
    if not reading.is_due(running):
        left = duration(running.due_at - character.campaign.clock)
        raise NotAllowed(f"{running.name} runs for another {left} before it needs maintaining.")
    if form.by == "fatigue" and (form.fatigue or form.modifier):
        raise BadInput("Extra FP and modifiers apply only to a new roll.", field="by")
    character.one(GurpsSheet).pools.require_conscious()
    return running


def _forecast_maintain(viewer: Member, character: Character, form: MaintainForm) -> Preview:
    _due(character, form)
    if form.by == "roll":
        return _effort(character, form).forecast()
    before = character.one(GurpsSheet).pools
    after = before.after_spending(MAINTENANCE_FP)
    return Preview(
        success=Fraction(1),
        facts={"Cost": consequences.pool_changes(before, after)},
        warnings=consequences.new_weariness(before, after),
    )


def _offer_maintain(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    due = {row.name: row.name for row in character.rows(Running) if reading.is_due(row)}
    rolling = ["fatigue", "modifier", "dice"] if given.get("by") == "roll" else []
    return Offer(
        fields=["ability", "by", *rolling],
        initial={"ability": next(iter(due), "")},
        choices={"ability": due},
        submit="Roll" if rolling else "Spend 1 FP",
    )


@character_action(
    "gurps.maintain",
    "Maintain an ability",
    MaintainForm,
    Kind.FORCE,
    preview=_forecast_maintain,
    offer=_offer_maintain,
    help="A failed roll ends it. Its target still resists the margin of the roll that began it.",
)
def maintain(play: Play, character: Character, form: MaintainForm) -> Outcome:
    running, sheet = _due(character, form), character.one(GurpsSheet)
    seconds = _ability(character, running.name).duration
    if form.by == "fatigue":
        after = sheet.pools.after_spending(MAINTENANCE_FP)
        doing = f"maintains {running.name} for {duration(seconds)}"
        consequences.change_pools(play, character, after, doing)
        outcome: Outcome = {"success": True}
    else:
        require_no_open_roll(character)
        effort = _effort(character, form)
        roll = rolls.roll(total(effort.parts), play.dice)
        fate = f"It lasts another {duration(seconds)}." if roll.success else "It ends."
        doing = f"rolls to maintain {running.name}"
        tell_roll(play, character, doing, roll, effort.parts, [*effort.reminders, fate])
        effort.pay(play)
        outcome = outcome_of(roll)
    if outcome["success"]:
        sides: list[Running | Hold] = [running, *consequences.holds_of(play, running)]
        for side in sides:
            side.due_at = play.campaign.clock + seconds
            side.save()
    else:
        consequences.end_running(play, running)
    return outcome


class DropForm(Form):
    ability: Name


@character_action("gurps.drop", "Drop an ability", DropForm, Kind.FORCE)
def drop(play: Play, character: Character, form: DropForm) -> None:
    running = _running(character, form.ability)
    play.tell(f"{character} drops {running.name}.", character)
    consequences.end_running(play, running)
