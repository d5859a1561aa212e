"""The Toughness save against a hit, the damage track, and recovery."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.effects import add_effect, end_effects
from forcesheet.campaigns.forms import Form, OneOf, RollForm, Whole
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, character_action
from forcesheet.encounters import hits, order
from forcesheet.rules.effects import Effect
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.modifiers import Modifier, figure, signed, total
from forcesheet.rules.mutants_masterminds import combat, skills
from forcesheet.rules.mutants_masterminds.combat import ROUND_SECONDS, Condition, Harm, Track
from forcesheet.rules.mutants_masterminds.skills import Check
from forcesheet.rules.odds import chance, distribution
from forcesheet.rules.verdicts import Tone, Verdict, pass_or_fail
from forcesheet.systems.mutants_masterminds.actions.remembering import offering_reroll, remember
from forcesheet.systems.mutants_masterminds.models import KEY, MOST_MARKS, D20Roll, HeroSheet
from forcesheet.systems.mutants_masterminds.stats import Hero

#: The `value` of a stun that came after its victim's turn, and so takes their next.
_CARRIED = "next round"


class TakeHitForm(RollForm):
    hit: hits.HitId = None
    modifier: Whole = Field(0, ge=-99, le=99)


def _parts(character: Character, blow: combat.Blow, form: TakeHitForm) -> tuple[Modifier, ...]:
    situation = [Modifier("Situation", form.modifier)] if form.modifier else []
    return (*Hero(character).toughness_against(blow.lethal).parts, *situation)


def _forecast(viewer: Member, character: Character, form: TakeHitForm) -> Preview:
    blow = hits.particulars_of(hits.find_hit(character, KEY, form.hit))
    sheet, parts = character.one(HeroSheet), _parts(character, blow, form)
    if blow.is_stopped_by(sheet.impervious):
        return Preview(notes=[f"Impervious {sheet.impervious} stops it, with no save."])
    checks = distribution(lambda dice: skills.check(parts, blow.dc, dice))

    def word(check: Check) -> str:
        return combat.harm(sheet.track, check.miss, lethal=blow.lethal, minion=sheet.minion).word

    failures = sorted((one for one in checks if one.miss), key=lambda one: one.miss)
    return Preview(
        success=chance(checks, lambda check: check.success),
        chances={
            harm: sum((checks[one] for one in failures if word(one) == harm), Fraction(0))
            for harm in dict.fromkeys(map(word, failures))
        },
        facts={"Bonus": signed(total(parts)), "Save": str(blow)},
        working=parts,
    )


def _offer(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    hit = hits.hit_of_dialog(character, KEY, given)
    return Offer(initial={"hit": hit.pk} if hit else {}, submit="Roll Toughness")


@character_action(
    "mutants_masterminds.take_hit",
    "Save against a hit",
    TakeHitForm,
    Kind.ROLL,
    preview=_forecast,
    offer=_offer,
    help="Toughness against DC 15 + the damage, at −1 for each bruise, or each injury if lethal.",
    outcome={"result": int | None, "dc": int, "success": bool},
)
def take_hit(play: Play, character: Character, form: TakeHitForm) -> Outcome:
    hit, sheet = hits.find_hit(character, KEY, form.hit), character.one(HeroSheet)
    blow, which, before = hits.particulars_of(hit), str(hit), sheet.track
    hit.delete()
    if blow.is_stopped_by(sheet.impervious):
        play.tell(f"{character}’s Impervious {sheet.impervious} stops {which}.", character)
        return {"result": None, "dc": blow.dc, "success": True}
    parts = _parts(character, blow, form)
    check = skills.check(parts, blow.dc, play.dice)
    harm = suffer(character, before, check, blow.lethal)
    play.tell(
        f"{character} rolls Toughness against {which}: {save_in_words(character, check)}",
        character,
        dice=play.dice.rolled,
        working=[Modifier("d20", check.die), *parts],
        verdict=offering_reroll(save_verdict(character, check, harm)),
    )
    remember(
        play,
        character,
        D20Roll.SAVE,
        "Toughness",
        check,
        blow=blow,
        before=before,
        after=sheet.track,
        stunned=harm.stunned,
    )
    return {"result": check.result, "dc": check.dc, "success": check.success}


def suffer(character: Character, before: Track, save: Check, lethal: bool) -> Harm:
    sheet = character.one(HeroSheet)
    harm = combat.harm(before, save.miss, lethal=lethal, minion=sheet.minion)
    sheet.keep(harm.track)
    if harm.stunned:
        carried = order.has_had_turn(character)
        ends = character.campaign.clock + ROUND_SECONDS * (2 if carried else 1)
        stun = Effect(Condition.STUNNED.value, "Being stunned", value=_CARRIED * carried)
        add_effect(character, KEY, replace(stun, expires_at=ends, ends_with_scene=True))
    return harm


def end_stuns(play: Play, character: Character) -> None:
    """As a turn begins, for those who have just lost theirs."""
    for row in order.slots(play.campaign):
        victim = order.character_of(play, row)
        if order.has_had_turn(victim):
            soon = play.campaign.clock + ROUND_SECONDS
            stuns = [one for one in Hero(victim).stuns if one.value == _CARRIED]
            over = [one for one in stuns if (one.expires_at or 0) <= soon]
            end_effects(play, over, "a round has passed")


def save_in_words(character: Character, check: Check) -> str:
    now = f" Now {Hero(character).damage_in_words}." if check.miss else ""
    return f"{check.verdict}.{now}"


def save_verdict(character: Character, check: Check, harm: Harm) -> Verdict:
    against = f"against DC {check.dc}"
    if character.hidden:  # The party gets this verdict, and not how hurt they are.
        return pass_or_fail("Toughness", check.success, aside=f"{harm.word}, {against}")
    aside = f"{figure(check.result)} {against}"
    return Verdict("Toughness", harm.word, Tone.of(check.success), aside=aside)


class HarmForm(Form):
    bruises: Whole = Field(0, ge=-MOST_MARKS, le=MOST_MARKS)
    injuries: Whole = Field(0, ge=-MOST_MARKS, le=MOST_MARKS)


@character_action("mutants_masterminds.harm", "Bruises and injuries", HarmForm, Kind.HEALTH)
def harm(play: Play, character: Character, form: HarmForm) -> None:
    sheet = character.one(HeroSheet)
    bruises, injuries = sheet.bruises + form.bruises, sheet.injuries + form.injuries
    sheet.keep(replace(sheet.track, bruises=max(0, bruises), injuries=max(0, injuries)))
    play.tell(f"{character} is now {Hero(character).damage_in_words}.", character)


class RecoverForm(Form):
    condition: Annotated[str | None, OneOf({one.value: one.label for one in Condition})] = Field(
        None, description="Left out, all of them, with every bruise and injury."
    )


@character_action("mutants_masterminds.recover", "Recover", RecoverForm, Kind.HEALTH)
def recover(play: Play, character: Character, form: RecoverForm) -> None:
    hero = Hero(character)
    if form.condition and form.condition not in hero.conditions:
        raise NotAllowed(f"{character} is not {form.condition}.", field="condition")
    if form.condition in (None, Condition.STUNNED):
        for stun in hero.stuns:
            stun.delete()
    if form.condition is None:
        hero.sheet.keep(Track())
    elif form.condition != Condition.STUNNED:
        hero.sheet.keep(replace(hero.sheet.track, **{form.condition: False}))
    how = f"is no longer {form.condition}" if form.condition else "recovers from all damage"
    play.tell(f"{character} {how}.", character)
