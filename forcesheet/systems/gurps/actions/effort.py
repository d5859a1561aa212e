"""A roll of a Force ability and its price, whether it begins the ability or maintains it."""

from dataclasses import dataclass, replace

from pydantic import Field

from forcesheet.campaigns.forms import Name, Whole
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Preview
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.gurps import abilities
from forcesheet.rules.gurps.fatigue import Pools
from forcesheet.rules.modifiers import Modifier, total
from forcesheet.rules.names import same_name
from forcesheet.systems.gurps import consequences, stats
from forcesheet.systems.gurps.actions.forms import SuccessRollForm
from forcesheet.systems.gurps.actions.rolling import (
    Calling,
    Situation,
    call_warnings,
    forecast,
    stain_warnings,
)
from forcesheet.systems.gurps.models import Ability, GurpsSheet, Running


class EffortForm(SuccessRollForm):
    ability: Name
    fatigue: Whole = Field(0, ge=0, le=999, title="FP, +1 each")
    modifier: Situation = 0
    dark_side: Calling = False


def ability_named(character: Character, name: str) -> Ability:
    for ability in character.rows(Ability):
        if same_name(ability.name, name):
            return ability
    raise NotAllowed(f"{character} has no ability called “{name}”.", field="ability")


def running_named(member: Member, character: Character, name: str) -> Running:
    for running in character.rows(Running):
        if same_name(running.name, name) and (member.is_gm or not running.secret):
            return running
    raise NotAllowed(f"{character} is not using {name}.", field="ability")


@dataclass(frozen=True)
class Effort:
    """A roll of an ability that the rules allow, with its price."""

    ability: Ability
    fatigue: int
    calling: bool
    parts: tuple[Modifier, ...]
    pools_after: Pools
    reminders: list[str]

    def forecast(self) -> Preview:
        character = self.ability.character
        before = character.one(GurpsSheet).pools
        warnings = [*self.reminders, *consequences.new_weariness(before, self.pools_after)]
        warnings += call_warnings(character, self.calling)
        warnings += stain_warnings(character, self.calling + self.ability.dark)
        shown = forecast(self.parts, warnings)
        cost = consequences.pool_changes(before, self.pools_after)
        return replace(shown, facts={**shown.facts, **({"Cost": cost} if cost else {})})

    def prepare(self, play: Play) -> None:
        play.rely_on(self.ability, "position", "points")
        consequences.draw_on_dark_side(play, self.ability.character, self.calling)

    def pay(self, play: Play) -> None:
        """Success or not."""
        character = self.ability.character
        if self.fatigue:
            doing = f"spends {self.fatigue} FP on it"
            consequences.change_pools(play, character, self.pools_after, doing)
        if self.ability.dark:
            consequences.stain(play, character, f"is stained by using {self.ability.name}")


def effort_for(
    character: Character, form: EffortForm, living_resistance: int | None = None
) -> Effort:
    sheet, ability = character.one(GurpsSheet), ability_named(character, form.ability)
    sheet.require_conscious()
    level, bonus = stats.level_parts(ability), stats.bonus_for_roll(character, form.dark_side)
    parts = abilities.use_parts(
        level,
        fatigue=form.fatigue,
        dark_side_bonus=bonus,
        modifier=form.modifier,
        living_resistance=living_resistance,
    )
    after = sheet.pools.after_spending(form.fatigue)
    reminders = consequences.will_roll_reminder(sheet)
    if living_resistance is not None:
        reminders += abilities.waste_under_cap(
            total(level) + form.modifier,
            living_resistance,
            fatigue=form.fatigue,
            bonus=bonus,
            calling=form.dark_side,
        )
    return Effort(ability, form.fatigue, form.dark_side, parts, after, reminders)
