"""What every system's attack shares: its target field, its dialog and the naming of its target."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from forcesheet.campaigns.forms import Id, Shown
from forcesheet.campaigns.models import Character, Member, Row
from forcesheet.campaigns.registry import Offer
from forcesheet.encounters.seen import is_known, name_for_players
from forcesheet.encounters.targets import target_choices
from forcesheet.rules.errors import NotAllowed

#: A button for each target, so that choosing one is one tap.
TargetId = Annotated[Id, Shown("segments")]


def attack_offer(
    viewer: Member,
    attacker: Character,
    key: str,
    weapons: Sequence[Row],
    given: Mapping[str, Any],
    fields: Sequence[str],
) -> Offer:
    """`target`, then the system's own fields. The button that opens it gives the `weapon`."""
    names = {row.pk: str(row) for row in weapons}
    chosen = next((pk for pk in names if str(pk) == str(given.get("weapon", pk))), None)
    choices = {"weapon": names, "target": target_choices(viewer, attacker, key)}
    targets = keeping_chosen(choices["target"], given.get("target"))
    return Offer(
        title=f"Attack: {names[chosen]}" if chosen else "",
        help="" if choices["target"] else "There is nobody to attack until the GM shows someone.",
        fields=["target", *fields],
        initial={name: next(iter(some)) for name, some in choices.items() if some},
        choices=choices | {"target": targets},
    )


def keeping_chosen(targets: dict[int, str], chosen: object) -> dict[int, str]:
    """A target who goes while the dialog is open stays chosen, or the next would be aimed at."""
    gone = re.fullmatch("[0-9]{1,18}", str(chosen)) and int(str(chosen)) not in targets
    return targets | {int(str(chosen)): "No longer there"} if gone else targets


def require_other(attacker: Character, target: Character) -> Character:
    if target.pk == attacker.pk:
        raise NotAllowed(f"{attacker} needs someone else to attack.", field="target")
    return target


def named_by(attacker: Character, target: Character) -> str:
    """For the line and the verdict of an attack, which players get if they see the attacker."""
    return name_for_players(target) if is_known(attacker) else target.name
