"""Puts recaps and GM notes into the lines of the event that saved them, whatever its action.

Searches and the CSV read only lines, and a line's audience keeps the notes from the players.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from django.dispatch import receiver

from forcesheet.campaigns.engine.signals import acted
from forcesheet.campaigns.models import Audience, Line
from forcesheet.campaigns.play import Play


class _Heading(NamedTuple):
    audience: Audience
    #: The event's line with these words takes the quotation.
    cue: str
    #: Told when it has no such line.
    sentence: str


_NOTES = _Heading(Audience.GM, "GM notes", "The GM notes are saved.")
_STORY = _Heading(Audience.PARTY, "Session ", "The session’s story is saved.")
_QUOTED = {
    "campaigns.campaign": {"gm_notes": _NOTES},
    "campaigns.character": {"gm_notes": _NOTES},
    "campaigns.session": {"title": _STORY, "recap": _STORY, "gm_notes": _NOTES},
}


@receiver(acted)
def _quote_what_was_saved(play: Play, **_: Any) -> None:
    for change in [] if play.undoes else play.recorder.changes():
        row = change.row
        for heading, text in _quotations(row._meta.label_lower, change.after or {}):
            if not _add(play.lines, row.about, heading, text):
                about = play.any_character(row.about) if row.about else None
                play.tell(heading.sentence, about, to=heading.audience, notes=[text])


def quote_stored(changes: Any, line_model: Any) -> None:
    """The same, for the changes of events that 1.0.0 told. The models may be a migration's."""
    fields = {"", *(name for columns in _QUOTED.values() for name in columns)}
    wanted = changes.filter(model__in=_QUOTED, field__in=fields, event__undoes=None)
    # By id, so that no cursor stays open across the writes.
    for pk in list(wanted.order_by("pk").values_list("pk", flat=True)):
        change = changes.get(pk=pk)
        saved = {change.field: change.after} if change.field else change.after or {}
        for heading, text in _quotations(change.model, saved):
            told = {"event_id": change.event_id, "character_id": change.character_id}
            lines = list(line_model.objects.filter(**told).order_by("pk"))
            if any(_says(line, heading, text) for line in lines):
                continue
            line = _add(lines, change.character_id, heading, text)
            if line is None:
                line = line_model(**told, audience=heading.audience, text=heading.sentence)
                _append(line, text)
            line.save()


def _quotations(label: str, saved: Mapping[str, Any]) -> Iterator[tuple[_Heading, str]]:
    for name, heading in _QUOTED.get(label, {}).items():
        if saved.get(name):
            yield heading, saved[name]


def _add(lines: Iterable[Line], about: int | None, heading: _Heading, text: str) -> Line | None:
    """Returns the line that now holds the text, if there is one to hold it."""
    for line in (candidates := [one for one in lines if one.character_id == about]):
        if _says(line, heading, text):
            return line
    for line in candidates:
        if line.audience == heading.audience and heading.cue in line.text:
            _append(line, text)
            return line
    return None


def _says(line: Line, heading: _Heading, text: str) -> bool:
    quoted = text in line.detail.get("notes", ()) or f"“{text}”" in line.text
    return quoted and line.audience == heading.audience


def _append(line: Line, text: str) -> None:
    notes = [*line.detail.get("notes", ()), text]
    line.detail = line.detail | {"notes": notes}
    line.folded = Line.search_form(" ".join([line.text, *notes]))
