from importlib import import_module

from django.apps import AppConfig


class ChronicleConfig(AppConfig):
    name = "forcesheet.chronicle"

    def ready(self) -> None:
        import_module(f"{self.name}.actions")
