from importlib import import_module

from django.apps import AppConfig


class ExchangeConfig(AppConfig):
    name = "forcesheet.exchange"

    def ready(self) -> None:
        """Importing an action registers it."""
        import_module(f"{self.name}.importing.action")
        import_module(f"{self.name}.archive.returning")
