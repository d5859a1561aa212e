"""The character that every benchmark table plays, as full as one a few sessions old."""

from dataclasses import dataclass

TEXT = "Once per encounter, suffer two strain to add one boost die to the next check. " * 2


def named(*names, **fields):
    return [{"name": name, **fields} for name in names]


@dataclass(frozen=True)
class Playbook:
    """One system's sheet, the tracker's counter, and a roll with effects."""

    name: str
    sheet: dict
    tap: str
    counter: str
    roll: str
    roll_fields: dict


PLAYBOOKS = {
    "force_and_destiny": Playbook(
        "Force and Destiny",
        {
            "species": "Mirialan",
            "career": "Seeker",
            "agility": 3,
            "willpower": 4,
            "force_rating": 2,
            "conflict": 2,
            "skills": {"athletics": 1, "discipline": 2, "lightsaber": 2, "vigilance": 1},
            "career_skills": dict.fromkeys(("discipline", "survival", "vigilance"), True),
            "talents": named("Grit", "Parry", "Reflect", "Dodge", "Toughened", description=TEXT),
            "force_powers": named("Move", "Sense", description=TEXT),
            "weapons": named("Training saber", "Blaster pistol", damage=6),
            "gear": named("Comlink", "Stimpack", "Rope", "Glow rod"),
        },
        "force_and_destiny.harm",
        "strain",
        "force_and_destiny.check",
        {"skill": "discipline", "difficulty": 2, "force_dice": 1},
    ),
    "spycraft": Playbook(
        "Spycraft",
        {
            "force_ranks": 8,
            "focuses": ["speed"],
            "vitality_max": 40,
            "vitality": 30,
            "action_dice": 0,
            "feats": named("Alertness", "Surge of Speed"),
        },
        "spycraft.adjust",
        "vitality",
        "spycraft.check",
        {"check": "speed", "auto_settle": "true"},
    ),
    "gurps": Playbook(
        "GURPS",
        {
            "iq": 13,
            "fp": 8,
            "force_attuned": True,
            "force_power": 3,
            "abilities": named("Move Object", "Force Choke", "Inflict Pain", points=4),
            "skills": named("Lightsaber", "Stealth", "Piloting", level=12),
        },
        "gurps.adjust",
        "fp",
        "gurps.use",
        {"ability": "Force Choke", "fatigue": 2},
    ),
    "mutants_masterminds": Playbook(
        "Mutants & Masterminds",
        {
            "dexterity": 16,
            "attack": 6,
            "defense": 6,
            "skills": {"astrogate": 6, "jedi_lore": 4, "world_lore": 4},
            "feats": named("Evasion", "Improved Initiative", notes=TEXT),
            "powers": named("Telekinesis", "Leaping", ranks=4, notes=TEXT),
        },
        "mutants_masterminds.hero_points",
        "change",
        "mutants_masterminds.check",
        {"check": "reflex"},
    ),
}
