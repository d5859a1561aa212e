"""Initiative, attacks, and taking a hit."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.forms import Id, RollForm, Shown, Whole
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, character_action
from forcesheet.encounters.attacking import TargetId, attack_offer
from forcesheet.encounters.fighting import Fighting, Initiative, Standing, register_fighting
from forcesheet.encounters.hits import HitId, find_hit, hit_of_dialog, particulars_of
from forcesheet.encounters.order import require_to_roll, take_place
from forcesheet.encounters.seen import tell_seen
from forcesheet.encounters.targets import find_target, preview_target
from forcesheet.rules.dice import Dice
from forcesheet.rules.modifiers import Modifier, figure, signed, total
from forcesheet.rules.odds import distribution
from forcesheet.rules.spycraft import hits, status
from forcesheet.rules.spycraft.attack import damage_of, initiative_bonus
from forcesheet.rules.spycraft.check import Strike
from forcesheet.rules.spycraft.health import roll_save
from forcesheet.rules.spycraft.tables import ROUND
from forcesheet.rules.verdicts import Verdict
from forcesheet.systems.spycraft import harm, rolling
from forcesheet.systems.spycraft.actions.checks import carry_on
from forcesheet.systems.spycraft.attempts import AutoSettle, read_attack
from forcesheet.systems.spycraft.display.previews import preview_request
from forcesheet.systems.spycraft.models import KEY, Weapon
from forcesheet.systems.spycraft.stats.agents import agent_of, find_weapon
from forcesheet.systems.spycraft.stats.saves import save_bonus


def _roll_initiative(
    play: Play, character: Character, dice: Dice, *, large: bool = False
) -> Initiative:
    bonus, natural = initiative_bonus(agent_of(character)), dice.roll(20)
    result = natural + total(bonus)
    tell_seen(
        play,
        f"{character} rolls {figure(result)} for initiative.",
        character,
        dice=dice.rolled,
        working=() if character.hidden else [Modifier("d20", natural), *bonus],
        verdict=Verdict("Initiative", "Rolls", figure=figure(result)) if large else None,
    )
    return Initiative(figure(result), result, total(bonus))


def _preview_initiative(viewer: Member, character: Character, form: RollForm) -> Preview:
    require_to_roll(character, KEY)
    bonus = initiative_bonus(agent_of(character))
    return Preview(facts={"Bonus": signed(total(bonus))}, working=bonus)


class InitiativeForm(RollForm):
    pass


@character_action(
    "spycraft.initiative",
    "Initiative",
    InitiativeForm,
    Kind.ROLL,
    preview=_preview_initiative,
    offer=lambda *_: Offer(submit="Roll"),
    dialog="spycraft/dialogs/boost.html",
    outcome={"result": int},
)
def initiative(play: Play, character: Character, form: InitiativeForm) -> Outcome:
    require_to_roll(character, KEY)
    rolled = _roll_initiative(play, character, play.dice, large=not character.npc)
    take_place(play, character, rolled)
    return {"result": rolled.rank}


class AttackForm(RollForm):
    weapon: Id
    target: TargetId
    modifier: Annotated[Whole, Shown(more=True)] = Field(
        0, ge=-999, le=999, title="Other modifiers", description="Such as range and cover."
    )
    auto_settle: AutoSettle = False


def _offer_attack(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    offer = attack_offer(
        viewer, character, KEY, character.rows(Weapon), given, ["modifier", "dice"]
    )
    return replace(offer, initial={**offer.initial, "auto_settle": True})


def _preview_attack(viewer: Member, character: Character, form: AttackForm) -> Preview:
    request = read_attack(character, form, viewer.is_gm, partial(preview_target, viewer))
    shown = preview_request(character, request)
    damage = damage_of(agent_of(character), find_weapon(character, form.weapon).rule)
    facts = {name: shown.facts[name] for name in ("Bonus", "DC", "Threat range", "Error range")}
    return replace(shown, facts=facts | {"Damage": str(damage)}, labels={"DC": "Defense"})


@character_action(
    "spycraft.attack",
    "Attack",
    AttackForm,
    Kind.ROLL,
    rolls=True,
    preview=_preview_attack,
    offer=_offer_attack,
    outcome=rolling.STANDING | {"open": bool, "damage?": int | None},
)
def attack(play: Play, character: Character, form: AttackForm) -> Outcome:
    request = read_attack(character, form, play.is_gm, partial(find_target, play))
    play.rely_on(find_weapon(character, form.weapon))
    return carry_on(play, character, rolling.start(play, character, request), form.auto_settle)


class TakeHitForm(RollForm):
    hit: HitId = None


def _preview_hit(viewer: Member, character: Character, form: TakeHitForm) -> Preview:
    agent, strike = agent_of(character), particulars_of(find_hit(character, KEY, form.hit))
    facts: dict[str, str | int] = {"Damage": hits.damage_through(agent, strike)}
    dc = hits.damage_save_dc(agent, strike)
    if dc is None:
        return Preview(facts=facts)
    bonus = save_bonus(character, agent, "damage")
    made = distribution(lambda dice: roll_save(total(bonus), dc, dice).success)
    facts |= {"Bonus": signed(total(bonus)), "DC": dc}
    return Preview(made.get(True, Fraction(0)), facts=facts, working=bonus)


def _offer_hit(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    hit = hit_of_dialog(character, KEY, given)
    return Offer(initial={"hit": hit.pk} if hit else {})


@character_action(
    "spycraft.take_hit",
    "Take the hit",
    TakeHitForm,
    Kind.ROLL,
    preview=_preview_hit,
    offer=_offer_hit,
    dialog="spycraft/dialogs/boost.html",
    outcome={
        **dict.fromkeys(["damage", "vitality", "wounds"], int),
        **dict.fromkeys(["result", "dc"], int | None),
        "success": bool | None,
        "defeated": bool,
    },
)
def take_hit(play: Play, character: Character, form: TakeHitForm) -> Outcome:
    hit = find_hit(character, KEY, form.hit)
    taken = harm.take(play, character, particulars_of(hit), play.dice, f"takes {hit}")
    hit.delete()
    return {
        "damage": taken.damage,
        "vitality": taken.agent.vitality,
        "wounds": taken.agent.wounds,
        "result": taken.save.result if taken.save else None,
        "dc": taken.dc,
        "success": taken.save.success if taken.save else None,
        "defeated": status.is_defeated(agent_of(character)),
    }


register_fighting(
    Fighting(
        key=KEY,
        round_seconds=ROUND,
        initiative=lambda play, character: _roll_initiative(play, character, play.dice_from(None)),
        standing=lambda character: Standing(0 if status.is_defeated(agent_of(character)) else 1),
        initiative_taps={"Roll": {}},
        particulars=Strike,
    )
)
