from importlib import import_module

from django.apps import AppConfig


class CallsConfig(AppConfig):
    name = "forcesheet.calls"

    def ready(self) -> None:
        for module in ("actions", "answers", "upkeep"):
            import_module(f"{self.name}.{module}")
