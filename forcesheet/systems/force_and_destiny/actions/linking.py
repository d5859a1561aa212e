"""Linking a typed sheet to the catalogue, so that it can be advanced from its trees."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from forcesheet.campaigns.blocks import new_row
from forcesheet.campaigns.forms import Form
from forcesheet.campaigns.history.narration import listed
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Preview, character_action
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.force_and_destiny.trees import read_places
from forcesheet.rules.wording import counted
from forcesheet.systems.force_and_destiny import catalogue
from forcesheet.systems.force_and_destiny.actions.paying import Key
from forcesheet.systems.force_and_destiny.catalogue import granting
from forcesheet.systems.force_and_destiny.catalogue.linking import Link, Linking
from forcesheet.systems.force_and_destiny.hooks import totals
from forcesheet.systems.force_and_destiny.models import ForceSheet, Specialization


class LinkForm(Form):
    """Keys, for a species or a career whose name on the sheet is not the catalogue's."""

    species: Key | None = Field(None, title="Count the species as")
    career: Key | None = Field(None, title="Count the career as")


def _linking(character: Character, form: LinkForm) -> Linking:
    campaign = character.campaign
    species = catalogue.SPECIES.require(campaign, form.species, "species") if form.species else None
    career = catalogue.CAREERS.require(campaign, form.career, "career") if form.career else None
    linking = Linking(character, species, career)
    if not (linking.species or linking.career or linking.links):
        raise NotAllowed(
            f"Nothing more on {character}’s sheet has a name that the catalogue lists."
        )
    return linking


def _described(link: Link) -> str:
    values = link.values
    parts = (
        values.get("modifiers", "").splitlines() if not getattr(link.row, "modifiers", "") else []
    )
    if "boxes" in values:
        parts.insert(0, counted(len(read_places(values["boxes"])), "box", "boxes") + " owned")
    if values.get("conflict"):
        parts.append("1 Conflict as each session starts")
    return f"{link.row or values['name']}{': ' * bool(parts)}{'; '.join(parts)}."


def _notes(linking: Linking) -> list[str]:
    origins = {"Species": linking.species, "Career": linking.career}
    named = [f"{label}: {entry.name}." for label, entry in origins.items() if entry]
    return named + [_described(link) for link in linking.links]


def _preview(viewer: Member, character: Character, form: LinkForm) -> Preview:
    linking = _linking(character, form)
    unmatched = f"Not in the catalogue, and left as typed: {listed(linking.unmatched)}."
    return Preview(notes=_notes(linking), warnings=[unmatched] if linking.unmatched else [])


def _offer(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    linking, sheet = Linking(character), character.one(ForceSheet)
    choices: dict[str, dict[str, str]] = {}
    for name, kind in (("species", catalogue.SPECIES), ("career", catalogue.CAREERS)):
        if not (getattr(linking, name) or getattr(sheet, f"{name}_key")):
            choices[name] = {one.key: one.name for one in kind.all(character.campaign)}
    return Offer(fields=list(choices), choices=choices, submit="Link")


@character_action(
    "force_and_destiny.link",
    "Link to the catalogue",
    LinkForm,
    Kind.EDIT,
    help="No figure on the sheet moves. From now on talents add their dice, and changes count.",
    preview=_preview,
    offer=_offer,
)
def link(play: Play, character: Character, form: LinkForm) -> None:
    linking, sheet = _linking(character, form), character.one(ForceSheet)
    notes = _notes(linking)
    for name, entry in (("species", linking.species), ("career", linking.career)):
        if entry:
            granting.filled_in(sheet, {name: entry.name, f"{name}_key": entry.key})
    for one in linking.links:
        granting.filled_in(one.row or new_row(one.model, character), one.values)
    # The next rank's price depends on them, and a typed sheet may never have marked any.
    keys = [one.values["key"] for one in linking.links if one.model is Specialization]
    sources = [linking.career, *catalogue.SPECIALIZATIONS.many(play.campaign, keys).values()]
    granting.career_skills(character, (skill for one in sources if one for skill in one.skills))
    totals.keep(character)
    play.tell(f"{character}’s sheet is linked to the catalogue.", character, notes=notes)
