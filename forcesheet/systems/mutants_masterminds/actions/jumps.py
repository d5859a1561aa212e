"""The nav computer: plotting a jump, then flying it or giving it up."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.engine import clock
from forcesheet.campaigns.forms import ONE_LINE, Form, Fractional, OneOf, RollForm, Shown, Whole
from forcesheet.campaigns.models import Character, Event, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, Who, character_action
from forcesheet.rules.effects import duration
from forcesheet.rules.errors import BadInput, NotAllowed
from forcesheet.rules.modifiers import Modifier, figure, signed, total
from forcesheet.rules.mutants_masterminds import astrogation
from forcesheet.rules.mutants_masterminds.astrogation import Course, Plot
from forcesheet.rules.mutants_masterminds.travel import REGIONS, Route
from forcesheet.rules.verdicts import Flash, Tone, Verdict
from forcesheet.rules.wording import counted
from forcesheet.systems.mutants_masterminds.actions.remembering import (
    offering_reroll,
    remember,
    remember_as_final,
)
from forcesheet.systems.mutants_masterminds.models import D20Roll, Trip
from forcesheet.systems.mutants_masterminds.stats import Hero

Region = Annotated[str, OneOf(REGIONS)]

_ASTROGATE = "mutants_masterminds.astrogate"
#: The fields that the next plot starts from.
_SHIP = {"navigation": str, "jury_rigged": bool, "holonet": bool, "hyperdrive": float}
_EQUIPMENT = {"computer": "Nav computer", "droid": "Droid alone", "none": "Neither"}
# An age from each row of the table, for the dialog.
_AGES = {1: "A day or less", 7: "Up to a week", 30: "Up to a month", 31: "Older", "": "No data"}


class AstrogateForm(RollForm):
    data_age_days: Annotated[Fractional | None, Shown("segments")] = Field(
        None, ge=0, le=10**8, title="Age of the data"
    )
    navigation: Annotated[str, OneOf(_EQUIPMENT), Shown("segments")] = Field(
        "computer", title="Plotted with"
    )
    jury_rigged: bool = Field(False, title="Jury-rigged drive")
    holonet: bool = Field(True, title="HoloNet access")
    rounds_saved: Whole = Field(0, ge=0, le=astrogation.MOST_ROUNDS_SAVED)
    name: Annotated[str, Field(max_length=120), ONE_LINE] = Field("", title="Name of the jump")
    origin: Region | None = Field(None, title="From")
    destination: Region | None = Field(None, title="To")
    hyperdrive: Fractional = Field(1, ge=0.01, le=1_000, title="Hyperdrive multiplier")
    same_quadrant: bool = Field(False, title="Within one quadrant")
    modifier: Whole = Field(0, ge=-99, le=99)
    take_10: Annotated[bool, Shown(more=True)] = False


def _route(form: AstrogateForm) -> Route | None:
    if form.origin and form.destination:
        hyperdrive = Fraction(str(form.hyperdrive))
        return Route(form.origin, form.destination, hyperdrive, form.same_quadrant)
    if form.origin or form.destination:
        missing = "destination" if form.origin else "origin"
        raise BadInput(f"A travel time also needs the region of the {missing}.", field=missing)
    return None


def _plot(character: Character, form: AstrogateForm) -> Plot:
    hero = Hero(character)
    return Plot(
        ranks=hero.skills["astrogate"].ranks,
        intelligence=hero.sheet.intelligence,
        data=astrogation.data_of_age(form.data_age_days),
        navigation=form.navigation,
        jury_rigged=form.jury_rigged,
        holonet=form.holonet,
        rounds_saved=form.rounds_saved,
        modifier=form.modifier,
        take_10=form.take_10,
        route=_route(form),
        house=hero.house,
    )


def _require_settled(member: Member, trip: Trip) -> None:
    if trip.mishap and not member.is_gm:
        raise NotAllowed(f"The mishap on {trip.name} waits for the GM to tell it.")


def _replaced(member: Member, character: Character, plot: Plot) -> Trip | None:
    """The waiting course that this plot takes the place of. One with no regions leaves it."""
    trip = Hero(character).trip if plot.route else None
    if trip:
        _require_settled(member, trip)
    return trip


def _course_in_words(trip: Trip) -> str:
    return f"{trip.name}, and its mishap" if trip.mishap else trip.name


def _seconds(hours: Fraction) -> int:
    return max(1, round(hours * 3_600))


def _rounds(plot: Plot) -> str:
    return counted(plot.rounds, "round")


def _itemised(plot: Plot, odds: astrogation.Odds) -> dict[str, Any]:
    dc, least, most = total(plot.dc_parts), min(odds.hazards), max(odds.hazards)
    hazard = {
        "label": f"Hazard, on d20{signed(plot.data.hazard)}",
        "amount": f"{signed(least)} to {signed(most)}",
    }
    base, *conditions = plot.dc_parts
    return {
        "lowest_dc": dc + least,
        "highest_dc": dc + most,
        "dc_lines": [{"label": base.label, "amount": str(base.amount)}, *conditions, hazard],
        "check_parts": plot.check_parts,
        "hazards": odds.hazards,
    }


def _forecast(viewer: Member, character: Character, form: AstrogateForm) -> Preview:
    plot = _plot(character, form)
    earlier, odds = _replaced(viewer, character, plot), astrogation.odds(plot)
    facts: dict[str, str | int] = {
        "DC before hazards": total(plot.dc_parts),
        "Bonus": signed(total(plot.check_parts)),
        "Plotting": _rounds(plot),
    }
    if plot.route:
        facts["Trip"] = duration(_seconds(plot.route.hours))
    return Preview(
        success=odds.success,
        chances={
            "A hazard": 1 - odds.hazards.get(0, Fraction(0)),
            "Delay": odds.delay,
            "Mishap": odds.mishap,
        },
        facts=facts,
        working=plot.dc_parts,
        notes=[plot.route.explained] if plot.route else [],
        warnings=[f"This replaces {_course_in_words(earlier)}."] if earlier else [],
        extra=_itemised(plot, odds),
    )


def _last_ship(character: Character) -> Mapping[str, Any]:
    """The party flies together, and a non-player character has a ship of their own."""
    plots = Event.objects.filter(
        campaign=character.campaign_id, kind=Kind.ROLL, action=_ASTROGATE, undone=False
    )
    if character.npc:
        plots = plots.filter(character=character)
    else:
        plots = plots.filter(character__npc=False)
    if not character.hidden:
        plots = plots.filter(public=True)
    outcome = plots.order_by("-pk").values_list("outcome", flat=True).first()
    # A restored history may hold anything.
    ship = outcome.get("ship") if isinstance(outcome, dict) else None
    return {name: ship[name] for name in _SHIP if name in ship} if isinstance(ship, dict) else {}


def _offer(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    take_10 = Hero(character).house.take_10
    return Offer(
        fields=[name for name in AstrogateForm.model_fields if take_10 or name != "take_10"],
        initial={"data_age_days": 1, **_last_ship(character)},
        choices={"data_age_days": _AGES},
        submit="Plot the jump",
    )


OUTCOME: dict[str, Any] = {
    "hazard": int,
    "dc": int,
    "result": int,
    "success": bool,
    "mishap": bool,
    "rounds": int,
    "delay_percent": int,
    "planned_hours": float | None,
    "hours": float | None,
    "ship": _SHIP,
}


@character_action(
    _ASTROGATE,
    "Nav computer",
    AstrogateForm,
    Kind.ROLL,
    rolls=True,
    preview=_forecast,
    offer=_offer,
    help="A hazard d20 raises the DC, more so with old data. Plotting takes 10 rounds, and each "
    "one saved is −1. With physical dice, type the hazard d20, then the check’s.",
    outcome=OUTCOME,
)
def astrogate(play: Play, character: Character, form: AstrogateForm) -> Outcome:
    plot = _plot(character, form)
    earlier = _replaced(play.member, character, plot)
    course = astrogation.astrogate(plot, play.dice)
    title = _title(form, plot.route)
    _tell(play, character, title, plot, course)
    if earlier:
        play.tell(f"The new course replaces {_course_in_words(earlier)}.", character)
        earlier.delete()
    if plot.route:
        Trip(character=character, name=title, seconds=seconds_of(course)).save()
    outcome = outcome_of(course) | {
        "rounds": plot.rounds,
        "planned_hours": float(plot.route.hours) if plot.route else None,
        "ship": {name: kind(getattr(form, name)) for name, kind in _SHIP.items()},
    }
    if plot.take_10:
        remember_as_final(play, character, title)
    else:
        hours = plot.route.hours if plot.route else None
        kept: dict[str, Any] = {"hazard_total": course.hazard_total, "hours": hours}
        remember(play, character, D20Roll.JUMP, title, course.check, outcome=outcome, **kept)
    return outcome


def seconds_of(course: Course) -> int | None:
    return None if course.hours is None else _seconds(course.hours)


def outcome_of(course: Course) -> Outcome:
    """What the check decides."""
    return {
        "hazard": course.hazard,
        "dc": course.check.dc,
        "result": course.check.result,
        "success": course.check.success,
        "mishap": course.mishap,
        "delay_percent": course.delay_percent,
        "hours": None if course.hours is None else float(course.hours),
    }


def _title(form: AstrogateForm, route: Route | None) -> str:
    name = f"the jump “{form.name}”" if form.name else "a jump"
    if route is None:
        return name
    return f"{name} from {_place(route.origin)} to {_place(route.destination)}"


def _place(region: str) -> str:
    return REGIONS[region] if region == "wild_space" else f"the {REGIONS[region]}"


def verdict_of(course: Course) -> Verdict:
    check = course.check
    return Verdict(
        "Astrogation",
        "Off course" if course.mishap else "Delayed" if course.delayed else "Safe",
        Tone.of(not (course.mishap or course.delayed)),
        figure(check.result),
        f"against DC {figure(check.dc)}",
        flashes=(Flash("Mishap", Tone.BAD),) if course.mishap else (),
    )


def fate(course: Course) -> str:
    if course.mishap:
        return "A hyperspace mishap follows, for the GM to tell."
    takes = "" if course.hours is None else f" It takes {duration(_seconds(course.hours))}."
    if course.delayed:
        return f"The trip is delayed by {course.delay_percent}%.{takes}"
    return f"The route is safe.{takes}"


def _tell(play: Play, character: Character, title: str, plot: Plot, course: Course) -> None:
    check, route = course.check, plot.route
    play.tell(
        f"{character} plots {title} in {_rounds(plot)}: {check.verdict}. {fate(course)}",
        character,
        dice=play.dice.rolled[1:],
        working=[Modifier("Taking 10" if plot.take_10 else "d20", check.die), *plot.check_parts],
        notes=[route.explained] if route else [],
        verdict=offering_reroll(verdict_of(course)),
    )
    hazard = f"adds {course.hazard} to the DC" if course.hazard else "finds a clear lane"
    play.tell(
        f"The hazard roll, {course.hazard_total} with {signed(plot.data.hazard)} for the data, "
        f"{hazard}.",
        character,
        dice=play.dice.rolled[:1],
        working=[*plot.dc_parts, Modifier("Hazard", course.hazard)],
    )


def _trip(character: Character) -> Trip:
    trip = Hero(character).trip
    if trip is None:
        raise NotAllowed(f"{character} has no course plotted.")
    return trip


class TravelForm(Form):
    hours: Fractional | None = Field(
        None, gt=0, le=1_000_000, title="Hours", description="In place of the plotted time."
    )


def _offer_travel(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    trip = Hero(character).trip
    if trip is None or trip.seconds is None:
        return Offer(submit="Advance the clock")
    return Offer(submit="Advance the clock", help=f"As plotted, it takes {duration(trip.seconds)}.")


@character_action(
    "mutants_masterminds.travel",
    "Advance the clock by the trip",
    TravelForm,
    Kind.CLOCK,
    who=Who.GM,
    offer=_offer_travel,
    help="After a mishap, you say how long the trip takes.",
    outcome={"seconds": int},
)
def travel(play: Play, character: Character, form: TravelForm) -> Outcome:
    trip = _trip(character)
    seconds = trip.seconds if form.hours is None else _seconds(Fraction(form.hours))
    if seconds is None:
        raise BadInput("This jump went wrong, so say how many hours it takes.", field="hours")
    play.tell(f"{character} makes {trip.name}.", character)
    trip.delete()
    clock.advance(play, seconds)
    return {"seconds": seconds}


@character_action("mutants_masterminds.abandon", "Give up the course", Form, Kind.CLOCK)
def abandon(play: Play, character: Character, form: Form) -> None:
    trip = _trip(character)
    _require_settled(play.member, trip)
    play.tell(f"{character} gives up {_course_in_words(trip)}.", character)
    trip.delete()
