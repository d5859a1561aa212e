"""Spending the symbols of a character's last check."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.forms import Id, OneOf, Reason, RollForm, Shown, Whole
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, character_action
from forcesheet.encounters.attacking import keeping_chosen
from forcesheet.encounters.hits import require_room_for_hit
from forcesheet.encounters.order import combatant
from forcesheet.encounters.seen import is_known, name_for_players, tell_seen
from forcesheet.encounters.targets import find_target, side_of, target_choices
from forcesheet.rules.errors import BadInput, Forbidden, NotAllowed
from forcesheet.rules.force_and_destiny import criticals, spending
from forcesheet.rules.force_and_destiny.attacks import Strike
from forcesheet.rules.force_and_destiny.checks import Symbols
from forcesheet.rules.modifiers import Modifier, total
from forcesheet.rules.wording import counted
from forcesheet.systems.force_and_destiny import hits, injuries, temporary
from forcesheet.systems.force_and_destiny.collapse import take_harm, tell_collapse
from forcesheet.systems.force_and_destiny.display import verdicts
from forcesheet.systems.force_and_destiny.display.fights import Spending
from forcesheet.systems.force_and_destiny.models import ForceSheet, LastCheck
from forcesheet.systems.force_and_destiny.models.sheet import KEY
from forcesheet.systems.force_and_destiny.results import last_check

OTHER = "other"
_LABELS = {key: use.label for key, use in spending.USES.items()} | {OTHER: "Something else"}
_KINDS = ("advantages", "threats", "triumphs", "despairs")
Count = Annotated[Whole, Field(ge=0, le=200)]


class SpendSymbolsForm(RollForm):
    """`dice` is a critical's d100."""

    on: Annotated[str, OneOf(_LABELS), Shown("segments")] = Field(title="Spend on")
    times: Whole = Field(1, ge=1, le=20)
    target: Annotated[Id | None, Shown("segments")] = Field(None, title="For")
    advantages: Count = Field(0, description="The cost of something else.")
    threats: Count = Field(0, description="The cost of something else.")
    triumphs: Count = Field(0, description="Each pays for one use of advantage.")
    despairs: Count = Field(0, description="Each pays for one use of threat.")
    reason: Reason = Field("", title="What happens")
    check: Annotated[Id | None, Shown("hidden")] = Field(
        None, description="Pages send the result’s id, so that a late choice spends no other."
    )


@dataclass(frozen=True)
class _Purchase:
    play: Play
    character: Character
    check: LastCheck
    strike: Strike | None
    form: SpendSymbolsForm
    paid: Symbols

    def tell(self, what: str, *naming: Character) -> None:
        """With buttons for whatever is left."""
        offered = Spending(self.check, is_gm=self.play.is_gm)
        tell_seen(
            self.play,
            f"{self.character}’s check: {spending.in_words(self.paid)} spent on {what}.",
            self.character,
            naming=naming,
            verdict=verdicts.of_left(self.check.left) if offered.open else None,
        )

    def target(self, *, or_attacked: bool = True) -> Character:
        pk = self.form.target or (self.check.target_id if or_attacked else None)
        if pk is None:
            raise BadInput("Choose who it is for.", field="target")
        return find_target(self.play, pk, KEY)

    def hit(self) -> Strike:
        if self.check.undecided:
            raise NotAllowed("Choose the attack’s Force points first.")
        if not (self.strike and self.check.successes > 0):
            raise NotAllowed("That takes an attack that hit.")
        return self.strike

    def pass_dice(self, to: Character, die: str, mark: str = "") -> None:
        source = f"From {name_for_players(self.character) if is_known(to) else self.character}"
        effect = temporary.add_modifier(to, die, self.form.times, "check", source)
        effect.target = mark
        effect.save()

    def dice(self, die: str) -> str:
        return counted(self.form.times, f"{die} die", f"{die} dice")


def _strain(bought: _Purchase) -> None:
    character, sheet = bought.character, bought.character.one(ForceSheet)
    if not sheet.has_strain:
        raise NotAllowed(f"{character} takes strain as wounds, so has none to recover.")
    was_down = sheet.incapacitated
    sheet.suffer(strain=-bought.form.times)
    sheet.save()
    bought.tell("recovering strain")
    now = f"{sheet.strain} of {sheet.strain_threshold}"
    bought.play.tell(f"{character} is at {now} strain.", character)
    tell_collapse(bought.play, sheet, was_down)


def _boost(bought: _Purchase) -> None:
    target = bought.target(or_attacked=False)
    bought.pass_dice(target, "boost")
    bought.tell(f"{bought.dice('boost')} for {target}’s next check", target)


def _boost_next(bought: _Purchase) -> None:
    """Every ally holds it, and the first to roll takes it from the rest."""
    giver = bought.character
    for one in bought.play.characters(KEY):
        near = not one.npc or combatant(one) or not combatant(giver)
        if one != giver and near and side_of(one) == side_of(giver):
            bought.pass_dice(one, "boost", temporary.NEXT_ALLY)
    bought.tell(f"{bought.dice('boost')} for the next ally who rolls")


def _setback(bought: _Purchase) -> None:
    target = bought.target()
    bought.pass_dice(target, "setback")
    bought.tell(f"{bought.dice('setback')} on {target}’s next check", target)


def _extra_hit(bought: _Purchase) -> None:
    strike, check, times = bought.hit(), bought.check, bought.form.times
    if not strike.auto_fire:
        if not strike.linked:
            raise NotAllowed("Another hit takes a Linked weapon, or Auto-fire.")
        if check.extra_hits + times > strike.linked:
            most = counted(strike.linked, "more hit")
            raise NotAllowed(f"Linked {strike.linked} allows only {most}.", field="times")
        if bought.form.target not in (None, check.target_id):
            raise BadInput("Only Auto-fire can hit another target.", field="target")
    target = bought.target()
    check.extra_hits += times
    blow = hits.blow_of(strike, check.successes)
    bought.tell(f"{counted(times, 'more hit')} on {target}, for {blow}", target)
    for _ in range(times):
        require_room_for_hit(target)
        wounded = hits.deliver(bought.play, bought.character, target, strike, check.successes)
        check.wounded |= wounded and target.pk == check.target_id


def _critical(bought: _Purchase) -> Outcome:
    strike, check, form = bought.hit(), bought.check, bought.form
    if check.critical_bought:
        raise NotAllowed("An attack rolls one critical injury, and this one has.")
    if form.target not in (None, check.target_id):
        raise BadInput("A critical injury goes to the attack’s target.", field="target")
    target = bought.target()
    if not check.wounded:
        raise NotAllowed("A critical needs a hit that has landed, with damage past soak.")
    injuries.require_rollable(target, form.dice)
    check.critical_bought = True
    terms = strike.critical_terms + criticals.steps(("Further payments", form.times - 1))
    if bought.character.hidden and terms:
        terms = (Modifier("The attack", total(terms)),)
    outcome = injuries.inflict(bought.play, target, terms)
    bought.tell(f"the critical hit on {target}", target)
    return outcome


def _threat_strain(bought: _Purchase) -> None:
    bought.tell("strain")
    take_harm(bought.play, bought.character, "pays for the threat", strain=bought.form.times)


def _threat_setback(bought: _Purchase) -> None:
    temporary.add_modifier(bought.character, "setback", bought.form.times, "check", "Threat")
    bought.tell(f"{bought.dice('setback')} on their next check")


def _other(bought: _Purchase) -> None:
    bought.tell(bought.form.reason.rstrip(".") or "something else")


_DOES: dict[str, Callable[[_Purchase], Outcome | None]] = {
    "critical": _critical,
    "extra_hit": _extra_hit,
    "strain": _strain,
    "boost_next": _boost_next,
    "boost": _boost,
    "setback": _setback,
    "threat_strain": _threat_strain,
    "threat_setback": _threat_setback,
    OTHER: _other,
}


def _price(form: SpendSymbolsForm, strike: Strike | None) -> Symbols:
    if form.on == OTHER:
        paid = Symbols(0, form.advantages, form.triumphs, 0, form.threats, form.despairs)
        if paid == Symbols():
            raise BadInput("Say how many symbols it costs.", field="advantages")
        return paid
    rare, wrong = (
        ("despairs", "triumphs") if spending.USES[form.on].threat else ("triumphs", "despairs")
    )
    for name in ("advantages", "threats", wrong):
        if getattr(form, name):
            raise BadInput(f"That has its own cost, so leave out the {name}.", field=name)
    if form.on == "critical" and not strike:
        raise NotAllowed("That takes an attack that hit.")
    return spending.price(form.on, strike, form.times, getattr(form, rare))


def _spendable(character: Character, is_gm: bool, meant: object) -> LastCheck:
    """A player gets one answer whether or not a secret check left anything."""
    check = last_check(character)
    if check is None or (check.secret and not is_gm):
        raise NotAllowed(f"{character}’s last check has nothing for you to spend.")
    if meant and str(meant) != str(check.pk):
        raise NotAllowed(f"That result is no longer {character}’s last check.")
    return check


def _offer(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    check = _spendable(character, viewer.is_gm, given.get("check"))
    offered = Spending(check, is_gm=viewer.is_gm)
    uses = {one.on: one for one in offered.choices}
    asked_for = str(given.get("on"))
    if asked_for in spending.USES and asked_for not in uses:
        raise NotAllowed("What is left of that result no longer buys this.")
    on = asked_for if asked_for in (*uses, OTHER) else next(iter(uses), OTHER)
    left = offered.left
    initial: dict[str, Any] = {"on": on}
    if on == OTHER:
        counts = {name: getattr(left, name[:-1]) for name in _KINDS}
        shown = [*(name for name, count in counts.items() if count), "reason"]
        initial |= dict.fromkeys(shown[:-1][:1], 1)
    else:
        rare = "despairs" if spending.USES[on].threat else "triumphs"
        optional = {"target": offered.may_aim(on), "times": True, rare: getattr(left, rare[:-1])}
        shown = [name for name, asked in (optional | {"dice": on == "critical"}).items() if asked]
        initial[rare] = uses[on].paid.triumph + uses[on].paid.despair
    targets: dict[Any, str] = target_choices(viewer, character, KEY, friendly=on == "boost")
    if on == "extra_hit":  # Only GMs may read whom the check was aimed at.
        targets = {"": "The same target"} | targets
    if "target" in shown:
        initial["target"] = next((pk for pk in targets if pk != character.pk), character.pk)
    return Offer(
        title=f"Spend {spending.in_words(left)}",
        submit="Spend",
        fields=shown if asked_for == on else ["on", *shown],
        initial=initial,
        help=f"{_LABELS[on]}, from the {check.title}.",
        choices={
            "on": {key: _LABELS[key] for key in (*uses, OTHER)},
            "target": keeping_chosen(targets, given.get("target")),
        },
    )


@character_action(
    "force_and_destiny.spend_symbols",
    "Spend the result",
    SpendSymbolsForm,
    Kind.ROLL,
    offer=_offer,
    outcome={
        "left": dict.fromkeys(_KINDS, int),
        **{f"{name}?": kind for name, kind in injuries.OUTCOME.items()},
    },
)
def spend_symbols(play: Play, character: Character, form: SpendSymbolsForm) -> Outcome:
    check = _spendable(character, play.is_gm, form.check)
    strike = hits.strike_of(check)
    paid = _price(form, strike)
    if (paid.threat or paid.despair) and not play.is_gm:
        raise Forbidden("Only a GM spends threats and Despairs.")
    spending.require_affords(check.left, paid)
    check.spent_advantages += paid.advantage
    check.spent_threats += paid.threat
    check.spent_triumphs += paid.triumph
    check.spent_despairs += paid.despair
    play.secret = check.secret
    outcome = _DOES[form.on](_Purchase(play, character, check, strike, form, paid)) or {}
    check.save()
    return outcome | {"left": {name: getattr(check.left, name[:-1]) for name in _KINDS}}
