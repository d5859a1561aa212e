"""Random sheets, drawn from each system's own form, so that a new column is covered unasked."""

from forcesheet.campaigns.blocks import RowMap
from forcesheet.campaigns.editing.edits import CharacterEdit
from forcesheet.campaigns.forms.schemas import shape_of
from forcesheet.campaigns.systems import all_systems

WORDS = [
    *("Kira", "Réva", "光の剣", "🌌", "=1+1", "'=A1", "-3", "@home", "<b>", '"quoted"', "a,b"),
    *("back\\slash", "Mk 2", "007", "yes", "(old)", "x2"),
]


def random_value(shape, rng, keys=()):
    if shape.optional and rng.random() < 0.2:
        return None
    if shape.fields:
        names = [name for name in shape.fields if name != "id" and shape.fields[name].label]
        wanted = [name for name in names if shape.fields[name].required or rng.random() < 0.7]
        return {name: random_value(shape.fields[name], rng) for name in wanted}
    if shape.type == "array":
        return [random_value(shape.item, rng) for _ in range(rng.randint(0, 3))]
    if shape.type == "object":
        return {rng.choice([*keys, "Sabacc"]): random_value(shape.item, rng) for _ in range(2)}
    if shape.choices:
        return rng.choice(list(shape.choices))
    if shape.type == "boolean":
        return rng.random() < 0.5
    if shape.type in ("integer", "number"):
        low, high = int(shape.low), int(shape.high)
        whole = rng.choice([low, high, rng.randint(low, high), rng.randint(low, high)])
        return whole + 0.125 if shape.type == "number" and whole < high else whole
    between = rng.choice([" ", "\n", ";=", "\n- "]) if shape.widget == "prose" else " "
    return between.join(rng.sample(WORDS, rng.randint(1, 3)))


def random_character(table, system, rng):
    """Each field is an edit of its own, so that one which the rules refuse costs only itself."""
    character = table.character(rng.choice(WORDS))
    collections = all_systems()[system].sheet.collections
    for name, shape in shape_of(CharacterEdit).fields[system].fields.items():
        rows = collections.get(name)
        value = random_value(shape, rng, rows.usual_keys if isinstance(rows, RowMap) else ())
        table.gm.send("PATCH", character.path, {system: {name: value}})
    notes = shape_of(CharacterEdit).fields["notes"]
    texts = {name: random_value(notes, rng) for name in ("notes", "gm_notes")}
    table.gm.ok("PATCH", character.path, texts)
    return character
