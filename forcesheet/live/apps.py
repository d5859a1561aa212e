from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save


class LiveConfig(AppConfig):
    name = "forcesheet.live"

    def ready(self) -> None:
        from django.contrib.sessions.models import Session

        from forcesheet.accounts.models import User
        from forcesheet.campaigns.engine.announcing import published
        from forcesheet.live import bulletins

        published.connect(bulletins.on_news)
        post_delete.connect(bulletins.on_session_end, Session)
        post_delete.connect(bulletins.on_account_change, User)
        post_save.connect(bulletins.on_account_change, User)
