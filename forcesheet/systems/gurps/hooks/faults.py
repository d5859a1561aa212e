"""What play and edits never leave on a sheet or in the settings, and so no undo may."""

from collections.abc import Callable, Iterator

from forcesheet.campaigns.models import Campaign, Character
from forcesheet.rules.errors import Refusal
from forcesheet.rules.gurps import abilities, dark_side
from forcesheet.systems.gurps import stats
from forcesheet.systems.gurps.models import Ability, GurpsSheet, Hold, Running


def _refused(check: Callable[..., None], *values: object) -> Iterator[str]:
    try:
        check(*values)
    except Refusal as refusal:
        yield refusal.message


def of_sheet(character: Character) -> Iterator[str]:
    sheet, known = character.one(GurpsSheet), [row.rule for row in character.rows(Ability)]
    for pool in ("hp", "fp", "force_fp"):
        if getattr(sheet, pool) > getattr(sheet, f"{pool}_max"):
            yield f"{character} would have more than their full {sheet.column(pool).verbose_name}."
    if sheet.fp < -sheet.fp_max:
        yield f"{character}’s FP would be below minus their full FP."
    yield from _refused(abilities.check_attunement, sheet.force_attuned, sheet.force_power, known)
    yield from _refused(abilities.check_prerequisites, known)
    if len(stats.effects_of_kind(character, stats.BONUS)) > 1:
        yield f"{character} would have the bonus of two calls on the Dark Side."
    if len(stats.effects_of_kind(character, stats.TEMPTATION)) > 1:
        yield f"{character} would owe two Will rolls against seduction."

    running = [row.name for row in character.rows(Running)]
    if len(set(running)) < len(running):
        yield f"{character} would be using one ability twice at once."
    if set(running) - {ability.name for ability in known}:
        yield f"{character} would be using an ability that is not on the sheet."
    if character.archived and (running or character.rows(Hold)):
        yield "An ability would be running with one side of it out of play."


def of_campaign(campaign: Campaign) -> Iterator[str]:
    return _refused(dark_side.check_table, stats.dark_side_steps(campaign))
