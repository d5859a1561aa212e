"""Critical injuries: rolling one, and what it goes on doing."""

from collections.abc import Sequence
from dataclasses import replace

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Outcome
from forcesheet.encounters.models import Side as Team
from forcesheet.encounters.seen import tell_seen
from forcesheet.encounters.targets import side_of
from forcesheet.rules.errors import BadInput, TooLarge
from forcesheet.rules.force_and_destiny import criticals
from forcesheet.rules.force_and_destiny.criticals import Injury
from forcesheet.rules.force_and_destiny.destiny import Side
from forcesheet.rules.force_and_destiny.skills import CHARACTERISTICS
from forcesheet.rules.modifiers import Modifier, total
from forcesheet.rules.verdicts import Tone, Verdict
from forcesheet.systems.force_and_destiny.collapse import take_harm
from forcesheet.systems.force_and_destiny.hooks import totals
from forcesheet.systems.force_and_destiny.models import CriticalInjury, ForceSheet, ForceTable
from forcesheet.systems.force_and_destiny.models.campaign import MOST_DESTINY
from forcesheet.systems.force_and_destiny.stats.combat import suffers_from, talent_ranks

OUTCOME = {"roll": (int, None), "injury": (str, None), "severity": (str, None)}


def own_terms(victim: Character) -> tuple[Modifier, ...]:
    return criticals.steps(
        ("Earlier injuries", len(victim.rows(CriticalInjury))),
        ("Durable", -talent_ranks(victim, "Durable")),
    )


def require_rollable(victim: Character, dice: Sequence[int | str] | None) -> None:
    if len(dice or ()) > 1:
        raise BadInput("A critical injury takes one number, from 1 to 100.", field="dice")
    if len(victim.rows(CriticalInjury)) >= (CriticalInjury.most or 0):
        raise TooLarge(f"{victim} has too many critical injuries for another.")


def inflict(play: Play, victim: Character, more: Sequence[Modifier]) -> Outcome:
    """The injury is in plain sight, but not what a hidden sheet added to the roll."""
    sheet = victim.one(ForceSheet)
    if sheet.minions:
        if play.dice.typed:
            play.dice.roll(100)  # Whoever threw it may not know that these are minions.
        if victim.hidden:
            tell_seen(play, f"{victim}: a critical hit takes one of them out.", victim)
        take_harm(play, victim, "suffers a critical hit", sheet.share)
        return dict.fromkeys(OUTCOME)
    known = [Modifier("d100", play.dice.roll(100)), *more]
    terms = [*known, *own_terms(victim)]
    roll = max(1, total(terms))
    injury, lowered = _with_characteristic(play, criticals.injury_at(roll))
    severity = injury.severity.capitalize()
    figure = "" if victim.hidden else f" on a roll of {roll}"
    tell_seen(
        play,
        f"{victim} suffers a critical injury{figure}: {injury.name} ({severity}). {injury.effect}",
        victim,
        tag="critical",
        dice=play.dice.rolled,
        working=terms,
        verdict=Verdict("Critical injury", injury.name, Tone.BAD, aside=severity),
    )
    _apply(play, victim, injury, lowered)
    if victim.hidden and not play.is_gm:
        roll = max(1, total(known))
    return {"roll": roll, "injury": injury.name, "severity": injury.severity}


def _with_characteristic(play: Play, injury: Injury) -> tuple[Injury, str]:
    if injury.name not in (criticals.HORRIFIC, criticals.GRUESOME):
        return injury, ""
    name = CHARACTERISTICS[play.dice_from(None).roll(len(CHARACTERISTICS)) - 1]
    effect, modifiers = (
        text.format(characteristic=name.capitalize()) for text in (injury.effect, injury.modifiers)
    )
    return replace(injury, effect=effect, modifiers=modifiers), name


def _apply(play: Play, victim: Character, injury: Injury, lowered: str) -> None:
    sheet = victim.one(ForceSheet)
    # Healing would otherwise give back a point that was never lost.
    at_nothing = bool(lowered) and not getattr(sheet, lowered)
    CriticalInjury(
        character=victim,
        name=injury.name,
        severity=injury.severity,
        description=injury.effect,
        modifiers="" if at_nothing else injury.modifiers,
        until=injury.until,
    ).save()
    if lowered and not at_nothing:
        if injury.name == criticals.GRUESOME:
            setattr(sheet, lowered, getattr(sheet, lowered) - 1)
        totals.follow(play, victim)
    if injury.strain:
        take_harm(play, victim, f"suffers from {injury.name}", strain=injury.strain)
    if injury.name == criticals.DISCOURAGING:
        _flip_against(play, victim)


def _flip_against(play: Play, victim: Character) -> None:
    table = play.campaign.one(ForceTable)
    side = Side.LIGHT if side_of(victim) == Team.PARTY else Side.DARK
    theirs = getattr(table.destiny, side)
    if theirs and table.destiny_light + table.destiny_dark - theirs < MOST_DESTINY:
        table.store_destiny(table.destiny.flipped(side))
        play.tell(f"A {side} Destiny point flips: the pool is {table.destiny}.")


def wear_off(play: Play, character: Character, *limits: str) -> None:
    """The injury stays until it is healed, and still adds to the next one's roll."""
    ending = [one for one in character.rows(CriticalInjury) if one.until in limits]
    for injury in ending:
        now = injury.until == criticals.TURN and criticals.ENCOUNTER not in limits
        news = "applies to this turn" if now else "has worn off, but is not healed"
        play.tell(f"{character}: {injury} {news}.", character)
        injury.until = CriticalInjury.Until.OVER
        injury.save()
    if ending:
        totals.follow(play, character)


def pay_for_action(play: Play, character: Character) -> None:
    if suffers_from(character, criticals.AT_THE_BRINK):
        take_harm(play, character, "acts while At the Brink", strain=1)


def turn_begins(play: Play, character: Character) -> None:
    wear_off(play, character, criticals.TURN)
    if suffers_from(character, criticals.BLEEDING_OUT):
        take_harm(play, character, "is Bleeding Out", 1, 1)


def encounter_ends(play: Play, character: Character) -> None:
    wear_off(play, character, criticals.ENCOUNTER, criticals.TURN)
