"""A catalogue entry's figures, in words."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from forcesheet.rules.force_and_destiny import entries
from forcesheet.rules.force_and_destiny.skills import CHARACTERISTICS, skill_name
from forcesheet.rules.modifiers import signed
from forcesheet.rules.wording import counted, with_article

Fact = tuple[str, object]

_BONUSES = {
    "characteristic": "{characteristic} {signed}",
    "ranks": "Ranks {signed}",
    "career_skill": "Career skill",
    "uses": "May use {characteristic}",
    "boost": "Add {amount} [boost]",
    "setback": "Add {amount} [setback]",
    "remove_setback": "Remove {amount} [setback]",
    "upgrade": "Upgrade {amount} [ability]",
    "difficulty_upgrade": "Upgrade {amount} [difficulty]",
    "force_dice": "May add [Force die]",
    "success": "Add {amount} [success]",
    "advantage": "Add {amount} [advantage]",
    "threat": "Add {amount} [threat]",
}


def _bonus(bonus: entries.Bonus) -> str:
    named = bonus.stat.replace("_", " ").replace("defense", "defence").capitalize()
    text = _BONUSES.get(bonus.stat, named + " {signed}").format(
        characteristic=bonus.characteristic.capitalize(),
        signed=signed(bonus.amount),
        amount=bonus.amount,
    )
    if bonus.requires == "armor":
        return f"{text} in armour" + (f" of soak {bonus.least_soak}+" if bonus.least_soak else "")
    return f"{text} with {with_article(bonus.requires)} weapon" if bonus.requires else text


def _bonuses(bonuses: Iterable[entries.Bonus]) -> Iterator[str]:
    for text, same in groupby(bonuses, _bonus):
        skills = skill_names(one.skill for one in same if one.skill)
        yield f"{text}: {skills}" if skills else text


def skill_names(keys: Iterable[str]) -> str:
    return ", ".join(map(skill_name, keys))


def gift_line(part: entries.Heritage) -> str:
    """What a species' option gives, in the catalogue's words if it has any."""
    placed = sum(choice.count for choice in part.rank_choices)
    gifts = (
        f"A free rank in {skill_names(part.ranks)}" if part.ranks else "",
        f"{counted(placed, 'free rank')} to place" if placed else "",
        f"{signed(part.xp)} XP" if part.xp else "",
        *_bonuses(part.bonuses),
        *(weapon_line(weapon) for weapon in part.weapons),
    )
    return part.summary or part.description or "; ".join(filter(None, gifts))


def weapon_line(weapon: entries.Weapon) -> str:
    parts = (
        skill_name(weapon.skill),
        f"damage {signed(weapon.damage) if weapon.adds_brawn else weapon.damage}",
        f"critical {weapon.critical}" if weapon.critical else "",
        weapon.range,
        weapon.qualities,
    )
    return ", ".join(filter(None, parts))


def _ranked(listed: Iterable[entries.Ranked]) -> str:
    return ", ".join(one.name + (f" {one.ranks}" if one.ranks > 1 else "") for one in listed)


def _adversary(one: entries.Adversary) -> Iterator[Fact]:
    yield "Type", one.type.capitalize() + (", dark side" if one.fallen else "")
    yield "Soak", one.soak
    yield "Melee defence", one.melee_defense
    yield "Ranged defence", one.ranged_defense
    yield "Force rating", one.force_rating
    ranks = "{}" if one.type == "minion" else "{} {}"
    yield "Skills", ", ".join(ranks.format(skill_name(s.name), s.ranks) for s in one.skills)
    yield "Talents", _ranked(one.talents)
    yield "Abilities", _ranked(one.abilities)
    yield "Force powers", _ranked(one.powers)
    yield "Gear", ", ".join(one.gear)


def _facts(entry: entries.Entry) -> Iterator[Fact]:
    if isinstance(entry, entries.Figures):
        figures = (f"{name.capitalize()} {getattr(entry, name)}" for name in CHARACTERISTICS)
        yield "Characteristics", ", ".join(figures)
        yield "Wound threshold", entry.wound_threshold
        yield "Strain threshold", entry.strain_threshold
    match entry:
        case entries.Species():
            yield "Starting XP", entry.xp
            yield "Free ranks", skill_names(entry.ranks)
            yield "The Force", "Cannot use it" if entry.no_force else ""
            for choice in entry.choices:
                yield choice.name, " or ".join(option.name for option in choice.options)
        case entries.Career():
            yield "Career skills", skill_names(entry.skills)
            yield "Free ranks", entry.free_ranks
            yield "Force rating", entry.force_rating
        case entries.Specialization():
            yield "Career skills", skill_names(entry.skills)
            yield "Open to", "Every career" if entry.universal else ""
            yield "Force rating needed", entry.least_force_rating
        case entries.Power():
            yield "XP", entry.tree[0].cost
            yield "Force rating needed", entry.least_force_rating
        case entries.Talent():
            yield "Use", entry.activation.replace("_", " ").capitalize()
            yield "Once per", entry.once_per
            yield "Ranked", "Yes" if entry.ranked else ""
            yield "Force talent", "Yes" if entry.force else ""
            yield "Conflict each session", entry.conflict
        case entries.Emotion():
            yield "Kind", "Strength" if entry.strength else "Weakness"
        case entries.Weapon():
            yield "Attack", weapon_line(entry)
        case entries.Armor():
            yield "Soak", entry.soak
            yield "Defence", entry.defense
        case entries.Adversary():
            yield from _adversary(entry)
    for weapon in getattr(entry, "weapons", ()):
        yield weapon.name, weapon_line(weapon)
    if isinstance(entry, entries.Item):
        yield "Price", f"{entry.price:,}" + (" (restricted)" if entry.restricted else "")
        yield "Rarity", entry.rarity
        yield "Encumbrance", entry.encumbrance
    yield "Changes", "; ".join(_bonuses(entry.bonuses))


def facts(entry: entries.Entry) -> list[tuple[str, str]]:
    """Each with its label. Those that are 0 or empty are left out."""
    return [(label, str(value)) for label, value in _facts(entry) if value]
