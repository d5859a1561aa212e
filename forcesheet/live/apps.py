from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save


class LiveConfig(AppConfig):
    name = "forcesheet.live"

    def ready(self) -> None:
        from django.contrib.sessions.models import Session

        from forcesheet.accounts.models import User
        from forcesheet.campaigns.engine.announcing import published
        from forcesheet.live import relay

        published.connect(relay.on_news)
        post_delete.connect(relay.on_session_end, Session)
        post_delete.connect(relay.on_account_change, User)
        post_save.connect(relay.on_account_change, User)
