"""Every rule system has the same shape, and the core's top level stays small."""

from pathlib import Path

import pytest

import forcesheet

ROOT = Path(forcesheet.__file__).parent
SYSTEMS = sorted(path.parent for path in ROOT.glob("systems/*/__init__.py"))
PACKAGES = {"models", "actions"}
MODULES_OR_PACKAGES = {"stats", "hooks", "display"}
DJANGO = {"migrations", "templatetags"}
#: Anything else is named for a concept of its game. A new name belongs here only if a player
#: of that game would know it; a job that every system has belongs in one of the roles above.
CONCEPTS = {
    "force_and_destiny": {
        "aftermath",
        "attempts",
        "temporary",
        "catalogue",
        "collapse",
        "commitments",
        "destiny",
        "hits",
        "injuries",
        "open_roll",
        "results",
        "xp",
    },
    "gurps": {"awards", "consequences", "upkeep"},
    "spycraft": {"attempts", "harm", "lasting", "rolling", "settling"},
}


def modules_in(folder):
    return {path.stem for path in folder.glob("*.py")} - {"__init__"}


def packages_in(folder):
    return {path.parent.name for path in folder.glob("*/*.py")}


def test_every_installed_system_is_checked(settings):
    installed = {package.rpartition(".")[2] for package in settings.FORCESHEET_SYSTEMS}
    assert {system.name for system in SYSTEMS} == installed


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda path: path.name)
def test_a_system_has_every_role_and_otherwise_only_its_games_concepts(system):
    modules, packages = modules_in(system), packages_in(system)
    assert "system" in modules
    assert packages >= PACKAGES
    assert not modules & packages
    others = (modules | packages) - {"system"} - PACKAGES - DJANGO
    assert others == MODULES_OR_PACKAGES | CONCEPTS.get(system.name, set())


def test_the_top_of_the_core_has_at_most_twelve_modules():
    assert len(modules_in(ROOT / "campaigns")) <= 12
