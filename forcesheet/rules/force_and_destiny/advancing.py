"""What an advance costs, what stands in its way, and what it would change."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from forcesheet.rules.force_and_destiny.bonus_lines import OF_THE_SHEET, line_of
from forcesheet.rules.force_and_destiny.entries import (
    Bonus,
    Power,
    Specialization,
    Talent,
    Upgrade,
)
from forcesheet.rules.force_and_destiny.trees import Box, Place, Tree
from forcesheet.rules.names import name_key

MOST_RANKS = 5
HIGHEST_BY_DEDICATION = 6
_A_RANK = 5
_OUTSIDE_THE_CAREER = 5
_A_SPECIALIZATION = 10
_MENTORS_DISCOUNT = 5


@dataclass(frozen=True)
class Trainee:
    """A character, or a draft of one, as far as a purchase depends on them."""

    xp: int
    #: The thresholds, soak, defences, Force rating and characteristics, by the stat's name.
    totals: Mapping[str, int]
    #: Ranks, by a talent's key or, for a typed one, by `name_key` of its name.
    talents: Mapping[str, int] = field(default_factory=dict)
    career_skills: Collection[str] = ()
    no_force: bool = False

    @property
    def force_rating(self) -> int:
        return self.totals.get("force_rating", 0)

    def ranks_in(self, talent: Talent) -> int:
        return self.talents.get(talent.key) or self.talents.get(name_key(talent.name), 0)


@dataclass(frozen=True)
class Quote:
    #: Such as "rank 2 of Cool".
    what: str
    cost: int
    #: A sentence for each rule that it would break. The price is not among them.
    obstacles: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()


def shortfall(cost: int, held: int, unit: str = "XP") -> str:
    """Empty if it can be paid."""
    return f"It costs {cost:,} {unit}, with only {held:,} to spend." if cost > max(0, held) else ""


def changes_from(bonuses: Iterable[Bonus], totals: Mapping[str, int]) -> tuple[str, ...]:
    def change(bonus: Bonus) -> str:
        stat = bonus.characteristic if bonus.stat == "characteristic" else bonus.stat
        if stat not in totals or bonus.requires or bonus.least_soak:
            return line_of(bonus)
        label = OF_THE_SHEET.get(stat, stat).capitalize()
        return f"{label} {totals[stat]} → {totals[stat] + bonus.amount}"

    return tuple(map(change, bonuses))


def rank_cost(rank: int, *, career: bool) -> int:
    return _A_RANK * rank + (0 if career else _OUTSIDE_THE_CAREER)


def skill_quote(name: str, ranks: int, *, career: bool) -> Quote:
    """For the rank after `ranks`."""
    full = (f"A skill has at most {MOST_RANKS} ranks.",) if ranks >= MOST_RANKS else ()
    return Quote(f"rank {ranks + 1} of {name}", rank_cost(ranks + 1, career=career), full)


def _needs_rating(name: str, least: int, trainee: Trainee) -> tuple[str, ...]:
    return (f"{name} needs Force rating {least}.",) if trainee.force_rating < least else ()


def rating_given(specialization: Specialization, trainee: Trainee) -> int:
    return 0 if trainee.force_rating or trainee.no_force else specialization.force_rating


def specialization_quote(
    entry: Specialization, trainee: Trainee, owned: int, of_the_career: Collection[str]
) -> Quote:
    foreign = not (entry.universal or entry.key in of_the_career)
    new = [skill for skill in dict.fromkeys(entry.skills) if skill not in trainee.career_skills]
    gains = [Bonus("career_skill", skill=skill) for skill in new]
    if rating := rating_given(entry, trainee):
        gains.append(Bonus("force_rating", rating))
    return Quote(
        f"the specialization {entry.name}",
        _A_SPECIALIZATION * (owned + 1 + foreign),
        _needs_rating(entry.name, entry.least_force_rating, trainee),
        changes_from([*gains, *entry.bonuses], trainee.totals),
    )


def power_quote(power: Power, trainee: Trainee, *, mentor: bool = False) -> Quote:
    cost = power.tree[0].cost
    if mentor:
        cost = min(cost, max(_MENTORS_DISCOUNT, cost - _MENTORS_DISCOUNT))
    obstacles = _needs_rating(power.name, max(1, power.least_force_rating), trainee)
    return Quote(f"the Force power {power.name}", cost, obstacles)


@dataclass(frozen=True)
class BoxState:
    """One box of a tree, as a character stands to it."""

    box: Box
    entry: Talent | Upgrade
    state: Literal["owned", "within_reach", "locked"]
    quote: Quote
    #: Why its price cannot be paid; empty if it can.
    shortfall: str = ""

    @property
    def why_not(self) -> str:
        return "" if self.state == "owned" else next(iter(self.quote.obstacles), self.shortfall)


def _state(
    box: Box, entry: Talent | Upgrade, owned: Collection[Place], quote: Quote, trainee: Trainee
) -> BoxState:
    if box.place in owned:
        return BoxState(box, entry, "owned", Quote(quote.what, box.cost))
    state: Literal["locked", "within_reach"] = "locked" if quote.obstacles else "within_reach"
    return BoxState(box, entry, state, quote, shortfall(quote.cost, trainee.xp))


def _unreached(box: Box, name: str, owned: Collection[Place]) -> tuple[str, ...]:
    if box.row == 1 or any(place in owned for place in box.joins):
        return ()
    return (f"{name} is not joined to a box that is owned.",)


def talent_in(talents: Mapping[str, Talent], key: str) -> Talent:
    """A tree may name a talent that its catalogue lacks."""
    return talents.get(key) or Talent(key=key, name=key.replace("_", " "), ranked=True)


def upgrade_in(upgrades: Mapping[str, Upgrade], key: str) -> Upgrade:
    return upgrades.get(key) or Upgrade(key=key, name=key.replace("_", " "))


def talent_state(box: Box, owned: Collection[Place], talent: Talent, trainee: Trainee) -> BoxState:
    ranks = trainee.ranks_in(talent)
    obstacles = _unreached(box, talent.name, owned)
    obstacles += _needs_rating(talent.name, int(talent.force), trainee)
    if ranks and not talent.ranked:
        known = ("Known already: this only opens the boxes joined to it",)
        quote = Quote(f"the box of {talent.name}", 0, obstacles, known)
        return _state(box, talent, owned, quote, trainee)
    changes = changes_from((b for b in talent.bonuses if not (ranks and b.once)), trainee.totals)
    if talent.characteristic_choice:
        changes += (f"+{talent.characteristic_choice} to a characteristic of your choice",)
    if talent.conflict and not ranks:
        changes += ("1 Conflict as each session starts",)
    what = f"rank {ranks + 1} of {talent.name}" if ranks else f"the talent {talent.name}"
    return _state(box, talent, owned, Quote(what, box.cost, obstacles, changes), trainee)


def talent_states(
    tree: Tree, owned: Collection[Place], talents: Mapping[str, Talent], trainee: Trainee
) -> list[BoxState]:
    return [talent_state(box, owned, talent_in(talents, box.key), trainee) for box in tree]


def upgrade_states(
    power: Power,
    owned: Collection[Place],
    upgrades: Mapping[str, Upgrade],
    trainee: Trainee,
    *,
    mentor: bool = False,
) -> list[BoxState]:
    """The first is the basic power's. `owned` is empty for a power that is not known."""
    basic, *others = power.tree
    bought = power_quote(power, trainee, mentor=mentor)
    states = [_state(basic, upgrade_in(upgrades, basic.key), owned, bought, trainee)]
    for box in others:
        entry = upgrade_in(upgrades, box.key)
        obstacles = (
            _unreached(box, entry.name, owned) if owned else ("The basic power comes first.",)
        )
        obstacles += _needs_rating(power.name, 1, trainee)
        changes = changes_from(entry.bonuses, trainee.totals)
        quote = Quote(f"the {entry.name} upgrade of {power.name}", box.cost, obstacles, changes)
        states.append(_state(box, entry, owned, quote, trainee))
    return states


def within_reach(boxes: Iterable[Box], owned: Collection[Place] = ()) -> list[Box]:
    """Those that can be bought one after another, in such an order."""
    waiting, reached, order = list(dict.fromkeys(boxes)), set(owned), []
    while box := next((one for one in waiting if not _unreached(one, "", reached)), None):
        waiting.remove(box)
        reached.add(box.place)
        order.append(box)
    return order


def in_reach_order(boxes: Iterable[Box], owned: Collection[Place] = ()) -> list[Box]:
    """An order in which they can be bought. Any that cannot be reached come last."""
    wanted = list(boxes)
    return list(dict.fromkeys([*within_reach(wanted, owned), *wanted]))


def asks_a_choice(talent: Talent) -> bool:
    return bool(talent.characteristic_choice or talent.skill_choice)


def bonuses_chosen(talent: Talent, characteristic: Any, skills: Sequence[str]) -> list[Bonus]:
    """Each counts once, since every rank makes its own choice."""
    chosen = []
    if characteristic:
        raised = talent.characteristic_choice
        chosen.append(Bonus("characteristic", raised, characteristic=characteristic, once=True))
    if talent.chosen_skills == "career":
        chosen += [Bonus("career_skill", skill=skill) for skill in skills]
    if talent.chosen_skills == "damage":
        chosen += [Bonus("ranks_to_damage", skill=skill) for skill in skills]
    return chosen
