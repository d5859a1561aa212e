from dataclasses import asdict, fields, replace
from typing import Any

from django.db import models

from forcesheet.campaigns import columns
from forcesheet.campaigns.models import Character, CharacterRow
from forcesheet.rules.spycraft.attack import Weapon
from forcesheet.rules.spycraft.attempt import Attempt
from forcesheet.rules.spycraft.checks import balance, jump, sense, skydiving, telekinesis
from forcesheet.rules.spycraft.roll import Degree, Roll
from forcesheet.rules.spycraft.tables import ATTRIBUTES, DIRECTIONS, SIZES, SKILLS
from forcesheet.systems.spycraft.models.choices import one_of, titled

_ROLL = [field.name for field in fields(Roll)]
_NO_SECRET = ("opposing_bonus", "taken", "needs_triumph", "doomed", "no_dc")
_BIG = 999_999


def _flag(label: str, default: bool = False, help_text: str = "") -> Any:
    return models.BooleanField(label, default=default, help_text=help_text)


def _kept() -> columns.Number:
    return columns.Number(low=-_BIG, high=_BIG, editable=False)


def _maybe_kept() -> columns.OptionalNumber:
    return columns.OptionalNumber(low=-_BIG, high=_BIG, editable=False)


class OpenRoll(CharacterRow):
    """A check between its roll and its settling.

    The editable columns are the `Attempt`, and make the check's form. The `roll_` columns are
    the `Roll`, which only a GM receives, since secret effects shape it. The `told_` columns are
    what the party has been told of it.
    """

    most = 1
    gm_only = frozenset(f"roll_{name}" for name in _ROLL if name not in _NO_SECRET) | {
        "victim_id",
        "hidden_bonus",
    }

    check_key = columns.Name(editable=False)
    name = columns.Name(editable=False)
    #: The outcome is the GM's.
    blind = models.BooleanField(default=False, editable=False)
    dice_spent = columns.Number(editable=False)
    leader = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    #: The target, if it has a sheet.
    victim = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    #: A victim's resisting bonus in a secret check, which `roll_opposing_bonus` would tell.
    hidden_bonus = _maybe_kept()
    #: An attack's weapon as it was when rolled. The damage is empty in any other check.
    weapon_damage = columns.Text(max_length=20, editable=False)
    weapon_ranged = models.BooleanField(default=False, editable=False)
    weapon_piercing = columns.Number(editable=False)

    modifier = columns.Number("other modifiers", low=-999, high=999)
    take = columns.Number("take 10 or 20", high=20)
    one_handed = _flag("one hand only (−4)")
    shared_language = _flag("we share a language", True, "Without one, the cap drops by 20.")
    openly = _flag("cross-check", help_text="Takes triple the time, and you see the result.")
    dc = columns.OptionalNumber("DC", high=999)
    error_increase = columns.Number("error range increase", high=19)
    target = columns.Text()
    opposing_bonus = columns.Number("target’s bonus", low=-99, high=99)
    opposing_ranks = columns.Number(
        "target’s Force bonus", high=99, help_text="A Force-user resists with the better one."
    )
    sensor_types = columns.Text(editable=False)
    jump = one_of("jump", jump.JUMPS, "running")
    moving = _flag("between moving surfaces (−4)")
    gap_feet = columns.Number("depth of the gap, ft.", high=_BIG, help_text="0 on solid ground.")
    across_feet = columns.Number("distance needed, ft.")
    feet = columns.OptionalNumber("height, ft.", high=_BIG)
    task = one_of("task", {key: task.name for key, task in sense.TASKS.items()}, "balance")
    range = one_of(
        "range", {key: f"{one.name}: {one.reach}" for key, one in sense.RANGES.items()}, "close"
    )
    target_level = columns.Number(
        "target’s level", high=99, help_text="Only if it has the Force Sensitive feat."
    )
    force_balance = columns.Number("target’s Force Balance", low=-99, high=99)
    size = one_of("size", titled(SIZES), "medium")
    state = one_of("the object is", titled(telekinesis.STATES), "stationary")
    holder_defense = columns.OptionalNumber("holder’s Defense", low=-99, high=999)
    weight = columns.Number("weight, lb.", high=999_999_999)
    power_lift = _flag("Power Lift", help_text="Triple the vitality.")
    helpers = columns.Number(
        "other helpers", high=99, help_text="Who made DC 15 and have no sheet here."
    )
    damage_dice = columns.Text(max_length=20, help_text="The object’s, such as 1d6.")
    surface = one_of("surface", {key: one.name for key, one in balance.SURFACES.items()}, "flat")
    place = columns.Text("name of the surface", help_text="Tells two of one kind apart.")
    buckled = _flag("buckled or rolling")
    slippery = _flag("slippery")
    pace = one_of("pace", {key: one.name for key, one in balance.PACES.items()}, "half")
    drop_feet = columns.Number("drop below, ft.", high=_BIG)
    adjacent = columns.Number("adjacent enemies", default=1, high=99)
    occupied = columns.Number("occupied squares", high=99)
    vehicle = columns.Text()
    has_vehicle = _flag("the vehicle is at hand", True)
    vehicle_focus = _flag("has the vehicle’s Drive focus", True)
    dive = one_of("dive", skydiving.DIVES, "standard")
    has_parachute = _flag("has a parachute", True)
    deviation_dice = columns.Text(max_length=20, help_text="In feet, such as 2d6 or 2d6×10.")
    dice_bought = columns.Number("deviation dice bought off", high=19, help_text="DC +5 each.")
    direction = one_of(
        "chosen direction", {way: way.capitalize() for way in DIRECTIONS}, "", help_text="DC +10."
    )
    spot_dc = columns.OptionalNumber("DC to be spotted", high=999)
    skill = one_of("skill", titled(SKILLS), "")
    attribute = one_of("attribute", titled(ATTRIBUTES), "")

    roll_natural = _kept()
    roll_bonus = _kept()
    roll_dc = _kept()
    roll_cap = _maybe_kept()
    roll_threat_range = _kept()
    roll_error_range = _kept()
    roll_cost = _kept()
    roll_boost = _kept()
    roll_opposing_bonus = _maybe_kept()
    roll_won_roll_off = models.BooleanField(null=True, default=None, editable=False)
    roll_taken = models.BooleanField(default=False, editable=False)
    roll_needs_triumph = models.BooleanField(default=False, editable=False)
    roll_doomed = models.BooleanField(default=False, editable=False)
    roll_void = models.BooleanField(default=False, editable=False)
    roll_no_dc = models.BooleanField(default=False, editable=False)

    told_natural = _maybe_kept()
    told_bonus = _kept()
    told_boost = _kept()
    told_result = _maybe_kept()
    told_degree = columns.Text(editable=False)
    told_dc = _maybe_kept()
    told_cap = _maybe_kept()
    told_cost = _kept()
    told_threat_range = _kept()
    told_error_range = _kept()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character"], name="spycraft_roll_once")]

    @property
    def attempt(self) -> Attempt:
        values = {field.name: getattr(self, field.name) for field in fields(Attempt)}
        values["sensor_types"] = tuple(self.sensor_types.split())
        return Attempt(**values)

    @property
    def earns_sensor(self) -> bool:
        return self.check_key == "disruption" and self.told_degree == Degree.THREAT

    def keep_attempt(self, attempt: Attempt) -> None:
        self.assume(asdict(attempt) | {"sensor_types": " ".join(attempt.sensor_types)})

    @property
    def roll(self) -> Roll:
        roll = Roll(**{name: getattr(self, f"roll_{name}") for name in _ROLL})
        return (
            roll if self.hidden_bonus is None else replace(roll, opposing_bonus=self.hidden_bonus)
        )

    @property
    def weapon(self) -> Weapon | None:
        """Enough of it to deal the damage."""
        if not self.weapon_damage:
            return None
        return Weapon(self.name, self.weapon_damage, self.weapon_ranged, self.weapon_piercing)

    def keep_weapon(self, weapon: Weapon) -> None:
        self.weapon_damage, self.weapon_ranged = weapon.damage, weapon.ranged
        self.weapon_piercing = weapon.armor_piercing

    def keep_roll(self, roll: Roll) -> None:
        self.assume({f"roll_{name}": value for name, value in asdict(roll).items()})
        if self.blind and self.victim_id:
            self.hidden_bonus, self.roll_opposing_bonus = roll.opposing_bonus, 0
        if not self.blind:
            self.told_natural, self.told_result = roll.natural, roll.result
            self.told_degree, self.told_dc = roll.degree.value, roll.dc
            self.told_bonus, self.told_boost = roll.bonus, roll.boost

    @property
    def known_roll(self) -> Roll | None:
        """The roll as whoever loaded it may know it."""
        if not self.character.concealed:
            return self.roll
        if self.told_natural is None or self.told_dc is None:
            return None
        degree = Degree(self.told_degree)
        return replace(
            self.roll,
            natural=self.told_natural,
            bonus=self.told_bonus,
            boost=self.told_boost,
            dc=self.told_dc,
            cap=self.told_cap,
            threat_range=self.told_natural if degree == Degree.THREAT else self.told_threat_range,
            error_range=self.told_natural if degree == Degree.ERROR else self.told_error_range,
            won_roll_off=degree.succeeded if self.told_result == self.told_dc else None,
        )
