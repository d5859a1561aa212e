"""Fits a call's dialog and wording to the check, through the check's own offer and preview."""

from collections.abc import Mapping
from typing import Any

from forcesheet.calls.models import BEFORE_DETAILS
from forcesheet.calls.reading import callable_checks, checks_for
from forcesheet.campaigns.forms import Form, parse
from forcesheet.campaigns.forms.schemas import spec_of
from forcesheet.campaigns.models import Campaign, Character, Member
from forcesheet.campaigns.registry import ACTIONS, Action, Offer, Preview
from forcesheet.campaigns.systems import all_systems
from forcesheet.campaigns.visibility import characters_for
from forcesheet.rules.errors import NotAllowed, Refusal
from forcesheet.rules.wording import true_minus


def terms_of(roll: Action, values: Mapping[str, Any]) -> dict[str, Any]:
    """The part of a call that goes to the roll."""
    names = callable_checks()[roll.name].fields
    return {name: values[name] for name in names if values.get(name) not in (None, "")}


def players_of(roll: Action, characters: list[Character]) -> list[Character]:
    """Those of them who play the roll's system. Refuses if none does."""
    playing = [one for one in characters if one.plays(roll.system)]
    if characters and not playing:
        raise NotAllowed(f"Nobody chosen plays {all_systems()[roll.system].name}.")
    return playing


def own_offer(viewer: Member, roll: Action, character: Character, terms: Any) -> Offer:
    try:
        return roll.offer(viewer, character, terms) if roll.offer else Offer()
    except Refusal:  # Such as a skill that only someone else has.
        return roll.offer(viewer, character, {}) if roll.offer else Offer()


def offer_call(roll: Action, viewer: Member, campaign: Campaign, given: Mapping[str, Any]) -> Offer:
    party, terms = characters_for(viewer), terms_of(roll, given)
    everyone = [one for one in party if one.plays(roll.system)]
    present = [one for one in everyone if one.present]
    offers = [own_offer(viewer, roll, one, terms) for one in present or everyone] or [Offer()]
    names = callable_checks()[roll.name].fields
    first = offers[0]
    shown = names if first.fields is None else [name for name in first.fields if name in names]
    choices: dict[str, dict[Any, str]] = {"characters": {one.pk: one.name for one in everyone}}
    initial: dict[str, Any] = {}
    for offer in offers:
        initial = terms_of(roll, offer.initial) | initial
        for name in offer.choices.keys() & set(names):
            choices.setdefault(name, {}).update(offer.choices[name])
    return Offer(
        title="Call for a roll",
        submit="Call for it",
        fields=["characters", *shown, "reason"],
        initial={"characters": [one.pk for one in present], **initial},
        choices=choices,
        suggestions=first.suggestions,
        extra=[
            (f"{name}_call", _label(campaign, ACTIONS[name]), ACTIONS[name].system == roll.system)
            for name in checks_for(campaign, party)
        ],
    )


def _label(campaign: Campaign, roll: Action) -> str:
    label = callable_checks()[roll.name].label
    mixed = len(campaign.system_keys.split()) > 1
    return f"{all_systems()[roll.system].short_name}: {label}" if mixed else label


def forecast(
    viewer: Member, roll: Action, characters: list[Character], terms: Mapping[str, Any]
) -> Preview:
    """Each character's chance. Refuses a call that none of them could answer."""
    form, chances, refusals = parse(roll.form, terms), {}, []
    for character in characters:
        try:
            seen = roll.preview(viewer, character, form) if roll.preview else Preview()
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            if seen.success is not None:
                chances[character.name] = seen.success
    if characters and len(refusals) == len(characters):
        raise refusals[0]
    return Preview(chances=chances, warnings=[refusal.message for refusal in refusals])


def preview_call(roll: Action, viewer: Member, campaign: Campaign, form: Form) -> Preview:
    chosen = [one for one in characters_for(viewer) if one.pk in dict(form)["characters"]]
    return forecast(viewer, roll, players_of(roll, chosen), terms_of(roll, form.given()))


def title_of(viewer: Member, roll: Action, character: Character, terms: Mapping[str, Any]) -> str:
    """Such as "Discipline · Hard, boost 1". Terms that the GM left as they were go unsaid."""
    check, offer = callable_checks()[roll.name], own_offer(viewer, roll, character, terms)
    names, details = [], []
    for name, value in terms.items():
        spec = spec_of(roll.form).fields[name]
        labels = {**spec.choices, **{str(k): v for k, v in offer.choices.get(name, {}).items()}}
        plain = true_minus(f"{value:g}") if isinstance(value, int | float) else str(value)
        words = labels.get(str(value), plain)
        label = spec.label if spec.label[:2].isupper() else spec.label[:1].lower() + spec.label[1:]
        if name in check.named_by:
            names.append(words)
        elif name in check.difficulty[:1] and str(value) in labels:
            details.append(words)
        elif value is False or value == roll.form.model_fields[name].default:
            continue
        elif value is True:
            details.append(label)
        elif str(value) in labels:
            details.append(f"{label}: {words}")
        elif value:
            details.append(f"{label} {words}")
    subject = ": ".join(names) or roll.label
    return f"{subject}{BEFORE_DETAILS}{', '.join(details)}" if details else subject
