"""What a GCS file holds that the sheet has no field for: it goes in the notes, or is reported."""

from forcesheet.exchange import leftovers
from forcesheet.exchange.fitting import paragraphs
from forcesheet.exchange.gcs import attacks, rows
from forcesheet.exchange.nodes import Node

_WORDS = "title organization gender age birthday height weight hair eyes skin handedness religion"
_PROFILE = {name: name.capitalize() for name in _WORDS.split()} | {
    "tech_level": "Tech level",
    "SM": "Size modifier",
}
_ON_THE_SHEET = ("st", "dx", "iq", "ht", "will", "per", "hp", "fp", "basic_speed", "basic_move")
# Scores that are worth a note only when they differ from the one that they follow.
_FOLLOWS = dict.fromkeys(("vision", "hearing", "taste_smell", "touch"), "per") | {
    "fright_check": "will"
}
_TRAITS = ("traits", "advantages")
_LEARNED = ("skills", "spells")
_GEAR = ("equipment", "other_equipment")
_ACCOUNTED_FOR = (
    *("profile", "attributes", "notes", "total_points", "points_record", "calc", "settings"),
    *("type", "version", "id", "created_date", "modified_date"),
    *(*_TRAITS, *_LEARNED, *_GEAR),
)


def notes(character: Node) -> str:
    looks = [
        f"{label}: {text}"
        for name, label in _PROFILE.items()
        for text in character["profile"][name].texts
        if text != "n/a"
    ]
    written = [
        row.filled(row.node["markdown"].text or row.node["text"].text)
        for row in rows.walk(character, "notes")
    ]
    groups = [
        f"{row.name}: {row.notes}"
        for row in _rows(character, *_TRAITS, *_LEARNED)
        if row.is_container and not row.disabled and row.notes
    ]
    scores = _other_scores(character)
    return paragraphs(paragraphs(*looks), paragraphs(*scores), *written, *groups, between="\n\n")


def _rows(character: Node, *paths: str) -> list[rows.Row]:
    return [row for path in paths for row in rows.walk(character, path)]


def _other_scores(character: Node) -> list[str]:
    labels = {
        one["id"].text.lower(): one["full_name"].text or one["name"].text
        for one in character.each("settings/attributes")
    }
    scores = {one["attr_id"].text.lower(): one["calc"] for one in character.each("attributes")}
    values = {key: calc["value"].text for key, calc in scores.items()}
    lines = []
    for key, value in values.items():
        if value and key not in _ON_THE_SHEET and value != values.get(_FOLLOWS.get(key, "")):
            left = scores[key]["current"].text
            label = labels.get(key) or key.replace("_", " ").capitalize()
            lines.append(f"{label}: {left} of {value}" if left else f"{label}: {value}")
    return lines


def left_out(character: Node) -> list[str]:
    entries = _rows(character, *_TRAITS, *_LEARNED, *_GEAR)
    held = {
        "the player’s name": character["profile/player_name"].holds_something,
        "the log of points": len(character.each("points_record")) > 1,
        "DR by hit location or type of damage": attacks.has_other_dr(character),
        "the bonus to Block": character["calc/block_bonus"].holds_something,
        "hours of study": any(row.node["study"].holds_something for row in entries),
        "page references": any(row.node["reference"].holds_something for row in entries),
    }
    return leftovers.sentences(
        {
            "Traits that are switched off were left out": [
                row.name for row in entries if row.disabled and not row.is_container
            ],
            leftovers.NO_PLACE: [
                *(what for what, is_there in held.items() if is_there),
                *character["profile"].besides([*_PROFILE, "name", "portrait", "player_name"]),
                *character.besides(_ACCOUNTED_FOR),
            ],
        }
    )
