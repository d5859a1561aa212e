"""What every check shares: its form, its pool, its odds and its roll."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.forms import Form, RollForm, Secret, Shown, Whole
from forcesheet.campaigns.models import Audience, Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Outcome, Preview
from forcesheet.encounters.seen import is_known, name_for_players
from forcesheet.rules.dice import Dice
from forcesheet.rules.errors import BadInput, Forbidden
from forcesheet.rules.force_and_destiny import bonuses, checks, criticals, force
from forcesheet.rules.force_and_destiny.bonuses import Applied
from forcesheet.rules.force_and_destiny.checks import Pool, Symbols
from forcesheet.rules.force_and_destiny.destiny import Side
from forcesheet.rules.force_and_destiny.odds import check_odds
from forcesheet.rules.force_and_destiny.skills import DIFFICULTIES
from forcesheet.rules.verdicts import Verdict
from forcesheet.systems.force_and_destiny import injuries, results, temporary
from forcesheet.systems.force_and_destiny.collapse import tell_collapse
from forcesheet.systems.force_and_destiny.display import verdicts
from forcesheet.systems.force_and_destiny.models import ForceSheet, ForceTable, Weapon
from forcesheet.systems.force_and_destiny.models.sheet import HIGHEST_RATING
from forcesheet.systems.force_and_destiny.open_roll import open_roll, point_chances
from forcesheet.systems.force_and_destiny.stats.modifiers import modifiers_of, of_weapon
from forcesheet.systems.force_and_destiny.stats.skills import KnownSkill, find_skill

MOST_OF_A_KIND = 10

Several = Annotated[Whole, Field(ge=0, le=MOST_OF_A_KIND)]
Extra = Annotated[Several, Shown(more=True)]
Printed = Annotated[Whole, Field(ge=0, le=200)]

CHECK_OUTCOME: dict[str, Any] = {
    "pool": dict.fromkeys([*asdict(Pool()), "force"], int),
    "secret?": bool,
    "success?": bool,
    **dict.fromkeys(["successes?", "advantages?", "triumphs?", "despairs?"], int),
    "light?": int,
    "dark?": int,
}


class SymbolsForm(Form):
    """Counted as printed: a Triumph is not also listed as a success."""

    success: Printed = 0
    advantage: Printed = 0
    triumph: Printed = 0
    failure: Printed = 0
    threat: Printed = 0
    despair: Printed = 0


class PoolForm(RollForm):
    """For a check whose result takes effect at once, in plain sight."""

    boost: Several = Field(0, title="Boost dice")
    setback: Several = Field(0, title="Setback dice")
    destiny: bool = Field(
        False, title="Use a Destiny point", description="It upgrades the pool once, and flips."
    )
    upgrades: Extra = 0
    difficulty_upgrades: Extra = 0
    downgrades: Extra = 0
    difficulty_downgrades: Extra = 0
    added: Annotated[SymbolsForm | None, Shown(more=True)] = Field(
        None, title="Automatic symbols", description="They are added to those rolled."
    )
    modifiers: dict[Annotated[str, Field(max_length=200)], bool] = Field(
        {}, max_length=200, description="False, under a modifier’s key, leaves it out of this roll."
    )
    symbols: Annotated[SymbolsForm | None, Shown(more=True)] = Field(
        None, title="Symbols on physical dice"
    )


class DiceForm(PoolForm):
    """`dice` has the Force dice when `symbols` is given, and otherwise every face."""

    force_dice: Annotated[Whole, Shown(more=True)] = Field(0, ge=0, le=HIGHEST_RATING)
    secret: Secret = Field(
        False,
        title="Secret",
        description="Only GMs see the result. Any Force dice are still rolled openly.",
    )


@dataclass(frozen=True)
class Attempt:
    known: KnownSkill
    weapon: Weapon | None
    pool: Pool
    #: Such as "Hard Discipline check".
    title: str
    #: The modifiers that count, and those that were switched off.
    lines: list[Applied]
    left_out: list[Applied]
    added: Symbols
    #: What physical dice showed.
    typed: Symbols | None
    destiny: Side | None
    force_dice: int
    secret: bool
    #: Some of its dice come from a sheet that the roller may not read.
    blind: bool

    @property
    def automatic(self) -> Symbols:
        return bonuses.automatic(self.lines) + self.added

    @property
    def notes(self) -> list[str]:
        form = [f"{self.known.form}."] if self.known.form else []
        added = [f"Automatic: {self.added.listed()}."] if self.added.listed() else []
        off = [f"Left out: {one}." for one in self.left_out]
        return [*form, *(f"{one}." for one in self.lines), *added, *off]


def _switched_off(
    character: Character, weapon: Weapon | None, more: Sequence[Applied], form: PoolForm
) -> set[str]:
    off = {key for key, counts in form.modifiers.items() if not counts}
    if off:
        every = [*modifiers_of(character), *(of_weapon(weapon) if weapon else ()), *more]
        for key in sorted(off - {one.key for one in every}):
            raise BadInput(f"{character} has no modifier “{key[:60]}”.", field="modifiers")
    return off


def switches(lines: Sequence[Applied], given: Mapping[str, Any]) -> list[tuple[Applied, bool]]:
    """An offer's `extra`: each modifier, and whether its box is ticked."""
    sent = given.get("modifiers")
    sent = sent if isinstance(sent, Mapping) else {}
    return [(one, sent.get(one.key) != "false") for one in lines]


def difficulty_name(difficulty: int) -> str:
    return dict(enumerate(DIFFICULTIES)).get(difficulty, f"difficulty {difficulty}")


def is_blind(member: Member, other: Character) -> bool:
    """The member may know that they are there, but nothing of their sheet."""
    return other.hidden and not member.is_gm


def name_beside(character: Character, other: Character) -> str:
    """For a line about `character`, which reaches the players if they know of them."""
    return name_for_players(other) if is_known(character) else other.name


def _destiny_side(character: Character) -> Side:
    side = Side.DARK if character.npc else Side.LIGHT
    character.campaign.one(ForceTable).destiny.flipped(side)
    return side


def prepare(
    character: Character,
    form: PoolForm,
    skill: str,
    *,
    difficulty: int = 0,
    challenge: int = 0,
    weapon: Weapon | None = None,
    more: Sequence[Applied] = (),
    title: str = "",
    blind: bool = False,
) -> Attempt:
    """Build the pool, or refuse. With `blind`, no refusal depends on the dice against it."""
    sheet, known = character.one(ForceSheet), find_skill(character, skill)
    force_dice = form.force_dice if isinstance(form, DiceForm) else 0
    if force_dice:
        force.take_dice(force_dice, sheet.force_rating, sheet.committed, field="force_dice")
    offered = [*known.lines_with(weapon), *more]
    off = _switched_off(character, weapon, more, form)
    lines = [one for one in offered if one.key not in off]
    pool = bonuses.pool_with(
        lines,
        known.score,
        known.ranks,
        difficulty=difficulty,
        challenge=challenge,
        upgrades=form.upgrades + form.destiny,
        difficulty_upgrades=form.difficulty_upgrades,
        downgrades=form.downgrades,
        difficulty_downgrades=form.difficulty_downgrades,
        boost=form.boost,
        setback=form.setback,
    )
    using = f" with {weapon}" if weapon else ""
    return Attempt(
        known,
        weapon,
        pool,
        title or f"{difficulty_name(difficulty)} {known.skill.name} check{using}",
        lines,
        left_out=[one for one in offered if one.key in off],
        added=Symbols(**dict(form.added or {})),
        typed=_typed_symbols(pool, form, blind),
        destiny=_destiny_side(character) if form.destiny else None,
        force_dice=force_dice,
        secret=isinstance(form, DiceForm) and form.secret,
        blind=blind,
    )


def _own_dice(pool: Pool) -> Pool:
    return Pool(pool.proficiency, pool.ability, pool.boost)


def _typed_symbols(pool: Pool, form: PoolForm, blind: bool) -> Symbols | None:
    if form.symbols is None:
        if blind and form.dice is not None:
            why = "Only the GM knows this pool. Count the symbols, or roll here."
            raise BadInput(why, field="dice")
        return None
    symbols = Symbols(**dict(form.symbols))
    if blind:
        checks.require_possible(_own_dice(pool), replace(symbols, failure=0, threat=0, despair=0))
    else:
        checks.require_possible(pool, symbols)
    return symbols


def preview_of(character: Character, attempt: Attempt) -> Preview:
    """A blind attempt shows only the roller's own dice, and no odds."""
    sheet = character.one(ForceSheet)
    pool = _own_dice(attempt.pool) if attempt.blind else attempt.pool
    chances = {}
    if not attempt.blind:
        odds = check_odds(pool, attempt.automatic)
        chances = {name.capitalize(): chance for name, chance in vars(odds).items()}
    return Preview(
        success=chances.pop("Success", None),
        chances=chances,
        facts={"Pool": str(pool)},
        notes=[f"From {attempt.known.basis}.", *attempt.notes],
        warnings=[f"{character} is incapacitated."] if sheet.incapacitated else [],
        extra={
            "pool": pool,
            "blind": attempt.blind,
            "typed": attempt.typed and attempt.typed + attempt.automatic,
            "points": point_chances(attempt.force_dice, sheet),
            "own": "dark" if sheet.fallen else "light",
        },
    )


def _flip(play: Play, character: Character, side: Side) -> None:
    if side == Side.DARK and not play.is_gm:
        raise Forbidden("Only a GM can use a dark Destiny point.", field="destiny")
    campaign_sheet = play.campaign.one(ForceTable)
    campaign_sheet.store_destiny(campaign_sheet.destiny.flipped(side))
    # Everyone sees the pool change, whoever it was for.
    about = None if character.hidden else character
    who = about or play.member
    play.tell(f"{who} uses a {side} Destiny point: the pool is {campaign_sheet.destiny}.", about)


def throw(play: Play, character: Character, attempt: Attempt, dice: Dice) -> Symbols:
    """Flip its Destiny point, roll it, and use up what lasted until this check."""
    if attempt.destiny:
        _flip(play, character, attempt.destiny)
    symbols = (attempt.typed or checks.roll_pool(attempt.pool, dice)) + attempt.automatic
    play.used_physical_dice |= attempt.typed is not None
    if ending := temporary.until_next_check(character):
        sheet = character.one(ForceSheet)
        was_down = sheet.incapacitated
        shared = {one.source for one in ending if one.target == temporary.NEXT_ALLY}
        for effect in ending:
            effect.delete()
        for other in play.characters() if shared else ():
            for effect in temporary.until_next_check(other):
                if effect.target == temporary.NEXT_ALLY and effect.source in shared:
                    effect.delete()
        tell_collapse(play, sheet, was_down)
    injuries.wear_off(play, character, criticals.CHECK)
    return symbols


def roll(play: Play, character: Character, attempt: Attempt) -> Symbols:
    """`throw`, keeping the symbols to be spent."""
    symbols, keep = throw(play, character, attempt, play.dice), bool(attempt.force_dice)
    results.record(play, character, attempt.title, symbols, secret=attempt.secret, keep=keep)
    if attempt.secret and not play.is_gm:
        play.tell(f"{character} rolls in secret: {attempt.title}.", character)
    return symbols


def tell_result(
    play: Play,
    character: Character,
    attempt: Attempt,
    symbols: Symbols,
    *,
    text: str = "",
    verdict: Verdict | None = None,
    notes: Sequence[str] = (),
) -> None:
    # Dice that were rolled here speak for themselves, with their faces.
    own = [] if attempt.typed is None else [f"Rolled with physical dice: {attempt.pool}."]
    own += attempt.notes
    if symbols.advantage and symbols.threat:
        own.append(f"Advantage {symbols.advantage} against threat {symbols.threat}.")
    verdict = verdicts.to_spend(verdict or verdicts.of_check(attempt.title, symbols), symbols)
    tag = "critical" if symbols.triumph or symbols.despair else ""
    play.tell(
        text or f"{character}’s {attempt.title} {symbols.in_words()}.",
        character,
        to=Audience.GM if attempt.secret else Audience.PARTY,
        tag="secret" if attempt.secret else tag,
        dice=play.dice.rolled,
        working=symbols.success_terms(),
        notes=[*own, *notes],
        verdict=verdicts.to_choose_pips(verdict) if attempt.force_dice else verdict,
    )


def finish(
    play: Play,
    character: Character,
    attempt: Attempt,
    symbols: Symbols,
    more: Outcome | None = None,
) -> Outcome:
    """Roll any Force dice, and give the outcome. `more` is as secret as the result."""
    outcome: Outcome = {"pool": asdict(attempt.pool) | {"force": attempt.force_dice}}
    if attempt.force_dice:
        count, purpose = attempt.force_dice, attempt.known.skill.name
        outcome |= asdict(open_roll(play, character, count, purpose, play.dice, for_check=True))
    if attempt.secret and not play.is_gm:
        return outcome | {"secret": True}
    return outcome | {
        "success": symbols.succeeded,
        "successes": symbols.net_successes,
        "advantages": symbols.net_advantages,
        "triumphs": symbols.triumph,
        "despairs": symbols.despair,
        **(more or {}),
    }
