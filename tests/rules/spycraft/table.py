"""Plays checks through the pure rules, keeping the effects between them."""

from dataclasses import replace
from types import SimpleNamespace

from forcesheet.rules.dice import TypedDice
from forcesheet.rules.spycraft.agent import Agent
from forcesheet.rules.spycraft.attempt import Attempt, Situation
from forcesheet.rules.spycraft.checks.catalogue import CHECKS
from forcesheet.rules.spycraft.health import suffer
from forcesheet.rules.spycraft.payment import payment
from forcesheet.rules.spycraft.plan import bar, plan, require_allowed, roll_check
from forcesheet.rules.spycraft.roll import break_tie
from forcesheet.rules.spycraft.settle import merged, settle
from forcesheet.rules.spycraft.status import conditions
from forcesheet.rules.spycraft.tables import FOCUSES


class Player:
    """Every check totals d20 + 10 and is capped at 50. `ranks=13` makes that +13 and 60."""

    def __init__(self, ranks=10, **fields):
        plain = {
            "name": "Kira",
            "level": 10,
            "force_ranks": ranks,
            "focuses": frozenset(FOCUSES),
            "vitality": 200,
            "vitality_max": 200,
        }
        self.agent = Agent(**plain | fields)
        self.circumstances = {}

    def situation(self, **attempt):
        return Situation(self.agent, Attempt(**attempt), **self.circumstances)

    def plan(self, check, **attempt):
        return plan(
            CHECKS.get(check, check) if isinstance(check, str) else check, self.situation(**attempt)
        )

    def ranges(self, check, **attempt):
        planned = self.plan(check, **attempt)
        return planned.cap, planned.threat_range, planned.error_range

    def barred(self, check, **attempt):
        return bar(self.plan(check, **attempt), self.agent)

    def roll(self, check, *d20s, critical=0, then=(), freeze=False, **attempt):
        planned = self.plan(check, **attempt)
        require_allowed(planned, self.agent)
        paid = payment(planned, self.agent)
        self.agent = replace(self.agent, vitality=self.agent.vitality - paid.vitality)
        self.gain(*paid.effects)
        first, later = TypedDice(d20s), TypedDice(then)
        roll = break_tie(roll_check(planned, first), first)
        situation = self.situation(**attempt)
        done = settle(planned.check, situation, roll, later, critical=critical, freeze=freeze)
        first.finish()
        later.finish()
        self.lose(lambda effect: effect in done.ended)
        self.gain(*done.begun)
        for harm in done.harms:
            self.agent = suffer(self.agent, harm).agent
        return SimpleNamespace(
            **done.figures,
            degree=done.degree,
            result=roll.result,
            dc=roll.dc,
            cost=roll.cost,
            done=done,
            text=" ".join([*done.notes, *(effect.label for effect in done.begun)]),
        )

    def gain(self, *effects):
        for effect in effects:
            replaced, effect = merged(self.agent.effects, effect)
            self.lose(replaced.__contains__)
            self.agent = replace(self.agent, effects=(*self.agent.effects, effect))

    def lose(self, ends):
        kept = tuple(effect for effect in self.agent.effects if not ends(effect))
        self.agent = replace(self.agent, effects=kept)

    def end(self, scope):
        self.lose(lambda effect: effect.ends_with_scene or getattr(effect, f"ends_with_{scope}"))

    def wait_until(self, now):
        self.lose(lambda effect: effect.expires_at is not None and effect.expires_at <= now)

    @property
    def conditions(self):
        return conditions(self.agent)

    @property
    def kinds(self):
        return sorted(effect.kind for effect in self.agent.effects)

    def the(self, kind):
        [effect] = self.agent.having(kind)
        return effect


def acrobat(**fields):
    return Player(**{"skills": {"acrobatics": 10}} | fields)


def scoring(result, ranks=10):
    """The modifier that makes a natural 10 total `result`."""
    return result - 10 - ranks
