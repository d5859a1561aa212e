"""Initiative: a check with no difficulty, whose result makes a slot for the roller's side."""

from dataclasses import asdict
from typing import Annotated

from pydantic import Field

from forcesheet.campaigns.forms import OneOf, RollForm, Shown, parse
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Outcome, Preview, character_action
from forcesheet.encounters.fighting import Initiative
from forcesheet.encounters.order import require_to_roll, take_place
from forcesheet.encounters.seen import tell_seen
from forcesheet.rules.dice import Dice
from forcesheet.rules.force_and_destiny import checks
from forcesheet.rules.wording import counted
from forcesheet.systems.force_and_destiny.attempts import SymbolsForm
from forcesheet.systems.force_and_destiny.models.sheet import KEY
from forcesheet.systems.force_and_destiny.stats.skills import find_skill

SKILLS = {"cool": "Cool", "vigilance": "Vigilance"}


class InitiativeForm(RollForm):
    skill: Annotated[str, OneOf(SKILLS), Shown("segments")] = Field(
        "vigilance", description="Cool if they were ready for the fight, and otherwise Vigilance."
    )
    symbols: SymbolsForm | None = Field(None, title="Symbols on physical dice")


def _pool(character: Character, skill: str) -> checks.Pool:
    known = find_skill(character, skill)
    return checks.build_pool(known.score, known.ranks)


def _roll(play: Play, character: Character, form: InitiativeForm, dice: Dice) -> checks.Symbols:
    pool = _pool(character, form.skill)
    if form.symbols is None:
        symbols = checks.roll_pool(pool, dice)
    else:
        symbols = checks.Symbols(**dict(form.symbols))
        checks.require_possible(pool, symbols)
        play.used_physical_dice = True
    text = f"{character} rolls {SKILLS[form.skill]} for initiative: {_result(symbols).shown}."
    tell_seen(play, text, character, dice=dice.rolled)
    return symbols


def _result(symbols: checks.Symbols) -> Initiative:
    successes, advantages = symbols.net_successes, symbols.net_advantages
    shown = f"{counted(successes, 'success', 'successes')}, {counted(advantages, 'advantage')}"
    return Initiative(shown, successes, advantages)


def roll_unasked(play: Play, character: Character) -> Initiative:
    return _result(_roll(play, character, parse(InitiativeForm, {}), play.dice_from(None)))


def _preview(viewer: Member, character: Character, form: InitiativeForm) -> Preview:
    require_to_roll(character, KEY)
    return Preview(facts={"Pool": str(_pool(character, form.skill))})


@character_action(
    "force_and_destiny.initiative",
    "Initiative",
    InitiativeForm,
    Kind.ROLL,
    preview=_preview,
    outcome={
        "pool": dict.fromkeys(asdict(checks.Pool()), int),
        **dict.fromkeys(["successes", "advantages", "triumphs"], int),
    },
)
def initiative(play: Play, character: Character, form: InitiativeForm) -> Outcome:
    require_to_roll(character, KEY)
    pool = _pool(character, form.skill)
    symbols = _roll(play, character, form, play.dice)
    take_place(play, character, _result(symbols))
    return {
        "pool": asdict(pool),
        "successes": symbols.net_successes,
        "advantages": symbols.net_advantages,
        "triumphs": symbols.triumph,
    }
