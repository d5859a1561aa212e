"""One working use of each action, for the suite that tries them all.

An example gets a `Table` that plays the action's system (all of them, for a core action), sets the
scene, and returns the `Subject` to act on and the parameters. A character must be `table.owner`'s.
"""

import pkgutil
from importlib import import_module

EXAMPLES = {}


def example(*names):
    def register(scene):
        EXAMPLES.update(dict.fromkeys(names, scene))
        return scene

    return register


def load():
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return EXAMPLES
