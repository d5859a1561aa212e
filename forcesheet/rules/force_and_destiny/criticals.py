"""The critical injuries, and the roll that picks one."""

from dataclasses import dataclass

from forcesheet.rules.modifiers import Modifier

STEP = 10
CHECK, TURN, ENCOUNTER = "check", "turn", "encounter"
WINDED, AT_THE_BRINK, BLEEDING_OUT, DEAD = "Winded", "At the Brink", "Bleeding Out", "Dead"
HORRIFIC, GRUESOME, DISCOURAGING = "Horrific Injury", "Gruesome Injury", "Discouraging Wound"
_SEVERITIES = {"easy": 40, "average": 90, "hard": 125}
_HIGHEST = 10_000


@dataclass(frozen=True)
class Injury:
    highest: int
    name: str
    effect: str
    #: As the sheet stores them.
    modifiers: str = ""
    #: Empty if the effect lasts until the injury is healed.
    until: str = ""
    strain: int = 0

    @property
    def severity(self) -> str:
        return next((name for name, top in _SEVERITIES.items() if self.highest <= top), "daunting")


def _harder(highest: int, name: str, one: str, other: str) -> Injury:
    effect = f"{one} and {other} checks are 1 harder for this encounter."
    lines = f"+1 difficulty on {one}\n+1 difficulty on {other}"
    return Injury(highest, name, effect, lines, ENCOUNTER)


_BLIND = "+2 difficulty upgrade\n" + "\n".join(
    f"+1 difficulty upgrade on {skill}" for skill in ("Perception", "Vigilance")
)
INJURIES = (
    Injury(5, "Minor Nick", "It costs 1 strain.", strain=1),
    Injury(10, "Slowed Down", "Their next turn is their side’s last slot.", until=TURN),
    Injury(15, "Sudden Jolt", "They drop what they hold."),
    Injury(20, "Distracted", "Their next turn has no free maneuver.", until=TURN),
    Injury(25, "Off-Balance", "Their next check has a setback die.", "+1 setback", CHECK),
    Injury(30, DISCOURAGING, "A Destiny point flips against their side."),
    Injury(35, "Stunned", "Their next turn has no action.", until=TURN),
    Injury(40, "Stinger", "Their next check is 1 harder.", "+1 difficulty", CHECK),
    Injury(45, "Bowled Over", "They fall prone, and it costs 1 strain.", strain=1),
    _harder(50, "Head Ringer", "Intellect", "Cunning"),
    _harder(55, "Fearsome Wound", "Presence", "Willpower"),
    _harder(60, "Agonizing Wound", "Brawn", "Agility"),
    Injury(65, "Slightly Dazed", "A setback die for this encounter.", "+1 setback", ENCOUNTER),
    Injury(70, "Scattered Senses", "No boost dice for this encounter.", "No boost dice", ENCOUNTER),
    Injury(75, "Hamstrung", "No free maneuver for this encounter.", until=ENCOUNTER),
    Injury(80, "Overpowered", "The attacker attacks again."),
    Injury(85, WINDED, "They cannot choose to take strain in this encounter.", until=ENCOUNTER),
    Injury(
        90, "Compromised", "Checks are 1 harder for this encounter.", "+1 difficulty", ENCOUNTER
    ),
    Injury(95, AT_THE_BRINK, "Each action costs 1 strain."),
    Injury(100, "Crippled", "Checks that use one limb are 1 harder."),
    Injury(105, "Maimed", "A limb is lost, and checks have a setback die.", "+1 setback"),
    Injury(110, HORRIFIC, "{characteristic} is 1 lower until it is healed.", "-1 {characteristic}"),
    Injury(115, "Temporarily Lame", "One maneuver a turn."),
    Injury(120, "Blinded", "Difficulty is upgraded twice; thrice to notice things.", _BLIND),
    Injury(125, "Knocked Senseless", "No actions for this encounter.", until=ENCOUNTER),
    Injury(130, GRUESOME, "{characteristic} is 1 lower for good."),
    Injury(140, BLEEDING_OUT, "Each turn costs 1 wound and 1 strain."),
    Injury(150, "The End Is Nigh", "They die after the next round."),
    Injury(_HIGHEST, DEAD, "They die."),
)


def steps(*counts: tuple[str, int]) -> tuple[Modifier, ...]:
    return tuple(Modifier(label, STEP * count) for label, count in counts if count)


def injury_at(roll: int) -> Injury:
    return next((one for one in INJURIES if roll <= one.highest), INJURIES[-1])
