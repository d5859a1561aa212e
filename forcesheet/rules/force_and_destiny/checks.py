"""A skill check: building its pool, and reading the symbols that come up."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass

from forcesheet.rules.dice import Dice, Die
from forcesheet.rules.errors import BadInput
from forcesheet.rules.force_and_destiny import dice as d
from forcesheet.rules.modifiers import Modifier
from forcesheet.rules.wording import counted

GOOD_DICE = (d.PROFICIENCY, d.ABILITY, d.BOOST)
BAD_DICE = (d.CHALLENGE, d.DIFFICULTY, d.SETBACK)


@dataclass(frozen=True)
class Pool:
    proficiency: int = 0
    ability: int = 0
    boost: int = 0
    challenge: int = 0
    difficulty: int = 0
    setback: int = 0

    def dice(self, kinds: Sequence[Die] = GOOD_DICE + BAD_DICE) -> list[Die]:
        """Each die, in the order in which they are rolled."""
        return [die for die in kinds for _ in range(getattr(self, die.name))]

    def __str__(self) -> str:
        counts = [f"{count} {name}" for name, count in asdict(self).items() if count]
        return ", ".join(counts) or "no dice"


def upgrade(plain: int, upgraded: int, times: int) -> tuple[int, int]:
    """Turn a plain die into an upgraded one each time; with none left, add a plain one."""
    for _ in range(times):
        plain, upgraded = (plain - 1, upgraded + 1) if plain else (1, upgraded)
    return plain, upgraded


def downgrade(plain: int, upgraded: int, times: int) -> tuple[int, int]:
    """Turn an upgraded die back each time. No die is ever removed."""
    turned = min(times, upgraded)
    return plain + turned, upgraded - turned


def build_pool(
    characteristic: int,
    ranks: int,
    *,
    difficulty: int = 0,
    upgrades: int = 0,
    difficulty_upgrades: int = 0,
    boost: int = 0,
    setback: int = 0,
    challenge: int = 0,
    downgrades: int = 0,
    difficulty_downgrades: int = 0,
) -> Pool:
    """`challenge` has the dice that start upgraded, as an opponent's proficiency dice do."""
    lower, higher = sorted((characteristic, ranks))
    ability, proficiency = downgrade(*upgrade(higher, 0, lower + upgrades), downgrades)
    against = upgrade(difficulty, challenge, difficulty_upgrades)
    difficulty, challenge = downgrade(*against, difficulty_downgrades)
    return Pool(proficiency, ability, boost, challenge, difficulty, setback)


@dataclass(frozen=True)
class Symbols:
    """Symbols counted as printed: a Triumph's own success is not among `success`."""

    success: int = 0
    advantage: int = 0
    triumph: int = 0
    failure: int = 0
    threat: int = 0
    despair: int = 0

    @classmethod
    def on(cls, faces: Iterable[str]) -> "Symbols":
        printed = "".join(faces)
        return cls(**{d.SYMBOL_NAMES[letter]: printed.count(letter) for letter in set(printed)})

    def __add__(self, other: "Symbols") -> "Symbols":
        return Symbols(**{name: n + getattr(other, name) for name, n in asdict(self).items()})

    @property
    def net_successes(self) -> int:
        return self.success + self.triumph - self.failure - self.despair

    @property
    def net_advantages(self) -> int:
        return self.advantage - self.threat

    @property
    def succeeded(self) -> bool:
        return self.net_successes > 0

    def listed(self) -> str:
        """As printed, such as “1 success, 2 advantages”."""
        return ", ".join(
            counted(count, name, "successes" if name == "success" else f"{name}s")
            for name, count in asdict(self).items()
            if count
        )

    def success_terms(self) -> list[Modifier]:
        terms = (
            Modifier("Successes", self.success),
            Modifier("Triumphs", self.triumph),
            Modifier("Failures", -self.failure),
            Modifier("Despairs", -self.despair),
        )
        return [term for term in terms if term.amount]

    def in_words(self) -> str:
        """Such as “succeeds with 2 successes, 1 threat and 1 Triumph”."""
        counts = (
            (self.net_successes, "success", "successes"),
            (self.net_advantages, "advantage", "advantages"),
            (-self.net_advantages, "threat", "threats"),
            (self.triumph, "Triumph", "Triumphs"),
            (self.despair, "Despair", "Despairs"),
        )
        parts = [counted(n, one, many) for n, one, many in counts if n > 0]
        verdict = "succeeds" if self.succeeded else "fails"
        if not parts:
            return verdict
        *first, last = parts
        return f"{verdict} with {', '.join(first)}{' and ' if first else ''}{last}"


def roll_pool(pool: Pool, dice: Dice) -> Symbols:
    return Symbols.on([dice.face(die) for die in pool.dice()])


def require_possible(pool: Pool, symbols: Symbols) -> None:
    """Refuse typed-in symbols that no roll of the pool shows."""
    halves = (
        (GOOD_DICE, (d.SUCCESS, d.ADVANTAGE, d.TRIUMPH)),
        (BAD_DICE, (d.FAILURE, d.THREAT, d.DESPAIR)),
    )
    for kinds, letters in halves:
        names = [d.SYMBOL_NAMES[letter] for letter in letters]
        counts = tuple(getattr(symbols, name) for name in names)
        if not _can_show(pool.dice(kinds), letters, counts):
            typed = ", ".join(f"{n} {name}" for n, name in zip(counts, names, strict=True) if n)
            raise BadInput(f"This pool ({pool}) cannot show {typed}.", field="symbols")


def _can_show(dice: list[Die], letters: tuple[str, str, str], counts: tuple[int, ...]) -> bool:
    missing = {counts}
    for die in dice:
        faces = {tuple(face.count(letter) for letter in letters) for face in die.faces}
        missing = {
            (a - x, b - y, c - z)
            for a, b, c in missing
            for x, y, z in faces
            if a >= x and b >= y and c >= z
        }
    return (0, 0, 0) in missing


@dataclass(frozen=True)
class Hit:
    """What an attack deals before the target's soak, and whether it may inflict a critical."""

    damage: tuple[Modifier, ...]
    critical: bool


def weapon_hit(
    symbols: Symbols, damage: int, brawn: int, critical_rating: int, more: Sequence[Modifier] = ()
) -> Hit | None:
    """`brawn` is 0 for a weapon that does not add it; a critical rating of 0 is none."""
    if not symbols.succeeded:
        return None
    terms = (
        Modifier("Weapon damage", damage),
        Modifier("Brawn", brawn),
        *more,
        Modifier("Net successes", symbols.net_successes),
    )
    by_advantage = 0 < critical_rating <= symbols.net_advantages
    return Hit(tuple(term for term in terms if term.amount), by_advantage or symbols.triumph > 0)
