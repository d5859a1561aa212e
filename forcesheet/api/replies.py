"""What the routes reply, in the notation of `campaigns.forms.replies`."""

from datetime import datetime
from typing import Annotated, Any, Literal

from forcesheet.campaigns.forms.from_models import editable
from forcesheet.campaigns.forms.replies import Named, column_types, optional
from forcesheet.campaigns.models import Campaign, Character
from forcesheet.campaigns.registry import ACTIONS, Action, Kind, odds_labels
from forcesheet.campaigns.systems import all_systems
from forcesheet.encounters.replies import ENCOUNTER, FIGHTER
from forcesheet.exchange.importing.played import ACTION
from forcesheet.exchange.importing.updating import Line
from forcesheet.rules.dice import Rolled

_SYSTEM_KEYS = [Literal[tuple(all_systems())]]
_MODIFIER = Named("Modifier", {"label": Annotated[str, "For a person to read."], "amount": int})
_EVENT_ID = Annotated[int, "The event that records it."]


def _system_name(key: str) -> str:
    return key.title().replace("_", "")


def _blocks(owner: type, suffix: str, **more: Any) -> dict[str, Any]:
    """A reply has the blocks of the systems that its campaign has turned on."""
    return {
        f"{key}?": Named(
            f"{_system_name(key)}{suffix}", {**system.block_for(owner).reply(), **more}
        )
        for key, system in all_systems().items()
    }


def _options() -> dict[str, Any]:
    options: dict[str, Any] = {}
    for system in all_systems().values():
        options |= optional(
            column_types(system.campaign_block.model, system.campaign_block.options)
        )
    return options


SHEET = Named(
    "CharacterReply",
    {
        **column_types(Character, ["id", *editable(Character), "absent", "archived"]),
        "campaign": int,
        "owner": Annotated[int | None, "The member who plays them."],
        "systems": _SYSTEM_KEYS,
        **_blocks(Character, "SheetReply", **FIGHTER),
    },
)
CAMPAIGN = Named(
    "CampaignReply",
    {
        **column_types(Campaign, ["id", *editable(Campaign), "archived", "scene", "mission"]),
        "session": Annotated[int | None, "The number of the session that is running."],
        "clock": Annotated[int, "Game time, in seconds."],
        "systems": _SYSTEM_KEYS,
        "options": _options(),
        **_blocks(Campaign, "TableReply"),
        "encounter": (ENCOUNTER, None),
        "characters": [SHEET],
    },
)
CAMPAIGNS = {"items": [{"id": int, "name": str, "archived": bool, "is_gm": bool}]}
MEMBERS = {"items": [{"id": int, "name": str, "is_gm": bool}]}
INVITATION = Named("Invitation", {"id": int, "code": str})

_TONE = Annotated[str, "`good`, `bad` or `plain`."]
_VERDICT = Named(
    "Verdict",
    {
        **dict.fromkeys(["who", "title", "word", "figure", "aside", "follow_up"], str),
        "tone": _TONE,
        "marks": [{"count": int, "name": str, "symbol": str}],
        "flashes": [{"word": str, "tone": _TONE}],
    },
)
_TERM = Named("MomentTerm", {"figure": str, "label": str})
_MOMENT = Named(
    "Moment",
    {
        **dict.fromkeys(["who", "occasion", "headline"], str),
        "tone": _TONE,
        "terms": [_TERM],
        "gauge": {
            **dict.fromkeys(["before", "after", "highest"], int),
            "thresholds": [int],
            "dark_is_low": bool,
        },
        "deeds": [_TERM],
        "changes": [str],
    },
)
_EVENT = {
    "id": int,
    "action": Annotated[str, "The action’s name."],
    "kind": Literal[tuple(Kind.values)],
    "summary": str,
    "undone": bool,
    "undoes": Annotated[int | None, "The event that this one undid."],
    "actor": Annotated[str, "The name of whoever acted."],
    "at": datetime,
    "session": int | None,
    "clock": Annotated[int, "Game time afterwards, in seconds."],
    "lines": [
        Named(
            "EventLine",
            {
                "character": int | None,
                "text": str,
                "dice?": [Rolled],
                "working?": [_MODIFIER],
                "notes?": [str],
                "verdict?": _VERDICT,
                "moment?": _MOMENT,
            },
        )
    ],
}
_CHANGE = {
    "character": int | None,
    "model": str,
    "row": Annotated[int | None, "Null for a player, where such rows can be secret."],
    "field": Annotated[str, "Empty when a whole row came or went."],
    "before": Annotated[Any, "The field’s value, or the whole row."],
    "after": Annotated[Any, "The field’s value, or the whole row."],
}
EVENTS = {
    "items": [Named("Event", _EVENT)],
    "next": Annotated[str | None, "The address of the following page."],
}
EVENT = Named("EventWithChanges", _EVENT | {"changes": [_CHANGE]})
UNDONE = {"event": _EVENT_ID}

_IMPORT = dict(ACTIONS[ACTION].outcome)
IMPORTED = (
    Named("Imported", _IMPORT | {"event": _EVENT_ID, "characters": [SHEET]}),
    Named(
        "ImportPreview",
        _IMPORT | {"characters": [{"name": str}], "lines": [Line], "refusal": str | None},
    ),
)
CHARACTER_FILE = Named(
    "CharacterFile",
    {
        "format": str,
        "version": int,
        "sheet_version": str,
        "character": Annotated[dict[str, Any], "The fields that would create this character."],
        "in_play": Annotated[dict[str, Any], "Effects and other rows that play has left."],
        "left_out": [str],
        "portrait": Annotated[str | None, "The image, in Base64."],
    },
)
ERROR = Named(
    "Error",
    {
        "error": Annotated[str, "A sentence for a person."],
        "field?": Annotated[str, "The field at fault."],
        "also?": Annotated[list[int], "For a blocked undo, the events to undo first."],
    },
)


def acted(action: Action) -> dict[str, Any]:
    return {"event": _EVENT_ID, "outcome": action.outcome}


def odds(action: Action) -> Named:
    labels = odds_labels(action.system)
    return Named(
        f"{_system_name(action.system)}Odds",
        {
            "success": Annotated[float | None, "From 0 to 1. Null if there is nothing to pass."],
            "chances": optional(dict.fromkeys(labels.chances, float)) or dict[str, float],
            "facts": optional(dict.fromkeys(labels.facts, str | int)) or dict[str, str | int],
            "working": [_MODIFIER],
            "notes": [str],
            "warnings": [str],
        },
    )
