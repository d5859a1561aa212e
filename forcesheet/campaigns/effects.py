"""Stores and ends a character's lasting effects."""

from collections.abc import Iterable
from dataclasses import asdict

from forcesheet.campaigns.models import Audience, Character, Effect
from forcesheet.campaigns.play import Play
from forcesheet.rules import effects


def effects_of(character: Character, system: str) -> list[Effect]:
    return [effect for effect in character.rows(Effect) if effect.system == system]


def add_effect(character: Character, system: str, effect: effects.Effect) -> Effect:
    return Effect.objects.create(character=character, system=system, **asdict(effect))


def end_effects(play: Play, ending: Iterable[Effect], because: str) -> None:
    """Remove effects and say why, as in "because the scene ended"."""
    for effect in list(ending):
        source = f" ({effect.source})" if effect.source not in ("", effect.label) else ""
        play.tell(
            f"{effect.character}: {effect.label}{source} ends because {because}.",
            effect.character,
            to=Audience.GM if effect.secret else Audience.PARTY,
        )
        effect.delete()
