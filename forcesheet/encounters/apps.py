from importlib import import_module

from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "forcesheet.encounters"

    def ready(self) -> None:
        for module in ("actions", "upkeep"):
            import_module(f"{self.name}.{module}")
