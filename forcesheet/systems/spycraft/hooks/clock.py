"""What the passing of time and the start of a session do to Spycraft characters."""

from typing import Any

from forcesheet.campaigns.effects import end_effects
from forcesheet.campaigns.models import Character
from forcesheet.campaigns.play import Play
from forcesheet.rules.effects import charge_upkeep, duration
from forcesheet.rules.spycraft.lasting import Kind
from forcesheet.rules.spycraft.odds import upkeep_of
from forcesheet.rules.spycraft.payment import damage_save_cost
from forcesheet.rules.spycraft.tables import action_dice
from forcesheet.systems.spycraft.lasting import end_powers, gain, rows_of_kind
from forcesheet.systems.spycraft.models import SpycraftSheet


def time_passes(play: Play, until: int) -> None:
    for character in play.characters():
        if character.archived:
            end_powers(play, character, "they have left play")
        _collect_upkeep(play, character, until)


def character_leaves(play: Play, character: Character) -> None:
    """Their powers end, and so does the help that they were giving."""
    end_powers(play, character, "they have left play")
    for leader in play.characters():
        given = [*rows_of_kind(leader, Kind.HELP), *rows_of_kind(leader, Kind.RUINED)]
        withdrawn = [one for one in given if one.value == str(character.pk)]
        end_effects(play, withdrawn, "the helper has gone")


def _collect_upkeep(play: Play, character: Character, until: int) -> None:
    powers = [row for row in rows_of_kind(character, Kind.RUNNING) if row.upkeep_cost]
    if not powers:
        return
    sheet = character.one(SpycraftSheet)
    budget = None if sheet.standard_npc else sheet.vitality
    now = play.campaign.clock
    bills = charge_upkeep([upkeep_of(power.rule, now) for power in powers], budget, until)
    for power, bill in zip(powers, bills, strict=True):
        name = power.label.partition(":")[0]
        if bill.payments and sheet.standard_npc:
            [penalty] = gain(character, [damage_save_cost(power.upkeep_cost, bill.payments)])
            play.tell(f"{character} keeps up {name}: {penalty.label} for the scene.", character)
        elif bill.payments:
            sheet.vitality -= bill.paid
            paid = f"{bill.paid} vitality to keep up {name} ({sheet.vitality} left)"
            play.tell(f"{character} pays {paid}.", character)
        if bill.lapsed:
            when = duration(bill.next_due - now)
            end_effects(
                play, [power], f"{power.upkeep_cost} vitality could not be paid after {when}"
            )
        else:
            power.due_at = bill.next_due
            power.save()
    sheet.save()


def session_starts(play: Play, form: Any) -> None:
    """Everyone hears the same sentence, since who was short of dice may be a secret."""
    for character in play.characters():
        sheet = character.one(SpycraftSheet)
        sheet.action_dice = action_dice(sheet.level)[0]
        sheet.save()
        for effect in rows_of_kind(character, Kind.DIE_SPENT):
            effect.delete()
    play.tell("Action dice are renewed.")
