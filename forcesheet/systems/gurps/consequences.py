"""What actions bring about, and how it is told: fatigue, wounds and Dark Side points."""

import re
from collections import Counter

from forcesheet.campaigns.effects import add_effect
from forcesheet.campaigns.models import Audience, Character, Line
from forcesheet.campaigns.play import Play
from forcesheet.rules.effects import Effect
from forcesheet.rules.gurps import dark_side
from forcesheet.rules.gurps.fatigue import Pools, Weariness
from forcesheet.rules.gurps.wounds import Body, Peril
from forcesheet.rules.modifiers import figure, signed
from forcesheet.rules.wording import counted
from forcesheet.systems.gurps import stats
from forcesheet.systems.gurps.display import verdicts
from forcesheet.systems.gurps.models import KEY, MOST_DARK_POINTS, GurpsSheet

_STAIN = re.compile(r"(.+?)(?: for \+.*)?\. Dark Side points: (\d+)\.$")
_POOLS = {"force_fp": "Force-only FP", "fp": "FP", "hp": "HP"}


def pool_changes(before: Pools, after: Pools) -> str:
    """Such as "FP 3 → −1, HP 10 → 9"."""
    return ", ".join(
        f"{label} {figure(getattr(before, name))} → {figure(getattr(after, name))}"
        for name, label in _POOLS.items()
        if getattr(before, name) != getattr(after, name)
    )


def new_weariness(before: Pools, after: Pools) -> list[str]:
    fresh = [state for state in after.weariness if state not in before.weariness]
    return [f"{state.label}: {state.meaning}" for state in fresh]


def will_roll_reminder(sheet: GurpsSheet) -> list[str]:
    if Weariness.EXHAUSTED not in sheet.pools.weariness:
        return []
    return [f"At 0 FP or less, acting at all takes a Will roll of {sheet.will} or under."]


def _wound(character: Character, before: Body, injury: int, shocks: bool) -> list[str]:
    """Leave what a loss of HP brings, and give a note for each."""
    body, notes = character.one(GurpsSheet).body, []
    if body.dead:
        return [] if before.dead else ["Dead, at five times full HP below 0."]
    if shocks and (shock := body.shock(injury)):
        # The turn that it spoils may be in this round or the next.
        ends = character.campaign.clock + 2
        add_effect(
            character,
            KEY,
            Effect(stats.SHOCK, "Shock", "", shock, expires_at=ends, ends_with_scene=True),
        )
        notes.append(f"Shock: {figure(-stats.shock(character))} to DX and IQ next turn.")
    waiting = {one.amount for one in stats.rolls_owed(character, Peril.DEATH)}
    owed = [(Peril.DEATH, one) for one in body.death_checks_since(before) if one not in waiting]
    if body.is_major(injury):
        owed.append((Peril.MAJOR_WOUND, 0))
    for peril, multiple in owed:
        roll = Effect(
            stats.WOUND_ROLL, peril.label, "", multiple, peril.value, ends_with_scene=True
        )
        add_effect(character, KEY, roll)
        notes.append(f"{peril.label}: roll HT {peril.stakes}.")
    fresh = [state for state in body.wounds if state not in before.wounds]
    return [*notes, *(f"{state.label}: {state.meaning}" for state in fresh)]


def change_pools(
    play: Play,
    character: Character,
    after: Pools,
    doing: str,
    *,
    injury: int = 0,
    shocks: bool = False,
) -> None:
    """`doing` goes on from the character's name, as in "spends 2 FP"."""
    sheet = character.one(GurpsSheet)
    before, body = sheet.pools, sheet.body
    sheet.keep(after)
    changes = pool_changes(before, after) or "nothing changes"
    notes = new_weariness(before, after)
    if after.hp < before.hp:
        notes += _wound(character, body, injury, shocks)
    # The price of a secret roll is revealed with it.
    tag = "secret" if play.secret else ""
    play.tell(f"{character} {doing}: {changes}.", character, tag=tag, notes=notes)


def stain(play: Play, character: Character, doing: str) -> None:
    sheet, gained = character.one(GurpsSheet), stats.next_stain(character)
    sheet.dark_side_points = min(gained.points, MOST_DARK_POINTS)
    sheet.save()
    text = f"{character} {doing}. Dark Side points: {sheet.dark_side_points}."
    play.tell(text, character, tag="dark_side")
    if gained.crosses_threshold:
        tell_threshold(play, character, gained.step, gained.points - 1)


def _deeds_since(play: Play, character: Character, threshold: int) -> Counter[str]:
    """What the party was told of each point above a threshold."""
    told = Line.objects.filter(
        character=character, audience=Audience.PARTY, tag="dark_side", event__undone=False
    )
    span = character.one(GurpsSheet).dark_side_points - threshold
    fresh = [one for one in play.lines if one.character == character and one.tag == "dark_side"]
    by_point: dict[int, str] = {}
    for line in [*fresh, *told.order_by("-event")[:span]]:
        found = _STAIN.search(line.text.partition(f"{character} ")[2])
        if found and line.audience == Audience.PARTY and int(found[2]) > threshold:
            by_point.setdefault(int(found[2]), found[1][0].upper() + found[1][1:])
    deeds = Counter(by_point.values())
    return deeds + Counter({"Other points": span - deeds.total()}) if deeds else deeds


def tell_threshold(play: Play, character: Character, step: dark_side.Step, before: int) -> None:
    owed, now = stats.points_owed(character), character.one(GurpsSheet).dark_side_points
    debt = (
        f"must take {counted(owed, 'point')} of disadvantages"
        if owed
        else "has already paid for it"
    )
    terms = (
        f"Calling on the Dark Side now gives {signed(step.bonus)}, and the roll against "
        f"its seduction is at {signed(step.penalty)}."
    )
    table = stats.dark_side_steps(play.campaign)
    deeds = _deeds_since(play, character, dark_side.step_at(table, before).points)
    play.tell(
        f"{character} crosses the threshold of {step.points} Dark Side points and {debt}.",
        character,
        tag="fall",
        notes=[terms],
        verdict=verdicts.of_threshold(before, now),
        moment=verdicts.threshold_moment(
            table, before, now, deeds, [f"{character} {debt}.", terms]
        ),
    )


def call_on_dark_side(play: Play, character: Character) -> int:
    bonus = stats.next_stain(character).step.bonus
    for earlier in stats.effects_of_kind(character, stats.BONUS):
        earlier.delete()
    help_given = f"{signed(bonus)} to Force abilities and melee skills"
    expires_at = play.campaign.clock + dark_side.BONUS_SECONDS
    # A player who makes the call knows of it, even if the roll is secret.
    secret = play.secret and play.is_gm
    effect = Effect(
        stats.BONUS, help_given, "the Dark Side", bonus, expires_at=expires_at, secret=secret
    )
    add_effect(character, KEY, effect)
    stain(play, character, f"calls on the Dark Side for {help_given}, for 1 minute")
    return bonus


def draw_on_dark_side(play: Play, character: Character, calling: bool) -> None:
    """Before a roll that the bonus helps: make a new call, or use the one that is running."""
    if calling:
        call_on_dark_side(play, character)
    for bonus in stats.effects_of_kind(character, stats.BONUS):
        # An open roll shows the bonus in its working.
        bonus.secret &= play.secret
        bonus.save()
        play.rely_on(bonus)


def end_temptation(character: Character) -> None:
    for effect in stats.effects_of_kind(character, stats.TEMPTATION):
        effect.delete()
