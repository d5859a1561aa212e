"""Bringing adversaries in: from the catalogue, typed, or as copies."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from forcesheet.campaigns.columns import NAME_LENGTH
from forcesheet.campaigns.editing import edits
from forcesheet.campaigns.forms import ONE_LINE, Form, OneOf, Shown, Whole, parse
from forcesheet.campaigns.history.narration import listed
from forcesheet.campaigns.models import Campaign, Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import (
    Kind,
    Offer,
    Outcome,
    Who,
    campaign_action,
    character_action,
)
from forcesheet.catalogue.search import search
from forcesheet.encounters import order
from forcesheet.encounters.actions import cast, starting
from forcesheet.encounters.models import Encounter, PreparedPart, Side
from forcesheet.rules.errors import BadInput, NotAllowed, TooLarge
from forcesheet.rules.force_and_destiny import entries, stat_lines
from forcesheet.rules.force_and_destiny.adversaries import Adversary
from forcesheet.rules.names import name_key, numbered
from forcesheet.systems.force_and_destiny import catalogue
from forcesheet.systems.force_and_destiny.actions.paying import Key
from forcesheet.systems.force_and_destiny.catalogue import stat_blocks
from forcesheet.systems.force_and_destiny.models.sheet import KEY, ForceSheet
from forcesheet.systems.force_and_destiny.system import SYSTEM

MOST_AT_ONCE = 20
MOST_LISTED = 30
USUAL_GROUP = 3

Members = Annotated[Whole, Field(ge=1, le=99)]
Count = Annotated[
    Whole, Field(ge=0, le=MOST_AT_ONCE), BeforeValidator(lambda text: 0 if text == "" else text)
]
Score = Annotated[Whole, Field(ge=0, le=20)]
Threshold = Annotated[Whole, Field(ge=0, le=900)]
Line = Annotated[str, Field(max_length=entries.LONGEST_NAME), ONE_LINE]
Listed = Annotated[str, Field(max_length=2_000)]
_KINDS = OneOf({kind.value: kind.capitalize() for kind in Adversary})
_OF_A_GROUP = "Of a minion group. Any other adversary is one."


def _create(play: Play, newcomers: Sequence[Mapping[str, Any]]) -> list[Character]:
    edits.require_room(play, len(newcomers))
    waiting = (play.any_character(one.character_id) for one in play.campaign.rows(PreparedPart))
    taken = {name_key(one.name) for one in (*play.characters(), *waiting) if one}
    made = []
    for values in newcomers:
        name = numbered(values["name"], taken, NAME_LENGTH)
        taken.add(name_key(name))
        form = parse(edits.NewCharacter, {**values, "name": name, "npc": True, "systems": [KEY]})
        made.append(edits.create_character(play, form))
    for one in made:
        sheet = one.one(ForceSheet)
        group = f", a group of {sheet.members}," if sheet.group_size > 1 else ""
        play.tell(f"{one}{group} enters the story.", one)
    return made


class ArrivalForm(Form):
    fight: Annotated[bool, Shown("hidden")] = Field(
        False,
        description="They join the running encounter, or start one against everyone present.",
    )
    prepared: starting.OptionalName = Field(
        "",
        title="Name of the prepared encounter",
        description="They wait there, off the dashboard, until it starts.",
    )


def _arrive(
    play: Play, form: ArrivalForm, chosen: Sequence[tuple[entries.Adversary, int, str]]
) -> list[int]:
    """Each entry comes with its members and its name."""
    if form.fight and form.prepared:
        raise BadInput("They can fight now or be kept for later, not both.", field="prepared")
    wanted = any(entry.talents for entry, *_ in chosen)
    talents = stat_blocks.by_name(catalogue.TALENTS, play.campaign) if wanted else {}
    newcomers = [
        {
            "name": name or entry.name,
            "gm_notes": entry.description or entry.summary,
            KEY: stat_blocks.of_adversary(entry, members, talents),
        }
        for entry, members, name in chosen
    ]
    ids = [one.pk for one in _create(play, newcomers)]
    if form.fight:
        starting.throw_in(play, ids, KEY)
    elif form.prepared:
        starting.keep_for_later(play, ids, form.prepared)
    return ids


def _fight_label(campaign: Campaign) -> str:
    running = campaign.rows(Encounter)
    if not running:
        return "Add and call for initiative"
    return "Add to the fight" if running[0].system == KEY else ""


def _prepared_names(campaign: Campaign) -> dict[str, list[str]]:
    return {"prepared": sorted({part.name for part in campaign.rows(PreparedPart)})}


class AddForm(ArrivalForm):
    key: Key
    members: Members = Field(1, description=_OF_A_GROUP)
    name: Line = Field("", description="In place of the catalogue’s.")


@campaign_action(
    "force_and_destiny.add_adversary",
    "Add an adversary",
    AddForm,
    Kind.EDIT,
    outcome={"character": int},
)
def add_adversary(play: Play, campaign: Campaign, form: AddForm) -> Outcome:
    entry = catalogue.ADVERSARIES.require(campaign, form.key)
    return {"character": _arrive(play, form, [(entry, form.members, form.name)])[0]}


class SeveralForm(ArrivalForm):
    search: Annotated[str, Field(max_length=200)] = Field(
        "", title="Search the catalogue", description="It only narrows the dialog’s list."
    )
    counts: dict[Key, Count] = Field({}, max_length=100, description="How many of each key.")
    members: dict[Key, Members] = Field({}, max_length=100, description=_OF_A_GROUP)


@dataclass(frozen=True)
class Pick:
    """A line of the dialog's list, with its boxes as they were typed."""

    entry: entries.Adversary
    count: Any
    members: Any

    @property
    def id(self) -> str:
        return self.entry.key.encode().hex()


def _offer_several(viewer: Member, campaign: Campaign, given: Mapping[str, Any]) -> Offer:
    counts, members = (
        typed if isinstance(typed := given.get(name), dict) else {}
        for name in ("counts", "members")
    )
    found = search(catalogue.ADVERSARIES, campaign, str(given.get("search", "")), most=MOST_LISTED)
    chosen = catalogue.ADVERSARIES.many(
        campaign, [key for key, count in counts.items() if count not in ("", "0", 0)][:100]
    )
    # What was chosen in an earlier search stays, after the results so that no line moves.
    shown = {one.key: one for one in found.entries} | chosen
    picks = [
        Pick(one, counts.get(key, 0), members.get(key, USUAL_GROUP)) for key, one in shown.items()
    ]
    return Offer(
        suggestions=_prepared_names(campaign),
        extra={
            "picks": picks,
            "found": found.total,
            "unlisted": found.total - len(found.entries),
            "chosen": listed(
                [
                    one.entry.name + f" × {one.count}" * (str(one.count) != "1")
                    for one in picks
                    if one.entry.key in chosen
                ]
            ),
            "fight": _fight_label(campaign),
        },
    )


@campaign_action(
    "force_and_destiny.add_adversaries",
    "Add adversaries",
    SeveralForm,
    Kind.EDIT,
    offer=_offer_several,
    dialog="force_and_destiny/adversary/picking.html",
    outcome={"characters": [int]},
)
def add_adversaries(play: Play, campaign: Campaign, form: SeveralForm) -> Outcome:
    keys = [key for key, count in form.counts.items() for _ in range(count)]
    if not keys:
        raise BadInput("Choose at least one adversary.", field="counts")
    if len(keys) > MOST_AT_ONCE:
        raise TooLarge(f"Add at most {MOST_AT_ONCE} at once.", field="counts")
    chosen = [
        (catalogue.ADVERSARIES.require(campaign, key, "counts"), form.members.get(key, 1), "")
        for key in keys
    ]
    return {"characters": _arrive(play, form, chosen)}


class TypedForm(ArrivalForm):
    name: Line = Field(min_length=1)
    type: Annotated[str, _KINDS, Shown("segments")] = Field("rival", title="Kind")
    members: Members = Field(1, description=_OF_A_GROUP)
    brawn: Score = 2
    agility: Score = 2
    intellect: Score = 2
    cunning: Score = 2
    willpower: Score = 2
    presence: Score = 2
    soak: Annotated[Whole, Field(ge=0, le=99)] | None = Field(None, description="Empty for Brawn.")
    wound_threshold: Threshold = Field(10, description="For minions, one member’s.")
    strain_threshold: Threshold = 10
    melee_defense: Score = Field(0, title="Melee defence")
    ranged_defense: Score = Field(0, title="Ranged defence")
    force_rating: Score = 0
    fallen: bool = Field(False, title="Dark side user")
    skills: Listed = Field("", description="Such as: Cool 2, Ranged (Light) 1.")
    talents: Listed = Field("", description="Such as: Adversary 1, Parry 3.")
    weapons: Listed = Field(
        "", description=f"From the catalogue, or in full: {stat_lines.WEAPON_EXAMPLE}."
    )


def _typed_entry(campaign: Campaign, form: TypedForm) -> entries.Adversary:
    readers: dict[str, Callable[[str], list[Any]]] = {
        "skills": lambda text: list(map(stat_lines.skill, stat_lines.parts(text))),
        "talents": lambda text: [
            {"name": name, "ranks": ranks}
            for name, ranks in map(stat_lines.ranked, stat_lines.parts(text))
        ],
        "weapons": lambda text: stat_blocks.typed_weapons(campaign, text),
    }
    values = form.model_dump(exclude={"members", *ArrivalForm.model_fields})
    for name, read in readers.items():
        try:
            values[name] = read(values[name])
        except ValueError as error:
            raise BadInput(str(error), field=name) from None
    soak = form.brawn if form.soak is None else form.soak
    return catalogue.ADVERSARIES.checked(values | {"key": "TYPED", "soak": soak})


def _offer_typing(viewer: Member, campaign: Campaign, given: Mapping[str, Any]) -> Offer:
    return Offer(
        initial={"name": "", "type": "rival", "members": USUAL_GROUP},
        suggestions=_prepared_names(campaign),
        extra={"fight": _fight_label(campaign)},
    )


@campaign_action(
    "force_and_destiny.type_adversary",
    "Type in an adversary",
    TypedForm,
    Kind.EDIT,
    offer=_offer_typing,
    dialog="force_and_destiny/adversary/typing.html",
    outcome={"character": int},
)
def type_adversary(play: Play, campaign: Campaign, form: TypedForm) -> Outcome:
    return {"character": _arrive(play, form, [(_typed_entry(campaign, form), form.members, "")])[0]}


class CopiesForm(Form):
    copies: Whole = Field(1, ge=1, le=MOST_AT_ONCE)


@character_action(
    "force_and_destiny.duplicate",
    "Duplicate",
    CopiesForm,
    Kind.EDIT,
    who=Who.GM,
    help="Each copy is unhurt. If this one is in the encounter, they join it in the same part.",
    outcome={"characters": [int]},
)
def duplicate(play: Play, character: Character, form: CopiesForm) -> Outcome:
    if not (character.npc or character.one(ForceSheet).adversary):
        raise NotAllowed("Only an adversary or another non-player character can be duplicated.")
    values = {
        **{name: getattr(character, name) for name in ("name", "notes", "gm_notes", "revealed")},
        KEY: stat_blocks.of_copy(character),
    }
    made = _create(play, [values] * form.copies)
    for one in made:
        one.portrait_id = character.portrait_id
        one.save()
        # As an edit, so that the totals get back what the injuries took.
        SYSTEM.sheet.write(play, one, {"critical_injuries": []})
    ids, part = [one.pk for one in made], order.combatant(character)
    if part and order.require_running(play.campaign).system == KEY:
        joining = cast.JoinForm(
            characters=ids,
            allies=ids if part.side == Side.PARTY else [],
            unseen=ids if part.secret else [],
            roll=True,
        )
        cast.join(play, play.campaign, joining)
    return {"characters": ids}
