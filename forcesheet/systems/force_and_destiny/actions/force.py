"""Rolling Force dice, choosing the pips, and committing dice."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Annotated, Any

from pydantic import Field

from forcesheet.calls.answers import revise_answer
from forcesheet.campaigns.columns import NAME_LENGTH
from forcesheet.campaigns.effects import add_effect
from forcesheet.campaigns.forms import ONE_LINE, Form, Id, RollForm, Shown, Whole
from forcesheet.campaigns.models import Audience, Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, character_action
from forcesheet.rules import effects
from forcesheet.rules.errors import BadInput, NotAllowed
from forcesheet.rules.force_and_destiny import force, upgrades
from forcesheet.rules.force_and_destiny.checks import Symbols
from forcesheet.rules.force_and_destiny.criticals import WINDED
from forcesheet.rules.force_and_destiny.destiny import Side
from forcesheet.rules.names import same_name
from forcesheet.rules.verdicts import Verdict
from forcesheet.rules.wording import counted
from forcesheet.systems.force_and_destiny import commitments, hits, results
from forcesheet.systems.force_and_destiny.collapse import collapse_warnings, tell_collapse
from forcesheet.systems.force_and_destiny.display import verdicts
from forcesheet.systems.force_and_destiny.models import (
    ForcePower,
    ForceSheet,
    ForceTable,
    LastCheck,
)
from forcesheet.systems.force_and_destiny.models.sheet import COMMITTED, HIGHEST_RATING, KEY
from forcesheet.systems.force_and_destiny.open_roll import open_roll, point_chances
from forcesheet.systems.force_and_destiny.stats import outlook
from forcesheet.systems.force_and_destiny.stats.combat import suffers_from

Purpose = Annotated[str, Field(max_length=NAME_LENGTH), ONE_LINE]
Count = Annotated[Whole, Field(ge=1, le=HIGHEST_RATING)]
Points = Annotated[
    Whole,
    Field(ge=0, le=2 * HIGHEST_RATING, description="Force points added to the dice’s own check."),
]


class ForceRollForm(RollForm):
    count: Annotated[Count | None, Shown("segments")] = Field(None, title="Force dice")
    purpose: Purpose = Field("", title="Power, if any")


def _preview_roll(viewer: Member, character: Character, form: ForceRollForm) -> Preview:
    sheet = character.one(ForceSheet)
    count = force.take_dice(form.count, sheet.force_rating, sheet.committed)
    own, other = ("dark", "light") if sheet.fallen else ("light", "dark")
    by_points = point_chances(count, sheet)
    chances = {}
    for points, alone, with_other in by_points:
        chances[f"{points} or more, {own} pips only"] = alone
        chances[f"{points} or more, all pips"] = with_other
    barred = not character.campaign.one(ForceTable).destiny_light
    return Preview(
        success=by_points[0][1],
        chances=chances,
        warnings=[f"With no light Destiny, {other} pips cannot be used."] if barred else [],
        extra={"points": by_points, "own": own},
    )


def _offer_dice(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    free = character.one(ForceSheet).force_dice
    return Offer(
        initial={"count": free or None},
        choices={"count": {count: str(count) for count in range(1, free + 1)}},
        suggestions={"purpose": [power.name for power in character.rows(ForcePower)]},
        fields=["count", "purpose", "dice"],
        submit="Roll",
    )


@character_action(
    "force_and_destiny.force_roll",
    "Use the Force",
    ForceRollForm,
    Kind.FORCE,
    help="Roll first. Then choose which pips become Force points; the others cost nothing.",
    rolls=True,
    preview=_preview_roll,
    offer=_offer_dice,
    outcome={"light": int, "dark": int},
)
def force_roll(play: Play, character: Character, form: ForceRollForm) -> Outcome:
    sheet = character.one(ForceSheet)
    count = force.take_dice(form.count, sheet.force_rating, sheet.committed)
    return asdict(open_roll(play, character, count, form.purpose, play.dice))


class SpendForm(Form):
    light: Whole = Field(0, ge=0, le=2 * HIGHEST_RATING, title="Light pips")
    dark: Whole = Field(0, ge=0, le=2 * HIGHEST_RATING, title="Dark pips")
    upgrades: dict[Purpose, Annotated[Whole, Field(ge=0, le=2 * HIGHEST_RATING)]] = Field(
        {}, max_length=50, description="How often each of the power’s upgrades is used, by name."
    )
    as_successes: Points = Field(0, title="Successes")
    as_advantages: Points = Field(0, title="Advantages")
    roll: Annotated[Id | None, Shown("hidden")] = Field(
        None, description="Pages send the open roll’s id, so that a late choice fits no other."
    )


def _require_same_roll(character: Character, form: SpendForm) -> None:
    roll = character.one(ForceSheet).open_roll
    if roll and form.roll not in (None, roll.pk):
        raise NotAllowed("Those pips were chosen for an earlier Force roll, which has closed.")


def _upgrades_of(character: Character, purpose: str) -> dict[str, int]:
    powers = (one for one in character.rows(ForcePower) if same_name(one.name, purpose))
    return upgrades.upgrade_counts(line for power in powers for line in power.upgrade_list)


def _upgrades_used(sheet: ForceSheet, form: SpendForm, cost: force.Cost) -> str:
    if not (form.upgrades and sheet.open_roll):
        return ""
    power = sheet.open_roll.purpose
    owned = _upgrades_of(sheet.character, power)
    left = cost.force_points - form.as_successes - form.as_advantages
    return upgrades.in_words(upgrades.activations(form.upgrades, owned, power, left))


def _symbols_bought(sheet: ForceSheet, form: SpendForm, cost: force.Cost) -> Symbols:
    wanted = form.as_successes + form.as_advantages
    field = "as_successes" if form.as_successes else "as_advantages"
    if wanted and not (sheet.open_roll and sheet.open_roll.for_check):
        raise NotAllowed("These Force dice were not rolled with a check.", field=field)
    if wanted > cost.force_points:
        points = counted(cost.force_points, "Force point")
        raise BadInput(f"Those pips give {points}, and the check would take {wanted}.", field=field)
    return Symbols(success=form.as_successes, advantage=form.as_advantages)


def _final_verdict(check: LastCheck, bought: Symbols) -> Verdict:
    symbols = check.symbols + bought
    verdict = verdicts.of_check(check.title, symbols)
    if strike := hits.strike_of(check):
        damage = hits.blow_of(strike, symbols.net_successes).damage
        verdict = verdicts.of_attack(check.title, symbols, damage)
    return verdicts.to_spend(verdict, symbols)


def _add_to_check(play: Play, character: Character, bought: Symbols) -> Outcome:
    check = results.last_check(character)
    if check is None:
        raise NotAllowed("That check is over, so nothing can be added to it.", field="as_successes")
    was = f"{check.title} {check.symbols.in_words()}."
    check.successes += bought.success
    check.advantages += bought.advantage
    check.save()
    now = f"{check.title} {check.symbols.in_words()}."
    revise_answer(character, was, now)
    play.tell(
        f"With the Force, {character}’s {now}",
        character,
        to=Audience.GM if check.secret else Audience.PARTY,
        tag="secret" if check.secret else "",
        verdict=_final_verdict(check, Symbols()) if check.secret else None,
    )
    if check.secret and not play.is_gm:
        return {"secret": True}
    return {
        "success": check.symbols.succeeded,
        "successes": check.successes,
        "advantages": check.advantages,
    }


def cost_of(character: Character, used: force.Pips) -> force.Cost:
    sheet, campaign_sheet = character.one(ForceSheet), character.campaign.one(ForceTable)
    if sheet.open_roll is None:
        raise NotAllowed(f"{character} has no Force roll open.")
    option = force.DestinyCost(campaign_sheet.destiny_cost)
    return force.spend(
        sheet.open_roll.pips, used, sheet.standing, option, campaign_sheet.destiny_light
    )


def _preview_spend(viewer: Member, character: Character, form: SpendForm) -> Preview:
    sheet = character.one(ForceSheet)
    _require_same_roll(character, form)
    cost = cost_of(character, force.Pips(form.light, form.dark))
    bought = _symbols_bought(sheet, form, cost)
    used = _upgrades_used(sheet, form, cost)
    notes = [f"{used}."] if used else []
    # A secret check is not among a player's rows.
    if sheet.open_roll and sheet.open_roll.for_check and (check := results.last_check(character)):
        notes.append(f"The check {(check.symbols + bought).in_words()}.")
    return Preview(
        notes=notes,
        facts={"Force points": cost.force_points, "Cost": str(cost)},
        chances=outlook.turns(outlook.tonight(character, cost.conflict)),
        warnings=collapse_warnings(sheet, sheet.wounds, sheet.strain + cost.strain),
        extra=cost,
    )


def _offer_pips(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    sheet = character.one(ForceSheet)
    if sheet.open_roll is None:
        raise NotAllowed(f"{character} has no Force roll open.")
    pips = sheet.open_roll.pips
    # The dialog opens on the pips that cost nothing.
    chosen = {"light": 0 if sheet.fallen else pips.light, "dark": 0, **given}
    chosen.setdefault("roll", sheet.open_roll.pk)
    rows = [
        (side, [(count, str(count) == str(chosen[side])) for count in range(most + 1)])
        for side, most in asdict(pips).items()
    ]
    owned = _upgrades_of(character, sheet.open_roll.purpose)
    labels = {name: f"{name} ({n} owned)" if n > 1 else name for name, n in owned.items()}
    sent = given.get("upgrades")
    chosen["upgrades"] = dict.fromkeys(owned, 0) | (sent if isinstance(sent, dict) else {})
    return Offer(initial=chosen, submit="Confirm", choices={"upgrades": labels}, extra=rows)


@character_action(
    "force_and_destiny.spend",
    "Choose the pips",
    SpendForm,
    Kind.FORCE,
    preview=_preview_spend,
    offer=_offer_pips,
    outcome={"force_points": int, "strain": int, "conflict": int, "destiny": int}
    | {"success?": bool, "successes?": int, "advantages?": int, "secret?": bool, "damage?": int},
)
def spend(play: Play, character: Character, form: SpendForm) -> Outcome:
    sheet, campaign_sheet = character.one(ForceSheet), play.campaign.one(ForceTable)
    used = force.Pips(form.light, form.dark)
    _require_same_roll(character, form)
    cost = cost_of(character, used)
    roll, was_down = sheet.open_roll, sheet.incapacitated
    assert roll is not None
    if cost.strain and suffers_from(character, WINDED):
        raise NotAllowed(f"{character} is Winded, and cannot choose to take strain.")
    bought = _symbols_bought(sheet, form, cost)
    put_into = "; ".join(filter(None, [bought.listed(), _upgrades_used(sheet, form, cost)]))
    purpose = f"{roll.purpose}: {put_into}" if put_into else roll.purpose
    sheet.wounds, sheet.strain = sheet.after(strain=cost.strain)
    sheet.conflict += cost.conflict
    sheet.save()
    campaign_sheet.store_destiny(campaign_sheet.destiny.flipped(Side.LIGHT, cost.destiny))
    check = results.last_check(character) if roll.for_check else None
    roll.delete()
    play.rely_on(sheet, "fallen")
    play.tell(
        _spending_in_words(sheet, campaign_sheet, used, cost, purpose),
        character,
        tag="conflict" if cost.conflict else "",
        verdict=_final_verdict(check, bought) if check and not check.secret else None,
    )
    result = _add_to_check(play, character, bought) if bought != Symbols() else {}
    tell_collapse(play, sheet, was_down)
    return asdict(cost) | result | hits.release(play, character)


def _spending_in_words(
    sheet: ForceSheet, campaign_sheet: ForceTable, used: force.Pips, cost: force.Cost, purpose: str
) -> str:
    why = f" for {purpose}" if purpose else ""
    if not cost.force_points:
        return f"{sheet.character} uses no pips{why}."
    changed = (
        (cost.strain and sheet.has_strain, f"strain {sheet.strain} of {sheet.strain_threshold}"),
        (cost.strain and not sheet.has_strain, f"wounds {sheet.wounds} of {sheet.wound_threshold}"),
        (cost.conflict, f"Conflict {sheet.conflict}"),
        (cost.destiny, f"Destiny {campaign_sheet.destiny}"),
    )
    now = "; ".join(text for paid, text in changed if paid)
    points = counted(cost.force_points, "Force point")
    price = f"It costs {cost} (now {now})." if now else "It costs nothing."
    return f"{sheet.character} turns {used} into {points}{why}. {price}"


class CommitForm(Form):
    count: Annotated[Count, Shown("segments")] = Field(1, title="Force dice")
    purpose: Purpose = Field("", title="Power")
    upgrade: Purpose | None = Field(None, description="The one that holds the dice.")


class ReleaseForm(Form):
    purpose: Annotated[str, Field(max_length=3 * NAME_LENGTH), ONE_LINE] = Field(
        "", description="Leave it out to release every die."
    )


_UNNAMED = "a power"


def _offer_commitment(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    dice = _offer_dice(viewer, character, given)
    owned = _upgrades_of(character, str(given.get("purpose", "")))
    return Offer(
        fields=["count", "purpose", *["upgrade"] * bool(owned)],
        choices={**dice.choices, "upgrade": {name: name for name in owned}},
        suggestions=dice.suggestions,
        submit="Commit",
    )


@character_action(
    "force_and_destiny.commit",
    "Commit Force dice",
    CommitForm,
    Kind.FORCE,
    help="Committed dice are not rolled until you release them or the session ends.",
    offer=_offer_commitment,
    outcome={"force_dice": int},
)
def commit(play: Play, character: Character, form: CommitForm) -> Outcome:
    sheet, purpose = character.one(ForceSheet), form.purpose or _UNNAMED
    if form.upgrade:
        owned = _upgrades_of(character, purpose)
        upgrade = upgrades.owned_upgrade(form.upgrade, owned, form.purpose, "upgrade")
        purpose = f"{purpose}{commitments.BEFORE_UPGRADE}{upgrade}"
    count = force.take_dice(form.count, sheet.force_rating, sheet.committed)
    held = commitments.to_purpose(sheet, purpose)
    for commitment in held:
        commitment.amount += count
        commitment.save()
    if not held:
        label = commitments.label_for(purpose)
        lasting = effects.Effect(COMMITTED, label, "", count, purpose, ends_with_session=True)
        add_effect(character, KEY, lasting)
    play.tell(
        f"{character} commits {commitments.dice_in_words(count)} to {purpose}, "
        f"leaving {sheet.force_dice} free.",
        character,
    )
    return {"force_dice": sheet.force_dice}


@character_action(
    "force_and_destiny.release",
    "Release Force dice",
    ReleaseForm,
    Kind.FORCE,
    outcome={"force_dice": int},
)
def release(play: Play, character: Character, form: ReleaseForm) -> Outcome:
    sheet = character.one(ForceSheet)
    held = commitments.to_power(sheet, form.purpose) if form.purpose else sheet.commitments
    if not held:
        to = f" to “{form.purpose}”" if form.purpose else ""
        raise NotAllowed(f"{character} has no Force dice committed{to}.", field="purpose")
    for commitment in held:
        commitments.release(play, sheet, commitment, commitment.amount)
    return {"force_dice": sheet.force_dice}
