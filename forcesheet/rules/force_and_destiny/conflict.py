"""The deeds that a new campaign offers the GM, with the Conflict that each earns."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Preset:
    name: str
    amount: int
    house: bool = False


PRESETS = (
    Preset("Knowing inaction", 1),
    Preset("Lying for gain", 1),
    Preset("Violence as the first resort", 1),
    Preset("Coercion", 2, house=True),
    Preset("Emotional abuse", 2, house=True),
    Preset("Theft", 2, house=True),
    Preset("Needless destruction", 3, house=True),
    Preset("Unprovoked assault", 4, house=True),
    Preset("Cruelty to animals", 6, house=True),
    Preset("Torture", 10, house=True),
    Preset("Murder", 10),
)
