"""Random sheets, drawn from each system's own form, so that a new column is covered unasked."""

from forcesheet.campaigns.blocks import RowMap
from forcesheet.campaigns.editing.edits import CharacterEdit
from forcesheet.campaigns.forms.schemas import spec_of
from forcesheet.campaigns.systems import all_systems

WORDS = [
    *("Kira", "Réva", "光の剣", "🌌", "=1+1", "'=A1", "-3", "@home", "<b>", '"quoted"', "a,b"),
    *("back\\slash", "Mk 2", "007", "yes", "(old)", "x2"),
]


def random_value(spec, rng, keys=()):
    if spec.optional and rng.random() < 0.2:
        return None
    if spec.fields:
        names = [name for name in spec.fields if name != "id" and spec.fields[name].label]
        wanted = [name for name in names if spec.fields[name].required or rng.random() < 0.7]
        return {name: random_value(spec.fields[name], rng) for name in wanted}
    if spec.type == "array":
        return [random_value(spec.item, rng) for _ in range(rng.randint(0, 3))]
    if spec.type == "object":
        return {rng.choice([*keys, "Sabacc"]): random_value(spec.item, rng) for _ in range(2)}
    if spec.choices:
        return rng.choice(list(spec.choices))
    if spec.type == "boolean":
        return rng.random() < 0.5
    if spec.type in ("integer", "number"):
        low, high = int(spec.low), int(spec.high)
        whole = rng.choice([low, high, rng.randint(low, high), rng.randint(low, high)])
        return whole + 0.125 if spec.type == "number" and whole < high else whole
    between = rng.choice([" ", "\n", ";=", "\n- "]) if spec.widget == "prose" else " "
    return between.join(rng.sample(WORDS, rng.randint(1, 3)))


def random_character(table, system, rng):
    """Each field is an edit of its own, so that one which the rules refuse costs only itself."""
    character = table.character(rng.choice(WORDS))
    collections = all_systems()[system].sheet.collections
    for name, spec in spec_of(CharacterEdit).fields[system].fields.items():
        rows = collections.get(name)
        value = random_value(spec, rng, rows.usual_keys if isinstance(rows, RowMap) else ())
        table.gm.send("PATCH", character.path, {system: {name: value}})
    notes = spec_of(CharacterEdit).fields["notes"]
    texts = {name: random_value(notes, rng) for name in ("notes", "gm_notes")}
    table.gm.ok("PATCH", character.path, texts)
    return character
