"""A skill check, alone or with a weapon or Force dice."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.columns import NAME_LENGTH
from forcesheet.campaigns.forms import ONE_LINE, Form, Id, RollForm, Secret, Shown, Whole
from forcesheet.campaigns.models import Audience, Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, character_action
from forcesheet.rules.errors import BadInput
from forcesheet.rules.force_and_destiny import bonuses, checks, force
from forcesheet.rules.force_and_destiny.bonuses import Applied
from forcesheet.rules.force_and_destiny.checks import Pool
from forcesheet.rules.force_and_destiny.odds import check_odds
from forcesheet.rules.force_and_destiny.skills import DIFFICULTIES
from forcesheet.rules.modifiers import total
from forcesheet.systems.force_and_destiny.actions.force import point_chances
from forcesheet.systems.force_and_destiny.display import verdicts
from forcesheet.systems.force_and_destiny.models import ForceSheet, Weapon
from forcesheet.systems.force_and_destiny.models.sheet import HIGHEST_RATING
from forcesheet.systems.force_and_destiny.open_roll import open_roll
from forcesheet.systems.force_and_destiny.stats.modifiers import modifiers_of, of_weapon
from forcesheet.systems.force_and_destiny.stats.skills import (
    KnownSkill,
    find_skill,
    find_weapon,
    skill_checked,
    skills_of,
)

MOST_OF_A_KIND = 10
AVERAGE = DIFFICULTIES.index("Average")

Several = Annotated[Whole, Field(ge=0, le=MOST_OF_A_KIND)]
Extra = Annotated[Several, Shown(more=True)]
Printed = Annotated[Whole, Field(ge=0, le=200)]


class SymbolsForm(Form):
    """Counted as printed: a Triumph is not also listed as a success."""

    success: Printed = 0
    advantage: Printed = 0
    triumph: Printed = 0
    failure: Printed = 0
    threat: Printed = 0
    despair: Printed = 0


class CheckForm(RollForm):
    """`dice` has the Force dice when `symbols` is given, and otherwise every face."""

    skill: Annotated[str, Field(max_length=NAME_LENGTH), ONE_LINE] = ""
    weapon: Annotated[Id | None, Shown("hidden")] = None
    difficulty: Annotated[Several, Shown("segments")] = 0
    boost: Several = Field(0, title="Boost dice")
    setback: Several = Field(0, title="Setback dice")
    upgrades: Extra = 0
    difficulty_upgrades: Extra = 0
    force_dice: Annotated[Whole, Shown(more=True)] = Field(0, ge=0, le=HIGHEST_RATING)
    modifiers: dict[Annotated[str, Field(max_length=200)], bool] = Field(
        {}, max_length=200, description="False, under a modifier’s key, leaves it out of this roll."
    )
    secret: Secret = Field(
        False,
        title="Secret",
        description="Only GMs see the result. Any Force dice are still rolled openly.",
    )
    symbols: Annotated[SymbolsForm | None, Shown(more=True)] = Field(
        None, title="Symbols on physical dice"
    )


@dataclass(frozen=True)
class Attempt:
    known: KnownSkill
    weapon: Weapon | None
    pool: checks.Pool
    #: Such as "Hard Discipline".
    title: str
    #: The modifiers that count, and those that were switched off.
    lines: list[Applied]
    left_out: list[Applied]

    @property
    def automatic(self) -> checks.Symbols:
        return bonuses.automatic(self.lines)

    @property
    def notes(self) -> list[str]:
        form = [f"{self.known.form}."] if self.known.form else []
        off = [f"Left out: {one}." for one in self.left_out]
        return [*form, *(f"{one}." for one in self.lines), *off]


def _switched_off(character: Character, weapon: Weapon | None, form: CheckForm) -> set[str]:
    off = {key for key, counts in form.modifiers.items() if not counts}
    if off:
        every = [*modifiers_of(character), *(of_weapon(weapon) if weapon else ())]
        for key in sorted(off - {one.key for one in every}):
            raise BadInput(f"{character} has no modifier “{key[:60]}”.", field="modifiers")
    return off


def _prepare(character: Character, form: CheckForm) -> Attempt:
    sheet = character.one(ForceSheet)
    weapon = find_weapon(character, form.weapon) if form.weapon else None
    known = find_skill(character, skill_checked(character, form))
    if form.force_dice:
        force.take_dice(form.force_dice, sheet.force_rating, sheet.committed, field="force_dice")
    offered, off = known.lines_with(weapon), _switched_off(character, weapon, form)
    lines = [one for one in offered if one.key not in off]
    pool = bonuses.pool_with(
        lines,
        known.score,
        known.ranks,
        difficulty=form.difficulty,
        upgrades=form.upgrades,
        difficulty_upgrades=form.difficulty_upgrades,
        boost=form.boost,
        setback=form.setback,
    )
    named = dict(enumerate(DIFFICULTIES)).get(form.difficulty, f"difficulty {form.difficulty}")
    using = f" with {weapon}" if weapon else ""
    title = f"{named} {known.skill.name} check{using}"
    return Attempt(known, weapon, pool, title, lines, [one for one in offered if one.key in off])


def _typed_symbols(attempt: Attempt, form: CheckForm) -> checks.Symbols | None:
    if form.symbols is None:
        return None
    symbols = checks.Symbols(**dict(form.symbols))
    checks.require_possible(attempt.pool, symbols)
    return symbols


def _preview(viewer: Member, character: Character, form: CheckForm) -> Preview:
    attempt = _prepare(character, form)
    odds, sheet = check_odds(attempt.pool, attempt.automatic), character.one(ForceSheet)
    typed = _typed_symbols(attempt, form)
    chances = {name.capitalize(): chance for name, chance in vars(odds).items()}
    del chances["Success"]
    return Preview(
        success=odds.success,
        chances=chances,
        facts={"Pool": str(attempt.pool)},
        notes=[f"From {attempt.known.basis}.", *attempt.notes],
        warnings=[f"{character} is incapacitated."] if sheet.incapacitated else [],
        extra={
            "pool": attempt.pool,
            "typed": typed and typed + attempt.automatic,
            "points": point_chances(form.force_dice, sheet),
            "own": "dark" if sheet.fallen else "light",
        },
    )


def _offer(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    skills, free = skills_of(character), character.one(ForceSheet).force_dice
    weapon = find_weapon(character, given["weapon"]) if given.get("weapon") else None
    key = given.get("skill") or (weapon.skill if weapon else next(iter(skills)))
    known, switches = find_skill(character, str(key)), given.get("modifiers")
    skill, switches = known.skill, switches if isinstance(switches, Mapping) else {}
    return Offer(
        title=weapon.name if weapon else f"{skill.name} check",
        help=skill.use,
        submit="Roll",
        initial={"skill": key, "difficulty": AVERAGE},
        choices={
            "skill": {key: known.skill.name for key, known in skills.items()},
            "difficulty": dict(enumerate(DIFFICULTIES)),
            "force_dice": {count: str(count) for count in range(free + 1)},
        },
        extra=[(one, switches.get(one.key) != "false") for one in known.lines_with(weapon)],
    )


@character_action(
    "force_and_destiny.check",
    "Skill check",
    CheckForm,
    Kind.ROLL,
    rolls=True,
    preview=_preview,
    offer=_offer,
    outcome={
        "pool": dict.fromkeys([*asdict(Pool()), "force"], int),
        "secret?": bool,
        "success?": bool,
        **dict.fromkeys(["successes?", "advantages?", "triumphs?", "despairs?"], int),
        "damage?": int,
        "critical?": bool,
        "light?": int,
        "dark?": int,
    },
)
def check(play: Play, character: Character, form: CheckForm) -> Outcome:
    attempt = _prepare(character, form)
    typed = _typed_symbols(attempt, form)
    symbols = (typed or checks.roll_pool(attempt.pool, play.dice)) + attempt.automatic
    play.used_physical_dice |= typed is not None
    if form.secret and not play.is_gm:
        play.tell(f"{character} rolls in secret: {attempt.title}.", character)
    result = _tell_result(play, character, attempt, symbols, form)
    outcome: Outcome = {"pool": asdict(attempt.pool) | {"force": form.force_dice}}
    if form.force_dice:
        purpose = attempt.known.skill.name
        outcome |= asdict(open_roll(play, character, form.force_dice, purpose, play.dice))
    return outcome | ({"secret": True} if form.secret and not play.is_gm else result)


def _tell_result(
    play: Play, character: Character, attempt: Attempt, symbols: checks.Symbols, form: CheckForm
) -> Outcome:
    result: Outcome = {
        "success": symbols.succeeded,
        "successes": symbols.net_successes,
        "advantages": symbols.net_advantages,
        "triumphs": symbols.triumph,
        "despairs": symbols.despair,
    }
    text = f"{character}’s {attempt.title} {symbols.in_words()}."
    # Dice that were rolled here speak for themselves, with their faces.
    notes = [] if form.symbols is None else [f"Rolled with physical dice: {attempt.pool}."]
    notes += attempt.notes
    if symbols.advantage and symbols.threat:
        notes.append(f"Advantage {symbols.advantage} against threat {symbols.threat}.")
    verdict = verdicts.of_check(attempt.title, symbols)
    if weapon := attempt.weapon:
        brawn = character.one(ForceSheet).brawn if weapon.adds_brawn else 0
        more = bonuses.terms(attempt.lines, "damage")
        hit = checks.weapon_hit(symbols, weapon.damage, brawn, weapon.critical, more)
        result |= {
            "damage": max(0, total(hit.damage)) if hit else 0,
            "critical": bool(hit and hit.critical),
        }
        verdict = verdicts.of_attack(weapon.name, symbols, result["damage"])
        if hit:
            critical = ", and can inflict a critical injury if any gets through"
            text += f" It deals {result['damage']} damage before soak{critical * hit.critical}."
            terms = " + ".join(f"{term.amount} ({term.label})" for term in hit.damage)
            notes.append(f"The damage is {terms}.")
    tag = "critical" if symbols.triumph or symbols.despair else ""
    play.tell(
        text,
        character,
        to=Audience.GM if form.secret else Audience.PARTY,
        tag="secret" if form.secret else tag,
        dice=play.dice.rolled,
        working=symbols.success_terms(),
        notes=notes,
        verdict=verdict,
    )
    return result
