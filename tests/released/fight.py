"""A Force and Destiny campaign in mid-fight, with a built character and a homebrew entry."""

from tests.tables import Subject, Table

GUARDIAN = {
    "name": "Ilu",
    "species": "HUMAN",
    "career": "GUARD",
    "specialization": "SORESU",
    "career_ranks": ["discipline", "cool", "vigilance"],
    "specialization_ranks": ["lightsaber", "discipline"],
    "morality_option": "credits",
}
RIFLE = {"name": "Rifle", "skill": "ranged_heavy", "damage": 9, "critical": 3, "range": "long"}


def fight():
    """Ilu has Toughened, padded armour and a Head Ringer. A hit of 9 + 2 waits for her."""
    table = Table("force_and_destiny")
    lamp = {"name": "Storm lamp", "price": 15}
    assert table.gm.send("PUT", f"{table.path}/catalogue/gear/LAMP", lamp).status_code == 200
    made = table.act("build", by=table.owner, **GUARDIAN)["character"]
    table.ilu = ilu = Subject(f"/characters/{made}", table.gm, table.owner, table.system)
    ilu.act("buy_talent", specialization="SORESU", row=1, column=3)
    ilu.act("buy_item", kind="armor", key="PAD")
    ilu.act("force_and_destiny.armor.edit", id=ilu["armor"][0]["id"], worn=True)
    squad = table.character("Squad", npc=True, adversary="minion", members=3, weapons=[RIFLE])

    table.act("session.start")
    table.act("encounter.start", characters=[ilu.id, squad.id])
    ilu.act("initiative", skill="cool", symbols={"success": 1})
    squad.act("initiative", skill="cool", symbols={"success": 2})
    ilu.act("critical", by=table.gm, dice=[47])
    squad.act("attack", weapon=squad["weapons"][0]["id"], target=ilu.id, symbols={"success": 2})
    return table
