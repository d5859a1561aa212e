"""What starting and ending a session does to the Destiny pool, Morality and XP."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, Field

from forcesheet.campaigns.forms import Form, Whole
from forcesheet.campaigns.history.narration import listed
from forcesheet.campaigns.models import Audience, Character
from forcesheet.campaigns.play import Play
from forcesheet.rules.dice import Dice
from forcesheet.rules.force_and_destiny import morality
from forcesheet.rules.force_and_destiny.destiny import Destiny
from forcesheet.rules.wording import with_article
from forcesheet.systems.force_and_destiny import xp
from forcesheet.systems.force_and_destiny.collapse import tell_collapse
from forcesheet.systems.force_and_destiny.display import verdicts
from forcesheet.systems.force_and_destiny.hooks import talents
from forcesheet.systems.force_and_destiny.models import (
    ForceSheet,
    ForceTable,
    MoralityRecord,
    Talent,
)
from forcesheet.systems.force_and_destiny.models.sheet import KEY
from forcesheet.systems.force_and_destiny.stats.deeds import deeds_behind

#: Most d10s print their 10 as 0.
D10 = Annotated[
    Whole,
    Field(ge=0, le=morality.MORALITY_DIE),
    AfterValidator(lambda face: face or morality.MORALITY_DIE),
]
MOST_XP_AT_ONCE = 100_000


class OpeningForm(Form):
    trigger_morality: bool = Field(
        False,
        title="Roll for triggered Morality",
        description="A d10 picks whoever’s Morality ends in that digit. Only GMs see it.",
    )
    trigger_die: D10 | None = Field(None, title="Physical d10 for triggered Morality")


class ClosingForm(Form):
    die: D10 | None = Field(None, title="Morality d10")
    skip: bool = Field(False, title="Skip the roll")
    triggered: bool = False
    xp: Whole | None = Field(None, ge=0, le=MOST_XP_AT_ONCE, title="XP")


def _dice(play: Play, typed: int | None) -> Dice:
    return play.dice_from(None if typed is None else [typed])


def session_starts(play: Play, form: OpeningForm) -> None:
    play.campaign.one(ForceTable).store_destiny(Destiny())
    for character in play.unspent():
        # Archived characters too: one may be brought back during the session.
        sheet = character.one(ForceSheet)
        sheet.destiny_face, sheet.destiny_adjusted, sheet.triggered = "", False, False
        if character.plays(KEY) and not (character.absent or character.archived):
            _close_starting_score(play, sheet)
            sheet.began_play = True
            talents.charge_conflict(play, character)
        sheet.save()
        talents.refresh(character, *Talent.Period)
    if form.trigger_morality or form.trigger_die:
        trigger(play, _dice(play, form.trigger_die))


def _close_starting_score(play: Play, sheet: ForceSheet) -> None:
    """A player could otherwise go back to an earlier choice by undoing the last."""
    if not sheet.began_play:
        play.rely_on(sheet, "morality")


def trigger(play: Play, dice: Dice) -> list[Character]:
    die = dice.roll(morality.MORALITY_DIE)
    chosen = []
    for character in play.characters(KEY):
        sheet = character.one(ForceSheet)
        sheet.triggered = character.present and morality.is_triggered(sheet.standing, die)
        sheet.save()
        if sheet.triggered:
            chosen.append(character)
    names = listed([one.name for one in chosen]) or "nobody"
    rolled = with_article(str(die)).capitalize()
    play.tell(f"{rolled} triggers the Morality of {names}.", to=Audience.GM, dice=dice.rolled)
    return chosen


def why_no_roll(character: Character) -> str:
    """Why the rules leave this character out of the session-end roll; empty if they roll."""
    sheet, campaign_sheet = character.one(ForceSheet), character.campaign.one(ForceTable)
    if sheet.morality is None:
        return "has no Morality"
    if not character.present:
        return "is a non-player character" if character.npc else "is absent"
    needs_conflict = campaign_sheet.morality_needs_conflict
    rolls = morality.rolls_tonight(sheet.standing, sheet.conflict, needs_conflict=needs_conflict)
    return "" if rolls else "has no Conflict"


def session_ends(play: Play, closings: Mapping[Character, Any]) -> None:
    for character, closing in closings.items():
        sheet = character.one(ForceSheet)
        if character.present:
            _close_starting_score(play, sheet)
        excuse = why_no_roll(character) or ("is excused" if closing.skip else "")
        if not excuse:
            _settle_morality(play, sheet, closing)
        elif sheet.morality is not None and not character.npc:
            kept = f", keeping {sheet.conflict} Conflict" if sheet.conflict else ""
            play.tell(f"{character} {excuse} and does not roll for Morality{kept}.", character)
        sheet.triggered = False
        sheet.save()
        talents.refresh(character, *Talent.Period)
        if closing.xp:
            # One full sheet must not keep the session open for everyone.
            earned = min(closing.xp, xp.room(character))
            play.tell(xp.award(play, character, earned), character, tag="xp")


def morality_roll(sheet: ForceSheet, dice: Dice, *, triggered: bool) -> morality.MoralityRoll:
    campaign_sheet = sheet.character.campaign.one(ForceTable)
    return morality.roll_morality(
        sheet.standing,
        sheet.conflict,
        dice,
        morality.Redemption(campaign_sheet.redemption),
        campaign_sheet.triggered_multiplier if triggered else 1,
    )


def _settle_morality(play: Play, sheet: ForceSheet, closing: ClosingForm) -> None:
    character, dice = sheet.character, _dice(play, closing.die)
    roll = morality_roll(sheet, dice, triggered=closing.triggered)
    thresholds, was_down = (sheet.wound_threshold, sheet.strain_threshold), sheet.incapacitated
    deeds = deeds_behind(sheet) if sheet.conflict else {}
    sheet.morality, sheet.fallen, sheet.conflict = roll.after.score, roll.after.fallen, 0
    MoralityRecord.objects.create(
        character=character,
        session=play.campaign.session or 0,
        die=roll.die,
        conflict=roll.conflict,
        before=roll.before.score or 0,
        after=roll.after.score or 0,
        secret=closing.triggered,
    )
    play.rely_on(sheet, "morality", "fallen")
    points, now = turning_points(roll), (sheet.wound_threshold, sheet.strain_threshold)
    steps = [
        f"{name} threshold goes from {was} to {is_now}."
        for name, was, is_now in zip(("wound", "strain"), thresholds, now, strict=True)
        if was != is_now
    ]
    verdict = verdicts.of_morality(roll, points[0].headline if points else "")
    changes = [*(change for one in points for change in one.changes), *map(str.capitalize, steps)]
    moment = verdicts.morality_moment(
        roll, verdict, play.campaign.session, deeds, changes, secret=closing.triggered
    )
    shown: dict[str, Any] = {"verdict": verdict, "moment": moment}
    if closing.triggered:
        before, after = roll.before.score, roll.after.score
        moved = f"stays at {after}" if before == after else f"goes from {before} to {after}"
        play.tell(f"{character}’s Morality {moved}.", character, tag="morality", **shown)
    play.tell(
        f"{character}’s {'triggered ' * closing.triggered}Morality: {roll.arithmetic()}.",
        character,
        to=Audience.GM if closing.triggered else Audience.PARTY,
        tag="morality",
        dice=dice.rolled,
        notes=[f"The d10 less {roll.conflict} Conflict, which resets."] if roll.conflict else [],
        **{} if closing.triggered else shown,
    )
    for point in points:
        point.tell(play, character)
    for step in steps:
        play.tell(f"{character}’s {step}", character)
    tell_collapse(play, sheet, was_down)


class TurningPoint(NamedTuple):
    text: str
    #: For the session's page.
    tag: str
    changes: tuple[str, ...]

    @property
    def headline(self) -> str:
        return self.text.rstrip(".").capitalize()

    def tell(self, play: Play, character: Character) -> None:
        play.tell(f"{character} {self.text}", character, tag=self.tag, notes=self.changes)


FALL = TurningPoint(
    "falls to the dark side.",
    "fall",
    (
        "Dark pips are now theirs, at 1 Conflict each.",
        "Light pips cost strain and Destiny.",
        "Each session they use a light Destiny point.",
    ),
)
REDEMPTION = TurningPoint("is redeemed.", "redemption", ("Light pips are free again.",))
PARAGON = TurningPoint(
    "becomes a paragon of the light.", "morality", ("Each session they add a light Destiny point.",)
)
PARAGON_NO_MORE = TurningPoint(
    "is no longer a paragon.", "morality", ("They no longer add a light Destiny point.",)
)


def turning_points(roll: morality.MoralityRoll) -> list[TurningPoint]:
    """What the roll changes besides the score."""
    points = (
        (roll.fell, FALL),
        (roll.redeemed, REDEMPTION),
        (roll.became_paragon, PARAGON),
        (roll.lost_paragon, PARAGON_NO_MORE),
    )
    return [point for happened, point in points if happened]
