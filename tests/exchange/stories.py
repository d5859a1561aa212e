"""A short campaign in all four systems. Whatever only the GM may know says "Inquisitor"."""

import base64
from io import BytesIO

from PIL import Image

from forcesheet.campaigns.systems import all_systems
from tests.tables import Table

KIRA = {
    "force_and_destiny": {
        "species": "Togruta",
        "morality": 50,
        "force_rating": 2,
        "skills": {"discipline": 2},
        "gear": [{"name": "Glow rod"}, {"name": "Comlink"}],
    },
    "spycraft": {"level": 5, "force_ranks": 8, "vitality_max": 40, "focuses": ["speed", "sense"]},
    "gurps": {"iq": 12, "force_attuned": True, "force_power": 2},
    "mutants_masterminds": {"power_level": 8, "feats": [{"name": "Attractive"}]},
}


def portrait(colour):
    drawn = BytesIO()
    shades = Image.radial_gradient("L").resize((48, 64))
    Image.composite(Image.new("RGB", shades.size, colour), shades.convert("RGB"), shades).save(
        drawn, "PNG"
    )
    return base64.b64encode(drawn.getvalue()).decode()


def story():
    """Kira ends session 1 at Morality 50 + 9 − 3 = 56, and session 2 is open."""
    table = Table(*all_systems(), secret_checks=True)
    gm, owner = table.gm, table.owner
    table.act("campaign.edit", name="Embers of Ossus", gm_notes="The Inquisitor is near")
    table.kira = kira = table.character("Kira Réva")
    table.vex = vex = table.character("Vex", by=table.teammate)
    table.villain = villain = table.character("Inquisitor", npc=True)
    kira.act("character.edit", **KIRA)
    kira.act("character.edit", by=gm, gm_notes="Sister of the Inquisitor")
    kira.act("character.portrait", image=portrait("teal"))
    villain.act("character.portrait", image=portrait("red"))

    table.act("session.start")
    kira.act("force_and_destiny.conflict", amount=3, reason="Lied to a friend")
    vex.act("force_and_destiny.harm", strain=4)
    table.undo(vex.last_event)
    villain.act("force_and_destiny.harm", wounds=2)
    kira.act("mutants_masterminds.check", check="will", dc=15, dice=[12])
    table.act("journal.write", by=owner, text="We reach Ossus.", character=kira.id)
    table.act("journal.write", by=owner, text="I fear the holocron.", private=True)
    table.act("journal.write", text="The Inquisitor lands.", private=True, character=villain.id)
    dice = {kira.id: {"die": 9, "xp": 10}, vex.id: {"die": 1}}
    table.act("session.end", characters=dice)

    table.act("session.start")
    kira.act("character.portrait", image=portrait("gold"))
    kira.act("character.edit", force_and_destiny={"gear": [{"name": "Comlink"}]})
    kira.act("character.edit", by=gm, gurps={"dark_side_points": 10})
    kira.act("gurps.take_disadvantage", name="Bully")
    kira.act("spycraft.check", check="speed", dice=[15])
    kira.act("spycraft.settle")
    return table
