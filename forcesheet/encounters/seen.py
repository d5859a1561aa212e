"""What players are told of a non-player character whose sheet they may not read."""

from collections.abc import Iterable
from typing import Any

from forcesheet.campaigns.models import Audience, Character, Line
from forcesheet.campaigns.play import Play
from forcesheet.encounters.models import Combatant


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
    if play.veiled and play.veiled[-1] is play.lines[-1]:
        _show(play, play.veiled.pop())


def _show(play: Play, line: Line) -> None:
    kept = _taken(line, "working", "notes")
    line.audience, line.folded = Audience.PARTY, Line.search_form(line.text)
    if kept:
        play.lines.append(_line(line, Audience.GM, "Only GMs see the working.", kept))


def show_verdict(play: Play, line: Line) -> None:
    """Give the party a roll's dice and result. Its sentence, which may tell more, is the GMs'."""
    detail = _taken(line, "verdict", "dice")
    verdict = detail["verdict"] = detail["verdict"] | {"aside": ""}
    result = f"{verdict['word']} {verdict['figure']}".strip()
    text = f"{line.character} rolls: {verdict['title']}, {result}."
    place = next(index for index, one in enumerate(play.lines) if one is line)
    play.lines.insert(place, _line(line, Audience.PARTY, text, detail))


def _taken(line: Line, *names: str) -> dict[str, Any]:
    return {name: line.detail.pop(name) for name in names if name in line.detail}


def _line(beside: Line, to: Audience, text: str, detail: dict[str, Any]) -> Line:
    folded = Line.search_form(" ".join([text, *detail.get("notes", ())]))
    return Line(character=beside.character, audience=to, text=text, folded=folded, detail=detail)
