"""Everything that is known before the die: bonus, DC, cap, ranges, cost, and what bars it."""

from dataclasses import dataclass, fields

from forcesheet.rules.dice import Dice
from forcesheet.rules.effects import Effect
from forcesheet.rules.errors import BadInput, NotAllowed
from forcesheet.rules.modifiers import Modifier, total
from forcesheet.rules.spycraft.agent import Agent
from forcesheet.rules.spycraft.attempt import Attempt, Situation
from forcesheet.rules.spycraft.check import Check, Tag, Terms, applying
from forcesheet.rules.spycraft.checks.knowledge import leads
from forcesheet.rules.spycraft.lasting import CAP_STEP, Kind, aimed_at, distinct
from forcesheet.rules.spycraft.roll import Roll
from forcesheet.rules.spycraft.status import incapacity
from forcesheet.rules.spycraft.tables import LOWEST_CAP, MOST_SYNERGY, result_cap, title
from forcesheet.rules.wording import counted

_NEEDS = {Tag.VISION: "sight", Tag.HEARING: "hearing", Tag.CONCENTRATION: "concentration"}
_SHAPING = (
    *(Kind.BOON, Kind.SETBACK, Kind.ERROR_RANGE, Kind.RETRY),
    *(Kind.DC, Kind.COST, Kind.HELP, Kind.RUINED),
)


@dataclass(frozen=True)
class Plan:
    check: Check
    terms: Terms
    bonus_parts: tuple[Modifier, ...]
    dc_parts: tuple[Modifier, ...]
    cap_parts: tuple[Modifier, ...]
    error_parts: tuple[Modifier, ...]
    threat_parts: tuple[Modifier, ...]
    cost: int
    take: int
    time: str
    secret: bool
    ban: str
    doom: str
    notes: tuple[str, ...]

    @property
    def bonus(self) -> int:
        return total(self.bonus_parts)

    @property
    def dc(self) -> int | None:
        """None in an opposed check, until the opponent has rolled, and in one with no DC."""
        fixed = self.terms.opposing_bonus is None and not self.terms.no_dc
        return total(self.dc_parts) if fixed else None

    @property
    def cap(self) -> int | None:
        return total(self.cap_parts) if self.check.capped else None

    @property
    def error_range(self) -> int:
        return min(20, max(1, total(self.error_parts)))

    @property
    def threat_range(self) -> int:
        return self.check.threat_range - total(self.threat_parts)


def plan(check: Check, situation: Situation) -> Plan:
    """Work out an attempt. Only senseless parameters are refused here: see `require_allowed`."""
    agent, attempt = situation.agent, situation.attempt
    _refuse_foreign_parameters(check, attempt)
    terms = check.terms(situation)
    effects = effects_on(check, agent, terms.target)
    ranks = agent.ranks(check.skill)
    lacks_focus = terms.lacks_focus or bool(check.focus and check.focus not in agent.focuses)
    untrained = check.needs_training and (not ranks or lacks_focus)

    def left_by(*kinds: Kind, each: int = 0) -> tuple[Modifier, ...]:
        return tuple(
            Modifier(effect.source or effect.label, each or effect.amount)
            for effect in effects
            if effect.kind in kinds
        )

    time = terms.time or check.time
    needs = " and ".join(_NEEDS[tag] for tag in check.tags if tag in _NEEDS)
    ruined = [effect.label + "." for effect in effects if effect.kind == Kind.RUINED]
    return Plan(
        check=check,
        terms=terms,
        bonus_parts=(*_bonus(check, situation, effects, lacks_focus), *terms.bonus),
        dc_parts=(*terms.dc, *(() if terms.fixed_dc else left_by(Kind.DC))),
        cap_parts=(
            Modifier(counted(ranks, "rank"), result_cap(ranks)),
            *left_by(Kind.BOON, each=CAP_STEP),
            *left_by(Kind.SETBACK, each=-CAP_STEP),
            *applying((not attempt.shared_language, "No shared language", -20)),
        ),
        error_parts=(
            Modifier("Base error range", check.error_range),
            *applying((untrained, "Lacks the focus" if ranks else "Untrained", 2)),
            *terms.error,
            *left_by(Kind.SETBACK, each=1),
            *left_by(Kind.RETRY, Kind.ERROR_RANGE),
        ),
        threat_parts=left_by(Kind.BOON, each=1),
        cost=unit_cost(check, effects) * terms.cost_times,
        take=attempt.take,
        time=f"3 × {time}" if attempt.openly else time,
        secret=terms.secret or (Tag.SECRET in check.tags and not attempt.openly),
        ban=_ban(check, situation, terms.target),
        doom=" ".join(ruined) if Tag.COOPERATIVE in check.tags else terms.doom,
        notes=(
            *terms.notes,
            *([f"Needs {needs}; enter any penalty as a modifier."] if needs else []),
        ),
    )


def effects_on(check: Check, agent: Agent, target: str) -> list[Effect]:
    return [
        effect
        for effect in distinct(agent.effects)
        if effect.check_key in (check.effects_key, check.skill) and aimed_at(effect, target)
    ]


def drawn_on(check: Check, agent: Agent, target: str) -> list[Effect]:
    """The effects that shape an attempt's numbers."""
    shaping = [one for one in effects_on(check, agent, target) if one.kind in _SHAPING]
    return [*shaping, *(leads(agent, target) if check.finds else ())]


def unit_cost(check: Check, effects: list[Effect]) -> int:
    return min([check.cost, *(effect.amount for effect in effects if effect.kind == Kind.COST)])


def bar(planned: Plan, agent: Agent) -> str:
    """Why the check may not be made, or nothing."""
    check = planned.check
    if reason := incapacity(agent, check.key) or planned.ban or planned.terms.bar:
        return reason
    for side, needed, rating in (
        ("Dark", check.dark_side_minimum, agent.dark_side_rating),
        ("Light", check.light_side_minimum, agent.light_side_rating),
    ):
        if rating < needed:
            return f"{check.name} needs a {side} Side rating of {needed}; this one is {rating}."
    if planned.cap is not None and planned.cap < LOWEST_CAP:
        causes = ", ".join(part.label for part in planned.cap_parts if part.amount < 0)
        return (
            f"{check.name} is barred while its cap is below {LOWEST_CAP}: "
            f"it is {planned.cap} ({causes})."
        )
    if planned.take and planned.take not in check.takes:
        return f"{check.name} does not allow taking {planned.take}."
    if planned.take and planned.error_range > 1:
        return f"Taking {planned.take} needs an error range of 1; this is 1–{planned.error_range}."
    if planned.cost > agent.vitality and not agent.standard_npc:
        return f"{check.name} costs {planned.cost} vitality, and {agent.name} has {agent.vitality}."
    return ""


def require_allowed(planned: Plan, agent: Agent) -> None:
    if reason := bar(planned, agent):
        raise NotAllowed(reason)


def roll_check(planned: Plan, dice: Dice) -> Roll:
    """Roll the d20, then the opponent's. A tie may still need `break_tie`."""
    natural = planned.take or dice.roll(20)
    opposing_bonus = planned.terms.opposing_bonus
    return Roll(
        natural=natural,
        bonus=planned.bonus,
        dc=total(planned.dc_parts) if opposing_bonus is None else dice.roll(20) + opposing_bonus,
        cap=planned.cap,
        threat_range=planned.threat_range,
        error_range=planned.error_range,
        cost=planned.cost,
        opposing_bonus=opposing_bonus,
        taken=bool(planned.take),
        needs_triumph=planned.terms.needs_triumph,
        doomed=bool(planned.doom),
        void=bool(planned.ban),
        no_dc=planned.terms.no_dc,
    )


def _refuse_foreign_parameters(check: Check, attempt: Attempt) -> None:
    for each in fields(attempt):
        if getattr(attempt, each.name) != each.default and each.name not in check.parameters:
            raise BadInput(f"{check.name} has no use for “{each.name}”.", field=each.name)


def _bonus(
    check: Check, situation: Situation, effects: list[Effect], lacks_focus: bool
) -> tuple[Modifier, ...]:
    agent, attempt = situation.agent, situation.attempt
    ranks = agent.ranks(check.skill)
    attribute = attempt.attribute or check.attribute
    best = max(check.synergy, key=agent.ranks, default="")
    synergy = min(MOST_SYNERGY, agent.ranks(best) // 5)
    helpers = attempt.helpers + sum(effect.kind == Kind.HELP for effect in effects)
    return applying(
        (not lacks_focus, f"{title(check.skill)} ranks", ranks),
        (lacks_focus, f"Half of {ranks} ranks, lacking the focus", ranks // 2),
        (not check.attack, title(attribute), agent.modifier(attribute)),
        (not check.attack, f"Synergy from {title(best)}", synergy),
        (Tag.COOPERATIVE in check.tags, "Helpers", min(helpers, MOST_SYNERGY - synergy)),
        (Tag.ARMOR in check.tags, "Armor", agent.armor_penalty),
        (attempt.one_handed, "One hand", -4),
        (True, "Other modifiers", attempt.modifier),
    )


def _ban(check: Check, situation: Situation, target: str) -> str:
    for effect in situation.agent.having(Kind.BAN):
        if effect.check_key in (check.key, check.banned_with) and aimed_at(effect, target):
            ends = effect.ends_with_scene or effect.ends_with_mission
            lasts = effect.lasts(situation.now) if ends else "ever again"
            return f"{effect.label} {lasts} ({effect.source})."
    return ""
