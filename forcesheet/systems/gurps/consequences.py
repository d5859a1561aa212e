"""What actions bring about, and how it is told: fatigue and Dark Side points."""

from forcesheet.campaigns.effects import add_effect
from forcesheet.campaigns.models import Character
from forcesheet.campaigns.play import Play
from forcesheet.rules.effects import Effect
from forcesheet.rules.gurps import dark_side
from forcesheet.rules.gurps.fatigue import Pools, Weariness
from forcesheet.rules.modifiers import figure, signed
from forcesheet.systems.gurps import stats
from forcesheet.systems.gurps.models import KEY, MOST_DARK_POINTS, GurpsSheet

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


def change_pools(play: Play, character: Character, after: Pools, doing: str) -> None:
    """`doing` goes on from the character's name, as in "spends 2 FP"."""
    sheet = character.one(GurpsSheet)
    before = sheet.pools
    sheet.keep(after)
    changes = pool_changes(before, after) or "nothing changes"
    notes = new_weariness(before, after)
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
        tell_threshold(play, character, gained.step)


def tell_threshold(play: Play, character: Character, step: dark_side.Step) -> None:
    owed = stats.points_owed(character)
    debt = f"must take {owed} points of disadvantages" if owed else "has already paid for it"
    play.tell(
        f"{character} crosses the threshold of {step.points} Dark Side points and {debt}.",
        character,
        tag="fall",
        notes=[
            f"Calling on the Dark Side now gives {signed(step.bonus)}, and the roll against "
            f"its seduction is at {signed(step.penalty)}."
        ],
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
