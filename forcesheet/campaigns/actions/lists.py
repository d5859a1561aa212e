"""Three actions for each list that a system declares: add, edit and remove one row."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from forcesheet.campaigns.blocks import Block, RowList, assign, new_row, read_columns
from forcesheet.campaigns.forms import Form, Id, Shown
from forcesheet.campaigns.forms.from_models import definitions, editable, make_form
from forcesheet.campaigns.history.narration import tell_changes
from forcesheet.campaigns.models import Campaign, Character, Member, Owner, Row
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Action, Kind, Offer, Outcome, Who, register
from forcesheet.campaigns.systems import all_systems
from forcesheet.rules.errors import NotFound


@dataclass(frozen=True)
class ListEditor:
    block: Block
    name: str
    rows: RowList

    def add(self, play: Play, owner: Owner, form: Form) -> Outcome:
        row = new_row(self.rows.model, owner, **self.rows.suggest(owner, form.given()))
        self._save(play, owner, row, form)
        return {"id": row.pk}

    def edit(self, play: Play, owner: Owner, form: Form) -> None:
        self._save(play, owner, self._find(owner, dict(form)["id"], play.is_gm), form)

    def remove(self, play: Play, owner: Owner, form: Form) -> None:
        self._find(owner, dict(form)["id"], play.is_gm).delete()
        self._finish(play, owner)

    def offer(self, viewer: Member, owner: Owner, given: Mapping[str, Any]) -> Offer:
        model = self.rows.model
        names = [name for name in editable(model) if viewer.is_gm or name not in model.gm_only]
        if "id" not in given:
            return Offer(fields=names, submit="Add")
        row = self._find(owner, given["id"], viewer.is_gm)
        return Offer(str(row), fields=names, initial=read_columns(row, names, True), submit="Save")

    def _find(self, owner: Owner, pk: Any, is_gm: bool) -> Row:
        for row in owner.rows(self.rows.model):
            if str(row.pk) == str(pk) and (is_gm or not row.is_secret):
                return row
        raise NotFound(f"That {self.rows.model._meta.verbose_name} is no longer there.")

    def _save(self, play: Play, owner: Owner, row: Row, form: Form) -> None:
        values = {name: value for name, value in form.given().items() if name != "id"}
        assign(play, row, values, new=row.pk is None)
        if unique := self.rows.unique:
            others = [other for other in owner.rows(self.rows.model) if other is not row]
            self.rows.refuse_repeats([getattr(one, unique) for one in (*others, row)])
        row.save()
        self._finish(play, owner)

    def _finish(self, play: Play, owner: Owner) -> None:
        self.block.finish(play, owner, frozenset({self.name}))
        tell_changes(play, owner if isinstance(owner, Character) else None)


#: Each list's model, with the prefix of its actions' names.
LISTS: dict[type[Row], str] = {}


def _register(prefix: str, on: type[Character] | type[Campaign], editor: ListEditor) -> None:
    model = editor.rows.model
    LISTS.setdefault(model, prefix)
    row_id = {"id": (Annotated[Id, Shown("hidden")], ...)}
    who = Who.OWNER if on is Character else Who.GM
    for verb, run, fields in (
        ("add", editor.add, definitions(model, editable(model), edit=False)),
        ("edit", editor.edit, row_id | definitions(model, editable(model), edit=True)),
        ("remove", editor.remove, row_id),
    ):
        name, label = f"{prefix}.{verb}", f"{verb.capitalize()} {model._meta.verbose_name}"
        form = make_form(name, fields, edit=verb == "edit")
        offer = None if verb == "remove" else editor.offer
        outcome = {"id": int} if verb == "add" else {}
        register(Action(name, label, on, form, run, who, Kind.EDIT, offer=offer, outcome=outcome))


for _system in all_systems().values():
    for _on in (Character, Campaign):
        _block = _system.block_for(_on)
        for _name, _rows in _block.lists.items():
            _register(f"{_system.key}.{_name}", _on, ListEditor(_block, _name, _rows))
