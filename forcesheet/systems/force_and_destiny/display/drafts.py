"""A build under way. The page's address holds every choice made, and a move changes one.

A choice that stops applying, as when another career is tried, stays in the address and is left out
of the draft. Going back to the first career therefore brings it back.
"""

from collections.abc import Iterable, Sequence
from typing import Any
from urllib.parse import urlencode

from pydantic import Field

from forcesheet.campaigns.forms import Form, parse
from forcesheet.campaigns.models import Campaign
from forcesheet.catalogue.kinds import Kind
from forcesheet.rules.errors import BadInput
from forcesheet.rules.force_and_destiny import advancing, creation
from forcesheet.rules.force_and_destiny.creation import Plan
from forcesheet.rules.force_and_destiny.trees import Place, Tree, written_places
from forcesheet.systems.force_and_destiny import catalogue
from forcesheet.systems.force_and_destiny.actions.creation import DraftForm, Line, plan_of
from forcesheet.systems.force_and_destiny.actions.trading import SHELVES
from forcesheet.systems.force_and_destiny.display.shop import ShopQuery

_ORIGINS: dict[str, Kind[Any]] = {
    "species": catalogue.SPECIES,
    "career": catalogue.CAREERS,
    "specialization": catalogue.SPECIALIZATIONS,
}
_PICKED = ("species_ranks", "career_ranks", "specialization_ranks", "career_skills")


class Wishes(DraftForm, ShopQuery):
    step: Line = ""
    #: The specialization in whose tree `talents` were chosen.
    talents_of: Line = ""
    #: A verb, a field and a value, like "toggle career_ranks cool".
    move: str = Field("", max_length=300)


def query_of(form: Form) -> str:
    pairs: list[tuple[str, Any]] = []
    for name, value in form.model_dump(exclude_defaults=True).items():
        if isinstance(value, dict):
            pairs += [(f"{name}.{key}", one) for key, one in value.items()]
        else:
            pairs.append((name, value))
    return urlencode(pairs, doseq=True)


def pick_offers(plan: Plan) -> dict[str, list[tuple[int, list[str]]]]:
    """Further career skills come first, as the specialization's ranks may go to them."""
    career, tree = plan.draft.career, plan.draft.specialization
    choice = tree.skill_choice if tree else None
    held = career.skills if career else ()
    further = [(choice.count, creation.skills_offered(choice, held))] if choice else []
    return {"career_skills": further, **plan.rank_offers}


def _offered(picks: Sequence[str], offers: list[tuple[int, list[str]]]) -> list[str]:
    kept = [one for one in picks if any(one in among for _, among in offers)]
    return kept[: sum(count for count, _ in offers)]


def _reached(tree: Tree, written: Iterable[str], owned: Sequence[Place] = ()) -> list[str]:
    wanted = set(written)
    boxes = [box for box in tree if written_places([box.place]) in wanted]
    return [written_places([box.place]) for box in advancing.within_reach(boxes, owned)]


def _listed(campaign: Campaign, wishes: Wishes) -> dict[str, Any]:
    """Without what has left the catalogue since it was chosen."""
    values: dict[str, Any] = {
        name: key if kind.get(campaign, key := getattr(wishes, name)) else ""
        for name, kind in _ORIGINS.items()
    }
    career = catalogue.CAREERS.get(campaign, wishes.career)
    if not (career and wishes.specialization in career.specializations):
        values["specialization"] = ""
    powers = catalogue.POWERS.many(campaign, wishes.powers)
    chosen = [one.rpartition(":") for one in wishes.upgrades]
    values["powers"] = list(powers)
    values["upgrades"] = [
        f"{key}:{place}"
        for key, power in powers.items()
        for place in _reached(
            power.tree[1:], (at for of, _, at in chosen if of == key), [power.tree[0].place]
        )
    ]
    stocked = {
        f"{shelf}:{key}"
        for shelf, kind in SHELVES.items()
        for key in kind.many(campaign, (one.partition(":")[2] for one in wishes.items))
    }
    return values | {"items": [one for one in wishes.items if one in stocked]}


def draft_of(campaign: Campaign, wishes: Wishes) -> DraftForm:
    """The wishes that apply."""
    values = _listed(campaign, wishes)

    def so_far() -> Plan:
        born = {name: values[name] for name in values.keys() - {"powers", "upgrades", "items"}}
        return plan_of(campaign, parse(DraftForm, born))

    choices = creation.choices_of(so_far().species, wishes.species_options)
    values["species_options"] = [
        taken[0].key for choice, taken in choices if taken and len(choice.options) > 1
    ]
    values["career_skills"] = _offered(wishes.career_skills, pick_offers(so_far())["career_skills"])
    for name, offers in so_far().rank_offers.items():
        values[name] = _offered(getattr(wishes, name), offers)
    plan = so_far()
    if (tree := plan.draft.specialization) and tree.key == wishes.talents_of:
        values["talents"] = _reached(tree.tree, wishes.talents)
    for name, least in (("characteristics", plan.starting_scores), ("skills", plan.free_ranks)):
        values[name] = {key: n for key, n in getattr(wishes, name).items() if n > least[key]}
    as_given = ("name", "morality_option", "emotional_strength", "emotional_weakness")
    values |= {name: getattr(wishes, name) for name in (*as_given, "mentor", "npc")}
    return parse(DraftForm, values)


def _toggled(held: Sequence[str], value: str) -> list[str]:
    return [one for one in held if one != value] if value in held else [*held, value]


def _changes(campaign: Campaign, wishes: Wishes) -> dict[str, Any]:
    verb, name, value = [*wishes.move.split(" ", 2), "", ""][:3]
    draft = draft_of(campaign, wishes)
    match verb, name:
        case "go", _:
            return {"step": name, "q": "", "shelf": "", "start": 0}
        case "browse", _:
            return {"shelf": name, "start": value or 0}
        case "search", _:
            return {"shelf": "", "start": 0}
        case "set", "career":
            return {name: value, "step": "specialization"}
        case "set", "species" | "specialization" | "morality_option":
            return {name: value or Wishes.model_fields[name].default}
        case "set", "emotions":
            strength = catalogue.EMOTIONS.require(campaign, value)
            weakness = catalogue.EMOTIONS.get(campaign, strength.weakness)
            paired = {"emotional_weakness": weakness.name} if weakness else {}
            return {"emotional_strength": strength.name, **paired}
        case "set", "species_options":
            choices = creation.choices_of(plan_of(campaign, draft).species, draft.species_options)
            keys = ({one.key for one in choice.options} for choice, _ in choices)
            rivals = next((among for among in keys if value in among), set())
            return {name: [*(one for one in wishes.species_options if one not in rivals), value]}
        case "toggle", "mentor" | "npc":
            return {name: not getattr(draft, name)}
        case "toggle", "talents":
            return {name: _toggled(draft.talents, value), "talents_of": draft.specialization}
        case "toggle", _ if name in (*_PICKED, "powers", "upgrades"):
            return {name: _toggled(getattr(draft, name), value)}
        case "more", "items":
            return {name: [*draft.items, value]}
        case "less", "items":
            last = max((n for n, one in enumerate(draft.items) if one == value), default=None)
            return {name: [one for n, one in enumerate(draft.items) if n != last]}
        case "more" | "less", "characteristics" | "skills":
            plan = plan_of(campaign, draft)
            now = (plan.scores if name == "characteristics" else plan.ranks).get(value, 0)
            wanted = now + 1 if verb == "more" else max(0, now - 1)
            return {name: getattr(wishes, name) | {value: wanted}}
    raise BadInput("The builder has no such move.", field="move")


def moved(campaign: Campaign, wishes: Wishes) -> Wishes:
    if not wishes.move:
        return wishes
    return parse(Wishes, wishes.model_dump() | _changes(campaign, wishes) | {"move": ""})
