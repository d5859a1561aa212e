"""Damage, healing, conditions and saves."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field

from forcesheet.calls.terms import roll_in_secret
from forcesheet.campaigns.forms import Form, OneOf, Reason, RollForm, Secret, Shown, Whole
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, character_action
from forcesheet.campaigns.several import Several, for_several
from forcesheet.rules.errors import BadInput, NotAllowed
from forcesheet.rules.modifiers import Modifier, figure, signed, total
from forcesheet.rules.odds import distribution
from forcesheet.rules.spycraft import health, lasting, status
from forcesheet.rules.spycraft.agent import Agent
from forcesheet.rules.spycraft.check import applying
from forcesheet.rules.spycraft.roll import roll_action_die
from forcesheet.rules.spycraft.tables import CONDITIONS, title
from forcesheet.rules.verdicts import pass_or_fail
from forcesheet.rules.wording import counted
from forcesheet.systems.spycraft.harm import follow_health, require_alive, tell_health
from forcesheet.systems.spycraft.hooks.revealing import take_revealed_dice
from forcesheet.systems.spycraft.lasting import gain, rows_of_kind
from forcesheet.systems.spycraft.models import SpycraftSheet
from forcesheet.systems.spycraft.models.choices import titled
from forcesheet.systems.spycraft.rolling import spend_action_die
from forcesheet.systems.spycraft.stats.agents import agent_of, keep_health, spendable_dice
from forcesheet.systems.spycraft.stats.saves import SAVES, save_bonus

_DAMAGE_KINDS = titled(["lethal", "subdual", "stress", "cold", "heat"])
_Change = Annotated[Whole, Field(ge=-health.MOST_DAMAGE, le=health.MOST_DAMAGE)]


_HEALTH = {"vitality": int, "wounds": int, "subdual": int, "stress": int}


def _tell_health(play: Play, character: Character, before: Agent, text: str) -> Outcome:
    after = agent_of(character)
    tell_health(play, character, before, text, dice=play.dice.rolled)
    return {name: getattr(after, name) for name in ("vitality", "wounds", "subdual", "stress")}


class DamageForm(Form):
    amount: Whole = Field(ge=0, le=health.MOST_DAMAGE)
    kind: Annotated[str, OneOf(_DAMAGE_KINDS), Shown("segments")] = "lethal"
    reason: Reason = ""
    attack: Annotated[bool, Shown(more=True)] = Field(
        True, title="From an attack", description="It then unsettles anyone who is off balance."
    )


@character_action("spycraft.damage", "Take damage", DamageForm, Kind.HEALTH, outcome=_HEALTH)
def damage(play: Play, character: Character, form: DamageForm) -> Outcome:
    agent = agent_of(character)
    harm = health.harm_of(agent, form.amount, form.kind)
    hurt = health.suffer(agent, harm)
    keep_health(character, hurt.agent)
    sentences = [f"{character} is hit{f' ({form.reason})' if form.reason else ''}."]
    if form.kind in ("cold", "heat") and harm.lethal < form.amount:
        sentences.append(f"Endurance resists {form.amount - harm.lethal} of the {form.kind}.")
    sentences += hurt.notes or ["No damage is done."]
    if form.attack and hurt.notes and (shaken := health.shaken_footing(agent)):
        gain(character, [shaken])
        sentences.append(f"{shaken.label}.")
    return _tell_health(play, character, agent, " ".join(sentences))


class RestForm(Form):
    hours: Whole = Field(8, ge=1, le=100_000)


@character_action(
    "spycraft.rest",
    "Rest",
    RestForm,
    Kind.HEALTH,
    help="Each hour restores your level in vitality, and every 24, in one rest or several, "
    "1 wound. The clock stays put.",
    outcome=_HEALTH,
)
def rest(play: Play, character: Character, form: RestForm) -> Outcome:
    agent = agent_of(character)
    if isinstance(form, Several) and status.is_dead(agent):
        return _tell_health(play, character, agent, f"{character} is dead, and regains nothing.")
    require_alive(character)
    after = health.rested(agent, form.hours)
    keep_health(character, after)
    healed = health.describe_healing(agent, after)
    text = f"{character} rests for {counted(form.hours, 'hour')} and regains {healed}."
    if after.hours_rested:
        left = counted(health.HOURS_PER_WOUND - after.hours_rested, "more hour")
        text += f" The next wound takes {left}."
    return _tell_health(play, character, agent, text)


class RecoverForm(RollForm):
    heal: Annotated[str, OneOf(titled(["vitality", "wounds"])), Shown("segments")] = "vitality"


@character_action(
    "spycraft.recover",
    "Heal with an action die",
    RecoverForm,
    Kind.HEALTH,
    help="It restores its roll in vitality, or 2 wounds.",
    outcome=_HEALTH,
)
def recover(play: Play, character: Character, form: RecoverForm) -> Outcome:
    require_alive(character)
    agent = agent_of(character)
    if health.healed(agent, **{form.heal: 1}) == agent:
        raise NotAllowed(f"{character} has no {form.heal} to regain.")
    sides = spend_action_die(play, character)
    if form.heal == "wounds":
        after = health.healed(agent, wounds=health.WOUNDS_PER_ACTION_DIE)
    else:
        after = health.healed(agent, vitality=roll_action_die(sides, play.dice))
    keep_health(character, after)
    spends = f"spends an action die ({spendable_dice(character, is_gm=False)} left)"
    text = f"{character} {spends} and regains {health.describe_healing(agent, after)}."
    return _tell_health(play, character, agent, text)


class AdjustForm(Form):
    """Signed changes. Each stops at its pool's limits."""

    vitality: _Change = 0
    wounds: _Change = 0
    subdual: _Change = 0
    stress: _Change = 0
    action_dice: _Change = 0


@character_action("spycraft.adjust", "Adjust", AdjustForm, Kind.HEALTH, outcome=_HEALTH)
def adjust(play: Play, character: Character, form: AdjustForm) -> Outcome:
    take_revealed_dice(character)
    agent, sheet = agent_of(character), character.one(SpycraftSheet)
    limits = {
        "vitality": (0, max(sheet.vitality, sheet.vitality_max)),
        "wounds": (health.FEWEST_WOUNDS, max(sheet.wounds, sheet.constitution)),
        "subdual": (0, health.MOST_DAMAGE),
        "stress": (0, health.MOST_DAMAGE),
        "action_dice": (0, 99),
    }
    if not any(dict(form).values()):
        raise BadInput("Give at least one change.")
    changes = []
    for name, change in form:
        old, (low, high) = getattr(sheet, name), limits[name]
        if (new := min(high, max(low, old + change))) != old:
            setattr(sheet, name, new)
            changes.append(f"{sheet.column(name).verbose_name} {figure(old)} → {figure(new)}")
    if not changes:
        raise NotAllowed("That is already at its limit.")
    sheet.save()
    sentences = [f"{character}: {', '.join(changes)}."]
    for kind in ("subdual", "stress"):
        if getattr(form, kind) > 0:
            sentences += filter(None, [health.save_due(agent_of(character), kind)])
    return _tell_health(play, character, agent, " ".join(sentences))


class ConditionForm(Form):
    condition: Annotated[str, OneOf(CONDITIONS)]
    present: Annotated[bool, Shown("hidden")] = True


@character_action("spycraft.condition", "Add a condition", ConditionForm, Kind.HEALTH)
def condition(play: Play, character: Character, form: ConditionForm) -> None:
    name = CONDITIONS[form.condition].lower()
    rows = rows_of_kind(character, lasting.Kind.CONDITION)
    marked = [row for row in rows if row.value == form.condition]
    if bool(marked) == form.present:
        state = "already" if marked else "not"
        raise NotAllowed(f"{character} is {state} marked as {name}.")
    for row in marked:
        row.delete()
    if form.present:
        gain(character, [lasting.condition(form.condition)])
    play.tell(f"{character} is {'' if form.present else 'no longer '}marked as {name}.", character)
    follow_health(play, character)


class SaveForm(RollForm):
    save: Annotated[str, OneOf(titled(SAVES)), Shown("segments")] = "fortitude"
    dc: Whole = Field(12, ge=0, le=999, title="DC")
    modifier: Whole = Field(0, ge=-999, le=999, title="Other modifiers")
    secret: Secret = False


def _save_parts(character: Character, form: SaveForm) -> tuple[Modifier, ...]:
    require_alive(character)
    bonus = save_bonus(character, agent_of(character), form.save)
    return (*bonus, *applying((True, "Other modifiers", form.modifier)))


def _preview_save(viewer: Member, character: Character, form: SaveForm) -> Preview:
    parts = _save_parts(character, form)
    made = distribution(lambda dice: health.roll_save(total(parts), form.dc, dice).success)
    return Preview(
        made.get(True, Fraction(0)), facts={"Bonus": signed(total(parts))}, working=parts
    )


def _offer_save(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    return Offer(fields=["save", "dc", "modifier", *(["secret"] if viewer.is_gm else []), "dice"])


@character_action(
    "spycraft.save",
    "Saving throw",
    SaveForm,
    Kind.ROLL,
    rolls=True,
    preview=_preview_save,
    offer=_offer_save,
    outcome={"result?": int, "dc?": int, "success?": bool, "secret?": bool},
)
def save(play: Play, character: Character, form: SaveForm) -> Outcome:
    parts = _save_parts(character, form)
    if form.secret:
        roll_in_secret(play, character, form, f"{title(form.save)} save")
    rolled = health.roll_save(total(parts), form.dc, play.dice)
    play.tell(
        f"{character} {'makes' if rolled.success else 'fails'} a {title(form.save)} save: "
        f"{figure(rolled.result)} against DC {form.dc}.",
        character,
        dice=play.dice.rolled,
        working=[Modifier("d20", rolled.natural), *parts],
        verdict=pass_or_fail(
            f"{title(form.save)} save",
            rolled.success,
            figure(rolled.result),
            f"against DC {form.dc}",
        ),
    )
    if form.secret and not play.is_gm:
        return {"secret": True}
    return {"result": rolled.result, "dc": form.dc, "success": rolled.success}


for_several("spycraft.damage", "Damage several")
for_several("spycraft.rest", "Rest together")
