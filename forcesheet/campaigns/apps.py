from importlib import import_module

from django.apps import AppConfig
from django.conf import settings


class CampaignsConfig(AppConfig):
    name = "forcesheet.campaigns"

    def ready(self) -> None:
        """Fill the registry: importing a module of actions registers them."""
        from forcesheet.campaigns.models.tracking import watch_deletions
        from forcesheet.campaigns.systems import all_systems

        watch_deletions()
        for package in (self.name, *settings.FORCESHEET_SYSTEMS):
            import_module(f"{package}.actions")
        all_systems()
