"""What players are told of a non-player character whose sheet they may not read."""

from collections.abc import Iterable
from typing import Any

from forcesheet.campaigns.models import Audience, Character, Line
from forcesheet.campaigns.play import Play
from forcesheet.encounters.models import Combatant

_ARITHMETIC = ("working", "notes")


def is_known(character: Character) -> bool:
    """Players may know that they are there: not hidden, or seen in the encounter."""
    return not character.hidden or any(
        row.character_id == character.pk and not row.secret
        for row in character.campaign.rows(Combatant)
    )


def name_for_players(character: Character) -> str:
    return character.name if is_known(character) else "someone unseen"


def tell_seen(
    play: Play, text: str, about: Character, *, naming: Iterable[Character] = (), **more: Any
) -> None:
    """`play.tell` for what happens in plain sight, so `text` must give away no hidden sheet.

    It stays with the GMs if `about`, or anyone else that it is `naming`, is unseen. The `working`
    and `notes` of a hidden character stay with them in any case.
    """
    asked = more.pop("to", Audience.PARTY)
    known = all(map(is_known, (about, *naming)))
    play.tell(text, about, to=asked if known else Audience.GM, **more)
    if about.hidden and known and asked == Audience.PARTY and not play.secret:
        show(play, play.lines[-1])


def show(play: Play, line: Line) -> None:
    """Give the party a line about a seen character, without the figures from its sheet."""
    kept = {name: line.detail.pop(name) for name in _ARITHMETIC if name in line.detail}
    line.audience, line.folded = Audience.PARTY, Line.search_form(line.text)
    if kept:
        text = "Only GMs see the working."
        folded = Line.search_form(" ".join([text, *kept.get("notes", ())]))
        rest = Line(
            character=line.character, audience=Audience.GM, text=text, folded=folded, detail=kept
        )
        place = next(index for index, one in enumerate(play.lines) if one is line)
        play.lines.insert(place + 1, rest)
