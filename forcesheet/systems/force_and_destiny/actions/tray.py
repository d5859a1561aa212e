"""A bare pool from the dice tray. Its Force dice are only read: they open no roll to spend."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from pydantic import Field

from forcesheet.campaigns.actions.tray import TrayForm, tell_roll
from forcesheet.campaigns.models import Campaign, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, Who, campaign_action
from forcesheet.rules.errors import BadInput
from forcesheet.rules.force_and_destiny import checks
from forcesheet.rules.force_and_destiny.checks import Pool
from forcesheet.rules.force_and_destiny.force import Pips, roll_force
from forcesheet.rules.force_and_destiny.odds import check_odds
from forcesheet.systems.force_and_destiny.attempts import Several
from forcesheet.systems.force_and_destiny.display import verdicts

_SIDE_BY_SIDE = ("ability", "difficulty", "proficiency", "challenge", "boost", "setback", "force")


class PoolForm(TrayForm):
    """`dice` lists the faces in the order of these fields."""

    proficiency: Several = 0
    ability: Several = 0
    boost: Several = 0
    challenge: Several = 0
    difficulty: Several = 0
    setback: Several = 0
    force: Several = Field(0, title="Force")


def _pool(form: PoolForm) -> Pool:
    pool = Pool(**{name: getattr(form, name) for name in asdict(Pool())})
    if not pool.dice() and not form.force:
        raise BadInput("Add a die to the pool.")
    return pool


def _in_words(pool: Pool, force: int) -> str:
    return ", ".join([str(pool)] * bool(pool.dice()) + [f"{force} Force"] * bool(force))


def _preview(viewer: Member, campaign: Campaign, form: PoolForm) -> Preview:
    pool = _pool(form)
    facts = {"Pool": _in_words(pool, form.force)}
    if not pool.dice():
        return Preview(facts=facts)
    chances = {name.capitalize(): chance for name, chance in vars(check_odds(pool)).items()}
    return Preview(success=chances.pop("Success"), chances=chances, facts=facts, extra=pool)


def _offer(viewer: Member, campaign: Campaign, given: Mapping[str, Any]) -> Offer:
    return Offer(title="Dice tray", submit="Roll", extra=_SIDE_BY_SIDE)


@campaign_action(
    "force_and_destiny.roll_pool",
    "Narrative dice",
    PoolForm,
    Kind.ROLL,
    who=Who.MEMBER,
    preview=_preview,
    offer=_offer,
    outcome={
        "secret?": bool,
        "success?": bool,
        **dict.fromkeys(["successes?", "advantages?", "triumphs?", "despairs?"], int),
        "light?": int,
        "dark?": int,
    },
)
def roll_pool(play: Play, campaign: Campaign, form: PoolForm) -> Outcome:
    pool = _pool(form)
    symbols = checks.roll_pool(pool, play.dice)
    pips = roll_force(form.force, play.dice) if form.force else Pips()
    rolled, verdict = _in_words(pool, form.force), verdicts.of_pips("Force dice", pips)
    if not pool.dice():
        return tell_roll(play, form, rolled, str(pips), verdict, asdict(pips))
    outcome: Outcome = {
        "success": symbols.succeeded,
        "successes": symbols.net_successes,
        "advantages": symbols.net_advantages,
        "triumphs": symbols.triumph,
        "despairs": symbols.despair,
        **(asdict(pips) if form.force else {}),
    }
    result = f"it {symbols.in_words()}{f'; {pips}' if form.force else ''}"
    checked = verdicts.of_check("Dice pool", symbols)
    verdict = replace(checked, marks=checked.marks + verdict.marks)
    return tell_roll(play, form, rolled, result, verdict, outcome, symbols.success_terms())
