"""The standard skills, and how a typed name finds one."""

from dataclasses import dataclass

from forcesheet.rules.names import key_form

CHARACTERISTICS = ("brawn", "agility", "intellect", "cunning", "willpower", "presence")
DIFFICULTIES = ("Simple", "Easy", "Average", "Hard", "Daunting", "Formidable")


@dataclass(frozen=True)
class Skill:
    name: str
    characteristic: str
    group: str
    use: str

    @property
    def key(self) -> str:
        return skill_key(self.name)


def skill_key(name: str) -> str:
    """One key for “Ranged (Light)”, “ranged - light” and “ranged_light”."""
    key = key_form(name)
    topic = key.removeprefix("knowledge_")
    return topic if topic in _KNOWLEDGE else key


_KNOWLEDGE = ("core_worlds", "education", "lore", "outer_rim", "underworld", "warfare", "xenology")

_SKILLS = (
    Skill("Astrogation", "intellect", "General", "Plot a hyperspace jump or read a star chart."),
    Skill("Athletics", "brawn", "General", "Climb, swim, jump or run."),
    Skill("Charm", "presence", "General", "Win someone over by being likeable."),
    Skill("Coercion", "willpower", "General", "Get your way by frightening someone."),
    Skill("Computers", "intellect", "General", "Slice a system or search its data."),
    Skill("Cool", "presence", "General", "Keep calm, or act first in a fight you expected."),
    Skill("Coordination", "agility", "General", "Balance, tumble or slip out of bonds."),
    Skill("Deception", "cunning", "General", "Make someone believe what is not so."),
    Skill("Discipline", "willpower", "General", "Master fear, or bend the Force against a will."),
    Skill("Leadership", "presence", "General", "Rally people and have them follow you."),
    Skill("Mechanics", "intellect", "General", "Repair, build or modify a machine."),
    Skill("Medicine", "intellect", "General", "Treat wounds, injuries, poison or disease."),
    Skill("Negotiation", "presence", "General", "Haggle or strike a deal."),
    Skill("Perception", "cunning", "General", "Look for clues or for what is hidden."),
    Skill("Piloting (Planetary)", "agility", "General", "Drive a speeder, walker or aircraft."),
    Skill("Piloting (Space)", "agility", "General", "Fly a starship."),
    Skill("Resilience", "brawn", "General", "Endure hunger, toxins or harsh places."),
    Skill("Skulduggery", "cunning", "General", "Pick a lock or a pocket, or set a trap."),
    Skill("Stealth", "agility", "General", "Move or hide unnoticed."),
    Skill("Streetwise", "cunning", "General", "Find people and goods in a rough quarter."),
    Skill("Survival", "cunning", "General", "Track, forage or handle a beast."),
    Skill("Vigilance", "willpower", "General", "Notice danger, or act first when surprised."),
    Skill("Brawl", "brawn", "Combat", "Fight unarmed."),
    Skill("Gunnery", "agility", "Combat", "Fire a mounted or vehicle weapon."),
    Skill("Lightsaber", "brawn", "Combat", "Fight with a lightsaber."),
    Skill("Melee", "brawn", "Combat", "Fight with a blade, staff or club."),
    Skill("Ranged (Heavy)", "agility", "Combat", "Fire a rifle or other two-handed weapon."),
    Skill("Ranged (Light)", "agility", "Combat", "Fire a pistol or throw a grenade."),
    Skill("Core Worlds", "intellect", "Knowledge", "Recall the galaxy's central planets."),
    Skill("Education", "intellect", "Knowledge", "Recall science, law or etiquette."),
    Skill("Lore", "intellect", "Knowledge", "Recall legends, the Jedi and ancient history."),
    Skill("Outer Rim", "intellect", "Knowledge", "Recall the frontier's planets and peoples."),
    Skill("Underworld", "intellect", "Knowledge", "Recall who runs which crime, and how."),
    Skill("Warfare", "intellect", "Knowledge", "Recall tactics, armies and their equipment."),
    Skill("Xenology", "intellect", "Knowledge", "Recall a species' biology and customs."),
)
SKILLS = {skill.key: skill for skill in _SKILLS}
#: What usually opposes a skill. Any other is opposed by itself.
OPPOSED_BY = {
    "charm": "cool",
    **dict.fromkeys(["coercion", "deception", "leadership"], "discipline"),
    **dict.fromkeys(["skulduggery", "stealth"], "perception"),
    **dict.fromkeys(["perception", "vigilance"], "stealth"),
}


def skill_name(key: str) -> str:
    return SKILLS[key].name if key in SKILLS else key.replace("_", " ").title()
