"""Keeps a character's effects in step with what the rules decide."""

from collections.abc import Collection, Iterable

from forcesheet.campaigns.effects import add_effect, effects_of, end_effects
from forcesheet.campaigns.models import Character
from forcesheet.campaigns.models import Effect as EffectRow
from forcesheet.campaigns.play import Play
from forcesheet.rules.effects import Effect
from forcesheet.rules.spycraft.lasting import Kind
from forcesheet.rules.spycraft.settle import merged
from forcesheet.systems.spycraft.models import KEY


def rows_holding(character: Character, effects: Collection[Effect]) -> list[EffectRow]:
    return [row for row in effects_of(character, KEY) if row.rule in effects]


def rows_of_kind(character: Character, kind: Kind) -> list[EffectRow]:
    return [row for row in effects_of(character, KEY) if row.kind == kind]


def end_powers(play: Play, character: Character, because: str) -> None:
    end_effects(play, rows_of_kind(character, Kind.RUNNING), because)


def gain(character: Character, effects: Iterable[Effect]) -> list[Effect]:
    """Store effects in place of those that they repeat, and return them as they then stand."""
    gained = []
    for new in effects:
        replaced, effect = merged([row.rule for row in effects_of(character, KEY)], new)
        for row in rows_holding(character, replaced):
            row.delete()
        add_effect(character, KEY, effect)
        gained.append(effect)
    return gained
