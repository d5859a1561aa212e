from importlib import import_module

from django.apps import AppConfig


class ChronicleConfig(AppConfig):
    name = "forcesheet.chronicle"

    def ready(self) -> None:
        for module in ("actions", "privacy"):
            import_module(f"{self.name}.{module}")
        import_module("forcesheet.campaigns.history.quoted_notes")
