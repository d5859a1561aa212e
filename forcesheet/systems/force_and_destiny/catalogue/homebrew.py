"""The form in which a GM types an entry. What it has no field for stays as it was."""

from collections.abc import Iterator
from dataclasses import MISSING, Field, asdict, fields, replace
from typing import Any, Literal, get_args, get_origin

from django import forms
from django.http import QueryDict

from forcesheet.campaigns.models import Campaign
from forcesheet.catalogue.kinds import all_kinds, folded
from forcesheet.rules.errors import BadInput
from forcesheet.rules.force_and_destiny import entries, trees
from forcesheet.rules.force_and_destiny.skills import CHARACTERISTICS, SKILLS, skill_name
from forcesheet.rules.force_and_destiny.stat_lines import parts, ranked, standard_skill

_SPARE_BONUSES = 2
_LAST = ("summary", "description", "book", "page")
_LABELS = {
    "xp": "Starting XP",
    "no_force": "Cannot use the Force",
    "least_force_rating": "Force rating needed",
    "force": "Force talent",
    "conflict": "Conflict each session",
    "characteristic_choice": "Raises a chosen characteristic by",
    "adds_brawn": "Add Brawn to the damage",
    "critical": "Critical rating",
    "strength": "A strength, not a weakness",
    "fallen": "Dark side user",
    "ranks": "Free ranks",
}
_NOT_TYPED = {"key", "chosen_skills", "weakness"}
_SKILLS = [(key, skill.name) for key, skill in sorted(SKILLS.items())]
_TREE_HELP = (
    "A line for each row, of up to four names, with _ for a space: Second_Wind. Put - between two "
    "to join them, :10 after one to set its cost, and = to widen the one before. A line such as "
    "| . . | between rows joins those columns."
)


def _label(name: str) -> str:
    words = _LABELS.get(name) or name.replace("_", " ").replace("defense", "defence").capitalize()
    return words.replace("Armor", "Armour")


def _options(values: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(value, value.replace("_", " ").capitalize() or "None") for value in values]


def _plain_field(column: "Field[Any]") -> forms.Field | None:
    limits = column.metadata
    if column.type is bool:
        return forms.BooleanField(required=False)
    if column.type is int:
        return forms.IntegerField(required=False, min_value=limits["ge"], max_value=limits["le"])
    if get_origin(column.type) is Literal:
        return forms.ChoiceField(required=False, choices=_options(get_args(column.type)))
    if column.name == "skill":
        return forms.ChoiceField(choices=_SKILLS)
    if column.type is str:
        return forms.CharField(
            required=column.name == "name",
            max_length=limits["max_length"],
            widget=forms.Textarea({"rows": 4}) if column.name == "description" else None,
        )
    return None


class HomebrewForm(forms.Form):
    def __init__(
        self, entry_type: Any, campaign: Campaign, entry: Any, data: QueryDict | None
    ) -> None:
        super().__init__(data)
        self._campaign, self._entry, self._type = campaign, entry, entry_type
        self._lists: list[str] = []
        self._defaults = {one.name: one.default for one in fields(entry_type)}
        for column in sorted(fields(entry_type), key=lambda one: one.name in _LAST):
            value = getattr(entry, column.name, column.default)
            if column.name in _NOT_TYPED:
                continue
            if field := _plain_field(column):
                field.initial = None if value is MISSING else value
            elif field := self._list_field(column.name, () if value is MISSING else value):
                self._lists.append(column.name)
            else:
                continue
            field.label = _label(column.name)
            self.fields[column.name] = field
        self._own = list(self.fields)
        self._bonuses: list[entries.Bonus | None] = []
        if entry_type not in (entries.Emotion, entries.Adversary, entries.Power):
            self._bonuses = [*(entry.bonuses if entry else ()), *[None] * _SPARE_BONUSES]
        for place, bonus in enumerate(self._bonuses):
            self._add_bonus(place, bonus)

    @property
    def own_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self._own]

    @property
    def bonus_rows(self) -> Iterator[list[forms.BoundField]]:
        for place in range(len(self._bonuses)):
            yield [self[f"{part}_{place}"] for part in ("stat", "amount", "of", "uses")]

    def _add_bonus(self, place: int, bonus: entries.Bonus | None) -> None:
        stats = [("", "Nothing"), *((stat, _label(stat)) for stat in get_args(entries.Stat))]
        custom = [(bonus.skill, skill_name(bonus.skill))] if bonus and bonus.skill else []
        choices = {
            "stat": ("Changes", stats, "stat"),
            "of": ("Skill", list(dict([("", "Any"), *_SKILLS, *custom]).items()), "skill"),
            "uses": ("Characteristic", _options(("", *CHARACTERISTICS)), "characteristic"),
        }
        for part, (label, options, name) in choices.items():
            self.fields[f"{part}_{place}"] = forms.ChoiceField(
                label=label, required=False, choices=options, initial=getattr(bonus, name, "")
            )
        self.fields[f"amount_{place}"] = forms.IntegerField(
            label="By",
            required=False,
            min_value=-99,
            max_value=99,
            initial=bonus.amount if bonus else 1,
        )

    def _list_field(self, name: str, held: Any) -> forms.Field | None:
        if name == "tree":
            text, hint = trees.drawing(held), _TREE_HELP
        elif self._type is entries.Adversary and name not in ("bonuses", "tags"):
            text = ", ".join(self._written(name, one) for one in held)
            hint = {"skills": "Such as: Cool 2, Melee 1.", "talents": "Such as: Adversary 1."}.get(
                name, "Names from the catalogue." if name == "weapons" else "Between commas."
            )
        elif name in ("skills", "ranks"):
            text, hint = ", ".join(map(skill_name, held)), "Skills, between commas."
        elif name in ("talents", "specializations"):
            known = all_kinds()[name].many(self._campaign, held)
            text = ", ".join(known[key].name if key in known else key for key in held)
            hint = "Names from the catalogue, between commas."
        else:
            return None
        rows = {"rows": 9, "wrap": "off", "spellcheck": "false"} if name == "tree" else {"rows": 2}
        return forms.CharField(
            required=name == "tree",
            initial=text,
            help_text=hint,
            max_length=entries.LONGEST_DESCRIPTION,
            widget=forms.Textarea(rows),
        )

    def _written(self, name: str, one: Any) -> str:
        if not isinstance(one, entries.Ranked):
            return str(getattr(one, "name", one))
        called = skill_name(one.name) if name == "skills" else one.name
        return f"{called} {one.ranks}" if one.ranks != 1 or name == "skills" else called

    def _found(self, kind: str, names: list[str]) -> list[Any]:
        """By key, or else by name."""
        listed = all_kinds()[kind].all(self._campaign)
        known = {folded(one.name): one for one in listed} | {one.key: one for one in listed}
        for name in names:
            if name not in known and folded(name) not in known:
                raise ValueError(
                    f"The catalogue has no {all_kinds()[kind].singular} “{name[:60]}”."
                )
        return [known.get(name) or known[folded(name)] for name in names]

    def _read_list(self, name: str, text: str) -> Any:
        if name == "tree":
            tree = trees.read_drawing(text)
            kind = "force_upgrades" if self._type is entries.Power else "talents"
            found = self._found(kind, [box.key for box in tree])
            return [replace(box, key=one.key) for box, one in zip(tree, found, strict=True)]
        if self._type is entries.Adversary:
            return [self._read_part(name, part) for part in parts(text)]
        if name in ("skills", "ranks"):
            return [standard_skill(part) for part in parts(text)]
        return [one.key for one in self._found(name, parts(text))]

    def _read_part(self, name: str, text: str) -> Any:
        for held in getattr(self._entry, name, ()):
            if self._written(name, held) == text:
                return held
        if name == "gear":
            return text
        if name == "weapons":
            return replace(self._found("weapons", [text])[0], description="")
        called, ranks = ranked(text)
        return {"name": standard_skill(called) if name == "skills" else called, "ranks": ranks}

    def _read_bonuses(self) -> Iterator[dict[str, Any]]:
        for place, held in enumerate(self._bonuses):
            given = {part: self.cleaned_data[f"{part}_{place}"] for part in ("stat", "of", "uses")}
            if given["stat"] in ("characteristic", "uses") and not given["uses"]:
                self.add_error(f"uses_{place}", "Choose the characteristic.")
            if given["stat"] in ("ranks", "career_skill", "uses") and not given["of"]:
                self.add_error(f"of_{place}", "Choose the skill.")
            if given["stat"]:
                yield (asdict(held) if held else {}) | {
                    "stat": given["stat"],
                    "amount": self.cleaned_data[f"amount_{place}"] or 1,
                    "skill": given["of"],
                    "characteristic": given["uses"],
                }

    def entry_values(self) -> dict[str, Any] | None:
        if not self.is_valid():
            return None
        values = dict(vars(self._entry)) if self._entry else {}
        for name in self._own:
            given = self.cleaned_data[name]
            if name not in self._lists:
                values[name] = self._defaults[name] if given in (None, "") else given
            elif given.splitlines() != self.fields[name].initial.splitlines():
                try:
                    values[name] = self._read_list(name, given)
                except ValueError as error:
                    self.add_error(name, str(error))
        if self._bonuses:
            values["bonuses"] = list(self._read_bonuses())
        return None if self.errors else values

    def refuse(self, refusal: BadInput) -> None:
        self.add_error(refusal.field if refusal.field in self.fields else None, refusal.message)
