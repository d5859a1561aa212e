"""A hero point's re-roll of the last d20, and the putting right of what the first one left."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import Field

from forcesheet.calls.answers import amend_answer
from forcesheet.campaigns.forms import Id, RollForm, Shown
from forcesheet.campaigns.forms.replies import optional
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, character_action
from forcesheet.encounters import hits, order, targets
from forcesheet.encounters.models import Hit
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.modifiers import Modifier, figure, signed
from forcesheet.rules.mutants_masterminds import astrogation
from forcesheet.rules.mutants_masterminds.combat import Reroll
from forcesheet.rules.odds import chance, distribution
from forcesheet.rules.verdicts import Verdict, pass_or_fail
from forcesheet.systems.mutants_masterminds.actions import damage, fighting, jumps
from forcesheet.systems.mutants_masterminds.models import KEY, Aftermath, D20Roll
from forcesheet.systems.mutants_masterminds.stats import Hero


class RerollForm(RollForm):
    roll: Annotated[Id | None, Shown("hidden")] = Field(
        None, description="The `id` of the sheet’s `last_roll`, so that no later one is re-rolled."
    )


def _last(hero: Hero, form: RerollForm) -> D20Roll:
    row = hero.newest_roll
    if row is None or form.roll not in (None, row.pk):
        raise NotAllowed(f"Only {hero.character}’s last d20 roll can be re-rolled.")
    if why := hero.why_no_reroll(row):
        raise NotAllowed(why)
    if hero.sheet.hero_points < 1:
        raise NotAllowed(f"{hero.character} has no hero point to spend.")
    return row


@dataclass(frozen=True)
class Retelling:
    """Spends the point and rolls. Whatever may refuse is asked before `roll`."""

    play: Play
    hero: Hero
    row: D20Roll

    @property
    def kept(self) -> Aftermath:
        return self.row.aftermath

    def roll(self) -> Reroll:
        self.hero.sheet.hero_points -= 1
        self.hero.sheet.save()
        self.row.final = True
        self.row.save()
        return Reroll(self.row.check_made, self.play.dice.roll(20))

    def tell(self, again: Reroll, result: str, verdict: Verdict, tag: str = "") -> str:
        character, first, second = self.hero.character, again.first.die, again.second
        raised = f", raised to {second}" if second != again.face else ""
        text = f"{character} spends a hero point to re-roll {self.row}: {result}"
        self.play.tell(
            text,
            character,
            tag=tag,
            dice=self.play.dice.rolled,
            working=[
                Modifier("The better d20", again.check.die),
                Modifier("Bonus", self.row.bonus),
            ],
            notes=[
                f"The first die was {first} and the second {again.face}{raised}. "
                f"Hero points left: {self.hero.sheet.hero_points}."
            ],
            verdict=replace(verdict, title=f"{verdict.title}, re-rolled"),
        )
        return text


def _outcome(again: Reroll) -> Outcome:
    return {"result": again.check.result, "dc": again.check.dc, "success": again.check.success}


def _check(retelling: Retelling) -> Outcome:
    again = retelling.roll()
    check, against = again.check, f"against DC {again.check.dc}"
    verdict = pass_or_fail(retelling.row.name, check.success, figure(check.result), against)
    text = retelling.tell(again, f"{check.verdict}.", verdict)
    amend_answer(retelling.hero.character, retelling.kept.call, text)
    return _outcome(again)


def _initiative(retelling: Retelling) -> Outcome:
    again, character = retelling.roll(), retelling.hero.character
    result = again.check.result
    verdict = Verdict("Initiative", "Rolls", figure=figure(result))
    retelling.tell(again, f"{figure(result)}.", verdict)
    order.retake_place(retelling.play, character, fighting.initiative_of(character, result))
    return {"result": result}


def _waiting(retelling: Retelling, target: Character) -> Hit | None:
    if not retelling.kept.waits:
        return None
    row = retelling.row
    for hit in reversed(hits.waiting_hits(target, KEY)):
        if hit.attacker_id == row.character_id and hit.weapon in ("", row.name):
            return hit
    raise NotAllowed("That attack’s hit has been taken or dismissed already.")


def _attack(retelling: Retelling) -> Outcome:
    play, row, character = retelling.play, retelling.row, retelling.hero.character
    target = targets.find_target(play, row.target_id or 0, KEY, field="")
    if not (waiting := _waiting(retelling, target)):
        hits.require_room_for_hit(target)
    again = retelling.roll()
    roll, blow = again.attack, retelling.kept.blow.after(again.attack)
    verdict = fighting.attack_verdict(character, target, row.name, roll)
    words = fighting.attack_in_words(character, target, roll)
    retelling.tell(again, f"{words}.", verdict, "critical" * roll.critical)
    if roll.hits and not (waiting and hits.particulars_of(waiting) == blow):
        if waiting:
            waiting.delete()
        fighting.land(play, character, target, row.name, blow)
    return fighting.attack_outcome(roll)


def _save(retelling: Retelling) -> Outcome:
    again, hero, kept = retelling.roll(), retelling.hero, retelling.kept
    if kept.stunned and hero.stuns:
        hero.stuns[-1].delete()
    harm = damage.suffer(hero.character, kept.before, again.check, kept.blow.lethal)
    words = damage.save_in_words(hero.character, again.check)
    retelling.tell(again, words, damage.save_verdict(hero.character, again.check, harm))
    return _outcome(again)


def _jump(retelling: Retelling) -> Outcome:
    again, hero, kept = retelling.roll(), retelling.hero, retelling.kept
    planned = kept.hours
    course = astrogation.course_of(kept.hazard_total, again.check, hero.house, planned)
    retelling.tell(again, f"{again.check.verdict}. {jumps.fate(course)}", jumps.verdict_of(course))
    if planned and (trip := hero.trip):
        trip.seconds = jumps.seconds_of(course)
        trip.save()
    return kept.outcome | jumps.outcome_of(course)


_KINDS: Mapping[str, Callable[[Retelling], Outcome]] = {
    D20Roll.CHECK: _check,
    D20Roll.INITIATIVE: _initiative,
    D20Roll.ATTACK: _attack,
    D20Roll.SAVE: _save,
    D20Roll.JUMP: _jump,
}


def _forecast(viewer: Member, character: Character, form: RerollForm) -> Preview:
    row = _last(Hero(character), form)
    facts: dict[str, str | int] = {"Bonus": signed(row.bonus), "First die": row.die}
    rolls = distribution(lambda dice: Reroll(row.check_made, dice.roll(20)))
    better = {"A better die": chance(rolls, lambda again: again.second > row.die)}
    if row.kind == D20Roll.INITIATIVE:
        return Preview(chances=better, facts=facts)
    if row.kind == D20Roll.ATTACK:
        # The attack's outcome has told its player the Defense.
        return Preview(chance(rolls, lambda again: again.attack.hits), better, facts)
    return Preview(chance(rolls, lambda again: again.check.success), better, facts)


def _offer(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    row = Hero(character).last_roll
    return Offer(title=f"Re-roll {row}", initial={"roll": row.pk}) if row else Offer()


@character_action(
    "mutants_masterminds.reroll",
    "Re-roll with a hero point",
    RerollForm,
    Kind.ROLL,
    rolls=True,
    preview=_forecast,
    offer=_offer,
    help="A second die of 10 or less gains 10, and the better of the two counts.",
    outcome=optional(jumps.OUTCOME | {"critical": bool}),
)
def reroll(play: Play, character: Character, form: RerollForm) -> Outcome:
    hero = Hero(character)
    row = _last(hero, form)
    return _KINDS[row.kind](Retelling(play, hero, row))
